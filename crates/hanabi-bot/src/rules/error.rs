//! Why a game cannot be set up.

/// What is wrong with a variant, a [`Setup`](super::Setup), a deck or a
/// [`Position`](super::Position).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// Too few or too many players.
    #[error("a game has 2 to 6 players, not {0}")]
    Players(usize),
    /// The player to start or to move is not at the table.
    #[error("there is no player {seat}: the {players} players count from 0")]
    NoSuchSeat {
        /// The seat that was named.
        seat: u8,
        /// How many there are.
        players: u8,
    },
    /// The hands would take the whole deck.
    #[error("the hands take {dealt} cards, which leaves no pile in a deck of {deck}")]
    DeckTooSmall {
        /// The cards in all hands.
        dealt: u8,
        /// The cards of the variant.
        deck: u8,
    },
    /// The cards are not those of the variant.
    #[error("the cards do not fit the variant: missing {}; extra {}", list(.missing), list(.extra))]
    WrongCards {
        /// The name of each card that should be there.
        missing: Vec<String>,
        /// The name of each card that should not.
        extra: Vec<String>,
    },
    /// No variant has this name. The message offers the nearest.
    #[error("{0}")]
    UnknownVariant(String),
    /// The id is not one of a variant whose rules are fully modelled.
    #[error("unknown variant id {0}; a JSON game that names its variant may still be read")]
    UnknownVariantId(u32),
    /// The variant changes play in a way that is not modelled.
    #[error("the variant `{name}` is not supported: {reason}")]
    UnsupportedVariant {
        /// The variant.
        name: String,
        /// What it changes.
        reason: &'static str,
    },
    /// No game can reach the position.
    #[error("impossible position: {0}")]
    Position(&'static str),
    /// The text is not the name of one of the site's seeds.
    #[error("expected a seed name such as p2v0s1: p, players, v, variant id, s and any suffix")]
    SeedName,
}

fn list(cards: &[String]) -> String {
    const SHOWN: usize = 12;
    match cards.len() {
        0 => "none".into(),
        1..=SHOWN => cards.join(", "),
        all => format!("{} and {} more", cards[..SHOWN].join(", "), all - SHOWN),
    }
}
