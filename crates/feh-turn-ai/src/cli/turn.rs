//! `turn`: the enemy phase, after the player's moves if there are any.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use serde_json::json;
use tiebreak_support::cli::{Console, Failure, Format, Limits, Reply, write_whole};
use tiebreak_support::names::Printable;

use super::report::{Report, Step, replay};
use super::source::Source;
use crate::analysis::SlotOutcome;
use crate::formats::answer::{actions_json, phase_json};
use crate::formats::picture::roster;
use crate::formats::{moves, svg};
use crate::rules::{Board, Team};

/// How many outcomes the text of `--any-slot-order` shows.
const OUTCOMES_SHOWN: usize = 20;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// Play the player's moves in this file first
    #[arg(long, value_name = "FILE")]
    moves: Option<PathBuf>,
    /// Save the board at the start of the next turn
    #[arg(long, value_name = "FILE", conflicts_with_all = ["lines", "any_slot_order"])]
    out: Option<PathBuf>,
    /// Draw the phase to this file
    #[arg(long, value_name = "FILE", conflicts_with = "lines")]
    svg: Option<PathBuf>,
    /// List the distinct outcomes over all slot orders of up to 8 enemies
    #[arg(long)]
    any_slot_order: bool,
    #[command(flatten)]
    limits: Limits,
}

impl Args {
    pub fn run(&self, console: &mut Console<'_>) -> Result<(), Failure> {
        if !self.any_slot_order
            && (self.limits.budget.is_some() || self.limits.time_limit.is_some())
        {
            return Err(Failure::usage("`--budget` and `--time-limit` need `--any-slot-order`"));
        }
        let moves = self.moves.as_deref().map(|path| Ok::<_, Failure>((path, console.read(path)?)));
        let moves = moves.transpose()?;
        let phase = if moves.is_some() { Team::Player } else { Team::Enemy };
        self.source.answer(console, phase, |battle, format| {
            let board = battle.board();
            let player = match &moves {
                Some((path, text)) => play_moves(path, text, board)?,
                None => Vec::new(),
            };
            let mut report = Report::new(board, player);
            report.play_enemy_phase(format.explain);
            self.save(&report)?;
            if self.any_slot_order {
                return slot_orders(&report, self.limits, format);
            }
            Ok(format.reply(None, || report.json(), || report.text(format)))
        })
    }

    fn save(&self, report: &Report<'_>) -> Result<(), Failure> {
        if let Some(path) = &self.svg {
            let steps = [&report.player[..], &report.enemy].concat();
            let picture =
                svg::Picture { first: &report.first, threat_of: Team::Player, steps: &steps };
            write_whole(path, picture.to_string())?;
        }
        if let Some(path) = &self.out {
            let mut next = report.last;
            next.end_phase();
            write_whole(path, next.to_json())?;
        }
        Ok(())
    }
}

fn play_moves<'a>(path: &Path, text: &str, board: Board<'a>) -> Result<Vec<Step<'a>>, Failure> {
    if board.phase() == Team::Enemy {
        return Err(Failure::input("phase: `--moves` needs a board in the player's phase"));
    }
    let actions = moves::read(text, board).map_err(|error| Failure::in_file(path, error))?;
    Ok(replay(board, &actions))
}

fn slot_orders(report: &Report<'_>, limits: Limits, format: Format) -> Result<Reply, Failure> {
    let board = &report.middle;
    let outcomes = limits.run(u64::MAX, |budget| board.outcomes_by_slot_order(budget));
    let outcomes = outcomes.map_err(Failure::input)?;
    let total: u32 = outcomes.iter().map(|outcome| outcome.orders).sum();
    let order = |it: &SlotOutcome<'_>| it.order.iter().map(|&u| board.name(u)).collect::<Vec<_>>();
    let outcome_json = |it: &SlotOutcome<'_>| {
        let mut answer = phase_json(actions_json(board, it.outcome.actions()), &it.outcome.board);
        answer["orders"] = json!(it.orders);
        answer["order"] = json!(order(it));
        answer
    };
    let as_json = || {
        let mut answer = report.json();
        answer["orders"] = json!(total);
        answer["outcomes"] = outcomes.iter().map(outcome_json).collect();
        answer
    };
    let as_text = || {
        let mut text = roster(&report.first);
        _ = writeln!(text, "\n{} distinct outcome(s) over {total} slot orders", outcomes.len());
        for (number, it) in (1..).zip(&outcomes).take(OUTCOMES_SHOWN) {
            let (orders, order) = (it.orders, order(it).join(", "));
            _ = writeln!(
                text,
                "\nOutcome {number}: {orders} order(s), such as {}",
                Printable(&order)
            );
            let mut report = Report::new(board.with_slot_order(&it.order), Vec::new());
            report.play_enemy_phase(format.explain);
            text += &report.story(format);
        }
        if outcomes.len() > OUTCOMES_SHOWN {
            _ = writeln!(
                text,
                "\nThese are the {OUTCOMES_SHOWN} commonest; `--json` lists them all"
            );
        }
        text
    };
    Ok(format.reply(None, as_json, as_text))
}
