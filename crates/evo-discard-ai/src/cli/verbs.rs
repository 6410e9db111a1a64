//! Each verb's arguments, handed on to `api`.

use std::path::PathBuf;

use clap::Args;
use tiebreak_support::cli::{Batch, Console, Failure, Input, Output};

use super::options::{Pairing, Settings, cards, player};
use crate::analysis::Policy;
use crate::api::{self, CheckRequest, DecideRequest, SimulateRequest, WatchRequest};
use crate::formats::Sweep;
use crate::rules::Position;

#[derive(Args)]
pub(super) struct Decide {
    #[command(flatten)]
    input: Input,
    /// Who decides: spec (the post's AI) or tuned (ours)
    #[arg(long, default_value = "spec", value_parser = player::<Policy>)]
    player: Policy,
    #[command(flatten)]
    output: Output,
}

impl Decide {
    pub fn run(self, console: &mut Console<'_>) -> Result<(), Failure> {
        let request = DecideRequest { player: self.player, explain: self.output.explain };
        console.answer(&self.input, self.output, |text| {
            Ok(api::decide(&Position::from_json(text)?, &request))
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
    #[command(flatten)]
    batch: Batch,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Simulate {
    pub fn run(self, console: &mut Console<'_>) -> Result<(), Failure> {
        let Pairing { a, b, cards: path, settings: Settings { set } } = self.pairing;
        let Batch { seed, games, first_game, .. } = self.batch;
        let file = cards(console, path.as_deref())?;
        let request = SimulateRequest { a, b, set, seed, games, first_game };
        let output = Output { json: self.json, explain: false };
        match &self.sweep {
            Some(sweep) => console.batch(self.batch, output, |progress| {
                api::sweep(&file, &request, sweep, progress).map_err(Failure::usage)
            }),
            None => console.batch(self.batch, output, |progress| {
                api::simulate(&file, &request, progress).map_err(Failure::usage)
            }),
        }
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
        let Self { pairing: Pairing { a, b, cards: path, settings }, seed, first_game, output } =
            self;
        let request =
            WatchRequest { a, b, set: settings.set, seed, first_game, explain: output.explain };
        let answer = api::watch(&cards(console, path.as_deref())?, &request);
        console.print(&answer.map_err(Failure::usage)?, output)
    }
}
