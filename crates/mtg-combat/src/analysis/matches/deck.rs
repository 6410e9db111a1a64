//! A checked deck.

use std::collections::BTreeSet;

use crate::rules::{Card, SetupError, SetupErrorKind, check_list};

pub(super) const HAND_SIZE: usize = 7;

/// The cards that one player brings to a [`Match`](super::Match).
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Deck {
    cards: Vec<Card>,
}

impl Deck {
    pub(crate) const MAX_CARDS: usize = 250;

    /// Checks a list with one entry for each copy of a card.
    ///
    /// # Errors
    ///
    /// Names the cards that are not fully modelled, and fails as
    /// [`with_unmodelled`](Self::with_unmodelled) does.
    pub fn new(cards: Vec<Card>) -> Result<Self, SetupError> {
        let deck = Self::with_unmodelled(cards)?;
        let unmodelled = deck.cards.iter().filter(|card| !card.unmodelled.is_empty());
        let names: BTreeSet<String> = unmodelled.map(|card| card.name.clone()).collect();
        if names.is_empty() {
            Ok(deck)
        } else {
            Err(SetupError::at("deck", SetupErrorKind::Unmodelled(names.into_iter().collect())))
        }
    }

    /// Checks a list that may have cards that are not fully modelled.
    ///
    /// # Errors
    ///
    /// Fails on fewer than 7 or more than 250 cards, a number or a list in a card beyond its limit,
    /// and an ability that its card could never use.
    pub fn with_unmodelled(cards: Vec<Card>) -> Result<Self, SetupError> {
        check_list("deck", &cards, HAND_SIZE..=Self::MAX_CARDS, Card::check)?;
        Ok(Self { cards })
    }

    /// The cards, one entry for each copy.
    pub fn cards(&self) -> &[Card] {
        &self.cards
    }
}
