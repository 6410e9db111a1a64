//! The readers of card sets and positions.

use serde::Serialize;
use serde::de::IgnoredAny;
use tiebreak_core::ReadError;
use tiebreak_support::json;
use tiebreak_support::text::{self, MAX_INPUT_BYTES};

use super::card::{self, CardEntry, NamedFlag};
use super::position::PositionEntry;
use super::spreadsheet::{self, SheetNotes};
use crate::rules::{CardSet, Position, Rules};

/// A card set, and what else its file says. The default is the built-in set.
///
/// ```
/// let sheet = "Name;Family;Rank;Cost;HP;ATK;Art\nWitch;Coven;corporal;4;6;2;witch.png";
/// let file = evo_discard_ai::CardFile::from_bytes(sheet.as_bytes())?;
/// assert_eq!(file.cards.cards()[0].life, 6);
/// assert_eq!(file.sheet.skipped_columns, ["Art"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CardFile {
    /// The cards.
    pub cards: CardSet,
    /// The rules, if the file is a position that has any.
    pub rules: Rules,
    /// The flags that cards got by their names.
    pub named_flags: Vec<NamedFlag>,
    /// What else a spreadsheet held.
    pub sheet: SheetNotes,
}

impl Default for CardFile {
    fn default() -> Self {
        CardSet::starter().into()
    }
}

impl From<CardSet> for CardFile {
    fn from(cards: CardSet) -> Self {
        Self {
            cards,
            rules: Rules::default(),
            named_flags: Vec::new(),
            sheet: SheetNotes::default(),
        }
    }
}

impl CardFile {
    /// Reads at least one card from JSON or a spreadsheet, whichever the content is.
    ///
    /// # Errors
    ///
    /// Fails on what is no text, and as [`CardSet::from_json`] and [`CardSet::from_csv`] do.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReadError> {
        let text = text::read(bytes, MAX_INPUT_BYTES)?;
        // A sheet's title may begin as JSON does, and then its header row tells.
        let is_json = text.trim_start().starts_with(['{', '[', '/']);
        let file = match is_json.then(|| Self::from_json(&text)) {
            Some(json) if json.is_ok() || !spreadsheet::has_header(&text) => json?,
            _ => Self::from_csv(&text)?,
        };
        if file.cards.cards().is_empty() {
            Err(ReadError::new("it has no cards"))
        } else {
            Ok(file)
        }
    }

    fn from_json(text: &str) -> Result<Self, ReadError> {
        if json::from_str::<Vec<IgnoredAny>>(text).is_ok() {
            let entries: Vec<CardEntry> = json::from_str(text).map_err(|e| e.at_key("cards"))?;
            let (cards, named_flags) = card::checked(&entries)?;
            return Ok(Self { named_flags, ..cards.into() });
        }
        let entry: PositionEntry = json::from_str(text)?;
        let (cards, named_flags) = own_cards(&entry)?;
        let rules = entry.to_position(&cards, Rules::default())?.setup().rules;
        Ok(Self { rules, named_flags, ..cards.into() })
    }

    fn from_csv(text: &str) -> Result<Self, ReadError> {
        let (cards, named_flags, sheet) = spreadsheet::read(text)?;
        Ok(Self { named_flags, sheet, ..cards.into() })
    }

    /// The cards as a spreadsheet that reads back the same. It has no place for the rules.
    pub fn to_csv(&self) -> String {
        spreadsheet::write(&self.cards, &self.sheet)
    }

    /// Reads a position that needs no `cards`, since it uses these. It has this file's rules
    /// unless it gives its own.
    ///
    /// # Errors
    ///
    /// Fails as [`Position::from_json`] does, and on a position with other cards.
    pub fn position_from_json(&self, text: &str) -> Result<Position, ReadError> {
        let entry: PositionEntry = json::from_str(text)?;
        if entry.cards.is_some() && own_cards(&entry)?.0 != self.cards {
            return Err(ReadError::at(
                "cards",
                "they differ from the card set; give only one of them",
            ));
        }
        entry.to_position(&self.cards, self.rules)
    }
}

fn own_cards(entry: &PositionEntry) -> Result<(CardSet, Vec<NamedFlag>), ReadError> {
    let entries =
        entry.cards.as_ref().ok_or_else(|| ReadError::new("the key `cards` is missing"))?;
    Ok(card::checked(entries)?)
}

impl Position {
    /// Reads a position, with its cards, in the format of `docs/formats.md`.
    ///
    /// # Errors
    ///
    /// Fails on bad syntax, an unknown key or name, and all that [`CardSet::new`] and
    /// [`Position::new`] refuse.
    pub fn from_json(text: &str) -> Result<Self, ReadError> {
        let entry: PositionEntry = json::from_str(text)?;
        entry.to_position(&own_cards(&entry)?.0, Rules::default())
    }
}

impl CardSet {
    /// Reads a list of cards, or the cards of a position.
    ///
    /// # Errors
    ///
    /// Fails as [`Position::from_json`] does.
    pub fn from_json(text: &str) -> Result<Self, ReadError> {
        CardFile::from_json(text).map(|file| file.cards)
    }

    /// Reads a spreadsheet with one card a row, as `docs/formats.md` describes.
    ///
    /// # Errors
    ///
    /// Fails on a missing heading, a bad cell, and all that [`CardSet::new`] refuses.
    pub fn from_csv(text: &str) -> Result<Self, ReadError> {
        CardFile::from_csv(text).map(|file| file.cards)
    }
}
