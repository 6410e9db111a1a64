//! What the tasks need to know of each game crate.

mod evo;
mod feh;
mod fm;
mod hanabi;
mod mtg;

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use tiebreak_core::support::cli::{Console, Entry};
use tiebreak_core::support::names;

use crate::cases::Report;

pub const ALL: [&Game; 5] = [&mtg::GAME, &fm::GAME, &feh::GAME, &hanabi::GAME, &evo::GAME];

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
    /// Times each case of a file.
    pub time: fn(&Path) -> Result<()>,
    /// Measures what is not a timing, such as win rates, as Markdown.
    pub figures: fn() -> Result<String>,
}

impl Game {
    /// What the binary prints for a command.
    pub fn run(&self, command: &str) -> Result<String> {
        let args = [self.name].into_iter().chain(command.split_whitespace()).map(OsString::from);
        let mut output = Vec::new();
        (self.entry)(args.collect(), &mut Console::captured(b"", &mut output))
            .with_context(|| format!("{} {command}", self.name))?;
        Ok(String::from_utf8(output)?)
    }
}

pub fn find(name: &str) -> Result<&'static Game> {
    let game = ALL.into_iter().find(|game| game.name == name);
    game.ok_or_else(|| anyhow!(names::unknown("crate", name, ALL.map(|game| game.name))))
}

/// The named game, or all of them.
pub fn select(name: Option<&str>) -> Result<Vec<&'static Game>> {
    name.map_or_else(|| Ok(ALL.to_vec()), |name| Ok(vec![find(name)?]))
}
