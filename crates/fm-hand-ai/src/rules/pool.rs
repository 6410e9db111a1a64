//! The pools that opponents draw their decks from.

use std::collections::BTreeMap;
use std::fmt;

use arrayvec::ArrayVec;
use tiebreak_core::Chance;

use super::deck::MAX_COPIES;
use super::{CardId, DECK_SIZE, SetupError, SetupErrorKind};

/// A pool's weights are out of this.
const TOTAL_WEIGHT: usize = 2048;
/// The game's walk over a pool stops two cards short of the end.
const LAST_DEALT: u16 = 720;
/// It takes this many different cards to fill a deck.
pub const MIN_CARDS: usize = DECK_SIZE.div_ceil(MAX_COPIES);

/// The weighted cards from which the game builds an opponent's deck for each duel.
#[derive(Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(into = "Vec<(CardId, u16)>", try_from = "Vec<(CardId, u16)>"))]
pub struct Pool {
    /// The card for each roll. Rolls past the end find none, and are rolled again.
    by_roll: Vec<CardId>,
}

impl Pool {
    /// A pool from cards and their weights out of 2,048. As in the game, cards 721 and 722 and
    /// any weight past the first 2,048 are never reached.
    ///
    /// # Errors
    ///
    /// Fails when fewer than 14 cards can be reached, on which the game would hang.
    pub fn new(weights: impl IntoIterator<Item = (CardId, u16)>) -> Result<Self, SetupError> {
        let mut by_card = BTreeMap::new();
        for (card, weight) in weights.into_iter().filter(|(card, _)| card.number() <= LAST_DEALT) {
            let sum: &mut u16 = by_card.entry(card).or_default();
            *sum = sum.saturating_add(weight);
        }
        let rolls =
            by_card.into_iter().flat_map(|(card, sum)| std::iter::repeat_n(card, sum.into()));
        let pool = Self { by_roll: rolls.take(TOTAL_WEIGHT).collect() };
        match pool.weights().count() {
            MIN_CARDS.. => Ok(pool),
            found => Err(SetupError::at("", SetupErrorKind::SmallPool(found))),
        }
    }

    /// The cards that can be dealt, by number, with their weights out of 2,048.
    pub fn weights(&self) -> impl Iterator<Item = (CardId, u16)> {
        self.by_roll.chunk_by(|a, b| a == b).map(|run| (run[0], run.len() as u16))
    }

    /// Draws the rest of a deck that already has `known` in it.
    pub(crate) fn complete(
        &self,
        known: &[CardId],
        chance: &mut impl Chance,
    ) -> ArrayVec<CardId, DECK_SIZE> {
        let mut copies = [0_u8; CardId::COUNT];
        known.iter().for_each(|card| copies[card.index()] += 1);
        let mut rest = ArrayVec::new();
        while known.len() + rest.len() < DECK_SIZE {
            let roll = chance.below("pool", TOTAL_WEIGHT as u32);
            if let Some(&card) = self.by_roll.get(roll as usize)
                && usize::from(copies[card.index()]) < MAX_COPIES
            {
                copies[card.index()] += 1;
                rest.push(card);
            }
        }
        rest
    }
}

impl fmt::Debug for Pool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.weights()).finish()
    }
}

impl From<Pool> for Vec<(CardId, u16)> {
    fn from(pool: Pool) -> Self {
        pool.weights().collect()
    }
}

impl TryFrom<Vec<(CardId, u16)>> for Pool {
    type Error = SetupError;

    fn try_from(weights: Vec<(CardId, u16)>) -> Result<Self, SetupError> {
        Self::new(weights)
    }
}
