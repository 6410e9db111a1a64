//! The player's deck, and what holds for every deck.

use super::{CardId, CardTable, SetupError, SetupErrorKind, Sort, known};

/// The cards in a deck.
pub const DECK_SIZE: usize = 40;
/// The cards that a duelist really holds.
pub const HELD: usize = 5;
/// The deck count on the first turn.
pub const MAX_DECK_COUNT: u8 = (DECK_SIZE - HELD) as u8;
pub const MAX_COPIES: usize = 3;

/// The player's 40 cards, in the order that the game has them before it shuffles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Deck(#[cfg_attr(feature = "serde", serde(with = "super::array"))] [CardId; DECK_SIZE]);

impl Deck {
    /// Checks a list of cards and sorts it by number, the usual order of the deck screen.
    ///
    /// # Errors
    ///
    /// Fails unless there are 40 cards, all in the table, and at most three copies of each.
    pub fn new(list: &[CardId], cards: &CardTable) -> Result<Self, SetupError> {
        Ok(Self::as_listed(list, cards)?.sorted(Sort::Number, cards))
    }

    /// The same cards, as the deck screen leaves them under this sort.
    #[must_use]
    pub fn sorted(mut self, sort: Sort, cards: &CardTable) -> Self {
        sort.apply(&mut self.0, cards);
        self
    }

    /// The pieces of Exodia that it has more than once, which the unmodified game does not allow.
    pub fn repeated_exodia(&self) -> impl Iterator<Item = CardId> {
        known::EXODIA.into_iter().filter(|&piece| copies(&self.0, piece) > 1)
    }

    /// Checks a list of cards and keeps its order. The game shuffles from the order in which the
    /// deck screen was left, so an exact deal needs that order.
    ///
    /// # Errors
    ///
    /// Fails as [`new`](Self::new) does.
    pub fn as_listed(list: &[CardId], cards: &CardTable) -> Result<Self, SetupError> {
        cards.require_all("", list)?;
        check_copies("", list, cards)?;
        SetupError::unless_of_length("", list.len(), DECK_SIZE..=DECK_SIZE)?;
        Ok(Self(std::array::from_fn(|place| list[place])))
    }

    /// The cards, in their order before the shuffle.
    pub const fn cards(&self) -> &[CardId; DECK_SIZE] {
        &self.0
    }
}

#[inline]
pub fn copies(list: &[CardId], card: CardId) -> usize {
    list.iter().map(|&other| u16::from(other == card)).sum::<u16>().into()
}

pub fn check_copies(place: &str, list: &[CardId], cards: &CardTable) -> Result<(), SetupError> {
    let mut sorted = list.to_vec();
    sorted.sort_unstable();
    let Some(copies) = sorted.chunk_by(|a, b| a == b).find(|run| run.len() > MAX_COPIES) else {
        return Ok(());
    };
    let (name, found) = (cards.label(copies[0]).into(), copies.len());
    Err(SetupError::at(place, SetupErrorKind::TooManyCopies { name, found }))
}
