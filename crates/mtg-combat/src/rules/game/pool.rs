//! What never changes about the cards of one game.

use std::sync::Arc;

use crate::rules::{
    Ability, Amount, Card, CardKind, Color, Creature, Effect, Keyword, Land, Set, Trigger, Type,
};

/// One card or token, wherever it is. Cards sort in the order in which they were added, and tokens
/// after them in the order in which they were made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Id {
    number: u16,
    pub kind: Kind,
}

/// A set of interchangeable cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Kind(u16);

impl Id {
    const FIRST_TOKEN: u16 = 1 << 14;

    /// Basic lands on the battlefield are only counted, so this stands for any of a type.
    pub fn of_land(land: Land) -> Self {
        Self { number: land as u16, kind: Kind(land as u16) }
    }

    pub fn of_token(serial: u16, kind: Kind) -> Self {
        Self { number: Self::FIRST_TOKEN.saturating_add(serial), kind }
    }

    /// For a token that the game has made, how many came before it.
    pub fn serial(self) -> Option<u16> {
        self.number.checked_sub(Self::FIRST_TOKEN)
    }
}

impl Kind {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A card's characteristics before anything has happened to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Printed {
    pub power: i32,
    pub toughness: i32,
    pub keywords: Set<Keyword>,
    pub colors: Set<Color>,
    pub types: Set<Type>,
    pub toxic: i32,
    /// What it is worth on the battlefield.
    pub value: i32,
    /// The triggers of its abilities.
    pub triggers: Set<Trigger>,
}

impl Printed {
    /// A creature with the types and abilities of a card.
    pub fn of(creature: &Creature, card: &Card, value: u32) -> Self {
        let mut types = card.types | Type::Creature;
        types.extend(creature.artifact.then_some(Type::Artifact));
        Self {
            power: creature.power,
            toughness: creature.toughness,
            keywords: creature.keywords | card.keywords,
            colors: creature.colors,
            types,
            toxic: creature.toxic as i32,
            value: creature.value.unwrap_or(value) as i32,
            triggers: Set::EMPTY,
        }
    }
}

#[derive(Clone, Debug)]
struct Design {
    card: Option<Arc<Card>>,
    printed: Printed,
    shapes: bool,
}

/// The cards of a game.
#[derive(Clone, Debug)]
pub(crate) struct Pool {
    entries: Vec<Design>,
    copies: u16,
    appraise: fn(&Card) -> u32,
    /// The triggers of all abilities, so that an event which nothing awaits costs nothing.
    pub triggers: Set<Trigger>,
    /// Some ability gives others to creatures.
    pub bestows: bool,
    /// Some ability asks what has happened this turn. Otherwise states need not tell.
    pub minds_history: bool,
    /// Some static ability asks for a life total.
    pub minds_life: bool,
    /// Some static ability asks who is attacking, blocking or tapped.
    pub minds_declarations: bool,
    /// The keywords that some ability asks for.
    pub minded: Set<Keyword>,
    /// Attackers and blockers that the caller keeps apart.
    pub barred: Vec<(Id, Id)>,
}

impl Pool {
    /// A pool with no cards, in which `appraise` values the permanents that have no value.
    pub fn without_lands(appraise: fn(&Card) -> u32, kinds: usize) -> Self {
        Self {
            entries: Vec::with_capacity(kinds),
            copies: 0,
            appraise,
            triggers: Set::EMPTY,
            bestows: false,
            minds_history: false,
            minds_life: false,
            minds_declarations: false,
            minded: Set::EMPTY,
            barred: Vec::new(),
        }
    }

    /// The same with the five basic lands.
    pub fn new(appraise: fn(&Card) -> u32) -> Self {
        let mut pool = Self::without_lands(appraise, 16);
        for &land in Land::ALL {
            pool.add(&Card::land(land));
        }
        pool
    }

    /// Adds one copy of a card.
    pub fn add(&mut self, card: &Card) -> Id {
        let kind = self.find(card).unwrap_or_else(|| self.add_card(Arc::new(card.clone())));
        self.add_copy(kind)
    }

    /// The kind of a card, or of a token that some card makes.
    pub fn find(&self, card: &Card) -> Option<Kind> {
        let cards = || self.entries.iter().map(|entry| entry.card.as_deref());
        let same = cards().position(|known| known.is_some_and(|known| std::ptr::eq(known, card)));
        same.or_else(|| cards().position(|known| known == Some(card)))
            .map(|index| Kind(index as u16))
    }

    fn add_card(&mut self, card: Arc<Card>) -> Kind {
        let value = (self.appraise)(&card);
        let printed = match &card.kind {
            CardKind::Creature(creature) => Printed::of(creature, &card, value),
            _ => Printed {
                types: card.all_types(),
                keywords: card.keywords,
                value: value as i32,
                ..Printed::default()
            },
        };
        let printed = Printed { colors: card.colors, ..printed };
        self.add_kind(Some(card), printed)
    }

    /// Adds a kind with no copies yet, apart from any that look the same, and the tokens that it makes.
    pub fn add_kind(&mut self, card: Option<Arc<Card>>, mut printed: Printed) -> Kind {
        let abilities = card.as_deref().map_or(&[][..], |card| &card.abilities);
        printed.triggers = abilities.iter().map(|ability| ability.trigger).collect();
        abilities.iter().for_each(|ability| self.enrol(ability));
        let is_layered = |effect: &Effect| {
            matches!(
                effect,
                Effect::Grant(..)
                    | Effect::Remove(..)
                    | Effect::Lure(_)
                    | Effect::Define(..)
                    | Effect::Base(..)
                    | Effect::Pump(..)
            )
        };
        let shapes = abilities.iter().any(|ability| {
            ability.trigger == Trigger::Static && ability.effects.iter().any(is_layered)
        });
        self.entries.push(Design { card, printed, shapes });
        Kind(self.entries.len() as u16 - 1)
    }

    fn enrol(&mut self, ability: &Ability) {
        self.triggers.insert(ability.trigger);
        let is_static = ability.trigger == Trigger::Static;
        self.minds_history |= ability.nth.is_some();
        ability.any_amount(|amount| {
            self.minds_history |= matches!(amount, Amount::ThisTurn(..));
            self.minds_life |= is_static && matches!(amount, Amount::Life(_));
            false
        });
        ability.any_filter(&mut |filter| {
            self.minds_declarations |= is_static
                && (filter.attacking
                    || filter.attacking_player
                    || filter.blocking
                    || filter.tapped
                    || filter.untapped);
            self.minded.extend(filter.with.into_iter().chain(filter.without));
            false
        });
        ability.any_effect(|_, effect| {
            if let Effect::Bestow(_, given) = effect {
                self.bestows = true;
                self.enrol(given);
            } else if let Some(token) = effect.token().filter(|token| self.find(token).is_none()) {
                self.add_card(Arc::clone(token));
            }
            false
        });
    }

    pub fn add_copy(&mut self, kind: Kind) -> Id {
        self.copies += 1;
        Id { number: self.copies - 1, kind }
    }

    /// Whether the basic lands are among its cards. A board's pool does without.
    pub fn has_lands(&self) -> bool {
        self.entries.first().is_some_and(|entry| entry.printed.types.contains(Type::Basic))
    }

    pub fn kinds(&self) -> impl ExactSizeIterator<Item = Kind> + use<> {
        (0..self.entries.len() as u16).map(Kind)
    }

    #[inline]
    pub fn card(&self, id: Id) -> &Card {
        self.entries[id.kind.index()].card.as_deref().unwrap_or(Card::blank())
    }

    #[inline]
    pub fn printed(&self, id: Id) -> &Printed {
        &self.entries[id.kind.index()].printed
    }

    /// Whether a static ability of the card changes figures or keywords.
    #[inline]
    pub fn shapes(&self, id: Id) -> bool {
        self.entries[id.kind.index()].shapes
    }

    /// What the card is worth on the battlefield.
    #[inline]
    pub fn value(&self, id: Id) -> i64 {
        self.printed(id).value.into()
    }
}
