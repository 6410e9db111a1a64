//! Each verb's arguments, handed on to `api`.

use std::path::PathBuf;

use clap::Args;
use tiebreak_support::cli::{Batch, Console, Failure, Input, Limits, Output};

use super::options::{Pairing, Settings, budget_help, cards, player, warn_of_skipped};
use crate::analysis::{Policy, Search};
use crate::api::{self, CheckRequest, DecideRequest, SimulateRequest, WatchRequest};
use crate::formats::Sweep;
use crate::rules::Position;

#[derive(Args)]
#[command(mut_arg("budget", |budget| budget.help(budget_help())))]
#[command(mut_arg("time_limit", |limit| {
    limit.help("Stop the player search after this long on each position; lifts the default budget")
}))]
pub(super) struct Decide {
    #[command(flatten)]
    input: Input,
    /// Who decides: spec (the post's AI), tuned (ours) or search (ours, looking ahead)
    #[arg(long, default_value = "spec", value_parser = player::<Policy>)]
    player: Policy,
    /// A card set as JSON or CSV, so that the position needs no cards
    #[arg(long, value_name = "FILE")]
    cards: Option<PathBuf>,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    output: Output,
}

impl Decide {
    pub fn run(self, console: &mut Console<'_>) -> Result<(), Failure> {
        let file = self.cards.as_deref().map(|path| cards(console, Some(path))).transpose()?;
        file.iter().for_each(|file| warn_of_skipped(console, file));
        let request = DecideRequest { player: self.player, explain: self.output.explain };
        console.answer(&self.input, self.output, |text| {
            let position = match &file {
                Some(file) => file.position_from_json(text)?,
                None => Position::from_json(text)?,
            };
            Ok(self.limits.run_long(self.input.lines, Search::DEFAULT_BUDGET, |budget| {
                api::decide(&position, &request, budget)
            }))
        })
    }
}

#[derive(Args)]
pub(super) struct Check {
    /// A card set as JSON or CSV, a position, or - for standard input (the built-in set if left out)
    file: Option<PathBuf>,
    #[command(flatten)]
    settings: Settings,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Check {
    pub fn run(self, console: &mut Console<'_>) -> Result<(), Failure> {
        let file = cards(console, self.file.as_deref())?;
        let answer = api::check(&file, &CheckRequest { set: self.settings.set });
        console.print(&answer.map_err(Failure::usage)?, Output { json: self.json, explain: false })
    }
}

#[derive(Args)]
pub(super) struct Simulate {
    #[command(flatten)]
    pairing: Pairing,
    /// Play a batch for each value of one parameter: income=1..6 or life=120,300,500
    #[arg(long, value_name = "NAME=VALUES")]
    sweep: Option<Sweep>,
    /// Report on the balance of the cards: which win too much, and which are never played
    #[arg(long)]
    per_card: bool,
    /// Also write a plot: of the sweep if there is one, or else of the cards' balance
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    batch: Batch,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Simulate {
    pub fn run(self, console: &mut Console<'_>) -> Result<(), Failure> {
        let Pairing { a, b, cards: path, budget, settings: Settings { set } } = self.pairing;
        let Batch { seed, games, first_game, .. } = self.batch;
        let file = cards(console, path.as_deref())?;
        let plot_file = self.svg.map(|path| console.output(&path)).transpose()?;
        let per_card = self.per_card || plot_file.is_some() && self.sweep.is_none();
        let request = SimulateRequest { a, b, budget, set, seed, games, first_game, per_card };
        let (output, mut plot) = (Output { json: self.json, explain: false }, None);
        let played = match &self.sweep {
            Some(sweep) => console.batch(self.batch, output, |progress| {
                let answer =
                    api::sweep(&file, &request, sweep, progress).map_err(Failure::usage)?;
                plot = Some(answer.svg());
                Ok(answer)
            }),
            None => console.batch(self.batch, output, |progress| {
                let answer = api::simulate(&file, &request, progress).map_err(Failure::usage)?;
                plot = answer.svg();
                Ok(answer)
            }),
        };
        // After Ctrl-C or a closed pipe, the games played still get their plot.
        plot_file.zip(plot).map_or(Ok(()), |(file, plot)| file.write(plot)).and(played)
    }
}

#[derive(Args)]
pub(super) struct Watch {
    #[command(flatten)]
    pairing: Pairing,
    /// The seed; equal seeds give equal games
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Which game of the batch that simulate plays with this seed; A starts the even ones
    #[arg(long, value_name = "N", default_value_t = 0)]
    first_game: u64,
    #[command(flatten)]
    output: Output,
}

impl Watch {
    pub fn run(self, console: &mut Console<'_>) -> Result<(), Failure> {
        let Self {
            pairing: Pairing { a, b, cards: path, budget, settings },
            seed,
            first_game,
            output,
        } = self;
        let request = WatchRequest {
            a,
            b,
            budget,
            set: settings.set,
            seed,
            first_game,
            explain: output.explain,
        };
        let file = cards(console, path.as_deref())?;
        warn_of_skipped(console, &file);
        let answer = api::watch(&file, &request);
        console.print(&answer.map_err(Failure::usage)?, output)
    }
}
