//! The verb `solve`.

use clap::Args;
use serde_json::{Value, json};
use tiebreak_core::Budget;
use tiebreak_core::support::cli::{Console, Failure, Limits, Palette};

use super::source::Source;
use super::text::{self, Narrator};
use crate::analysis::{Solver, Verdict};
use crate::formats::Replay;
use crate::rules::{Action, IllegalAction};

/// A few minutes of work, and far more than the hardest known deck takes.
const DEFAULT_UNITS: u64 = 200_000_000;
pub const UNDECIDED: &str = "Undecided: the budget ran out.";

/// The solver's options.
#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Limits")]
pub struct Effort {
    #[command(flatten)]
    limits: Limits,
    /// Never hand a hard deck to the SAT solver
    #[arg(long)]
    no_sat: bool,
}

impl Effort {
    pub fn run<T>(self, work: impl FnOnce(Solver, &mut Budget<'_>) -> T) -> T {
        let solver = if self.no_sat { Solver::new() } else { Solver::new().with_sat() };
        self.limits.run(DEFAULT_UNITS, |budget| work(solver, budget))
    }
}

/// A game that leaves a recorded one after so many actions.
pub struct Line {
    pub replay: Replay,
    pub first: usize,
}

impl Line {
    pub fn new(mut replay: Replay, actions: &[Action]) -> Result<Self, IllegalAction> {
        let first = replay.record().actions().len();
        actions.iter().try_for_each(|&action| replay.record_mut().push(action))?;
        Ok(Self { replay, first })
    }

    pub fn add_to(&self, answer: &mut Value) {
        answer["game"] = self.replay.to_document();
        answer["link"] = json!(text::link(&self.replay, self.first).ok());
    }

    fn text(&self, palette: Palette) -> String {
        let narrator = Narrator { replay: &self.replay, palette };
        format!("{}\n{}", narrator.turns(self.first, &[]), narrator.link(self.first))
    }
}

#[derive(Args)]
pub struct Solve {
    /// If the top score is out of reach, find the best that is not
    #[arg(long)]
    best_score: bool,
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    effort: Effort,
}

impl Solve {
    pub fn run(&self, console: &mut Console<'_>) -> Result<(), Failure> {
        self.source.answer(console, |replay, format| {
            let game = replay.record().game();
            let mut trace = format.trace();
            let (verdict, best) = self.effort.run(|solver, budget| {
                let verdict = solver.solve(game, budget, &mut trace);
                let wants_best = self.best_score && verdict.is_winnable() != Some(true);
                (verdict, wants_best.then(|| solver.best_score(game, budget)))
            });
            let top_score = game.rules().variant().top_score();
            let mut answer = json!({ "winnable": verdict.is_winnable() });
            let mut words = match &verdict {
                Verdict::Winnable(_) => format!("Winnable: {top_score} can be reached."),
                Verdict::Lost(obstacle) => {
                    answer["reason"] = json!(obstacle.to_string());
                    answer["reason_kind"] = json!(obstacle.kind());
                    format!("Not winnable. The reason is {obstacle}.")
                }
                Verdict::Undecided => UNDECIDED.into(),
            };
            if self.best_score {
                let (score, proved) =
                    best.as_ref().map_or((top_score, true), |b| (b.score, b.proved));
                (answer["best_score"], answer["proved"]) = (json!(score), json!(proved));
                let bound = if proved { "" } else { "at least " };
                words += &format!("\nThe best score is {bound}{score}.");
            }
            let actions = match &verdict {
                Verdict::Winnable(actions) => Some(actions),
                _ => best.as_ref().map(|best| &best.actions),
            };
            let line = actions.map(|actions| Line::new(replay.clone(), actions)).transpose()?;
            line.iter().for_each(|line| line.add_to(&mut answer));
            let text = || {
                let narrator = Narrator { replay: &replay, palette: format.palette };
                let here = || narrator.link(replay.record().actions().len());
                let rest = line.as_ref().map_or_else(here, |line| line.text(format.palette));
                format!("{}\n{words}\n\n{}", narrator.board(game), rest.trim_start_matches('\n'))
            };
            Ok(format.reply(trace.as_ref(), || answer, text))
        })
    }
}
