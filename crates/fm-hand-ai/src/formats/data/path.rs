//! Game data from a path.

use std::fs::File;
use std::path::{Path, PathBuf};

use tiebreak_core::ReadError;
use tiebreak_support::text;

use super::{ARCHIVE, CARDS_JSON, EXECUTABLE, gamedata, is_named};
use crate::rules::GameData;

impl GameData {
    /// Loads a folder as [`from_files`](Self::from_files) does, and a file, or the image that a
    /// cue sheet names, as [`from_reader`](Self::from_reader) does.
    ///
    /// # Errors
    ///
    /// Names the file that is missing, too large or damaged, and the place in it.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        let path = path.as_ref();
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let loaded = match &*extension {
            _ if path.is_dir() => tables_in(path).and_then(Self::from_files),
            "cue" => cued_image(path).and_then(|image| Self::from_disc(open(&image)?)),
            "bin" | "img" | "iso" | "chd" | "ecm" | "pbp" => open(path).and_then(Self::from_disc),
            "11" | "mrg" => {
                Err(ReadError::new("give the folder that has both of the game's files"))
            }
            _ => open(path).and_then(Self::from_reader),
        };
        loaded.map_err(|error| error.in_file(path))
    }
}

fn open(path: &Path) -> Result<File, ReadError> {
    File::open(path).map_err(|error| ReadError::new(error).in_file(path))
}

/// They may also lie where a clone of YGOFM-gamedata or an extracted disc has them.
fn tables_in(folder: &Path) -> Result<Vec<(PathBuf, File)>, ReadError> {
    let wanted = || gamedata::TABLES.into_iter().chain([EXECUTABLE, ARCHIVE, CARDS_JSON]);
    let folders = ["", "sqlite/json", "DATA", "Data", "data"].map(|inner| folder.join(inner));
    let entries = folders.iter().flat_map(|folder| folder.read_dir()).flatten().flatten();
    let paths = entries.map(|entry| entry.path());
    let tables = paths.filter(|path| wanted().any(|name| is_named(path, name)));
    tables.map(|path| open(&path).map(|file| (path, file))).collect()
}

/// The image that a cue sheet names in its first `FILE "name" BINARY` line.
fn cued_image(sheet: &Path) -> Result<PathBuf, ReadError> {
    let text = text::read_file(sheet, text::MAX_INPUT_BYTES)?;
    let name = text.lines().find_map(|line| line.trim().strip_prefix("FILE ")?.rsplit_once(' '));
    let (name, _) = name.ok_or_else(|| ReadError::new("the cue sheet has no FILE line"))?;
    Ok(sheet.with_file_name(name.trim().trim_matches('"')))
}
