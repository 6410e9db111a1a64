//! Options and steps that several commands share.

use std::ops::Range;
use std::path::{Path, PathBuf};

use clap::Args;
use tiebreak_support::batch;
use tiebreak_support::cli::{Console, Failure};
use tiebreak_support::json;

use crate::formats::deck::{self, Order};
use crate::rules::{CardTable, Deck, GameData};

/// A batch is played in parts of this many games, so that a progress bar can move.
const PART: u64 = 20_000;

#[derive(Args)]
pub struct Cards {
    #[arg(long, value_name = "PATH")]
    #[arg(help = "Cards.json, a YGOFM-gamedata folder, a folder with the game's two files, or a \
                  disc image (default: the variable FM_CARDS, else a small sample)")]
    cards: Option<PathBuf>,
}

impl Cards {
    pub fn load(&self, console: &Console<'_>) -> Result<GameData, Failure> {
        match self.cards.clone().or_else(|| console.variable("FM_CARDS").map(PathBuf::from)) {
            Some(path) => GameData::load(path).map_err(Failure::input),
            None => Ok(GameData::new(CardTable::sample())),
        }
    }
}

pub fn read_deck(
    path: &Path,
    order: Order,
    cards: &CardTable,
    console: &Console<'_>,
) -> Result<Deck, Failure> {
    deck::parse(&console.read(path)?, cards, order).map_err(|error| Failure::in_file(path, error))
}

/// A `value_parser` for a fixed word, read as it is in a file.
pub fn word<T: serde::de::DeserializeOwned>(typed: &str) -> Result<T, String> {
    json::from_value(&typed.into()).map_err(|error| error.to_string())
}

pub fn parts(games: Range<u64>) -> impl Iterator<Item = Range<u64>> {
    batch::parts(games, PART)
}
