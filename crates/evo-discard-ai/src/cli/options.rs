//! The options that several verbs share: players, cards and parameters.

use std::path::{Path, PathBuf};

use clap::Args;
use strum::VariantArray;
use tiebreak_core::NameError;
use tiebreak_support::cli::{Console, Failure};
use tiebreak_support::names;

use crate::analysis::{Contender, Search};
use crate::formats::{CardFile, Setting};

/// Two players and the game that they play.
#[derive(Args)]
pub(super) struct Pairing {
    /// The player for whom results are counted: search, tuned, spec, strong, greedy, current, random
    /// or spec-no-discard
    #[arg(value_parser = player::<Contender>)]
    pub a: Contender,
    /// Its opponent
    #[arg(value_parser = player::<Contender>)]
    pub b: Contender,
    /// A card set as JSON or CSV, or - for standard input (the built-in set if left out)
    #[arg(long, value_name = "FILE")]
    pub cards: Option<PathBuf>,
    #[arg(long, value_name = "UNITS", help = budget_help())]
    pub budget: Option<u64>,
    #[command(flatten)]
    pub settings: Settings,
}

#[derive(Args)]
pub(super) struct Settings {
    #[arg(long, value_name = "NAME=VALUE", help = parameter_help())]
    pub set: Vec<Setting>,
}

pub(super) fn budget_help() -> String {
    format!(
        "How many moves the player search may play out for each decision; less makes it weaker, \
         more makes it stronger [default: {}]",
        Search::DEFAULT_BUDGET
    )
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

/// For the answers that have no place for them, names the columns of a sheet that were skipped.
pub(super) fn warn_of_skipped(console: &mut Console<'_>, file: &CardFile) {
    if !file.sheet.skipped_columns.is_empty() {
        console
            .warn(format_args!("skipped these columns: {}", file.sheet.skipped_columns.join(", ")));
    }
}

pub(super) fn player<T: VariantArray + Copy + Into<&'static str>>(
    typed: &str,
) -> Result<T, NameError> {
    names::find("player", typed, T::VARIANTS, Into::into)
}
