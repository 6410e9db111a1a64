//! `deal`.

use std::num::ParseIntError;
use std::path::PathBuf;

use clap::{ArgGroup, Args};
use tiebreak_core::Trace;
use tiebreak_support::cli::{Console, Failure, Limits, Output};

use super::options::{Cards, read_deck, word};
use crate::analysis::StateSearch;
use crate::formats::answer::deals::{self, Match};
use crate::formats::deck::Order;
use crate::rules::{self, CardId, CardTable, Generator, NameError, SetupError};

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
        let cards = &data.cards;
        let duelist = data.roster.find(&self.opponent).map_err(Failure::input)?;
        let deck = read_deck(&self.deck, self.order, cards, console)?;
        let source = duelist.check(cards).map_err(SetupError::at_json_key)?;
        let format = console.format(self.output);
        let mut trace = format.trace();
        let order = if deck.cards().is_sorted() { "by number" } else { "as listed" };
        trace
            .note("deal.1", format_args!("your deck starts {order}, and is shuffled by 160 swaps"));
        trace.note("deal.2", "the opponent's deck is built, then shuffled in the same way");

        if let Some(state) = self.rng_state {
            let mut generator = Generator::new(state);
            let deal = rules::Deal::new(&deck, source, &mut generator);
            return console.print(format.reply(
                trace.as_ref(),
                || deals::json(&deal, generator),
                || deals::text(cards, &duelist.name, &deal, generator),
            ));
        }
        let opening = opening_cards(&self.find, cards).map_err(Failure::input)?;
        let search = self.limits.run(StateSearch::DEFAULT_BUDGET, |budget| {
            StateSearch::run(&deck, &opening, cards, budget)
        });
        let search = search.map_err(Failure::input)?;
        let deal_from = |&draws: &u32| {
            let mut generator = Generator::BOOT.after(draws);
            Match { draws, deal: rules::Deal::new(&deck, source, &mut generator), after: generator }
        };
        let matches: Vec<_> = search.matches.iter().map(deal_from).collect();
        console.print(format.reply(
            trace.as_ref(),
            || deals::search_json(&search, &matches),
            || deals::search_text(cards, &duelist.name, &search, &matches),
        ))
    }
}

/// Each argument is a card, or several with commas between. One card has a comma in its name, so
/// two neighbours are first tried as one.
fn opening_cards(arguments: &[String], cards: &CardTable) -> Result<Vec<CardId>, NameError> {
    let mut opening = Vec::new();
    for argument in arguments {
        let mut pieces = argument.split(',').filter(|piece| !piece.trim().is_empty()).peekable();
        while let Some(piece) = pieces.next() {
            let joined = |next: &str| format!("{piece},{next}");
            let name = pieces.next_if(|next| cards.recognises(&joined(next))).map(joined);
            opening.push(cards.find(name.as_deref().unwrap_or(piece).trim())?);
        }
    }
    Ok(opening)
}
