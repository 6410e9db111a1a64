//! One turn, as the answers tell it.

mod playback;

use std::fmt;

pub use playback::{Described, Frame, Playback, Standing, playback, standing};
use serde::Serialize;
use tiebreak_core::{Explanation, Trace};
use tiebreak_support::names::Printable;
use tiebreak_support::show::{Color, Palette};

use super::narration::retell;
use super::picture::{Panel, side_by_side};
use super::words::sentence;
use crate::formats::Move;
use crate::policy::EnemyPhase;
use crate::rules::{Action, Battle, Board, GameCombat, Team, Tile, Unit};

/// Where a turn leaves a unit.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct UnitAfter {
    /// Its id.
    pub id: String,
    /// Its tile, unless it has fallen or is yet to enter.
    pub pos: Option<[u8; 2]>,
    /// Its HP.
    pub hp: i32,
}

impl UnitAfter {
    pub(super) fn all(board: &Board<'_>) -> Vec<Self> {
        let of = |it: Unit<'_>| Self {
            id: it.name().to_owned(),
            pos: it.tile().map(Tile::pos),
            hp: it.hp(),
        };
        board.units().map(of).collect()
    }
}

/// An action between the boards before and after it.
pub(super) type Step<'a> = (Board<'a>, Action, Board<'a>);

/// A turn that has been played. The boards between its actions are made again for the text.
#[derive(Clone, Debug)]
pub(super) struct Story {
    pub first: Battle,
    pub player: Vec<Action>,
    enemy: Vec<Action>,
    /// For each of the enemy's actions, and then for the end of the phase. Empty if not asked for.
    pub reasons: Vec<Explanation>,
    /// The same for people. Each of `reasons` starts with these sentences.
    sentences: Vec<Explanation>,
    pub last: Battle,
}

impl Story {
    /// A turn that ends after the player's actions, which are legal.
    pub fn new(first: &Board<'_>, player: Vec<Action>) -> Self {
        let mut last = *first;
        player.iter().for_each(|&action| last.apply(action, &GameCombat));
        let (first, last) = (first.to_battle(), last.to_battle());
        Self { first, player, enemy: Vec::new(), reasons: Vec::new(), sentences: Vec::new(), last }
    }

    /// The same, and then the enemy phase.
    pub fn with_enemy_phase(mut self, explain: bool) -> Self {
        let mut phase = EnemyPhase::new(self.last.board());
        loop {
            let mut trace = explain.then(Explanation::new);
            let action = phase.next_action(&mut trace);
            if action.is_none() {
                trace.note("IX", "no unit has anything more to do");
            }
            if let Some(steps) = trace {
                let mut reasons = retell(phase.board(), action, &steps);
                self.sentences.push(reasons.clone());
                steps.reasons().iter().for_each(|step| reasons.record(step.clone()));
                self.reasons.push(reasons);
            }
            let Some(action) = action else { break };
            self.enemy.push(action);
        }
        self.last = phase.board().to_battle();
        self
    }

    /// The start of the turn that follows.
    pub fn next(&self) -> Board<'_> {
        let mut board = self.last.board();
        board.end_phase();
        board
    }

    pub fn player_moves(&self) -> Vec<Move> {
        let board = self.first.board();
        self.player.iter().map(|&action| Move::of(&board, action)).collect()
    }

    pub fn enemy_moves(&self) -> Vec<Move> {
        let (board, mut reasons) = (self.first.board(), self.reasons.iter());
        let explained =
            |&action| Move { explanation: reasons.next().cloned(), ..Move::of(&board, action) };
        self.enemy.iter().map(explained).collect()
    }

    /// The player's steps and then the enemy's.
    pub fn steps(&self) -> Vec<Step<'_>> {
        let mut board = self.first.board();
        let mut steps = Vec::new();
        for &action in &self.player {
            let before = board;
            board.apply(action, &GameCombat);
            steps.push((before, action, board));
        }
        let mut phase = EnemyPhase::new(board);
        for &action in &self.enemy {
            let before = *phase.board();
            phase.next_action(&mut ());
            steps.push((before, action, *phase.board()));
        }
        steps
    }
}

/// The pictures and the actions.
impl fmt::Display for Story {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (palette, steps) = (Palette::of(f), self.steps());
        let mut panels = vec![Panel::of("Before", &self.first.board(), palette)];
        if let Some((middle, ..)) = steps.get(self.player.len()).filter(|_| !self.player.is_empty())
        {
            panels.push(Panel::of("After the player's moves", middle, palette));
        }
        panels.push(Panel::of("After", &self.last.board(), palette));
        writeln!(f, "{}", side_by_side(&panels))?;
        let reasons = |f: &mut fmt::Formatter<'_>, index: Option<usize>| {
            let reasons = index.and_then(|index| self.sentences.get(index));
            reasons.into_iter().flat_map(Explanation::reasons).try_for_each(|reason| {
                let rule = palette.paint(Color::DIM, format_args!("({})", reason.rule));
                writeln!(f, "      {} {rule}", Printable(&reason.text))
            })
        };
        for (index, (before, action, after)) in steps.iter().enumerate() {
            writeln!(f, "{:>2}. {}", index + 1, sentence(before, *action, after))?;
            reasons(f, index.checked_sub(self.player.len()))?;
        }
        if !self.reasons.is_empty() {
            writeln!(f, "    The enemy phase ends")?;
            reasons(f, Some(self.enemy.len()))?;
        } else if self.enemy.is_empty() && self.last.board().phase() == Team::Enemy {
            writeln!(f, "    No enemy acts")?;
        }
        Ok(())
    }
}
