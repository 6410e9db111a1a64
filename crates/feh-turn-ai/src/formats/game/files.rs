//! The data's files: which is which, and where a folder keeps them.

use std::fs::File;
use std::path::{Path, PathBuf};

use strum::{Display, VariantArray};
use tiebreak_core::ReadError;

/// One part of the data: a file of this name, or a folder with a file for each update of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
pub(crate) enum Table {
    Skill,
    Person,
    Enemy,
    Terrain,
    Move,
    Weapon,
    Grow,
    #[strum(to_string = "Names_USEN")]
    Texts,
}

/// Where a checkout keeps the tables, and the English texts.
const TABLES: &str = "files/assets/Common/SRPG";
const TEXTS: &str = "files/assets/USEN/Message/Data";
const MAPS: [&str; 3] = ["files/assets/Common/SRPGMap", "extras/SRPGMap", "maps"];

impl Table {
    /// The table that a file is part of, going by the end of its path.
    pub fn of(file: &Path) -> Option<Self> {
        let folder = file.parent().filter(|_| is_json(file))?;
        if folder.ends_with(TEXTS) {
            return Some(Self::Texts);
        }
        let named = |name: Option<&std::ffi::OsStr>| {
            Self::VARIANTS.iter().copied().find(|table| name == Some(table.to_string().as_ref()))
        };
        named(file.file_stem()).or_else(|| named(folder.file_name()))
    }

    pub fn files_in(self, folder: &Path) -> Result<Vec<PathBuf>, ReadError> {
        if !folder.is_dir() {
            return Err(ReadError::new("not a folder").in_file(folder));
        }
        let path = match self {
            _ if !folder.join(TABLES).is_dir() => folder.join(self.to_string()),
            Self::Texts => folder.join(TEXTS),
            _ => folder.join(TABLES).join(self.to_string()),
        };
        if path.is_dir() { json_files(&path) } else { Ok(vec![path.with_extension("json")]) }
    }
}

pub(super) fn maps_in(folder: &Path) -> Result<Vec<PathBuf>, ReadError> {
    let folders = MAPS.map(|it| folder.join(it));
    let lists = folders.iter().filter(|it| it.is_dir()).map(|it| json_files(it));
    let mut paths = lists.collect::<Result<Vec<_>, _>>()?.concat();
    paths.sort_by(|a, b| a.file_name().cmp(&b.file_name()));
    paths.dedup_by(|a, b| a.file_name() == b.file_name());
    if paths.is_empty() { Err(ReadError::new("no map files").in_file(folder)) } else { Ok(paths) }
}

pub(super) fn open(path: &Path) -> Result<File, ReadError> {
    File::open(path).map_err(|error| ReadError::new(error).in_file(path))
}

fn is_json(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "json")
}

fn json_files(folder: &Path) -> Result<Vec<PathBuf>, ReadError> {
    let list = || std::fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect();
    let listed: std::io::Result<Vec<PathBuf>> = list();
    let mut paths = listed.map_err(|error| ReadError::new(error).in_file(folder))?;
    paths.retain(|path| is_json(path));
    paths.sort();
    Ok(paths)
}
