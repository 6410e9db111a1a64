//! The verb `cards`.

use std::path::PathBuf;

use clap::Args;
use serde_json::{Value, json};
use tiebreak_support::cli::{Color, Console, Failure, Output, Palette};
use tiebreak_support::names::Printable;

use super::load_cards;
use crate::cards::Card;

#[derive(Args)]
pub(super) struct Options {
    /// Scryfall or MTGJSON files, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(options: &Options, console: &mut Console<'_>) -> Result<(), Failure> {
    let cards = load_cards(&options.files, console)?;
    let (modelled, others): (Vec<Card>, Vec<Card>) =
        cards.iter().partition(|card| card.unmodelled.is_empty());
    let format = console.format(Output { json: options.json, explain: false });
    console.print(format.reply(
        None,
        || as_json(&modelled, &others),
        || as_text(&modelled, &others, format.palette),
    ))
}

fn as_json(modelled: &[Card], others: &[Card]) -> Value {
    json!({
        "cards": modelled.len() + others.len(),
        "modelled": modelled.len(),
        "modelled_names": modelled.iter().map(|card| &*card.name).collect::<Value>(),
        "unmodelled": others.iter().map(|card| json!({ "card": card.name, "missing": card.unmodelled })).collect::<Value>(),
    })
}

fn as_text(modelled: &[Card], others: &[Card], palette: Palette) -> String {
    let headline =
        format!("{} of {} cards are fully modelled", modelled.len(), modelled.len() + others.len());
    let mut lines = vec![palette.paint(Color::Bold, headline)];
    lines.extend(modelled.iter().map(|card| format!("  {}", Printable(&card.name))));
    if !others.is_empty() {
        lines.push(palette.paint(Color::Bold, "\nWhat is missing from the others"));
    }
    for card in others {
        lines.extend(
            card.unmodelled
                .iter()
                .map(|part| format!("  {}: {}", Printable(&card.name), Printable(part))),
        );
    }
    lines.join("\n")
}
