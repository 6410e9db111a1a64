//! Why a setup was refused.

use tiebreak_core::{BadLength, OutOfRange};

/// The largest figure on a card or in the rules. With 255 evolutions, sums still fit a `u32`.
pub(super) const MAX_NUMBER: u32 = 1_000_000;

/// A fault in cards, a position or a game's parameters. It displays as
/// `cards[3].life: expected a number from 1 to 1000000, found 0`.
pub type SetupError = tiebreak_core::SetupError<SetupErrorKind>;

/// What is wrong in a [`SetupError`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub enum SetupErrorKind {
    /// A number is too small or too large.
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    /// A name or a list is too short or too long.
    #[error(transparent)]
    BadLength(#[from] BadLength),
    /// An earlier card has this name.
    #[error("the name `{0}` is repeated; each card needs its own")]
    RepeatedName(String),
    /// The earlier card of this name has the same family and stage.
    #[error(
        "`{0}` has the same family and stage; give one of the two another `stage`, which by default follows the rank"
    )]
    RepeatedStage(String),
    /// A [`CardId`](super::CardId) lies outside the card set.
    #[error("this card is from another card set")]
    ForeignCard,
    /// A card is in a slot or on a square that the rules do not have.
    #[error("the game has no such place; set `hand_slots` or `row_squares` in the rules")]
    OutsideShape,
    /// The latest draw is in a slot with no card.
    #[error("that hand slot is empty; name a filled slot, or none")]
    EmptySlot,
}
