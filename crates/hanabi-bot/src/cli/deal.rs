//! The verb `deal`.

use clap::Args;
use serde_json::Value;
use tiebreak_core::Trace;
use tiebreak_support::cli::{Console, Failure, Format, Output, Reply};

use super::batch::{Deals, label};
use super::effort::Effort;
use super::text::Narrator;
use crate::formats::Replay;
use crate::rules::Game;

/// In some variants next to no deck is winnable, and `deal` must still end.
const MAX_DECKS_SKIPPED: u64 = 100_000;

#[derive(Args)]
#[command(mut_arg("games", |games| games.default_value("1").help("How many decks to deal")))]
pub struct Deal {
    /// Skip the decks that are not proved winnable
    #[arg(long)]
    winnable: bool,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    deals: Deals,
    #[command(flatten)]
    effort: Effort,
}

impl Deal {
    pub fn run(&self, console: &mut Console<'_>) -> Result<(), Failure> {
        let (decks, wanted) = self.deals.open(console)?;
        let mut candidates =
            (wanted.start..u64::MAX).map_while(|index| Some((index, decks.game(index)?)));
        for dealt in 0..wanted.end - wanted.start {
            let mut skipped = 0;
            let mut will_do = |(_, game): &(u64, Game)| {
                let solve =
                    || self.effort.run(|solver, budget| solver.solve(game, budget, &mut ()));
                let will_do = !self.winnable || solve().is_winnable() == Some(true);
                skipped += u64::from(!will_do);
                will_do
            };
            let found = candidates.by_ref().take(MAX_DECKS_SKIPPED as usize).find(&mut will_do);
            let Some((index, game)) = found else {
                if dealt > 0 && skipped < MAX_DECKS_SKIPPED {
                    break;
                }
                return Err(Failure::input(format_args!("none of {skipped} decks is winnable")));
            };
            let replay = Replay::of_deal(game);
            if dealt == 0 {
                replay.warnings().iter().for_each(|warning| console.warn(warning));
            }
            let name = label(&decks, index);
            console.print(show(&replay, &name, skipped, console.format(self.output)))?;
        }
        Ok(())
    }
}

fn show(replay: &Replay, name: &str, skipped: u64, format: Format) -> Reply {
    if format.json {
        return Reply::Json(replay.to_document());
    }
    let mut trace = format.trace();
    trace.note("deal", format_args!("{skipped} deck(s) skipped before this one"));
    let narrator = Narrator { replay, palette: format.palette };
    let text =
        || format!("{name}\n{}{}\n", narrator.board(replay.record().start()), narrator.link(0));
    format.reply(trace.as_ref(), || Value::Null, text)
}
