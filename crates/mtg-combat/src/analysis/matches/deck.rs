//! A checked deck.

use std::collections::BTreeSet;

use crate::rules::game::check_card;
use crate::rules::{Card, Fault, SetupError};

pub(super) const HAND_SIZE: usize = 7;

/// The cards that one player brings to a [`Match`](super::Match).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deck {
    cards: Vec<Card>,
}

impl Deck {
    /// The most cards that a deck may have.
    pub const MAX_CARDS: usize = 250;

    /// Checks a list with one entry for each copy of a card.
    ///
    /// # Errors
    ///
    /// Names the cards that are not fully modelled, and fails as
    /// [`with_unmodelled`](Self::with_unmodelled) does.
    pub fn new(cards: Vec<Card>) -> Result<Self, SetupError> {
        let deck = Self::with_unmodelled(cards)?;
        let names: Vec<String> = deck.unmodelled().map(|card| card.name.clone()).collect();
        if names.is_empty() {
            Ok(deck)
        } else {
            Err(SetupError::new("deck", Fault::Unmodelled(names)))
        }
    }

    /// Checks a list that may have cards that are not fully modelled.
    ///
    /// # Errors
    ///
    /// Fails on fewer than 7 or more than 250 cards, and on a creature's figure out of range.
    pub fn with_unmodelled(cards: Vec<Card>) -> Result<Self, SetupError> {
        let found = cards.len();
        if found < HAND_SIZE {
            return Err(SetupError::new("deck", Fault::TooFewCards { found, least: HAND_SIZE }));
        } else if found > Self::MAX_CARDS {
            return Err(SetupError::new(
                "deck",
                Fault::TooManyCards { found, most: Self::MAX_CARDS },
            ));
        }
        cards.iter().try_for_each(|card| check_card(&card.name, card))?;
        Ok(Self { cards })
    }

    /// The cards, one entry for each copy.
    pub fn cards(&self) -> &[Card] {
        &self.cards
    }

    /// One copy of each card that is not fully modelled.
    pub fn unmodelled(&self) -> impl Iterator<Item = &Card> {
        let mut seen = BTreeSet::new();
        self.cards.iter().filter(move |card| !card.unmodelled.is_empty() && seen.insert(&card.name))
    }
}
