//! `deal`.

use std::num::ParseIntError;
use std::path::PathBuf;

use clap::{ArgGroup, Args};
use tiebreak_support::cli::{Console, Failure, Limits, Output};

use super::options::{Cards, word};
use crate::analysis::StateSearch;
use crate::api::{self, DealRequest};
use crate::formats::{DeckList, Order};
use crate::rules::Generator;

#[derive(Args)]
#[command(group = ArgGroup::new("start").required(true).args(["rng_state", "find"]))]
pub struct Deal {
    /// The opponent's name or number
    #[arg(long)]
    opponent: String,
    /// Your deck: a JSON array of 40 cards, or lines such as "3 Baby Dragon"
    #[arg(long, value_name = "FILE")]
    deck: PathBuf,
    /// How the deck screen was sorted: "number", "listed" (as in the file), or "auto", which is by
    /// number unless the file is a JSON array in the game's order of ATK, DEF, max stat or type
    #[arg(long, default_value = "auto", value_parser = word::<Order>)]
    order: Order,
    /// The generator's state just before the deal, in decimal or as 0x...
    #[arg(long, value_name = "STATE", value_parser = state, conflicts_with_all = ["budget", "time_limit"])]
    rng_state: Option<u32>,
    /// Search the states since boot for these first cards of yours, in the order drawn. A unit of
    /// --budget is one state, and the default is 1000000
    #[arg(long, value_name = "CARD", num_args = 1..)]
    find: Vec<String>,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    cards: Cards,
    #[command(flatten)]
    output: Output,
}

fn state(typed: &str) -> Result<u32, ParseIntError> {
    let hexadecimal = typed.strip_prefix("0x").or_else(|| typed.strip_prefix("0X"));
    hexadecimal.map_or_else(|| typed.parse(), |digits| u32::from_str_radix(digits, 16))
}

impl Deal {
    pub fn run(self, console: &mut Console<'_>) -> Result<(), Failure> {
        let data = self.cards.load(console)?;
        let list = console.read(&self.deck, |text| DeckList::from_text(text, &data.cards))?;
        let request = DealRequest {
            opponent: self.opponent,
            order: self.order,
            explain: self.output.explain,
        };
        if let Some(state) = self.rng_state {
            return console
                .print(&api::deal(&data, &list, Generator::new(state), &request)?, self.output);
        }
        let found = self.limits.run_long(StateSearch::DEFAULT_BUDGET, |budget| {
            api::find(&data, &list, &self.find, &request, budget)
        });
        console.print(&found?, self.output)
    }
}
