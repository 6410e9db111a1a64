//! What the checked doors and the look-ups refuse.

use std::fmt::Display;

use tiebreak_core::{BadLength, NameError, OutOfRange};
use tiebreak_support::names::Printable;

use super::deck::MAX_COPIES;
use super::pool::MIN_CARDS;
use super::{CardId, CardType, IllegalAction, Star};

/// What to tell someone who names a card that the sample lacks.
pub(super) const SAMPLE_HINT: &str = " (this is the small built-in sample; load the full table with \
                                      --cards PATH, the FM_CARDS variable or `GameData::load`)";

/// Plain data that the game could not hold. It displays as
/// `opponent.hand_size: expected a number from 1 to 40, found 0`.
pub type SetupError = tiebreak_core::SetupError<SetupErrorKind>;

/// What is wrong in a [`SetupError`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum SetupErrorKind {
    /// A number is too small or too large.
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    /// A hand, a deck or a table has too few or too many cards.
    #[error(transparent)]
    BadLength(#[from] BadLength),
    /// The card table lacks a card.
    #[error("card {card} is not in the table{}", if *in_sample { SAMPLE_HINT } else { "" })]
    #[non_exhaustive]
    MissingCard {
        /// The card.
        card: CardId,
        /// Whether the table is [`CardTable::sample`](super::CardTable::sample).
        in_sample: bool,
    },
    /// An earlier card of the table has this number.
    #[error("card {0} is listed twice; each card needs its own number")]
    RepeatedCard(CardId),
    /// A spell is in a monster zone, or a monster in a spell zone.
    #[error(
        "{} ({kind}) belongs among the {}",
        Printable(name),
        if kind.is_monster() { "monsters, not the spells" } else { "spells, not the monsters" }
    )]
    #[non_exhaustive]
    WrongRow {
        /// The card's name.
        name: String,
        /// Its type.
        kind: CardType,
    },
    /// The percentages of a [`ThreeWayChoice`](super::ThreeWayChoice) have this sum.
    #[error("the three percentages must sum to 100, not {0}")]
    BadSum(u32),
    /// A card is listed more often than any deck can hold it.
    #[error("{found} copies of {}; a deck holds at most {MAX_COPIES}", Printable(name))]
    #[non_exhaustive]
    TooManyCopies {
        /// The card's name.
        name: String,
        /// How often it is listed.
        found: usize,
    },
    /// Only so many different cards of a pool can be dealt, and the game would hang.
    #[error("a deck pool of {0} different cards cannot fill a deck; it needs {MIN_CARDS}")]
    SmallPool(usize),
    /// The opponent of this name has nothing to deal its deck from.
    #[error(
        "no deck pool is loaded for {}; give --cards (or FM_CARDS, or `GameData::load`) a \
         YGOFM-gamedata folder, a disc image or the game's two files, since Cards.json and the \
         built-in sample have no pools",
        Printable(.0)
    )]
    NoPool(String),
    /// The opponent of this name copies the player's deck, which is not given.
    #[error("{} plays a copy of the player's deck, so give that deck (--deck)", Printable(.0))]
    NoDeckToCopy(String),
    /// A hidden card is in a zone that has another card.
    #[error("that zone already has a card")]
    ZoneTaken,
    /// So many cards have left the AI's deck that it cannot refill its hand.
    #[error("with {0} cards gone, it has too few left for a hand")]
    DeckedOut(usize),
    /// The card of this name was seen, but cannot have come from the AI's deck.
    #[error("its deck cannot hold this {}; for a fusion, list the materials", Printable(.0))]
    NeverDealt(String),
    /// No deal was found in which the AI, on the boards given, makes this play after those before.
    #[error("no deal was found in which it plays {} on this board; check the cards, their order and the boards", Printable(.0))]
    NeverPlayed(String),
    /// No earlier turn of the history can have put this unseen card where it is.
    #[error("no earlier turn of the history put a face-down card in this zone")]
    Unaccounted,
    /// This is given along with a history, from which it follows.
    #[error("this follows from `history`, so give only one of them")]
    FollowsFromHistory,
    /// The question needs an opponent, and none is given.
    #[error("this question needs an opponent")]
    NoOpponent,
    /// The question needs every card on the board, and this one is unseen.
    #[error("this question needs to know every card; name this one")]
    Unseen,
    /// A monster has a guardian star that its card lacks.
    #[error("{} has no guardian star {star}", Printable(name))]
    #[non_exhaustive]
    WrongStar {
        /// The card's name.
        name: String,
        /// The star given.
        star: Star,
    },
    /// A move is against the rules.
    #[error(transparent)]
    Illegal(#[from] IllegalAction),
    /// A mod's rolls give more outcomes, or finer chances, than can be listed exactly.
    #[error("its rolls have too many outcomes to list exactly")]
    TooManyOutcomes,
    /// The opening cards have more copies of a card than the deck does.
    #[error("{found} of {}, but the deck has {owned}", Printable(name))]
    #[non_exhaustive]
    NotInDeck {
        /// The card's name.
        name: String,
        /// Its copies among the opening cards.
        found: usize,
        /// Its copies in the deck.
        owned: usize,
    },
}

pub fn no_such_card(number: impl Display) -> NameError {
    NameError::new(format!("there is no card {number}; cards are numbered 1 to {}", CardId::MAX))
}

pub fn shared_name(name: &str, what: &str, numbers: impl Iterator<Item: Display>) -> NameError {
    let numbers: Vec<_> = numbers.map(|number| number.to_string()).collect();
    let (name, numbers) = (Printable(name), numbers.join(", "));
    NameError::new(format!("`{name}` names {what} {numbers}; give the number instead"))
}
