//! Other people's files of game data, and telling which kind a path holds.

mod cards_json;
mod gamedata;

use std::path::Path;

use serde::de::DeserializeOwned;
use tiebreak_core::support::{InputError, json, text};

use super::ReadError;
use crate::rules::{CardType, GameData, Star};

/// A table in which every pair of cards fuses fits in this, even with indentation.
const MAX_TABLE_BYTES: u64 = 96 << 20;
/// The lenient parser takes many times a text's size in memory, so larger texts must be strict.
const MAX_LENIENT_BYTES: usize = 8 << 20;

impl GameData {
    /// Loads a `Cards.json` file or a YGOFM-gamedata folder.
    ///
    /// # Errors
    ///
    /// Names the file that is missing, too large or damaged, and the place in it.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        let path = path.as_ref();
        if path.is_dir() { load_folder(path) } else { load_file(path) }
    }
}

fn load_folder(folder: &Path) -> Result<GameData, ReadError> {
    if let Some(tables) = gamedata::locate(folder) {
        return gamedata::load(&tables);
    }
    let cards = folder.join("Cards.json");
    if cards.is_file() {
        return load_file(&cards);
    }
    let fault = InputError::new("this folder has neither cardinfo.json nor Cards.json");
    Err(ReadError::in_file(folder, fault))
}

fn load_file(path: &Path) -> Result<GameData, ReadError> {
    let cards = text::read_file(path, MAX_TABLE_BYTES).and_then(|text| cards_json::parse(&text));
    cards.map(GameData::new).map_err(|fault| ReadError::in_file(path, fault))
}

/// Tables are large and seldom typed, so the fast, strict parser goes first. The lenient one then
/// either accepts the text or words the error.
fn parse_table<T: DeserializeOwned>(text: &str) -> Result<T, InputError> {
    serde_json::from_str(text).or_else(|error| match text.len() {
        ..=MAX_LENIENT_BYTES => json::from_str(text),
        _ => Err(InputError::new(error)),
    })
}

/// The item of one of the game's lists that a number stands for, counting from `first`.
fn numbered<T: Copy>(list: &[T], first: u8, number: u8, what: &str) -> Result<T, InputError> {
    let item = number.checked_sub(first).and_then(|index| list.get(usize::from(index)));
    item.copied().ok_or_else(|| {
        let last = usize::from(first) + list.len() - 1;
        InputError::new(format_args!("there is no {what} {number}; expected {first} to {last}"))
    })
}

fn card_type(number: u8) -> Result<CardType, InputError> {
    numbered(&CardType::ALL, 0, number, "type")
}

/// Star 0 stands for none.
fn star(number: u8) -> Result<Option<Star>, InputError> {
    (number > 0).then(|| numbered(&Star::ALL, 1, number, "guardian star")).transpose()
}
