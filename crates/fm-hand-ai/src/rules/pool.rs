//! The pools that opponents draw their decks from.

use std::collections::BTreeMap;
use std::fmt;

use tiebreak_core::Chance;

use super::deck::MAX_COPIES;
use super::{CardId, DECK_SIZE, SetupError, SetupErrorKind};

/// A pool's weights are out of this.
pub const TOTAL_WEIGHT: u16 = 2048;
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
    weights: Vec<(CardId, u16)>,
}

/// The cards by number, with the part of their weights that lies within the first 2,048.
pub fn reachable(weights: impl IntoIterator<Item = (CardId, u16)>) -> Vec<(CardId, u16)> {
    let mut by_card = BTreeMap::<_, u16>::new();
    for (card, weight) in weights {
        let sum = by_card.entry(card).or_default();
        *sum = sum.saturating_add(weight);
    }
    let within = by_card.into_iter().scan(TOTAL_WEIGHT, |left, (card, weight)| {
        let weight = weight.min(*left);
        *left -= weight;
        Some((card, weight))
    });
    within.filter(|&(_, weight)| weight > 0).collect()
}

impl Pool {
    /// A pool from cards and their weights out of 2,048. As in the game, cards 721 and 722 and
    /// any weight past the first 2,048 are never reached.
    ///
    /// # Errors
    ///
    /// Fails when fewer than 14 cards can be reached, on which the game would hang.
    pub fn new(weights: impl IntoIterator<Item = (CardId, u16)>) -> Result<Self, SetupError> {
        let weights =
            reachable(weights.into_iter().filter(|(card, _)| card.number() <= LAST_DEALT));
        if weights.len() < MIN_CARDS {
            return Err(SetupError::at("", SetupErrorKind::SmallPool(weights.len())));
        }
        let rolls =
            weights.iter().flat_map(|&(card, weight)| std::iter::repeat_n(card, weight.into()));
        Ok(Self { by_roll: rolls.collect(), weights })
    }

    /// The cards that can be dealt, by number, with their weights out of 2,048.
    pub fn weights(&self) -> impl Iterator<Item = (CardId, u16)> {
        self.weights.iter().copied()
    }

    /// One card, as likely as its weight.
    pub(crate) fn draw(&self, chance: &mut impl Chance) -> CardId {
        self.by_roll[chance.below("pool", self.by_roll.len() as u32) as usize]
    }

    /// Builds a deck as the game does, roll for roll.
    pub(crate) fn build(&self, chance: &mut impl Chance) -> [CardId; DECK_SIZE] {
        let mut copies = [0_u8; CardId::COUNT];
        std::array::from_fn(|_| {
            loop {
                let roll = chance.below("pool", TOTAL_WEIGHT.into());
                if let Some(&card) = self.by_roll.get(roll as usize)
                    && usize::from(copies[card.index()]) < MAX_COPIES
                {
                    copies[card.index()] += 1;
                    break card;
                }
            }
        })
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
