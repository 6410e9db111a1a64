//! Finding and reading the data files.

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use tiebreak_support::{InputError, json, text};

const MAX_FILE_BYTES: u64 = 16 << 20;
/// The lenient parser can need a hundred times the size of a file in memory.
const MAX_LENIENT_BYTES: usize = 6 << 20;

/// Where a folder keeps each part of the data.
#[derive(Debug)]
pub(super) struct Layout {
    tables: PathBuf,
    messages: PathBuf,
    maps: Vec<PathBuf>,
}

impl Layout {
    pub fn of(folder: &Path) -> Result<Self, InputError> {
        if !folder.is_dir() {
            return Err(InputError::new("not a folder").in_file(folder));
        }
        let assets = folder.join("files/assets");
        Ok(if assets.is_dir() {
            Self {
                tables: assets.join("Common/SRPG"),
                messages: assets.join("USEN/Message/Data"),
                maps: vec![assets.join("Common/SRPGMap"), folder.join("extras/SRPGMap")],
            }
        } else {
            let (messages, maps) = (folder.join("Names_USEN.json"), vec![folder.join("maps")]);
            Self { tables: folder.to_owned(), messages, maps }
        })
    }

    /// A table is one file, or a folder with a file for each update of the game.
    fn table_path(&self, name: &str) -> PathBuf {
        let folder = self.tables.join(name);
        if folder.is_dir() { folder } else { folder.with_extension("json") }
    }

    pub fn table<T: DeserializeOwned>(&self, name: &str) -> Result<Vec<T>, InputError> {
        rows(&self.table_path(name))
    }

    pub fn messages<T: DeserializeOwned>(&self) -> Result<Vec<T>, InputError> {
        rows(&self.messages)
    }

    pub fn fault(&self, table: &str, message: impl Display) -> InputError {
        InputError::new(message).in_file(&self.table_path(table))
    }

    pub fn maps(&self) -> Result<Vec<PathBuf>, InputError> {
        let mut paths = json_files(&self.maps[0])?;
        for folder in self.maps[1..].iter().filter(|folder| folder.is_dir()) {
            paths.extend(json_files(folder)?);
        }
        paths.sort_by(|a, b| a.file_name().cmp(&b.file_name()));
        paths.dedup_by(|a, b| a.file_name() == b.file_name());
        Ok(paths)
    }
}

fn rows<T: DeserializeOwned>(path: &Path) -> Result<Vec<T>, InputError> {
    let files = if path.is_dir() { json_files(path)? } else { vec![path.to_owned()] };
    let mut rows = Vec::new();
    for file in files {
        rows.extend(read::<Vec<T>>(&file)?);
    }
    if rows.is_empty() { Err(InputError::new("no entries").in_file(path)) } else { Ok(rows) }
}

fn json_files(folder: &Path) -> Result<Vec<PathBuf>, InputError> {
    let list = || std::fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect();
    let listed: std::io::Result<Vec<PathBuf>> = list();
    let mut paths = listed.map_err(|error| InputError::new(error).in_file(folder))?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "json"));
    paths.sort();
    Ok(paths)
}

pub(super) fn read<T: DeserializeOwned>(path: &Path) -> Result<T, InputError> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| InputError::new(error).in_file(path))?;
    parse(&bytes).map_err(|error| error.in_file(path))
}

/// The strict parser is many times faster. The lenient one words the errors.
fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, InputError> {
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(InputError::new(format_args!(
            "larger than the limit of {MAX_FILE_BYTES} bytes"
        )));
    }
    serde_json::from_slice(bytes).or_else(|error| match bytes.len() {
        ..=MAX_LENIENT_BYTES => json::from_str(&text::decode(bytes)?),
        _ => Err(InputError::new(format_args!(
            "{error}; past {MAX_LENIENT_BYTES} bytes a file must be plain JSON in UTF-8"
        ))),
    })
}
