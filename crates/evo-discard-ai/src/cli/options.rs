//! The options that several verbs share: players, cards and parameters.

use std::path::{Path, PathBuf};

use clap::Args;
use tiebreak_support::cli::{Console, Failure};
use tiebreak_support::names;

use super::parameter::{self, Setting};
use crate::formats::CardFile;
use crate::{Arena, ArenaSetup, Contender, Seat};

/// Two players and the game that they play.
#[derive(Args)]
pub(super) struct Pairing {
    /// The player for whom results are counted: spec, tuned, current, random, greedy, strong or
    /// spec-no-discard
    #[arg(value_parser = contender)]
    pub a: Contender,
    /// Its opponent
    #[arg(value_parser = contender)]
    pub b: Contender,
    /// A card set as JSON or CSV, or - for standard input (the built-in set if left out)
    #[arg(long, value_name = "FILE")]
    cards: Option<PathBuf>,
    #[command(flatten)]
    pub settings: Settings,
}

impl Pairing {
    pub fn player(&self, seat: Seat) -> Contender {
        match seat {
            Seat::A => self.a,
            Seat::B => self.b,
        }
    }

    /// The game with the chosen cards, before any `--set`.
    pub fn setup(&self, console: &Console<'_>) -> Result<ArenaSetup, Failure> {
        let file = self.cards.as_deref().map(|path| read_cards(console, path)).transpose()?;
        Ok(setup_with(file.as_ref()))
    }
}

#[derive(Args)]
pub(super) struct Settings {
    #[arg(long = "set", value_name = "NAME=VALUE", help = parameter::help())]
    pub all: Vec<Setting>,
}

/// The game after these settings, the later ones winning.
pub(super) fn arena<'s>(
    mut setup: ArenaSetup,
    settings: impl IntoIterator<Item = &'s Setting>,
) -> Result<Arena, Failure> {
    for setting in settings {
        setting.apply(&mut setup);
    }
    Arena::new(setup).map_err(Failure::usage)
}

pub(super) fn setup_with(file: Option<&CardFile>) -> ArenaSetup {
    let defaults = ArenaSetup::default();
    match file {
        Some(file) => ArenaSetup { cards: file.cards.clone(), rules: file.rules, ..defaults },
        None => defaults,
    }
}

/// Reads JSON or CSV, by the file's ending or else by its first character.
pub(super) fn read_cards(console: &Console<'_>, path: &Path) -> Result<CardFile, Failure> {
    let text = console.read(path)?;
    let ends_in = |ending| path.extension().is_some_and(|found| found.eq_ignore_ascii_case(ending));
    let is_json =
        ends_in("json") || !ends_in("csv") && text.trim_start().starts_with(['{', '[', '/']);
    let file = if is_json { CardFile::from_json(&text) } else { CardFile::from_csv(&text) };
    match file {
        Ok(file) if file.cards.cards().is_empty() => Err(Failure::in_file(path, "it has no cards")),
        file => file.map_err(|error| Failure::in_file(path, error)),
    }
}

fn contender(typed: &str) -> Result<Contender, String> {
    let all = || Contender::ALL.iter().copied();
    all()
        .find(|contender| names::same(contender.name(), typed))
        .ok_or_else(|| names::unknown("player", typed, all().map(Contender::name)))
}
