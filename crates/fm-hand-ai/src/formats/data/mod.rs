//! Other people's files of game data, and telling which kind they are.

mod cards_json;
mod disc;
mod game_files;
mod gamedata;
mod path;
mod recipes;

use std::io::{Read, Seek};
use std::path::{Path, PathBuf};

use tiebreak_core::ReadError;
use tiebreak_support::text;

use self::disc::Image;
use self::game_files::{ARCHIVE, ARCHIVE_BYTES, EXECUTABLE, EXECUTABLE_BYTES};
use crate::rules::{CardTable, CardType, GameData, Star};

/// A table in which every pair of cards fuses fits in this, even with indentation.
const MAX_TABLE_BYTES: u64 = 96 << 20;
const CARDS_JSON: &str = "Cards.json";

impl GameData {
    /// Reads one file, which is a `Cards.json` (with no pools) or a disc image, whatever its name.
    ///
    /// ```
    /// let cards = r#"[{"Id": 1, "Name": "Wyrm", "Type": 0, "Attack": 2000, "Defense": 1500,
    ///     "GuardianStarA": 1, "GuardianStarB": 2}]"#;
    /// let data = fm_hand_ai::GameData::from_reader(std::io::Cursor::new(cards))?;
    /// assert_eq!(data.cards.find("wyrm")?.number(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Gives the place at which it is damaged.
    pub fn from_reader(mut file: impl Read + Seek) -> Result<Self, ReadError> {
        if let Some(image) = Image::open(&mut file) {
            return image.game_data();
        }
        // A pipe cannot be rewound, but then nothing has been read from it either.
        let _ = file.rewind();
        CardTable::from_json(&text::read(file, MAX_TABLE_BYTES)?).map(Self::new)
    }

    /// Reads a folder's files, given by name: the tables of YGOFM-gamedata, or `SLUS_014.11` and
    /// `WA_MRG.MRG`, or a `Cards.json`. Other files, letter case and leading folders do not matter.
    ///
    /// # Errors
    ///
    /// Names the file that is missing, too large or damaged, and the place in it.
    pub fn from_files(
        files: impl IntoIterator<Item = (impl Into<PathBuf>, impl Read)>,
    ) -> Result<Self, ReadError> {
        let mut files = Files(files.into_iter().map(|(name, file)| (name.into(), file)).collect());
        if files.find(gamedata::CARDS).is_some() {
            return gamedata::read(&mut files);
        }
        match (files.start(EXECUTABLE, EXECUTABLE_BYTES)?, files.start(ARCHIVE, ARCHIVE_BYTES)?) {
            (Some(executable), Some(archive)) => game_files::parse(&executable, &archive),
            (Some(_), None) => Err(lacks(ARCHIVE)),
            (None, Some(_)) => Err(lacks(EXECUTABLE)),
            (None, None) => (files.text(CARDS_JSON, CardTable::from_json)?.map(Self::new))
                .ok_or_else(|| lacks("cardinfo.json, Cards.json or SLUS_014.11")),
        }
    }
}

fn lacks(what: &str) -> ReadError {
    ReadError::new(format_args!("this folder has no {what}"))
}

/// Tools differ in the letter case that they give a disc's files.
fn is_named(path: &Path, name: &str) -> bool {
    path.file_name().is_some_and(|found| found.eq_ignore_ascii_case(name))
}

struct Files<R>(Vec<(PathBuf, R)>);

impl<R: Read> Files<R> {
    fn find(&mut self, name: &str) -> Option<&mut (PathBuf, R)> {
        self.0.iter_mut().find(|(path, _)| is_named(path, name))
    }

    fn text<T>(
        &mut self,
        name: &str,
        parse: impl FnOnce(&str) -> Result<T, ReadError>,
    ) -> Result<Option<T>, ReadError> {
        let Some((path, file)) = self.find(name) else { return Ok(None) };
        let parsed = text::read(file, MAX_TABLE_BYTES).and_then(|text| parse(&text));
        parsed.map(Some).map_err(|error| error.in_file(path))
    }

    fn start(&mut self, name: &str, max_bytes: usize) -> Result<Option<Vec<u8>>, ReadError> {
        let Some((path, file)) = self.find(name) else { return Ok(None) };
        let mut bytes = Vec::with_capacity(max_bytes);
        let read = file.take(max_bytes as u64).read_to_end(&mut bytes);
        read.map(|_| Some(bytes)).map_err(|error| ReadError::new(error).in_file(path))
    }
}

fn card_type(number: u8) -> CardType {
    CardType::ALL.get(usize::from(number)).copied().unwrap_or(CardType::Inert)
}

/// Star 0 stands for none.
fn star(number: u8) -> Option<Star> {
    Some(Star::ALL.get(usize::from(number).checked_sub(1)?).copied().unwrap_or(Star::Nameless))
}
