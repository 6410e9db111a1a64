//! Options that several commands share.

use std::path::PathBuf;

use clap::Args;
use tiebreak_core::support::cli::{Console, Failure};
use tiebreak_core::support::json;

use crate::rules::{CardTable, GameData};

#[derive(Args)]
pub struct Cards {
    /// Cards.json or a YGOFM-gamedata folder (default: the variable FM_CARDS, else a small sample)
    #[arg(long, value_name = "PATH")]
    #[expect(clippy::doc_markdown, reason = "this is the text of --help")]
    cards: Option<PathBuf>,
}

impl Cards {
    pub fn load(self, console: &Console<'_>) -> Result<GameData, Failure> {
        match self.cards.or_else(|| console.variable("FM_CARDS").map(PathBuf::from)) {
            Some(path) => GameData::load(path).map_err(Failure::input),
            None => Ok(GameData::new(CardTable::sample())),
        }
    }
}

/// A `value_parser` for a fixed word, read as it is in a file.
pub fn word<T: serde::de::DeserializeOwned>(typed: &str) -> Result<T, String> {
    json::from_value(&typed.into()).map_err(|error| error.to_string())
}
