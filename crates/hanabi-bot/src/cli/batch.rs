//! The decks of a batch, as the options choose them.

use std::ops::Range;
use std::path::PathBuf;

use clap::Args;
use clap::builder::ArgPredicate;
use tiebreak_support::cli::{Batch, Console, Failure};

use super::deck_file;
use super::table::Table;
use crate::analysis::Decks;

#[derive(Args)]
#[command(mut_arg("games", |games| games.default_value_if("decks", ArgPredicate::IsPresent, "1000000")))]
pub struct Deals {
    #[command(flatten)]
    pub batch: Batch,
    /// Use the site's seeds: game 7 for two players is p2v0s7
    #[arg(long, conflicts_with_all = ["seed", "decks"])]
    site: bool,
    /// Use the decks of this file: on each line a game, a link, a site seed or a list of cards
    #[arg(long, value_name = "FILE")]
    decks: Option<PathBuf>,
    #[command(flatten)]
    table: Table,
}

impl Deals {
    /// The decks, and the indices of those to use.
    pub fn open(&self, console: &Console<'_>) -> Result<(Decks, Range<u64>), Failure> {
        let decks = match &self.decks {
            Some(path) => {
                let rules = self.table.players.map(|_| self.table.rules()).transpose()?;
                Decks::given(deck_file::read(console, path, rules)?)
            }
            None if self.site => Decks::site(self.table.rules()?).map_err(Failure::input)?,
            None => Decks::seeded(self.table.rules()?, self.batch.seed),
        };
        match decks.within(self.batch.range()) {
            games if games.is_empty() => Err(Failure::input("--first-game is past the last deck")),
            games => Ok((decks, games)),
        }
    }
}

/// A list is held in memory until its batch ends.
pub fn check_list_length(games: &Range<u64>) -> Result<(), Failure> {
    const MAX_LISTED_GAMES: u64 = 1_000_000;
    match games.end - games.start {
        ..=MAX_LISTED_GAMES => Ok(()),
        _ => Err(Failure::usage(format_args!("a list is limited to {MAX_LISTED_GAMES} games"))),
    }
}

/// How a game of a batch is named in text.
pub fn label(decks: &Decks, index: u64) -> String {
    decks.site_seed(index).unwrap_or_else(|| format!("game {index}"))
}
