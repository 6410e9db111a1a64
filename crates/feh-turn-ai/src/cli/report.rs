//! One turn as the answers show it.

use std::fmt::Write;

use serde_json::{Value, json};
use tiebreak_support::cli::{Color, Format};
use tiebreak_support::names::Printable;
use tiebreak_core::{Explanation, Trace};

use crate::formats::answer::{action_json, phase_json, sentence};
use crate::formats::picture::{Panel, roster, side_by_side};
use crate::policy::EnemyPhase;
use crate::rules::{Action, Board, GameCombat, Team};

/// An action between the boards before and after it.
pub type Step<'a> = (Board<'a>, Action, Board<'a>);

/// Legal actions, each with the boards around it.
pub fn replay<'a>(mut board: Board<'a>, actions: &[Action]) -> Vec<Step<'a>> {
    let step = |&action| {
        let before = board;
        board.apply(action, &GameCombat);
        (before, action, board)
    };
    actions.iter().map(step).collect()
}

/// One turn, with all that its answers show.
pub struct Report<'a> {
    pub first: Board<'a>,
    pub player: Vec<Step<'a>>,
    /// As the enemy phase starts.
    pub middle: Board<'a>,
    pub enemy: Vec<Step<'a>>,
    /// For each of the enemy's actions, and then for the end of the phase. Empty if not asked for.
    reasons: Vec<Explanation>,
    pub last: Board<'a>,
}

impl<'a> Report<'a> {
    /// The player's part of a turn that starts at `first`.
    pub fn new(first: Board<'a>, player: Vec<Step<'a>>) -> Self {
        let last = player.last().map_or(first, |&(.., after)| after);
        Self { first, player, middle: last, enemy: Vec::new(), reasons: Vec::new(), last }
    }

    pub fn play_enemy_phase(&mut self, explain: bool) {
        let mut phase = EnemyPhase::new(self.last);
        self.middle = *phase.board();
        loop {
            let (before, mut trace) = (*phase.board(), explain.then(Explanation::new));
            let action = phase.next_action(&mut trace);
            self.last = *phase.board();
            match action {
                Some(action) => self.enemy.push((before, action, self.last)),
                None => trace.note("IX", "no unit has anything more to do"),
            }
            self.reasons.extend(trace);
            if action.is_none() {
                return;
            }
        }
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

    pub fn json(&self) -> Value {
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

    pub fn text(&self, format: Format) -> String {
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
                let line = format.palette.paint(Color::Dim, Printable(&reason.to_string()));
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
