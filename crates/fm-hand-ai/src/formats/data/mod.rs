//! Other people's files of game data, and telling which kind a path holds.

mod cards_json;
mod disc;
mod game_files;
mod gamedata;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use tiebreak_support::{InputError, json, text};

use self::disc::Image;
use self::game_files::{ARCHIVE, ARCHIVE_BYTES, EXECUTABLE, EXECUTABLE_BYTES};
use super::ReadError;
use crate::rules::{CardType, GameData, Star};

/// A table in which every pair of cards fuses fits in this, even with indentation.
const MAX_TABLE_BYTES: u64 = 96 << 20;
/// The lenient parser takes many times a text's size in memory, so larger texts must be strict.
const MAX_LENIENT_BYTES: usize = 8 << 20;

impl GameData {
    /// Loads whichever of these the path holds: a `Cards.json` (which has no deck pools), a
    /// YGOFM-gamedata folder, a folder with `SLUS_014.11` and `WA_MRG.MRG`, or a disc image or its
    /// cue sheet.
    ///
    /// # Errors
    ///
    /// Names the file that is missing, too large or damaged, and the place in it.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        let path = path.as_ref();
        if path.is_dir() {
            return load_folder(path);
        }
        let cued = has_extension(path, &["cue"]).then(|| cued_image(path)).transpose();
        let cued = cued.map_err(|fault| ReadError::in_file(path, fault))?;
        let path = cued.as_deref().unwrap_or(path);
        load_file(path).map_err(|fault| ReadError::in_file(path, fault))
    }
}

fn load_folder(folder: &Path) -> Result<GameData, ReadError> {
    if let Some(tables) = gamedata::locate(folder) {
        return gamedata::load(&tables);
    }
    let archive = entry(folder, ARCHIVE).or_else(|| entry(&entry(folder, "DATA")?, ARCHIVE));
    let in_folder = |fault| ReadError::in_file(folder, fault);
    let lacks = |what| Err(in_folder(InputError::new(format_args!("this folder has no {what}"))));
    match (entry(folder, EXECUTABLE), archive, entry(folder, "Cards.json")) {
        (Some(executable), Some(archive), _) => {
            let executable = read_start(&executable, EXECUTABLE_BYTES)?;
            game_files::parse(&executable, &read_start(&archive, ARCHIVE_BYTES)?).map_err(in_folder)
        }
        (Some(_), None, _) => lacks(ARCHIVE),
        (None, Some(_), _) => lacks(EXECUTABLE),
        (None, None, Some(cards)) => GameData::load(cards),
        (None, None, None) => lacks("cardinfo.json, Cards.json or SLUS_014.11"),
    }
}

fn load_file(path: &Path) -> Result<GameData, InputError> {
    // A pipe can only be read once, and only as text.
    if path.is_file() {
        if let Some(image) = File::open(path).and_then(Image::open).map_err(InputError::new)? {
            return image.game_data();
        }
        if has_extension(path, &["bin", "img", "iso", "chd", "ecm", "pbp"]) {
            return Err(disc::not_an_image());
        }
        if has_extension(path, &["11", "mrg"]) {
            return Err(InputError::new("give the folder that has both of the game's files"));
        }
    }
    cards_json::parse(&text::read_file(path, MAX_TABLE_BYTES)?).map(GameData::new)
}

/// The image that a cue sheet names in its first `FILE "name" BINARY` line.
fn cued_image(sheet: &Path) -> Result<PathBuf, InputError> {
    let text = text::read_file(sheet, text::MAX_INPUT_BYTES)?;
    let name = text.lines().find_map(|line| line.trim().strip_prefix("FILE ")?.rsplit_once(' '));
    let (name, _) = name.ok_or_else(|| InputError::new("the cue sheet has no FILE line"))?;
    Ok(sheet.with_file_name(name.trim().trim_matches('"')))
}

fn has_extension(path: &Path, listed: &[&str]) -> bool {
    path.extension().is_some_and(|found| listed.iter().any(|one| found.eq_ignore_ascii_case(one)))
}

/// What the folder has under that name, in any letter case: tools differ in how they extract a disc.
fn entry(folder: &Path, name: &str) -> Option<PathBuf> {
    let entries = folder.read_dir().ok()?.flatten();
    entries
        .filter(|entry| entry.file_name().eq_ignore_ascii_case(name))
        .map(|entry| entry.path())
        .min()
}

fn read_start(path: &Path, max_bytes: usize) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::with_capacity(max_bytes);
    let read =
        File::open(path).and_then(|file| file.take(max_bytes as u64).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|error| ReadError::in_file(path, InputError::new(error)))
}

/// Tables are large and seldom typed, so the fast, strict parser goes first. The lenient one then
/// either accepts the text or words the error.
fn parse_table<T: DeserializeOwned>(text: &str) -> Result<T, InputError> {
    serde_json::from_str(text).or_else(|error| match text.len() {
        ..=MAX_LENIENT_BYTES => json::from_str(text),
        _ => Err(InputError::new(format_args!(
            "{error}; a table of over 8 MB must be strict JSON, with no comments"
        ))),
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
    numbered(CardType::ALL, 0, number, "type")
}

/// Star 0 stands for none.
fn star(number: u8) -> Result<Option<Star>, InputError> {
    (number > 0).then(|| numbered(Star::ALL, 1, number, "guardian star")).transpose()
}
