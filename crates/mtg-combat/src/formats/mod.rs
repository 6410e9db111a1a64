//! Board files, position files, card files and deck lists.

mod board;
mod cards;
mod deck;
mod position;

use std::collections::BTreeSet;

pub use board::BoardFile;
pub use cards::Cards;
pub use deck::DeckFile;
pub use position::PositionFile;
use serde::Serialize;
use tiebreak_core::support::InputError;

use crate::rules::{Card, SetupError};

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

/// What is wrong with a file, and where in it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ReadError(InputError);

impl ReadError {
    /// The place, such as `attacker.creatures[2].power` or `line 3, column 7`. It is empty when
    /// the fault concerns the whole file.
    pub fn place(&self) -> &str {
        self.0.place()
    }

    /// What is wrong there.
    pub fn message(&self) -> &str {
        self.0.message()
    }
}

impl From<SetupError> for ReadError {
    fn from(error: SetupError) -> Self {
        Self(InputError::at(error.place, error.fault))
    }
}
