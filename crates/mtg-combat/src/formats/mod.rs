//! Board files, position files, card files and deck lists.

mod board;
mod cards;
mod creature;
mod deck;
mod position;

use std::collections::BTreeSet;

pub use board::BoardFile;
pub use cards::Cards;
pub use deck::DeckFile;
pub use position::PositionFile;
use serde::Serialize;

use crate::rules::Card;

/// A part of a card, such as a line of its rules text, that is not modelled.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Ignored {
    /// The card's name.
    pub card: String,
    /// The part.
    pub text: String,
}

impl Ignored {
    /// What is not modelled of some cards, each part once.
    pub(crate) fn of<'a>(cards: impl Iterator<Item = &'a Card>) -> Vec<Self> {
        let mut seen = BTreeSet::new();
        let parts = cards.flat_map(|card| card.unmodelled.iter().map(|text| (&card.name, text)));
        parts
            .filter(|&part| seen.insert(part))
            .map(|(card, text)| Self { card: card.clone(), text: text.clone() })
            .collect()
    }
}
