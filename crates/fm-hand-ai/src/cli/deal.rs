//! `deal`.

use std::path::PathBuf;

use clap::{ArgGroup, Args};
use tiebreak_support::cli::{Console, Failure, Limits, Output};

use super::options::{Cards, State, word};
use crate::analysis::StateSearch;
use crate::api::{self, DealRequest};
use crate::formats::{DeckList, Order};

#[derive(Args)]
#[command(group = ArgGroup::new("start").required(true).args(["rng_state", "calls_since_boot", "find"]))]
#[command(group = ArgGroup::new("search").multiple(true).args(["budget", "time_limit"]).conflicts_with("State"))]
#[command(mut_arg("budget", |budget| budget.help(format!(
    "Stop --find after this many states [default: {}]",
    StateSearch::DEFAULT_BUDGET
))))]
#[command(mut_arg("time_limit", |limit| {
    limit.help("Stop --find after this long; lifts the default budget")
}))]
pub struct DealArgs {
    /// The opponent's name or number
    #[arg(long)]
    opponent: String,
    /// Your deck: a JSON array of 40 cards, or lines such as "3 Baby Dragon"
    #[arg(long, value_name = "FILE")]
    deck: PathBuf,
    /// How the deck screen was sorted: number, name, max, attack, defense or type; or listed (as in
    /// the file). With a state, auto is number, or the sort that a JSON array is in; --find tries all six
    #[arg(long, default_value = "auto", value_parser = word::<Order>)]
    order: Order,
    #[command(flatten)]
    state: State,
    /// Search the states since boot for these first cards of yours, in the order drawn
    #[arg(long, value_name = "CARD", num_args = 1..)]
    find: Vec<String>,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    cards: Cards,
    #[command(flatten)]
    output: Output,
}

impl DealArgs {
    pub fn run(self, console: &mut Console<'_>) -> Result<(), Failure> {
        let data = self.cards.load(console)?;
        let list = console.read(&self.deck, |text| DeckList::from_text(text, &data.cards))?;
        let request = DealRequest {
            opponent: self.opponent,
            order: self.order,
            explain: self.output.explain,
        };
        if let Some(state) = self.state.generator() {
            return console.print(&api::deal(&data, &list, state, &request)?, self.output);
        }
        let found = self.limits.run_long(false, StateSearch::DEFAULT_BUDGET, |budget| {
            api::find(&data, &list, &self.find, &request, budget)
        });
        console.print(&found?, self.output)
    }
}
