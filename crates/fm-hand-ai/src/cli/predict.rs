//! `predict`.

use std::path::PathBuf;

use clap::{ArgGroup, Args};
use tiebreak_support::cli::{Batch, Console, Failure, Input, Output};

use super::options::{Cards, Venue, read_deck, word};
use crate::analysis::Situation;
use crate::api::{self, PredictRequest};
use crate::formats::Overrides;
use crate::rules::Rules;

#[derive(Args)]
#[command(group = ArgGroup::new("situation").required(true).args(["file", "opponent"]))]
#[command(mut_arg("games", |games| {
    games.visible_alias("samples").default_value("10000").help("How many deals to sample")
}))]
pub struct PredictArgs {
    /// The board, or - for standard input
    file: Option<PathBuf>,
    /// FILE is JSON Lines: answer each line at once with one line of JSON
    #[arg(long, conflicts_with = "opponent")]
    lines: bool,
    /// In place of a file: this opponent's first play, on an empty board
    #[arg(long)]
    opponent: Option<String>,
    /// Your deck, which only Duel Master K needs
    #[arg(long, value_name = "FILE")]
    deck: Option<PathBuf>,
    #[command(flatten)]
    cards: Cards,
    #[command(flatten)]
    venue: Venue,
    #[command(flatten)]
    batch: Batch,
    /// The rule set: spec or game-code (default: the file's, else game-code)
    #[arg(long, value_parser = word::<Rules>)]
    rules: Option<Rules>,
    #[command(flatten)]
    output: Output,
}

impl PredictArgs {
    pub fn run(self, console: &mut Console<'_>) -> Result<(), Failure> {
        let data = self.cards.load(console)?;
        let (Venue { mode, terrain }, deck) = (self.venue, read_deck(self.deck, &data, console)?);
        let given = Overrides { rules: self.rules, terrain, mode, deck };
        let Batch { seed, games, first_game, threads } = self.batch;
        let request = PredictRequest { seed, games, first_game, explain: self.output.explain };
        let read = |text: &str| Situation::from_json_with(text, &data, &given);
        let situation = match self.file {
            Some(file) if self.lines => {
                return console.answer_in_turn(&Input { file, lines: true }, self.output, |text| {
                    let situation = read(text)?;
                    threads.run(|| api::predict(&situation, &request, &mut ()))
                });
            }
            Some(file) => console.read(&file, read)?,
            None => Situation::opening(&self.opponent.unwrap_or_default(), &data, &given)?,
        };
        console.batch(self.batch, self.output, |progress| {
            Ok(api::predict(&situation, &request, progress))
        })
    }
}
