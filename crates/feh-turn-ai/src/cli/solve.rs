//! `solve`: player moves that win, or that lose nobody.

use std::fmt::Write;

use serde_json::{Value, json};
use tiebreak_support::cli::{Console, Failure, Format, Limits, Threads};

use super::report::{Report, replay};
use super::source::Source;
use crate::analysis::{Goal, Turn, Verdict};
use crate::formats::answer::units_json;
use crate::formats::picture::{roster, roster_of};
use crate::rules::{Board, Team};

/// For a board that has no limit of its own.
const DEFAULT_TURNS: u8 = 5;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// The turns allowed, the present one included [default: the map's limit or else 5; with --survive, 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=20))]
    turns: Option<u8>,
    /// Look for a turn after which nobody dies, not for a win
    #[arg(long)]
    survive: bool,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    threads: Threads,
}

impl Args {
    pub fn run(&self, console: &mut Console<'_>) -> Result<(), Failure> {
        self.source.answer(console, Team::Player, |battle, format| {
            let board = battle.board();
            if board.team(Team::Player).is_empty() {
                return Err(Failure::input(
                    "the player has no units; a map may need `--team FILE`",
                ));
            }
            let (goal, mut trace) = (self.goal(&board), format.trace());
            let (verdict, work) = self.threads.run(|| {
                self.limits.run(Board::DEFAULT_BUDGET, |budget| {
                    (board.solve(goal, budget, &mut trace), budget.spent())
                })
            })?;
            let reports = match &verdict {
                Verdict::Solved(turns) => reports(board, goal, turns, format.explain),
                _ => Vec::new(),
            };
            Ok(format.reply(
                trace.as_ref(),
                || as_json(goal, &verdict, &reports, work),
                || as_text(&board, goal, &verdict, &reports, format),
            ))
        })
    }

    fn goal(&self, board: &Board<'_>) -> Goal {
        let last_enemy_phase = board.battle.setup.last_enemy_phase;
        let win = |turns| Goal::Win { turns, last_enemy_phase };
        match self.turns {
            turns if self.survive => Goal::Survive { turns: turns.unwrap_or(1) },
            Some(turns) => win(turns),
            None => board.goal().unwrap_or(win(DEFAULT_TURNS)),
        }
    }
}

fn reports<'a>(mut board: Board<'a>, goal: Goal, turns: &[Turn], explain: bool) -> Vec<Report<'a>> {
    let report = |(turn, turns_left): (&Turn, u8)| {
        let mut report = Report::new(board, replay(board, &turn.player));
        if report.last.winner().is_none() && goal.has_enemy_phase(turns_left) {
            report.play_enemy_phase(explain);
        }
        board = report.last;
        board.end_phase();
        report
    };
    turns.iter().zip((1..=goal.turns()).rev()).map(report).collect()
}

fn as_json(goal: Goal, verdict: &Verdict, reports: &[Report<'_>], work: u64) -> Value {
    let turn = |report: &Report<'_>| {
        json!({
            "turn": report.first.turn(),
            "player": report.player_json(),
            "enemy": report.enemy_json(),
            "units": units_json(&report.last),
            "map": report.last.rows(),
        })
    };
    let solved = match verdict {
        Verdict::Solved(_) => Some(true),
        Verdict::Impossible => Some(false),
        Verdict::Undecided => None,
    };
    let turns: Value = reports.iter().map(turn).collect();
    json!({ "solved": solved, "turns": turns, "turn_limit": goal.turns(), "work": work })
}

fn as_text(
    board: &Board<'_>,
    goal: Goal,
    verdict: &Verdict,
    reports: &[Report<'_>],
    format: Format,
) -> String {
    let mut text = roster(board);
    let mut known = board.living();
    for report in reports {
        _ = writeln!(text, "\nTurn {}", report.first.turn());
        text += &roster_of(&report.first, report.first.living() - known);
        text += &report.story(format);
        known |= report.first.living();
    }
    let aim = match goal {
        Goal::Win { turns, .. } => format!("win within {turns} turn(s) with nobody lost"),
        Goal::Survive { turns } => format!("live through {turns} turn(s) with nobody lost"),
    };
    _ = match verdict {
        Verdict::Solved(_) => writeln!(text, "\nSolved: these moves {aim}."),
        Verdict::Impossible => writeln!(text, "\nNo solution: no moves {aim}."),
        Verdict::Undecided => writeln!(
            text,
            "\nUndecided: the search found no moves that {aim} before it had to stop. \
             `--budget` or `--time-limit` gives it more."
        ),
    };
    text
}
