//! Searching the player's moves.
//!
//! The search is a cyclic best-first search over single actions. Positions wait in layers, one for
//! each turn and number of actions played, and each round takes the best few of every layer. So it
//! widens like a beam, without doing anything twice. If no position is left, there is no line.

mod evaluation;
mod fingerprint;
mod judge;
mod lines;
mod queue;
mod search;
mod weights;

use judge::Judge;
use search::{End, Search};
use tiebreak_core::{Budget, Trace};

use crate::policy::EnemyPhase;
use crate::rules::{Action, Board, Deed, IllegalAction, Team};

/// What the player wants, always with no unit lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Goal {
    /// To leave no enemy on the board.
    Win {
        /// In so many turns, the present one included.
        turns: u8,
        /// Whether the last of them has an enemy phase.
        last_enemy_phase: bool,
    },
    /// To live through some enemy phases.
    Survive {
        /// How many.
        turns: u8,
    },
}

impl Goal {
    pub(crate) const fn turns(self) -> u8 {
        match self {
            Self::Win { turns, .. } | Self::Survive { turns } => turns,
        }
    }

    /// Whether the enemy gets its phase when so many turns are left, the present one included.
    pub(crate) const fn has_enemy_phase(self, turns_left: u8) -> bool {
        turns_left > 1 || !matches!(self, Self::Win { last_enemy_phase: false, .. })
    }
}

/// What a search has found out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Verdict {
    /// These turns reach the goal. They have been replayed through the checked rules.
    Solved(Vec<Turn>),
    /// A complete search found no way.
    Impossible,
    /// The budget ran out first, or the search reached its greatest width.
    Undecided,
}

/// One turn of a solution. Units that have no action in it wait.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Turn {
    /// The player's actions, in order.
    pub player: Vec<Action>,
    /// The enemy's, if it comes to an enemy phase.
    pub enemy: Vec<Action>,
}

impl<'a> Board<'a> {
    /// The units of [`Budget`] that the command line gives to [`solve`](Self::solve): some fifteen
    /// seconds on one core, for a map of the usual size.
    pub const DEFAULT_BUDGET: u64 = 20_000_000;

    /// The goal of winning within the battle's own turn limit, if it has one.
    pub fn goal(&self) -> Option<Goal> {
        let setup = &self.battle.setup;
        let turns = (setup.last_turn? + 1).saturating_sub(self.turn());
        Some(Goal::Win { turns, last_enemy_phase: setup.last_enemy_phase })
    }

    /// Looks for player moves that reach the goal. If it is the enemy's phase, that is played
    /// first, as a turn without moves of the player.
    ///
    /// Each position that is tried costs one unit of the budget, and each enemy phase
    /// eight. With the feature `rayon` it uses every thread of the present pool; the
    /// answer is the same for any number.
    pub fn solve(&self, goal: Goal, budget: &mut Budget<'_>, trace: &mut impl Trace) -> Verdict {
        if goal == (Goal::Survive { turns: 0 }) {
            return Verdict::Solved(Vec::new());
        }
        let judge = Judge::new(self, goal);
        let mut search = Search::new(*self, &judge, budget);
        let (end, expanded) = (search.run(), search.expanded);
        let mut note = |what| trace.note("search", format_args!("{expanded} position(s) {what}"));
        match end {
            End::Found(line) => {
                note("are expanded, the most promising first, until a line is found");
                let turns = self.verify(&judge, &line);
                debug_assert!(turns.is_some(), "the search and the rules disagree");
                turns.map_or(Verdict::Undecided, Verdict::Solved)
            }
            End::Complete => {
                note("are expanded and none is left, so there is no line");
                Verdict::Impossible
            }
            End::Unfinished => {
                note("are expanded before the budget or the memory runs out");
                Verdict::Undecided
            }
        }
    }

    /// Replays the player's turns with every action checked, and sees that they reach the goal.
    fn verify(&self, judge: &Judge, line: &[Vec<Action>]) -> Option<Vec<Turn>> {
        let (mut board, mut turns) = (*self, Vec::new());
        for (player, turns_left) in line.iter().zip((1..=judge.goal.turns()).rev()) {
            if !turns.is_empty() {
                board.end_phase();
            }
            let mut turn = Turn { player: board.without_idle_waits(player), enemy: Vec::new() };
            turn.player.iter().try_for_each(|&action| board.play(action)).ok()?;
            if board.winner().is_none() && judge.goal.has_enemy_phase(turns_left) {
                turn.enemy = board.enemy_phase(&mut ()).actions().to_vec();
                board = board.replay_enemy_phase(&turn.enemy).ok()?;
            }
            turns.push(turn);
        }
        let has_survived = judge.goal == Goal::Survive { turns: turns.len() as u8 };
        let is_reached = has_survived || board.winner() == Some(Team::Player);
        (is_reached && !judge.has_lost_a_unit(&board)).then_some(turns)
    }

    /// The actions of a turn, less each wait that the end of the turn would do as well.
    fn without_idle_waits(&self, actions: &[Action]) -> Vec<Action> {
        let play = |actions: &[Action]| {
            let mut board = *self;
            actions.iter().try_for_each(|&action| board.play(action)).ok().map(|()| board)
        };
        let end_of = |actions: &[Action]| {
            play(actions).map(|mut board| {
                board.wait_all();
                board
            })
        };
        let (mut needed, end) = (actions.to_vec(), end_of(actions));
        for (index, &Action { unit, to, deed }) in actions.iter().enumerate().rev() {
            if deed == Deed::Move && play(&actions[..index]).is_some_and(|it| it.tile(unit) == to) {
                let fewer = [&needed[..index], &needed[index + 1..]].concat();
                if end_of(&fewer) == end {
                    needed = fewer;
                }
            }
        }
        needed
    }

    fn replay_enemy_phase(&self, actions: &[Action]) -> Result<Board<'a>, IllegalAction> {
        let mut phase = EnemyPhase::new(*self);
        for &action in actions {
            { *phase.board() }.play(action)?;
            phase.next_action(&mut ());
        }
        // Who wakes after the last action is part of the phase too.
        Ok(phase.finish(&mut ()).board)
    }
}
