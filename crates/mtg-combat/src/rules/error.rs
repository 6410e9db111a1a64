//! What can be wrong with a caller's data.

use std::fmt::Display;
use std::ops::RangeInclusive;

use tiebreak_core::{BadLength, OutOfRange};

use super::setup::MAX_CREATURES;
use super::{IllegalAction, MAX_CLASSES};

/// Names are copied into every line that speaks of their creature. No card's is nearly so long.
const MAX_NAME_BYTES: usize = 500;

/// A text that is no [`Creature`](crate::Creature) or [`ManaCost`](crate::cards::ManaCost). Its
/// message says what would be right.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct ParseError(String);

impl ParseError {
    pub(super) fn new(message: impl Display) -> Self {
        Self(message.to_string())
    }
}

/// A fault in a board, a position or a deck. Its place is spelled as in a file:
/// `defender.creatures[3].toughness: expected a number from 1 to 100000, found 0`.
pub type SetupError = tiebreak_core::SetupError<SetupErrorKind>;

/// Checks the length of a list, and then each item.
pub(crate) fn check_list<T>(
    key: &str,
    items: &[T],
    lengths: RangeInclusive<usize>,
    check: impl Fn(&T) -> Result<(), SetupError>,
) -> Result<(), SetupError> {
    SetupError::unless_of_length(key, items.len(), lengths)?;
    items.iter().enumerate().try_for_each(|(index, item)| {
        check(item).map_err(|error| error.within(format_args!("{key}[{index}]")))
    })
}

#[inline]
pub(super) fn check_name(name: &str) -> Result<(), SetupError> {
    SetupError::unless_of_length("name", name.len(), 0..=MAX_NAME_BYTES)
}

/// What is wrong in a [`SetupError`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub enum SetupErrorKind {
    /// A number is outside its range.
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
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
    #[non_exhaustive]
    NoSuchCreature {
        /// The position given.
        position: usize,
        /// How many creatures that side has.
        creatures: usize,
    },
    /// A creature attacks a planeswalker or battle that is not there.
    #[error("there is no permanent {position}; the defender has {permanents}, counted from 0")]
    #[non_exhaustive]
    NoSuchPermanent {
        /// The index given.
        position: u32,
        /// How many the defender has.
        permanents: usize,
    },
    /// One of the attacker's creatures is blocking, or one of the defender's attacking.
    #[error("only the attacker's creatures are `attacking`, and only the defender's `blocking`")]
    WrongSide,
    /// A board with planeswalkers or battles has the objective `round`.
    #[error("the objective `round` does not play planeswalkers and battles; use `material`")]
    PermanentsInRound,
    /// A score could be mistaken for [`Score::LETHAL`](crate::Score::LETHAL).
    #[error(
        "a score could reach {0} without a win, and must stay under 1000000 in size; use smaller \
         values and weights"
    )]
    ScoreTooLarge(i64),
    /// The values of a position are so large that a score could be mistaken for a win.
    #[error("a score could reach 1000000 without a win; use smaller values and figures")]
    ValuesTooLarge,
    /// A name or a list is too short or too long.
    #[error(transparent)]
    BadLength(#[from] BadLength),
    /// A card has an ability that could never be used.
    #[error(
        "only a sorcery or instant has abilities on `Cast`, it has no triggers, and a basic land has no abilities"
    )]
    MisplacedAbility,
    /// A deck has these cards, which are not fully modelled.
    #[error("not fully modelled: {}", .0.join("; "))]
    Unmodelled(Vec<String>),
    /// The card of this name is among the creatures, and is none.
    #[error("{0} is not a creature")]
    NotACreature(String),
    /// The card of this name is among the other permanents, and belongs elsewhere.
    #[error("{0} is no artifact, enchantment or nonbasic land")]
    NotAPermanent(String),
    /// Cards are listed in the opponent's hand.
    #[error("the opponent's hand is unknown to a plan; give its size as `unknown_cards`")]
    HandIsHidden,
    /// A creature is attacking out of turn or outside combat.
    #[error(
        "only your creatures attack in the phase `blocked`, and only the opponent's in `attacked` and `blocking`"
    )]
    CannotBeAttacking,
    /// A creature is blocking out of turn or outside combat.
    #[error(
        "only the opponent's creatures block in the phase `blocked`, and only yours in `blocking`"
    )]
    CannotBeBlocking,
    /// The declared blocks break a rule.
    #[error(transparent)]
    IllegalBlock(IllegalAction),
}
