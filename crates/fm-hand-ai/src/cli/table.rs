//! `apply`, `field` and `best`.

use std::path::PathBuf;

use clap::Args;
use tiebreak_core::Budget;
use tiebreak_support::cli::{Console, Failure, Input, Limits, Output};

use super::options::{Cards, Venue, read_deck};
use crate::analysis::Tabletop;
use crate::api::{self, ApplyRequest, BestRequest, FieldRequest};
use crate::formats::Overrides;

#[derive(Args)]
pub struct TableArgs {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    cards: Cards,
    #[command(flatten)]
    output: Output,
}

impl TableArgs {
    pub fn apply(self, console: &mut Console<'_>) -> Result<(), Failure> {
        let (data, request) =
            (self.cards.load(console)?, ApplyRequest { explain: self.output.explain });
        console.answer(&self.input, self.output, |text| {
            let (table, moves) = Tabletop::with_moves_from_json(text, &data)?;
            Ok(api::apply(&table, &moves, &request)?)
        })
    }

    pub fn field(self, console: &mut Console<'_>) -> Result<(), Failure> {
        let (data, request) =
            (self.cards.load(console)?, FieldRequest { explain: self.output.explain });
        console.answer(&self.input, self.output, |text| {
            Ok(api::field(&Tabletop::from_json(text, &data)?, &request)?)
        })
    }
}

#[derive(Args)]
#[command(mut_arg("budget", |budget| budget.help(format!(
    "Stop the advice of --deck after this many simulated turns; the search for a sure win has a \
     fixed limit of its own [default: {}]",
    Tabletop::ADVICE_BUDGET
))))]
#[command(mut_arg("time_limit", |limit| {
    limit.help("Stop the advice of --deck after this long on each table; lifts the default budget")
}))]
pub struct BestArgs {
    #[command(flatten)]
    table: TableArgs,
    /// Your whole deck, for advice with its win rate
    #[arg(long, value_name = "FILE")]
    deck: Option<PathBuf>,
    /// The seed of the advice; equal seeds give equal results
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    venue: Venue,
    #[command(flatten)]
    limits: Limits,
}

impl BestArgs {
    pub fn run(self, console: &mut Console<'_>) -> Result<(), Failure> {
        let Self {
            table: TableArgs { input, cards, output },
            venue: Venue { mode, terrain },
            seed,
            limits,
            ..
        } = self;
        let data = cards.load(console)?;
        let given =
            Overrides { rules: None, terrain, mode, deck: read_deck(self.deck, &data, console)? };
        let request = BestRequest { seed, explain: output.explain };
        console.answer(&input, output, |text| {
            let table = Tabletop::from_json_with(text, &data, &given)?;
            let search =
                |budget: &mut Budget<'_>| api::best(&table, given.deck.as_ref(), &request, budget);
            Ok(limits.run_long(input.lines, Tabletop::ADVICE_BUDGET, search)?)
        })
    }
}
