//! The options that several verbs share: players, cards and parameters.

use std::path::{Path, PathBuf};

use clap::Args;
use strum::VariantArray;
use tiebreak_core::NameError;
use tiebreak_support::cli::{Console, Failure};
use tiebreak_support::names;

use crate::analysis::Contender;
use crate::formats::{CardFile, Setting};

/// Two players and the game that they play.
#[derive(Args)]
pub(super) struct Pairing {
    /// The player for whom results are counted: spec, tuned, current, random, greedy, strong or
    /// spec-no-discard
    #[arg(value_parser = player::<Contender>)]
    pub a: Contender,
    /// Its opponent
    #[arg(value_parser = player::<Contender>)]
    pub b: Contender,
    /// A card set as JSON or CSV, or - for standard input (the built-in set if left out)
    #[arg(long, value_name = "FILE")]
    pub cards: Option<PathBuf>,
    #[command(flatten)]
    pub settings: Settings,
}

#[derive(Args)]
pub(super) struct Settings {
    #[arg(long, value_name = "NAME=VALUE", help = parameter_help())]
    pub set: Vec<Setting>,
}

fn parameter_help() -> String {
    let names: Vec<_> = Setting::names().collect();
    format!("Change a parameter; may be repeated: {}", names.join(", "))
}

/// The cards of a file, or else the built-in ones.
pub(super) fn cards(console: &mut Console<'_>, path: Option<&Path>) -> Result<CardFile, Failure> {
    let read = |path| console.read(path, |text| CardFile::from_bytes(text.as_bytes()));
    path.map_or_else(|| Ok(CardFile::default()), read)
}

pub(super) fn player<T: VariantArray + Copy + Into<&'static str>>(
    typed: &str,
) -> Result<T, NameError> {
    names::find("player", typed, T::VARIANTS, Into::into)
}
