//! A board as plain data, and the checks on its numbers.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::{Block, Creature, IllegalPlay, Land, MAX_CLASSES, Score, Set, Weights};

pub(super) const MAX_CREATURES: usize = 1000;
pub(super) const LETHAL_POISON: i32 = 10;
pub(super) const MAX_FIGURE: i64 = 100_000;
const MAX_LIFE: i64 = 1_000_000_000;
const MAX_WEIGHT: i64 = 10_000;

/// One side of a combat.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Player {
    /// Life, at least 1.
    pub life: i32,
    /// Poison counters, 0 to 9.
    pub poison: u32,
    /// The land types controlled, for landwalk.
    pub lands: Set<Land>,
    /// The creatures. Their positions count from 0, with every copy counted.
    pub creatures: Vec<Creature>,
}

impl Player {
    /// A player with this life and these creatures.
    pub fn new(life: i32, creatures: impl IntoIterator<Item = Creature>) -> Self {
        Self { life, poison: 0, lands: Set::default(), creatures: creatures.into_iter().collect() }
    }
}

impl Default for Player {
    fn default() -> Self {
        Self::new(20, [])
    }
}

/// A board as plain data, which may be wrong. [`Board::new`](super::Board::new) checks it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Setup {
    /// The player whose turn it is.
    pub attacker: Player,
    /// The player who blocks.
    pub defender: Player,
    /// What life and poison are worth.
    pub weights: Weights,
    /// Blocks that the caller forbids, for rules that this crate does not model.
    pub cannot_block: Vec<Block>,
}

/// What is wrong with a board, a position or a deck, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {fault}")]
#[non_exhaustive]
pub struct SetupError {
    /// The field, as a board file spells it: `defender.creatures[3].toughness`.
    pub place: String,
    /// What is wrong with it.
    pub fault: Fault,
}

/// The kinds of [`SetupError`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// A number is outside its range.
    #[error("expected a number from {} to {}, found {found}", allowed.start(), allowed.end())]
    OutOfRange {
        /// The number given.
        found: i64,
        /// What would be right.
        allowed: RangeInclusive<i64>,
    },
    /// A side has more than 1,000 creatures.
    #[error("more than {MAX_CREATURES} creatures on one side")]
    TooManyCreatures,
    /// A side has more than 64 creatures that differ in something other than their name.
    #[error(
        "more than {MAX_CLASSES} different creatures on one side; copies count as one, unless \
         `cannot_block` tells them apart"
    )]
    TooManyKinds,
    /// A position in `cannot_block` holds no creature.
    #[error("there is no creature {position}; that side has {creatures}, counted from 0")]
    NoSuchCreature {
        /// The position given.
        position: usize,
        /// How many creatures that side has.
        creatures: usize,
    },
    /// A score could be mistaken for [`Score::LETHAL`].
    #[error(
        "a score could reach {0} without a win, and must stay under 1000000 in size; use smaller \
         values and weights"
    )]
    ScoreTooLarge(i64),
    /// The values of a position are so large that a score could be mistaken for a win.
    #[error("a score could reach 1000000 without a win; use smaller values and figures")]
    ValuesTooLarge,
    /// A list of cards is too long.
    #[error("expected at most {most} cards, found {found}")]
    TooManyCards {
        /// How many there are.
        found: usize,
        /// How many there may be.
        most: usize,
    },
    /// A deck cannot fill an opening hand.
    #[error("expected at least {least} cards, found {found}")]
    TooFewCards {
        /// How many there are.
        found: usize,
        /// How many there must be.
        least: usize,
    },
    /// A deck has these cards, which are not fully modelled.
    #[error("not fully modelled: {}", .0.join("; "))]
    Unmodelled(Vec<String>),
    /// The card of this name is among the creatures, and is none.
    #[error("{0} is not a creature")]
    NotACreature(String),
    /// Cards are listed in the opponent's hand.
    #[error("the opponent's hand is unknown to a plan; give its size as `unknown_cards`")]
    HandIsHidden,
    /// A creature is attacking out of turn or outside combat.
    #[error(
        "only your creatures attack in the phase `blocked`, and only the opponent's in `attacked`"
    )]
    CannotBeAttacking,
    /// A creature is blocking out of turn or outside combat.
    #[error("only the opponent's creatures are blocking, and only in the phase `blocked`")]
    CannotBeBlocking,
    /// The declared blocks break a rule.
    #[error(transparent)]
    IllegalBlock(IllegalPlay),
}

impl SetupError {
    pub(crate) fn new(place: impl Display, fault: Fault) -> Self {
        Self { place: place.to_string(), fault }
    }
}

pub(crate) fn check(
    place: impl Display,
    found: impl Into<i64>,
    allowed: RangeInclusive<i64>,
) -> Result<(), SetupError> {
    let found = found.into();
    if allowed.contains(&found) {
        return Ok(());
    }
    Err(SetupError::new(place, Fault::OutOfRange { found, allowed }))
}

impl Setup {
    /// Two players under the default weights.
    pub fn new(attacker: Player, defender: Player) -> Self {
        Self { attacker, defender, ..Self::default() }
    }

    pub(super) fn check(&self) -> Result<(), SetupError> {
        let attackers = self.attacker.check("attacker")?;
        let blockers = self.defender.check("defender")?;
        check("objective.life_weight", self.weights.life, 0..=MAX_WEIGHT)?;
        check("objective.poison_weight", self.weights.poison, 0..=MAX_WEIGHT)?;
        for (index, block) in self.cannot_block.iter().enumerate() {
            let ends =
                [("attacker", block.attacker.0, attackers), ("blocker", block.blocker.0, blockers)];
            if let Some(&(key, position, creatures)) =
                ends.iter().find(|(_, at, count)| at >= count)
            {
                let place = format_args!("cannot_block[{index}].{key}");
                return Err(SetupError::new(place, Fault::NoSuchCreature { position, creatures }));
            }
        }
        Ok(())
    }
}

impl Player {
    /// Checks the numbers, and counts the creatures.
    fn check(&self, side: &str) -> Result<usize, SetupError> {
        check(format_args!("{side}.life"), self.life, 1..=MAX_LIFE)?;
        check(format_args!("{side}.poison"), self.poison, 0..=i64::from(LETHAL_POISON - 1))?;
        let mut total = 0;
        for (index, creature) in self.creatures.iter().enumerate() {
            let field = |key: &str, found: i64, allowed| {
                check(format_args!("{side}.creatures[{index}].{key}"), found, allowed)
            };
            field("power", creature.power.into(), -MAX_FIGURE..=MAX_FIGURE)?;
            field("toughness", creature.toughness.into(), 1..=MAX_FIGURE)?;
            field("damage", creature.damage.into(), 0..=i64::from(creature.toughness - 1))?;
            field("toxic", creature.toxic.into(), 0..=MAX_FIGURE)?;
            field("value", creature.value.unwrap_or(0).into(), 0..=i64::from(Score::LETHAL.0 - 1))?;
            field("count", creature.count.into(), 1..=MAX_CREATURES as i64)?;
            total += creature.count as usize;
            if total > MAX_CREATURES {
                return Err(SetupError::new(
                    format_args!("{side}.creatures"),
                    Fault::TooManyCreatures,
                ));
            }
        }
        Ok(total)
    }
}
