//! The verb `solve`.

use clap::Args;
use serde_json::json;
use tiebreak_support::cli::{Console, Failure};

use super::effort::{Effort, UNDECIDED};
use super::line::Line;
use super::source::Source;
use super::text::Narrator;
use crate::analysis::Verdict;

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
                Verdict::Winnable { .. } => format!("Winnable: {top_score} can be reached."),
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
                Verdict::Winnable { actions } => Some(actions),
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
