//! What the tasks need to know of each game crate.

#[cfg(feature = "evo-discard-ai")]
mod evo;
#[cfg(feature = "feh-turn-ai")]
mod feh;
#[cfg(feature = "fm-hand-ai")]
mod fm;
#[cfg(feature = "hanabi-bot")]
mod hanabi;
#[cfg(feature = "mtg-combat")]
mod mtg;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tiebreak_support::cli::{Console, Entry};
use tiebreak_support::names;

use crate::cases::Report;

pub const ALL: &[&Game] = &[
    #[cfg(feature = "mtg-combat")]
    &mtg::GAME,
    #[cfg(feature = "fm-hand-ai")]
    &fm::GAME,
    #[cfg(feature = "feh-turn-ai")]
    &feh::GAME,
    #[cfg(feature = "hanabi-bot")]
    &hanabi::GAME,
    #[cfg(feature = "evo-discard-ai")]
    &evo::GAME,
];

/// One game crate. Commands are arguments split at spaces, with paths from the workspace root.
pub struct Game {
    /// The crate's name.
    pub name: &'static str,
    /// Its subfolder of the reference material.
    pub folder: &'static str,
    /// Its binary.
    pub entry: Entry,
    /// The command that the demo runs.
    pub demo: &'static str,
    /// Each golden file's name, and the command whose output it holds.
    pub goldens: &'static [(&'static str, &'static str)],
    /// Checks everything in its subfolder of the reference material.
    pub conformance: fn(&Path, &mut Report) -> Result<()>,
    /// Times each case of a file, with the checked door and without the parsing.
    pub time: fn(&Path) -> Result<()>,
    /// Measures what is not a timing, such as win rates, as Markdown.
    pub figures: fn() -> Result<String>,
    /// Fits the figures of our own player, if it has any.
    pub train: Option<Trainer>,
}

/// It gets the arguments that follow the crate's name.
pub type Trainer = fn(&[String]) -> Result<()>;

impl Game {
    /// What the binary prints for a command.
    pub fn run(&self, command: &str) -> Result<String> {
        self.run_words(command.split_whitespace().map(OsString::from))
            .with_context(|| format!("{} {command}", self.name))
    }

    pub fn run_words(&self, words: impl IntoIterator<Item = OsString>) -> Result<String> {
        let args = [self.name.into()].into_iter().chain(words);
        let mut output = Vec::new();
        (self.entry)(args.collect(), &mut Console::captured(b"", &mut output))?;
        Ok(String::from_utf8(output)?)
    }
}

/// A word of a task's own commands, in which `=NAME` is one of the crate's examples, and `@PATH` is
/// in the reference material. `None` if that is needed and not there.
pub fn argument(name: &str, word: &str, material: Option<&Path>) -> Option<PathBuf> {
    match word.split_at_checked(1) {
        Some(("=", file)) => Some(example(name, file)),
        Some(("@", path)) => material.map(|material| material.join(path)),
        _ => Some(word.into()),
    }
}

pub fn example(name: &str, file: &str) -> PathBuf {
    crate::workspace().join("fixtures").join(name).join("examples").join(file)
}

pub fn find(name: &str) -> Result<&'static Game> {
    Ok(names::find("crate", name, ALL, |game| game.name)?)
}

/// The named game, or all of them.
pub fn select(name: Option<&str>) -> Result<Vec<&'static Game>> {
    name.map_or_else(|| Ok(ALL.to_vec()), |name| Ok(vec![find(name)?]))
}
