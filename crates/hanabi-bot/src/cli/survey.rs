//! The verbs `deal` and `survey`.

use std::convert::Infallible;

use clap::Args;
use serde_json::{Value, json};
use tiebreak_core::Trace;
use tiebreak_core::support::cli::{Console, Failure, Format, Output, Reply};
use tiebreak_core::support::stats::Rate;

use super::batch::{Deals, check_list_length, label};
use super::solve::Effort;
use super::text::Narrator;
use crate::analysis::{Decks, Survey, Verdict, try_tally};
use crate::formats::Replay;
use crate::rules::{Game, Record};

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
            let mut suits = |(_, game): &(u64, Game)| {
                let solve =
                    || self.effort.run(|solver, budget| solver.solve(game, budget, &mut ()));
                let suits = !self.winnable || solve().is_winnable() == Some(true);
                skipped += u64::from(!suits);
                suits
            };
            let found = candidates.by_ref().take(MAX_DECKS_SKIPPED as usize).find(&mut suits);
            let Some((index, game)) = found else {
                if dealt > 0 && skipped < MAX_DECKS_SKIPPED {
                    break;
                }
                return Err(Failure::input(format_args!("none of {skipped} decks is winnable")));
            };
            let replay = Replay::new(Record::new(game));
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

#[derive(Args)]
pub struct Census {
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
    survey: Survey,
    /// Each deck's index and why it is not counted as winnable.
    listed: Vec<(u64, String)>,
}

impl Census {
    pub fn run(&self, console: &mut Console<'_>) -> Result<(), Failure> {
        let (decks, games) = self.deals.open(console)?;
        if self.lost {
            check_list_length(&games)?;
        }
        let progress = console.progress(games.end - games.start);
        let solve = |findings: &mut Findings, index, game: &Game| {
            let verdict = self.effort.run(|solver, budget| solver.solve(game, budget, &mut ()));
            findings.survey.add(&verdict);
            match verdict {
                Verdict::Lost(obstacle) if self.lost => {
                    findings.listed.push((index, obstacle.to_string()));
                }
                Verdict::Undecided if self.lost => {
                    findings.listed.push((index, "undecided".into()));
                }
                _ => {}
            }
            progress.advance(1);
            Ok::<(), Infallible>(())
        };
        let merge = |findings: &mut Findings, later: Findings| {
            findings.survey.merge(&later.survey);
            findings.listed.extend(later.listed);
        };
        let Ok(findings) =
            self.deals.batch.threads.run(|| try_tally(&decks, games, solve, merge))?;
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

    fn json(&self, findings: &Findings, decks: &Decks) -> Value {
        let Findings { survey, listed } = findings;
        let mut answer = json!({
            "games": survey.games(),
            "winnable": survey.winnable,
            "unwinnable": survey.lost.values().sum::<u64>(),
            "undecided": survey.undecided,
            "winnable_interval": findings.share().interval(),
            "reasons": survey.lost,
        });
        if self.lost {
            let entry = |(game, reason): &(u64, String)| json!({ "game": game, "site_seed": decks.site_seed(*game), "reason": reason });
            answer["lost"] = listed.iter().map(entry).collect();
        }
        answer
    }
}

impl Findings {
    fn share(&self) -> Rate {
        Rate { hits: self.survey.winnable, trials: self.survey.games() }
    }

    fn text(&self, decks: &Decks) -> String {
        let Self { survey, listed } = self;
        let mut text = format!(
            "{} decks: {} winnable, {} undecided\n",
            survey.games(),
            self.share(),
            survey.undecided
        );
        for (kind, count) in &survey.lost {
            text += &format!("  {count:6} lost: {kind}\n");
        }
        for (index, reason) in listed {
            text += &format!("\n{}: {reason}", label(decks, *index));
        }
        text
    }
}
