//! Files in: positions as JSON, and card sets as JSON or CSV.

mod card;
mod position;
mod spreadsheet;

pub(crate) use card::CardFile;

use crate::rules::{CardSet, Position};

tiebreak_support::declare::read_error! {
    /// What is wrong with a file, and where. It displays as `cards[3].life: what is wrong`, or for
    /// a spreadsheet as `line 4, life: what is wrong`.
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
