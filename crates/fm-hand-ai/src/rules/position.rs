//! A moment at which the AI must play from its hand.

use arrayvec::ArrayVec;
use tiebreak_support::declare::named_enum;

use super::{Board, CardId, CardTable, DECK_SIZE, MAX_DECK_COUNT, Opponent, SetupError};

named_enum! {
    /// Which account of the AI to follow where the two differ.
    #[derive(Default)]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    #[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
    #[non_exhaustive]
    Rules {
        /// The guide as it is written.
        #[default]
        Spec = "spec",
        /// The guide with the corrections G1 to G5, which come from the decompiled game.
        GameCode = "game_code",
    }
}

/// The plain data of a [`Position`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Setup {
    /// Who is playing.
    pub opponent: Opponent,
    /// The five held cards, then the deck in draw order. Only the opponent's `hand_size` count.
    pub hand: Vec<CardId>,
    /// The deck count that the AI tests, 0 to 35: its cards other than the five held.
    pub deck_size: u8,
    /// Both sides' cards and life points, and the terrain.
    pub board: Board,
    /// Which account of the AI to follow.
    pub rules: Rules,
}

impl Setup {
    /// The first turn on an empty board, under [`Rules::Spec`].
    pub fn new(opponent: Opponent, hand: Vec<CardId>) -> Self {
        let (board, rules) = Default::default();
        Self { opponent, hand, deck_size: MAX_DECK_COUNT, board, rules }
    }
}

/// A checked position, with the AI to play from its hand.
#[derive(Clone, Debug)]
pub struct Position<'a> {
    pub(crate) cards: &'a CardTable,
    pub(crate) opponent: Opponent,
    /// Never empty.
    pub(crate) hand: ArrayVec<CardId, DECK_SIZE>,
    pub(crate) deck_size: u8,
    pub(crate) board: Board,
    pub(crate) rules: Rules,
}

impl<'a> Position<'a> {
    /// Checks a position against a card table.
    ///
    /// # Errors
    ///
    /// Fails on an empty hand or one of over 40 cards, a card that is not in the table or is in
    /// the wrong row, a figure out of range, and percentages that do not sum to 100.
    pub fn new(setup: Setup, cards: &'a CardTable) -> Result<Self, SetupError> {
        let Setup { opponent, hand, deck_size, board, rules } = setup;
        opponent.check()?;
        SetupError::unless_of_length("hand", hand.len(), 1..=DECK_SIZE)?;
        cards.require_all("hand", &hand)?;
        SetupError::unless_in_range("deck_size", deck_size, 0..=MAX_DECK_COUNT)?;
        board.check(cards)?;
        Ok(Self { cards, opponent, hand: opponent.window(&hand), deck_size, board, rules })
    }

    /// The cards that the AI chooses from, which a [`Slot`](super::Slot) indexes.
    pub fn hand(&self) -> &[CardId] {
        &self.hand
    }

    /// The board, as it was set up.
    pub const fn board(&self) -> &Board {
        &self.board
    }
}

impl Opponent {
    /// The part of its hand and deck that this opponent chooses from.
    pub(crate) fn window(&self, cards: &[CardId]) -> ArrayVec<CardId, DECK_SIZE> {
        cards.iter().copied().take(self.hand_size.into()).collect()
    }
}
