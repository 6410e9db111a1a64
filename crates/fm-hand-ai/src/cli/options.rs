//! Options and steps that several commands share.

use std::num::ParseIntError;
use std::path::PathBuf;

use clap::Args;
use serde::de::DeserializeOwned;
use tiebreak_core::ReadError;
use tiebreak_support::cli::{Console, Failure};
use tiebreak_support::json;

use crate::rules::{CardTable, Deck, GameData, Generator, Mode, Terrain};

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

/// Where the duel is fought.
#[derive(Args)]
pub struct Venue {
    /// campaign (the default), where mages and guardians start on their own terrain, or free
    #[arg(long, value_parser = word::<Mode>)]
    pub mode: Option<Mode>,
    /// The terrain, in place of the mode's or the file's
    #[arg(long, value_parser = word::<Terrain>)]
    pub terrain: Option<Terrain>,
}

/// A state of the game's generator.
#[derive(Args)]
#[group(multiple = false)]
pub struct State {
    /// The generator's state, in decimal or as 0x...
    #[arg(long, value_name = "STATE", value_parser = number)]
    rng_state: Option<u32>,
    /// In its place, the draws since boot, which players call the seed index or frame
    #[arg(long, value_name = "N")]
    calls_since_boot: Option<u32>,
}

impl State {
    pub fn generator(&self) -> Option<Generator> {
        self.rng_state
            .map(Generator::new)
            .or(self.calls_since_boot.map(|draws| Generator::BOOT.after(draws)))
    }
}

fn number(typed: &str) -> Result<u32, ParseIntError> {
    let hexadecimal = typed.strip_prefix("0x").or_else(|| typed.strip_prefix("0X"));
    hexadecimal.map_or_else(|| typed.parse(), |digits| u32::from_str_radix(digits, 16))
}

pub fn read_deck(
    path: Option<PathBuf>,
    data: &GameData,
    console: &mut Console<'_>,
) -> Result<Option<Deck>, Failure> {
    path.map(|path| console.read(&path, |text| Deck::from_text(text, &data.cards))).transpose()
}
