//! Decks, the pools that opponents draw theirs from, and the game's deal.

use std::collections::BTreeMap;
use std::fmt;

use arrayvec::ArrayVec;
use tiebreak_core::Chance;

use super::{CardId, CardTable, DECK_SIZE, Generator, SetupError};

pub const MAX_COPIES: usize = 3;
/// A shuffle is this many swaps, of two draws each.
pub const SWAPS: usize = 160;
/// A pool's weights are out of this.
const TOTAL_WEIGHT: usize = 2048;
/// The game's walk over a pool stops two cards short of the end.
const LAST_DEALT: u16 = 720;

/// The player's 40 cards, in the order that the game has them before it shuffles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Deck([CardId; DECK_SIZE]);

impl Deck {
    /// Checks a list of cards and sorts it by number, the usual order of the deck screen.
    ///
    /// # Errors
    ///
    /// Fails unless there are 40 cards, all in the table, and at most three copies of each.
    pub fn new(list: &[CardId], cards: &CardTable) -> Result<Self, SetupError> {
        let mut deck = Self::as_listed(list, cards)?;
        deck.0.sort_unstable();
        Ok(deck)
    }

    /// Checks a list of cards and keeps its order. The game shuffles from the order in which the
    /// deck screen was left, so an exact deal needs that order.
    ///
    /// # Errors
    ///
    /// Fails as [`new`](Self::new) does.
    pub fn as_listed(list: &[CardId], cards: &CardTable) -> Result<Self, SetupError> {
        cards.require("deck", list.iter().copied())?;
        check_copies("deck", list, cards)?;
        list.try_into().map(Self).map_err(|_| {
            SetupError::new("deck", format_args!("expected 40 cards, found {}", list.len()))
        })
    }

    /// The cards.
    pub const fn cards(&self) -> &[CardId; DECK_SIZE] {
        &self.0
    }
}

pub fn check_copies(place: &str, list: &[CardId], cards: &CardTable) -> Result<(), SetupError> {
    let mut sorted = list.to_vec();
    sorted.sort_unstable();
    let Some(copies) = sorted.chunk_by(|a, b| a == b).find(|run| run.len() > MAX_COPIES) else {
        return Ok(());
    };
    let (count, name) = (copies.len(), cards.name(copies[0]));
    Err(SetupError::new(place, format_args!("{count} copies of {name}; a deck holds at most 3")))
}

/// The weighted cards from which the game builds an opponent's deck for each duel.
#[derive(Clone, PartialEq, Eq)]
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
        let (found, needed) = (pool.weights().count(), DECK_SIZE.div_ceil(MAX_COPIES));
        if found < needed {
            let problem = format!("{found} different cards cannot fill a deck; it needs {needed}");
            return Err(SetupError::new("deck pool", problem));
        }
        Ok(pool)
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

/// Where an opponent's deck comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DeckSource {
    /// It is built anew for each duel.
    Pool(Pool),
    /// It is a copy of the player's, as for Duel Master K.
    Mirror,
}

/// Both decks in draw order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Deal {
    /// The player's cards.
    pub player: [CardId; DECK_SIZE],
    /// The opponent's cards.
    pub ai: [CardId; DECK_SIZE],
}

impl Deal {
    /// Deals exactly as the game does: it shuffles the player's deck, builds the opponent's, and
    /// shuffles that.
    pub fn new(deck: &Deck, source: &DeckSource, generator: &mut Generator) -> Self {
        let player = shuffled(deck.0, generator);
        let mut ai = deck.0;
        if let DeckSource::Pool(pool) = source {
            ai.copy_from_slice(&pool.complete(&[], generator));
        }
        Self { player, ai: shuffled(ai, generator) }
    }
}

fn shuffled(mut cards: [CardId; DECK_SIZE], generator: &mut Generator) -> [CardId; DECK_SIZE] {
    for _ in 0..SWAPS {
        let [a, b] = next_swap(generator);
        cards.swap(a, b);
    }
    cards
}

#[inline]
pub fn next_swap(generator: &mut Generator) -> [usize; 2] {
    [generator.draw(), generator.draw()].map(|draw| usize::from(draw) % DECK_SIZE)
}
