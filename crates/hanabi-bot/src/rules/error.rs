//! Why a game cannot be set up.

use tiebreak_core::{BadLength, NameError, OutOfRange};

/// A fault in a [`Setup`](super::Setup), a deck or a [`Position`](super::Position). It displays as
/// `stacks[1]: expected a number from 0 to 5, found 6`.
pub type SetupError = tiebreak_core::SetupError<SetupErrorKind>;

/// What is wrong in a [`SetupError`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum SetupErrorKind {
    /// A number is too small or too large.
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    /// A list is too short or too long.
    #[error(transparent)]
    BadLength(#[from] BadLength),
    /// The hands would take the whole deck.
    #[error("the hands take {dealt} cards, which leaves no pile in a deck of {deck}")]
    #[non_exhaustive]
    DeckTooSmall {
        /// The cards in all hands.
        dealt: u8,
        /// The cards of the variant.
        deck: u8,
    },
    /// The cards are not those of the variant.
    #[error("the cards do not fit the variant: missing {}; extra {}", list(.missing), list(.extra))]
    #[non_exhaustive]
    WrongCards {
        /// The name of each card that should be there.
        missing: Vec<String>,
        /// The name of each card that should not.
        extra: Vec<String>,
    },
    /// The id is that of no known variant.
    #[error("unknown variant id {0}; if it is new, give the site's list with --variants")]
    UnknownVariantId(u32),
    /// The variant has a rule that is not modelled.
    #[error(transparent)]
    UnsupportedVariant(#[from] NameError),
    /// The site's seeds name their variant by id, and this one's is not known.
    #[error("the site's seeds need the id of the variant `{0}`, which is not known")]
    VariantWithoutId(String),
    /// The text is not the name of one of the site's seeds.
    #[error(
        "expected a seed name such as p2v0s1: p, players, v, variant id, s, and then letters, \
         digits or hyphens"
    )]
    SeedName,
    /// Half a token is given where there cannot be one.
    #[error("there are half tokens only in Clue Starved, and only below 8")]
    HalfToken,
    /// A stack cannot be built from these cards in this order.
    #[error("this card cannot be played on the ones before it")]
    NotPlayable,
    /// Turns of the final round are given while cards are undrawn.
    #[error("the final round starts when the pile is empty; list all other cards as discards")]
    PileNotEmpty,
    /// A record starts in the middle of a game, which the site's formats cannot hold.
    #[error("the record must start at the deal")]
    NotADeal,
}

fn list(cards: &[String]) -> String {
    const SHOWN: usize = 12;
    match cards.len() {
        0 => "none".into(),
        1..=SHOWN => cards.join(", "),
        all => format!("{} and {} more", cards[..SHOWN].join(", "), all - SHOWN),
    }
}
