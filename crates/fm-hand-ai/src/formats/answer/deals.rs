//! The answers of `deal`.

use serde_json::{Value, json};
use tiebreak_support::names::Printable;

use super::{name, names};
use crate::analysis::StateSearch;
use crate::rules::{CardTable, Deal, Generator, HELD};

/// The generator is in its state after the deal.
pub fn json(deal: &Deal, generator: Generator) -> Value {
    json!({ "player_deck": deal.player[..], "ai_deck": deal.ai[..], "rng_state": generator })
}

pub fn text(cards: &CardTable, ai_name: &str, deal: &Deal, generator: Generator) -> String {
    let mut text = format!("    {:<36}{}\n", "Player", Printable(ai_name));
    for (index, (&player, &ai)) in deal.player.iter().zip(&deal.ai).enumerate() {
        let gap = if index == HELD { "\n" } else { "" };
        text +=
            &format!("{gap}{:>2}  {:<35} {}\n", index + 1, name(cards, player), name(cards, ai));
    }
    text + &format!("\nThe generator's state is then {}.\n", generator.state())
}

/// One state that matches, with the deal from it and the state after that.
pub struct Match {
    pub draws: u32,
    pub deal: Deal,
    pub after: Generator,
}

impl Match {
    fn state(&self) -> u32 {
        Generator::BOOT.after(self.draws).state()
    }
}

pub fn search_json(search: &StateSearch, matches: &[Match]) -> Value {
    let entry = |one: &Match| {
        let deal = json(&one.deal, one.after);
        json!({ "calls_since_boot": one.draws, "rng_state": one.state(), "deal": deal })
    };
    json!({ "searched": search.searched, "matches": matches.iter().map(entry).collect::<Vec<_>>() })
}

pub fn search_text(
    cards: &CardTable,
    ai_name: &str,
    search: &StateSearch,
    matches: &[Match],
) -> String {
    let states = format!("the first {} states since boot", search.searched);
    let place = |one: &Match| format!("state {}, {} draws after boot", one.state(), one.draws);
    match matches {
        [] => format!("None of {states} matches. Check the cards and --order, or raise --budget."),
        [one] => {
            let deal = text(cards, ai_name, &one.deal, one.after);
            format!("One of {states} matches: {}.\n\n{deal}", place(one))
        }
        _ => {
            let mut text = format!("{} of {states} match; give more cards.\n", matches.len());
            for one in matches {
                let next = names(cards, &one.deal.player[HELD..HELD + 3]);
                text += &format!("  {}: cards 6 to 8 are {next}\n", place(one));
            }
            text
        }
    }
}
