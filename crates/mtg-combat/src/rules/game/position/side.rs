//! One player of a position, and the checks on their cards.

use std::fmt::Display;

use super::Phase;
use crate::rules::game::values::MAX_VALUE;
use crate::rules::game::{Pool, Seat, State, Unit};
use crate::rules::setup::{LETHAL_POISON, check};
use crate::rules::{Card, CardKind, Fault, Keyword, Land, Set, SetupError};

const MAX_FIGURE: i64 = 1000;
const MAX_LIFE: i64 = 1_000_000;
const MAX_CREATURES: i64 = 40;
const MAX_HAND: i64 = 20;
const MAX_LANDS: i64 = 40;
const MAX_PILE: i64 = 1000;

/// A creature on the battlefield: its card, and what has happened to it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Permanent {
    /// A creature card.
    pub card: Card,
    /// Whether it is tapped.
    pub tapped: bool,
    /// Whether it came under its player's control this turn.
    pub summoning_sick: bool,
    /// The damage marked on it.
    pub damage: u32,
    /// The power and toughness that it has gained until end of turn.
    pub boost: [i32; 2],
    /// The keywords that it has gained until end of turn.
    pub granted: Set<Keyword>,
    /// All creatures able to block it this turn must.
    pub lured: bool,
    /// Whether it is attacking. Then it counts as tapped unless it has vigilance.
    pub attacking: bool,
    /// The attacker that it blocks, by its index among the other player's creatures.
    pub blocking: Option<usize>,
}

impl<C: Into<Card>> From<C> for Permanent {
    /// A card or a [`Creature`](crate::Creature) to which nothing has happened, apart from the
    /// damage, tapping and summoning sickness that the creature itself states.
    fn from(card: C) -> Self {
        let card = card.into();
        let (tapped, summoning_sick, damage) = match &card.kind {
            CardKind::Creature(creature) => {
                (creature.tapped, creature.summoning_sick, creature.damage)
            }
            _ => Default::default(),
        };
        let granted = Set::default();
        Self {
            card,
            tapped,
            summoning_sick,
            damage,
            boost: [0; 2],
            granted,
            lured: false,
            attacking: false,
            blocking: None,
        }
    }
}

/// One player in a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Side {
    /// Life, at least 1.
    pub life: i32,
    /// Poison counters, 0 to 9.
    pub poison: u32,
    /// The untapped lands.
    pub lands: Vec<Land>,
    /// The tapped lands.
    pub tapped_lands: Vec<Land>,
    /// The creatures, one entry for each.
    pub creatures: Vec<Permanent>,
    /// The cards in hand. The opponent's must be left empty.
    pub hand: Vec<Card>,
    /// How many further cards are in hand.
    pub unknown_cards: u32,
    /// The graveyard. It matters only to cards that return others from it.
    pub graveyard: Vec<Card>,
    /// How many cards are in the library.
    pub library: u32,
}

impl Side {
    /// A player with this life and these creatures, no lands or hand, and 30 cards in the library.
    pub fn new(life: i32, creatures: impl IntoIterator<Item = impl Into<Permanent>>) -> Self {
        Self { life, creatures: creatures.into_iter().map(Into::into).collect(), ..Self::default() }
    }
}

impl Default for Side {
    fn default() -> Self {
        Self {
            life: 20,
            poison: 0,
            lands: Vec::new(),
            tapped_lands: Vec::new(),
            creatures: Vec::new(),
            hand: Vec::new(),
            unknown_cards: 0,
            graveyard: Vec::new(),
            library: 30,
        }
    }
}

impl Side {
    pub(super) fn check(&self, key: &str, seat: Seat, phase: Phase) -> Result<(), SetupError> {
        check(format_args!("{key}.life"), self.life, 1..=MAX_LIFE)?;
        check(format_args!("{key}.poison"), self.poison, 0..=i64::from(LETHAL_POISON - 1))?;
        check(format_args!("{key}.unknown_cards"), self.unknown_cards, 0..=MAX_PILE)?;
        check(format_args!("{key}.library"), self.library, 0..=MAX_PILE)?;
        let lists = [
            ("lands", self.lands.len() + self.tapped_lands.len(), MAX_LANDS),
            ("creatures", self.creatures.len(), MAX_CREATURES),
            ("hand", self.hand.len(), MAX_HAND),
            ("graveyard", self.graveyard.len(), MAX_PILE),
        ];
        if let Some((list, found, most)) =
            lists.into_iter().find(|&(_, found, most)| found > most as usize)
        {
            return Err(SetupError::new(
                format_args!("{key}.{list}"),
                Fault::TooManyCards { found, most: most as usize },
            ));
        }
        for (list, cards) in [("hand", &self.hand), ("graveyard", &self.graveyard)] {
            for (index, card) in cards.iter().enumerate() {
                check_card(format_args!("{key}.{list}[{index}]"), card)?;
            }
        }
        let mut creatures = self.creatures.iter().enumerate();
        creatures.try_for_each(|(index, permanent)| {
            permanent.check(&format!("{key}.creatures[{index}]"), seat, phase)
        })
    }

    pub(super) fn seat(&self, pool: &mut Pool, state: &mut State, seat: Seat) {
        let side = &mut state[seat];
        (side.life, side.poison) = (self.life, self.poison as i32);
        (side.unknown, side.library) = (self.unknown_cards, self.library);
        side.untapped = self.lands.iter().copied().collect();
        side.lands = self.lands.iter().chain(&self.tapped_lands).copied().collect();
        side.hand = self.hand.iter().map(|card| pool.add(card)).collect();
        side.graveyard = self.graveyard.iter().map(|card| pool.add(card)).collect();
        for permanent in &self.creatures {
            let Permanent {
                tapped, summoning_sick, damage, boost, granted, lured, attacking, ..
            } = *permanent;
            let id = pool.add(&permanent.card);
            let damage = damage as i32;
            let mut unit = Unit {
                boost,
                granted,
                damage,
                tapped,
                summoning_sick,
                attacking,
                lured,
                ..Unit::new(pool, id)
            };
            unit.tapped |= attacking && !unit.has(pool, Keyword::Vigilance);
            side.creatures.push(unit);
        }
    }
}

impl Permanent {
    fn check(&self, place: &str, seat: Seat, phase: Phase) -> Result<(), SetupError> {
        check_card(place, &self.card)?;
        let CardKind::Creature(creature) = &self.card.kind else {
            return Err(SetupError::new(place, Fault::NotACreature(self.card.name.clone())));
        };
        check(format_args!("{place}.boost[0]"), self.boost[0], -MAX_FIGURE..=MAX_FIGURE)?;
        check(
            format_args!("{place}.boost[1]"),
            self.boost[1],
            i64::from(1 - creature.toughness)..=MAX_FIGURE,
        )?;
        check(
            format_args!("{place}.damage"),
            self.damage,
            0..=i64::from(creature.toughness + self.boost[1] - 1),
        )?;
        let may_attack = seat == Seat::Active && matches!(phase, Phase::Blocked | Phase::Attacked);
        if self.attacking && !may_attack {
            return Err(SetupError::new(
                format_args!("{place}.attacking"),
                Fault::CannotBeAttacking,
            ));
        } else if self.blocking.is_some() && (seat, phase) != (Seat::Defending, Phase::Blocked) {
            return Err(SetupError::new(format_args!("{place}.blocking"), Fault::CannotBeBlocking));
        }
        Ok(())
    }
}

/// Checks the figures of a creature card. Those of other cards are bounded by their types.
pub(crate) fn check_card(place: impl Display, card: &Card) -> Result<(), SetupError> {
    let CardKind::Creature(creature) = &card.kind else { return Ok(()) };
    check(format_args!("{place}.power"), creature.power, -MAX_FIGURE..=MAX_FIGURE)?;
    check(format_args!("{place}.toughness"), creature.toughness, 1..=MAX_FIGURE)?;
    check(format_args!("{place}.toxic"), creature.toxic, 0..=MAX_FIGURE)?;
    check(format_args!("{place}.count"), creature.count, 1..=1)?;
    check(format_args!("{place}.value"), creature.value.unwrap_or(0), 0..=MAX_VALUE.into())
}
