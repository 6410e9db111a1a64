//! Cards as data: a cost, a kind, and abilities in a small vocabulary.

mod ability;
mod amount;
mod check;
mod combat_view;
mod effect;
mod filter;
mod mana;

pub use ability::{Ability, Target, Trigger};
pub use amount::{Amount, Condition, Deed};
#[cfg(feature = "json")]
pub(crate) use check::{MAX_ABILITIES, MAX_EFFECTS};
pub use combat_view::Ignored;
#[cfg(feature = "json")]
pub(crate) use combat_view::{Cause, Caveat};
pub use effect::{Arrival, CardType, Effect, Price, Subject, Zone};
pub use filter::{Filter, Subtype, Type, Whose};
pub(crate) use mana::Lands;
pub use mana::{Cost, Itself, ManaCost};

use super::{Color, Creature, Land, Set};

/// A card, as far as it is modelled.
///
/// ```
/// use mtg_combat::Creature;
/// use mtg_combat::cards::{Ability, Card, Effect, Subject, Target, Trigger};
///
/// let sting = Effect::Damage(Subject::Target, 2.into());
/// let imp = Card::creature("Spark Imp", "{2}{R}".parse()?, Creature::new(2, 1))
///     .with(Ability::new(Trigger::Enters, [sting]).targeting(Target::creature()));
/// assert_eq!(imp.cost.mana_value(), 3);
/// # Ok::<(), mtg_combat::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Card {
    /// Its name.
    pub name: String,
    /// What it costs to cast.
    pub cost: ManaCost,
    /// Its colours. The constructors take them from the cost.
    pub colors: Set<Color>,
    /// What it is.
    pub kind: CardKind,
    /// Its types, besides those that its kind implies.
    pub types: Set<Type>,
    /// Its subtypes.
    pub subtypes: Vec<Subtype>,
    /// Its keywords, besides those of its creature.
    pub keywords: Set<super::Keyword>,
    /// What it does, and when: up to 8 abilities.
    pub abilities: Vec<Ability>,
    /// What casting it costs besides its mana.
    pub extra_cost: Cost,
    /// What may be paid on top, to make [`Condition::Kicked`] true.
    pub kicker: Option<ManaCost>,
    /// What casting it from the graveyard costs. It is then exiled.
    pub flashback: Option<ManaCost>,
    /// The parts of the printed card that are left out. Empty if it is fully modelled.
    pub unmodelled: Vec<String>,
    /// What a board must know of its lines of text.
    pub(crate) caveats: Vec<combat_view::Caveat>,
}

/// The kinds of [`Card`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum CardKind {
    /// A land that gives the one colour of its type.
    Land(Land),
    /// A creature, with its printed figures.
    Creature(Creature),
    /// Cast in a main phase of its owner's turn.
    Sorcery,
    /// Cast in a main phase, or in combat.
    Instant,
    /// An instant that may be cast only when attacked, before blocks.
    Ambush,
    /// A card that stays in hand, since playing it is not modelled.
    Unplayable,
    /// An artifact, an enchantment or a land that is not basic, as its [`types`](Card::types) say.
    Permanent,
}

impl Card {
    pub(crate) const BLANK: Self = Self {
        name: String::new(),
        cost: ManaCost::FREE,
        colors: Set::EMPTY,
        kind: CardKind::Unplayable,
        types: Set::EMPTY,
        subtypes: Vec::new(),
        keywords: Set::EMPTY,
        abilities: Vec::new(),
        extra_cost: Cost::FREE,
        kicker: None,
        flashback: None,
        unmodelled: Vec::new(),
        caveats: Vec::new(),
    };

    pub(crate) fn blank() -> &'static Self {
        static BLANK: Card = Card::BLANK;
        &BLANK
    }

    /// A card with no abilities.
    pub fn new(name: impl Into<String>, cost: ManaCost, kind: CardKind) -> Self {
        Self { name: name.into(), cost, colors: cost.colors(), kind, ..Self::BLANK }
    }

    /// A basic land.
    pub fn land(land: Land) -> Self {
        let (initial, rest) = land.name().split_at(1);
        let card =
            Self::new(initial.to_uppercase() + rest, ManaCost::default(), CardKind::Land(land));
        Self { subtypes: vec![land.name().into()], ..card }
    }

    /// A creature card. It has the types, abilities and colours of `creature`, and those of its cost.
    pub fn creature(name: impl Into<String>, cost: ManaCost, mut creature: Creature) -> Self {
        let rules = creature.card.take().map_or(Self::BLANK, std::sync::Arc::unwrap_or_clone);
        let colors = cost.colors() | creature.colors;
        Self { name: name.into(), cost, colors, kind: CardKind::Creature(creature), ..rules }
    }

    /// A sorcery with these effects, which may speak of a target.
    pub fn sorcery(
        name: impl Into<String>,
        cost: ManaCost,
        target: Option<Target>,
        effects: impl IntoIterator<Item = Effect>,
    ) -> Self {
        let ability = Ability { target, ..Ability::new(Trigger::Cast, effects) };
        Self::new(name, cost, CardKind::Sorcery).with(ability)
    }

    /// The same with one more ability.
    #[must_use]
    pub fn with(mut self, ability: Ability) -> Self {
        self.abilities.push(ability);
        self
    }

    pub(crate) fn abilities_on(&self, trigger: Trigger) -> impl Iterator<Item = &Ability> {
        self.abilities.iter().filter(move |ability| ability.trigger == trigger)
    }

    pub(crate) fn all_types(&self) -> Set<Type> {
        self.types
            | match &self.kind {
                CardKind::Land(_) => Set::from([Type::Land, Type::Basic]),
                CardKind::Creature(Creature { artifact: true, .. }) => {
                    [Type::Creature, Type::Artifact].into()
                }
                CardKind::Creature(_) => Type::Creature.into(),
                CardKind::Sorcery => Type::Sorcery.into(),
                CardKind::Instant | CardKind::Ambush => Type::Instant.into(),
                CardKind::Unplayable | CardKind::Permanent => Set::EMPTY,
            }
    }

    /// Whether it is a sorcery or an instant that can be cast.
    pub(crate) fn is_spell(&self) -> bool {
        matches!(self.kind, CardKind::Sorcery | CardKind::Instant | CardKind::Ambush)
    }

    pub(crate) fn is(&self, card_type: CardType) -> bool {
        match card_type {
            CardType::Any => true,
            CardType::Creature => self.all_types().contains(Type::Creature),
            CardType::Land => self.all_types().contains(Type::Land),
            CardType::Sorcery => self.all_types().contains(Type::Sorcery),
        }
    }
}

impl From<Creature> for Card {
    /// A creature card that costs nothing.
    fn from(creature: Creature) -> Self {
        Self::creature(creature.label(), ManaCost::default(), creature)
    }
}
