//! Loading the game's data, from bytes or from a folder.

use std::io::Read;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use strum::VariantArray;
use tiebreak_core::ReadError;
use tiebreak_support::{json, text};

use super::files::{self, Table};
use super::rows::{self, Message, MoveRow, TerrainRow};
use super::{GameData, GameMap, map};

const MAX_FILE_BYTES: u64 = 16 << 20;

/// The tables are megabytes of strict JSON, which is read fastest as such. What that refuses gets
/// our own reader's leniency, and its messages.
fn parse<T: DeserializeOwned>(source: impl Read, bytes: &mut Vec<u8>) -> Result<T, ReadError> {
    bytes.clear();
    source.take(MAX_FILE_BYTES + 1).read_to_end(bytes).map_err(ReadError::new)?;
    let whole = str::from_utf8(bytes).ok().filter(|text| text.len() as u64 <= MAX_FILE_BYTES);
    match whole.map(serde_json::from_str) {
        Some(Ok(table)) => Ok(table),
        _ => json::from_str(&text::read(&bytes[..], MAX_FILE_BYTES)?),
    }
}

/// Adds the rows of one file to their table, and counts them.
fn append_to<T>(table: &mut Vec<T>) -> impl FnOnce(Vec<T>) -> usize {
    |mut rows| {
        let count = rows.len();
        if table.is_empty() {
            *table = rows;
        } else {
            table.append(&mut rows);
        }
        count
    }
}

/// The data while its files come in.
#[derive(Default)]
struct Loader {
    data: GameData,
    terrain: Vec<TerrainRow>,
    moves: Vec<MoveRow>,
    /// The tables that have had an entry.
    filled: Vec<Table>,
    /// One buffer serves all files, since fresh memory costs as much as reading into it.
    bytes: Vec<u8>,
}

impl Loader {
    fn add(&mut self, table: Table, path: &Path, source: impl Read) -> Result<(), ReadError> {
        let (data, bytes) = (&mut self.data, &mut self.bytes);
        let entries = match table {
            Table::Skill => parse(source, bytes).map(append_to(&mut data.skills)),
            Table::Person | Table::Enemy => parse(source, bytes).map(append_to(&mut data.heroes)),
            Table::Terrain => parse(source, bytes).map(append_to(&mut self.terrain)),
            Table::Move => parse(source, bytes).map(append_to(&mut self.moves)),
            Table::Grow => parse(source, bytes).map(append_to(&mut data.growth)),
            Table::Weapon => parse(source, bytes).and_then(|it: Vec<_>| rows::check_weapons(&it)),
            Table::Texts => parse(source, bytes).map(|rows: Vec<Message>| {
                data.texts.reserve(rows.len());
                data.texts.extend(rows.into_iter().filter_map(|it| Some((it.key, it.value?))));
                data.texts.len()
            }),
        };
        if entries.map_err(|error| error.in_file(path))? > 0 {
            self.filled.push(table);
        }
        Ok(())
    }

    /// `folder` is for the messages.
    fn finish(self, folder: &Path) -> Result<GameData, ReadError> {
        let fault = |table: Table, message: &str| {
            ReadError::new(message).in_file(&folder.join(format!("{table}.json")))
        };
        if let Some(&table) = Table::VARIANTS.iter().find(|it| !self.filled.contains(it)) {
            return Err(fault(table, "no entries"));
        }
        let terrain = map::tile_kinds(&self.terrain, &self.moves);
        Ok(GameData {
            terrain: terrain.map_err(|error| fault(Table::Move, &error))?,
            skill_by_tag: self.data.skills.iter().map(|it| it.id_tag.clone()).zip(0..).collect(),
            folder: folder.to_owned(),
            ..self.data
        })
    }
}

impl GameData {
    /// Reads the data from its files' names and contents, such as `("Skill.json", bytes)`. The
    /// names are paths in a checkout of feh-assets-json or in its joined form. Files that are no
    /// table are passed over unread.
    ///
    /// # Errors
    ///
    /// Names the file that is missing or damaged.
    pub fn from_files(
        files: impl IntoIterator<Item = (impl AsRef<str>, impl Read)>,
    ) -> Result<Self, ReadError> {
        let mut loader = Loader::default();
        for (name, source) in files {
            let path = Path::new(name.as_ref());
            Table::of(path).map_or(Ok(()), |table| loader.add(table, path, source))?;
        }
        loader.finish(Path::new(""))
    }

    /// Reads a checkout of feh-assets-json, or a folder with its tables joined into one file each.
    ///
    /// # Errors
    ///
    /// Names the file that is missing or damaged.
    pub fn load(folder: impl AsRef<Path>) -> Result<Self, ReadError> {
        let mut loader = Loader::default();
        for (table, path) in Self::files_in(folder.as_ref())? {
            loader.add(table, &path, files::open(&path)?)?;
        }
        loader.finish(folder.as_ref())
    }

    /// The files that [`load`](Self::load) reads.
    pub(crate) fn files_in(folder: &Path) -> Result<Vec<(Table, PathBuf)>, ReadError> {
        let mut files = Vec::new();
        for &table in Table::VARIANTS {
            files.extend(table.files_in(folder)?.into_iter().map(|path| (table, path)));
        }
        Ok(files)
    }

    /// The paths of the map files of the folder that was loaded, in the order of their names.
    ///
    /// # Errors
    ///
    /// Names the folder that cannot be listed.
    pub fn map_files(&self) -> Result<Vec<PathBuf>, ReadError> {
        files::maps_in(&self.folder)
    }
}

impl GameMap {
    /// Reads one of the game's map files. `file` is its name or its path.
    ///
    /// # Errors
    ///
    /// Names the file, and the place of what is wrong.
    pub fn from_reader(file: &str, source: impl Read) -> Result<Self, ReadError> {
        let path = Path::new(file);
        let id = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let rows = parse(source, &mut Vec::new()).map_err(|error| error.in_file(path))?;
        Ok(Self { id, file: file.to_owned(), rows })
    }
}
