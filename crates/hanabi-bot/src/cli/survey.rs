//! The verb `survey`.

use std::collections::BTreeMap;
use std::convert::Infallible;

use clap::Args;
use serde_json::{Value, json};
use tiebreak_core::Trace;
use tiebreak_support::cli::{Console, Failure, Output};
use tiebreak_support::stats::Rate;

use super::batch::{Deals, check_list_length, label};
use super::effort::Effort;
use crate::analysis::{Decks, ObstacleKind, Verdict};
use crate::rules::Game;

#[derive(Args)]
pub struct Survey {
    /// List the decks that are not winnable, with their reasons
    #[arg(long, visible_alias = "list")]
    lost: bool,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    deals: Deals,
    #[command(flatten)]
    effort: Effort,
}

#[derive(Default)]
struct Findings {
    winnable: u64,
    lost: BTreeMap<ObstacleKind, u64>,
    undecided: u64,
    /// Each deck's index and why it is not counted as winnable.
    listed: Vec<(u64, String)>,
}

impl Survey {
    pub fn run(&self, console: &mut Console<'_>) -> Result<(), Failure> {
        let (decks, games) = self.deals.open(console)?;
        if self.lost {
            check_list_length(&games)?;
        }
        let progress = console.progress(games.end - games.start);
        let solve = |findings: &mut Findings, index, game: &Game| {
            let verdict = self.effort.run(|solver, budget| solver.solve(game, budget, &mut ()));
            findings.add(&verdict);
            findings.listed.extend(self.entry(index, &verdict));
            progress.advance(1);
            Ok::<(), Infallible>(())
        };
        let Ok(findings) =
            self.deals.batch.threads.run(|| decks.try_tally(games, solve, Findings::merge))?;
        drop(progress);

        let format = console.format(self.output);
        let mut trace = format.trace();
        trace.note("intervals", "95%, by Wilson; an undecided deck counts as not winnable");
        console.print(format.reply(
            trace.as_ref(),
            || self.json(&findings, &decks),
            || findings.text(&decks),
        ))
    }

    fn entry(&self, index: u64, verdict: &Verdict) -> Option<(u64, String)> {
        match verdict {
            Verdict::Lost(obstacle) if self.lost => Some((index, obstacle.to_string())),
            Verdict::Undecided if self.lost => Some((index, "undecided".into())),
            _ => None,
        }
    }

    fn json(&self, findings: &Findings, decks: &Decks) -> Value {
        let mut answer = json!({
            "games": findings.games(),
            "winnable": findings.winnable,
            "unwinnable": findings.unwinnable(),
            "undecided": findings.undecided,
            "winnable_interval": findings.share().interval(),
            "reasons": findings.lost,
        });
        if self.lost {
            let entry = |(game, reason): &(u64, String)| {
                let site_seed = decks.site_seed(*game);
                json!({ "game": game, "site_seed": site_seed, "reason": reason })
            };
            answer["lost"] = findings.listed.iter().map(entry).collect();
        }
        answer
    }
}

impl Findings {
    fn add(&mut self, verdict: &Verdict) {
        match verdict {
            Verdict::Winnable { .. } => self.winnable += 1,
            Verdict::Lost(obstacle) => *self.lost.entry(obstacle.kind()).or_default() += 1,
            Verdict::Undecided => self.undecided += 1,
        }
    }

    fn merge(&mut self, later: Self) {
        self.winnable += later.winnable;
        self.undecided += later.undecided;
        for (kind, decks) in later.lost {
            *self.lost.entry(kind).or_default() += decks;
        }
        self.listed.extend(later.listed);
    }

    fn unwinnable(&self) -> u64 {
        self.lost.values().sum()
    }

    fn games(&self) -> u64 {
        self.winnable + self.unwinnable() + self.undecided
    }

    fn share(&self) -> Rate {
        Rate { hits: self.winnable, trials: self.games() }
    }

    fn text(&self, decks: &Decks) -> String {
        let mut text = format!(
            "{} decks: {} winnable, {} undecided\n",
            self.games(),
            self.share(),
            self.undecided
        );
        for (kind, count) in &self.lost {
            text += &format!("  {count:6} lost: {kind}\n");
        }
        for (index, reason) in &self.listed {
            text += &format!("\n{}: {reason}", label(decks, *index));
        }
        text
    }
}
