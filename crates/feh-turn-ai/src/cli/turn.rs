//! `turn`: the enemy phase, after the player's moves if there are any.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use tiebreak_core::support::cli::{Colour, Console, Failure, Format, Reply, write_whole};
use tiebreak_core::support::names::Printable;
use tiebreak_core::{Budget, Explanation, Trace};

use super::source::Source;
use crate::analysis::SlotOutcome;
use crate::formats::answer::{action_json, actions_json, phase_json, sentence};
use crate::formats::picture::{Panel, roster, side_by_side};
use crate::formats::{moves, svg};
use crate::policy::EnemyPhase;
use crate::rules::{Action, Board, GameCombat, Team};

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
}

/// An action between the boards before and after it.
pub(super) type Step<'a> = (Board<'a>, Action, Board<'a>);

impl Args {
    pub fn run(&self, console: &mut Console<'_>) -> Result<(), Failure> {
        let moves = self.moves.as_deref().map(|path| Ok::<_, Failure>((path, console.read(path)?)));
        let moves = moves.transpose()?;
        let phase = if moves.is_some() { Team::Player } else { Team::Enemy };
        self.source.answer(console, phase, |battle, format| {
            let mut board = battle.board();
            let player = match &moves {
                Some((path, text)) => play_moves(path, text, &mut board)?,
                None => Vec::new(),
            };
            let report = Report::play(battle.board(), player, board, format.explain);
            self.save(&report)?;
            if self.any_slot_order {
                return slot_orders(&report, format);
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

fn play_moves<'a>(
    path: &Path,
    text: &str,
    board: &mut Board<'a>,
) -> Result<Vec<Step<'a>>, Failure> {
    if board.phase() == Team::Enemy {
        return Err(Failure::input("phase: `--moves` needs a board in the player's phase"));
    }
    let start = *board;
    let actions = moves::play(text, board).map_err(|error| Failure::in_file(path, error))?;
    Ok(replay(start, &actions))
}

/// Legal actions, each with the boards around it.
pub(super) fn replay<'a>(mut board: Board<'a>, actions: &[Action]) -> Vec<Step<'a>> {
    let step = |&action| {
        let before = board;
        board.apply(action, &GameCombat);
        (before, action, board)
    };
    actions.iter().map(step).collect()
}

/// One turn, with all that its answers show.
pub(super) struct Report<'a> {
    first: Board<'a>,
    player: Vec<Step<'a>>,
    /// As the enemy phase starts.
    middle: Board<'a>,
    enemy: Vec<Step<'a>>,
    /// For each of the enemy's actions, and then for the end of the phase. Empty if not asked for.
    reasons: Vec<Explanation>,
    last: Board<'a>,
}

impl<'a> Report<'a> {
    /// Plays the enemy phase from `board`, to which the player's steps have led from `first`.
    pub fn play(first: Board<'a>, player: Vec<Step<'a>>, board: Board<'a>, explain: bool) -> Self {
        let mut phase = EnemyPhase::new(board);
        let mut report =
            Self { middle: *phase.board(), ..Self::without_enemy_phase(first, player) };
        loop {
            let (before, mut trace) = (*phase.board(), explain.then(Explanation::new));
            let action = phase.next_action(&mut trace);
            report.last = *phase.board();
            match action {
                Some(action) => report.enemy.push((before, action, report.last)),
                None => trace.note("IX", "no unit has anything more to do"),
            }
            report.reasons.extend(trace);
            if action.is_none() {
                return report;
            }
        }
    }

    pub fn without_enemy_phase(first: Board<'a>, player: Vec<Step<'a>>) -> Self {
        let last = player.last().map_or(first, |&(.., after)| after);
        Self { first, player, middle: last, enemy: Vec::new(), reasons: Vec::new(), last }
    }

    pub fn player_json(&self) -> Value {
        self.player.iter().map(|(board, action, _)| action_json(board, *action)).collect()
    }

    pub fn enemy_json(&self) -> Value {
        let mut reasons = self.reasons.iter();
        let explained = |(board, action, _): &Step<'_>| {
            let mut action = action_json(board, *action);
            if let Some(reasons) = reasons.next() {
                action["explanation"] = json!(reasons);
            }
            action
        };
        self.enemy.iter().map(explained).collect()
    }

    fn json(&self) -> Value {
        let mut answer = phase_json(self.enemy_json(), &self.last);
        if self.first.phase() == Team::Player {
            answer["player"] = self.player_json();
        }
        if !self.reasons.is_empty() {
            let all: Vec<_> = self.reasons.iter().flat_map(Explanation::reasons).collect();
            answer["explanation"] = json!(all);
        }
        answer
    }

    fn text(&self, format: Format) -> String {
        format!("{}\n{}", roster(&self.first), self.story(format))
    }

    /// The pictures and the actions.
    pub fn story(&self, format: Format) -> String {
        let panel = |heading, board| Panel::of(heading, board, format.palette);
        let mut panels = vec![panel("Before", &self.first)];
        if !self.player.is_empty() && !self.enemy.is_empty() {
            panels.push(panel("After the player's moves", &self.middle));
        }
        panels.push(panel("After", &self.last));
        let mut text = side_by_side(&panels) + "\n";
        let reasons = |text: &mut String, index: Option<usize>| {
            let reasons = index.and_then(|index| self.reasons.get(index));
            for reason in reasons.into_iter().flat_map(Explanation::reasons) {
                let line = format.palette.paint(Colour::Dim, Printable(&reason.to_string()));
                _ = writeln!(text, "      {line}");
            }
        };
        for (index, (before, action, after)) in self.player.iter().chain(&self.enemy).enumerate() {
            _ = writeln!(text, "{:>2}. {}", index + 1, sentence(before, *action, after));
            reasons(&mut text, index.checked_sub(self.player.len()));
        }
        if format.explain && !self.reasons.is_empty() {
            text += "    The enemy phase ends\n";
            reasons(&mut text, Some(self.enemy.len()));
        } else if self.enemy.is_empty() && self.last.phase() == Team::Enemy {
            text += "    No enemy acts\n";
        }
        text
    }
}

fn slot_orders(report: &Report<'_>, format: Format) -> Result<Reply, Failure> {
    let board = &report.middle;
    let outcomes =
        board.outcomes_by_slot_order(&mut Budget::unlimited()).map_err(Failure::input)?;
    let total: u32 = outcomes.iter().map(|outcome| outcome.orders).sum();
    let order = |it: &SlotOutcome<'_>| it.order.iter().map(|&u| board.name(u)).collect::<Vec<_>>();
    let outcome_json = |it: &SlotOutcome<'_>| {
        let mut answer = phase_json(actions_json(board, &it.outcome.actions), &it.outcome.board);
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
            let reordered = board.with_slot_order(&it.order);
            text += &Report::play(reordered, Vec::new(), reordered, format.explain).story(format);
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
