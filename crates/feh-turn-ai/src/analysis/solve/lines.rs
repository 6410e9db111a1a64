//! The lines of play that the search has kept, sharing their beginnings.

use std::iter::successors;
use std::mem::take;
use std::num::NonZeroU32;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::rules::{Action, Board, GameCombat};

/// The starts of turns are kept as whole boards, in two generations of about so many. That only
/// saves playing their lines again.
const GENERATION: usize = 16_000;

/// A line of play: a kept one and one more step, or else nothing.
#[derive(Clone, Copy)]
pub(super) struct Line(Option<(LineId, Step)>);

#[derive(Clone, Copy)]
pub(super) enum Step {
    Act(Action),
    /// The enemy plays its phase, and the next turn starts.
    EndTurn,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct LineId(NonZeroU32);

impl Line {
    pub const EMPTY: Self = Self(None);

    pub const fn after(before: LineId, step: Step) -> Self {
        Self(Some((before, step)))
    }

    pub fn before(self) -> Option<LineId> {
        self.0.map(|(before, _)| before)
    }
}

pub(super) struct Lines<'a> {
    root: Board<'a>,
    kept: Vec<Line>,
    /// The boards to which lines that end a turn lead: those used lately, and those before them.
    starts: [FxHashMap<LineId, Box<Board<'a>>>; 2],
}

impl<'a> Lines<'a> {
    pub fn new(root: Board<'a>) -> Self {
        Self { root, kept: Vec::new(), starts: Default::default() }
    }

    pub fn len(&self) -> usize {
        self.kept.len()
    }

    pub fn keep(&mut self, line: Line) -> LineId {
        self.kept.push(line);
        LineId(NonZeroU32::MIN.saturating_add(self.kept.len() as u32 - 1))
    }

    fn get(&self, LineId(number): LineId) -> Line {
        self.kept[number.get() as usize - 1]
    }

    /// The starts of the last turns of some lines, as far as their boards are not at hand.
    pub fn missing_starts(&mut self, lines: impl Iterator<Item = LineId>) -> Vec<LineId> {
        if self.starts[0].len() >= GENERATION {
            self.starts = [FxHashMap::default(), take(&mut self.starts[0])];
        }
        let mut missing: Vec<_> = lines.filter_map(|line| self.start_of_last_turn(line)).collect();
        let [young, old] = &mut self.starts;
        missing.retain(|start| {
            young.extend(old.remove_entry(start));
            !young.contains_key(start)
        });
        missing.sort_unstable();
        missing.dedup();
        missing
    }

    pub fn remember(&mut self, start: LineId, board: Box<Board<'a>>) {
        self.starts[0].insert(start, board);
    }

    fn start_of_last_turn(&self, mut line: LineId) -> Option<LineId> {
        while let (before, Step::Act(_)) = self.get(line).0? {
            line = before;
        }
        Some(line)
    }

    fn start(&self, line: LineId) -> Option<&Board<'a>> {
        self.starts.iter().find_map(|boards| boards.get(&line)).map(Box::as_ref)
    }

    /// The steps of a line from the last back, each with the line before it.
    fn steps(&self, line: Line) -> impl Iterator<Item = (LineId, Step)> {
        successors(line.0, |&(before, _)| self.get(before).0)
    }

    /// The position to which a kept line leads.
    pub fn board_of(&self, line: LineId) -> Board<'a> {
        self.start(line).copied().unwrap_or_else(|| self.board(self.get(line)))
    }

    /// The position to which a line leads.
    pub fn board(&self, line: Line) -> Board<'a> {
        let mut steps = SmallVec::<[_; 16]>::new();
        let start = self.steps(line).find_map(|(before, step)| {
            steps.push(step);
            self.start(before)
        });
        let mut board = *start.unwrap_or(&self.root);
        for step in steps.into_iter().rev() {
            match step {
                Step::Act(action) => board.apply(action, &GameCombat),
                Step::EndTurn => {
                    board = board.enemy_phase(&mut ()).board;
                    board.end_phase();
                }
            }
        }
        board
    }

    /// The actions of a line, turn by turn.
    pub fn turns(&self, line: Line) -> Vec<Vec<Action>> {
        let mut steps: Vec<_> = self.steps(line).map(|(_, step)| step).collect();
        steps.reverse();
        let action = |step: &Step| if let Step::Act(action) = *step { Some(action) } else { None };
        let turns = steps.split_inclusive(|step| matches!(step, Step::EndTurn));
        turns.map(|turn| turn.iter().filter_map(action).collect()).collect()
    }
}
