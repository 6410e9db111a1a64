//! Options and steps that several commands share.

use std::path::PathBuf;

use clap::Args;
use serde::de::DeserializeOwned;
use tiebreak_core::ReadError;
use tiebreak_support::cli::{Console, Failure};
use tiebreak_support::json;

use crate::rules::{CardTable, GameData};

#[derive(Args)]
pub struct Cards {
    #[arg(long, value_name = "PATH")]
    #[arg(help = "Cards.json, a YGOFM-gamedata folder, a folder with the game's two files, or a \
                  disc image (default: the variable FM_CARDS, else a small sample)")]
    cards: Option<PathBuf>,
}

impl Cards {
    pub fn load(&self, console: &mut Console<'_>) -> Result<GameData, Failure> {
        let path = self.cards.clone().or_else(|| console.variable("FM_CARDS").map(PathBuf::from));
        let Some(path) = path else { return Ok(GameData::new(CardTable::sample())) };
        console.protect(&path)?;
        Ok(GameData::load(path)?)
    }
}

/// A `value_parser` for a fixed word, read as it is in a file.
pub fn word<T: DeserializeOwned>(typed: &str) -> Result<T, ReadError> {
    json::from_value(&typed.into())
}
