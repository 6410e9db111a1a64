//! Cards as data: a cost, a kind, and abilities in a small vocabulary.

mod ability;
mod check;
mod effect;
mod mana;

pub use ability::{Ability, Filter, Target, Trigger, Whose};
#[cfg(feature = "json")]
pub(crate) use check::MAX_EFFECTS;
pub use effect::{Amount, CardType, Effect, Price, Subject, Zone};
pub(crate) use mana::Lands;
pub use mana::ManaCost;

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
    /// What it does, and when: up to 8 abilities.
    pub abilities: Vec<Ability>,
    /// The creatures that cannot block it, besides those that its keywords keep off.
    pub evades: Option<Filter>,
    /// It can attack only a player who controls such a land.
    pub attacks_only_into: Option<Land>,
    /// The parts of the printed card that are left out. Empty if it is fully modelled.
    pub unmodelled: Vec<String>,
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
    /// Cast as a sorcery is, or when attacked.
    Instant,
    /// An instant that may be cast only when attacked, before blocks.
    Ambush,
    /// A card that stays in hand, since playing it is not modelled.
    Unplayable,
}

impl Card {
    /// A card with no abilities.
    pub fn new(name: impl Into<String>, cost: ManaCost, kind: CardKind) -> Self {
        Self {
            name: name.into(),
            cost,
            colors: cost.colors(),
            kind,
            abilities: Vec::new(),
            evades: None,
            attacks_only_into: None,
            unmodelled: Vec::new(),
        }
    }

    /// A basic land.
    pub fn land(land: Land) -> Self {
        let (initial, rest) = land.name().split_at(1);
        Self::new(initial.to_uppercase() + rest, ManaCost::default(), CardKind::Land(land))
    }

    /// A creature card. It has the colours of `creature` as well as those of its cost.
    pub fn creature(name: impl Into<String>, cost: ManaCost, creature: Creature) -> Self {
        let colors = cost.colors().iter().chain(creature.colors.iter()).collect();
        Self { colors, ..Self::new(name, cost, CardKind::Creature(creature)) }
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

    /// The trigger whose targets are chosen along with casting the card.
    pub(crate) fn arrival(&self) -> Trigger {
        if self.is(CardType::Creature) { Trigger::Enters } else { Trigger::Cast }
    }

    pub(crate) fn is(&self, card_type: CardType) -> bool {
        matches!(
            (card_type, &self.kind),
            (CardType::Any, _)
                | (CardType::Creature, CardKind::Creature(_))
                | (CardType::Land, CardKind::Land(_))
                | (CardType::Sorcery, CardKind::Sorcery)
        )
    }
}

impl From<Creature> for Card {
    /// A creature card that costs nothing.
    fn from(creature: Creature) -> Self {
        Self::creature(creature.label(), ManaCost::default(), creature)
    }
}
