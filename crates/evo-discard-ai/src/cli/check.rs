//! `check`: the faults of a card set.

use std::collections::BTreeSet;
use std::path::PathBuf;

use clap::Args;
use serde_json::json;
use tiebreak_support::cli::{Console, Failure, Reply};
use tiebreak_support::names::Printable;

use super::options::{self, Settings};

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
        let file = self.file.map(|path| options::read_cards(console, &path)).transpose()?;
        let arena = options::arena(options::setup_with(file.as_ref()), &self.settings.all)?;
        let named_flags = file.map(|file| file.named_flags).unwrap_or_default();
        let (cards, faults) = (arena.setup().cards.cards(), arena.faults());
        let families = cards.iter().map(|card| card.family).collect::<BTreeSet<_>>().len();

        if self.json {
            let faults = faults.iter().map(|fault| {
                let mut object = json!(fault);
                object["message"] = fault.to_string().into();
                object
            });
            return console.print(Reply::Json(json!({
                "cards": cards,
                "families": families,
                "faults": faults.collect::<Vec<_>>(),
                "named_flags": named_flags,
            })));
        }
        let (cards, count) = (cards.len(), faults.len());
        let mut text = format!("Cards: {cards}, families: {families}, faults: {count}\n");
        for fault in &faults {
            text += &format!("fault: {}\n", Printable(&fault.to_string()));
        }
        for named in &named_flags {
            text += &format!(
                "note: {} is {} because of its name\n",
                Printable(&named.card),
                named.flag
            );
        }
        console.print(Reply::Text(text))
    }
}
