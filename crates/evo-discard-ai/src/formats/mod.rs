//! Files in: positions as JSON, and card sets as JSON or CSV.

mod card;
mod position;
mod spreadsheet;

use tiebreak_core::support::InputError;

pub(crate) use card::CardFile;

use crate::rules::{CardSet, Position, SetupError};

/// Why a file could not be read. It displays as the place, then what is wrong there.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct ReadError(InputError);

impl ReadError {
    /// Where the fault is, such as `cards[3].life` or `line 4, life`; empty when it concerns the
    /// whole file.
    pub fn place(&self) -> &str {
        self.0.place()
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        self.0.message()
    }
}

impl Position {
    /// Reads a position, with its cards, in the format of `docs/formats.md`.
    ///
    /// # Errors
    ///
    /// Fails on bad syntax, an unknown key or name, and all that [`CardSet::new`] and
    /// [`Position::new`] refuse.
    pub fn from_json(text: &str) -> Result<Self, ReadError> {
        position::read(text).map_err(ReadError)
    }
}

impl CardSet {
    /// Reads a list of cards, or the cards of a position.
    ///
    /// # Errors
    ///
    /// Fails as [`Position::from_json`] does.
    pub fn from_json(text: &str) -> Result<Self, ReadError> {
        CardFile::from_json(text).map(|file| file.cards).map_err(ReadError)
    }

    /// Reads a spreadsheet with one card a row, and the JSON keys as its headings.
    ///
    /// # Errors
    ///
    /// Fails on a missing or unknown heading, a bad cell, and all that [`CardSet::new`] refuses.
    pub fn from_csv(text: &str) -> Result<Self, ReadError> {
        CardFile::from_csv(text).map(|file| file.cards).map_err(ReadError)
    }
}

/// A setup's fields are named as the JSON keys are, so its faults keep their places.
fn at_json_key(error: &SetupError) -> InputError {
    let fault = InputError::at(error.key(), error.kind());
    match error.card() {
        Some(index) => fault.at_index(index).at_key("cards"),
        None => fault,
    }
}
