//! What the search makes of one position.

use super::Goal;
use super::evaluation::Evaluator;
use super::fingerprint::{Fingerprint, fingerprint, tally};
use super::weights::{Moment, Score};
use crate::policy::EnemyPhase;
use crate::rules::{Action, Board, Deed, GameCombat, Special, Spent, Team, UnitSet};

/// What may come of a position that is worth keeping.
#[derive(Clone, Copy, Debug)]
pub(super) enum Outlook {
    Won,
    Open(Node),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub position: Fingerprint,
    /// For the [`Queue`](super::queue::Queue).
    pub kind: Fingerprint,
    pub score: Score,
    /// The player has something left to do.
    pub can_act: bool,
    /// The enemy may answer. Waiting is an action, so a turn only ends once everyone has acted.
    pub can_end: bool,
}

pub(super) struct Judge {
    pub goal: Goal,
    evaluator: Evaluator,
    /// The player's units that have to live.
    players: UnitSet,
    /// Those of them that can bring about one more action in a turn.
    galeforce: UnitSet,
    /// A skill gives actions in a way that cannot be counted.
    is_boundless: bool,
}

impl Judge {
    pub fn new(board: &Board<'_>, goal: Goal) -> Self {
        let is_player = |unit| board.profile(unit).team == Team::Player;
        let players = (board.living() | board.state.waiting).filter(is_player);
        let galeforce = players.filter(|unit| {
            let kit = board.kit(unit);
            matches!(kit.special, Some(Special::Galeforce | Special::Encore(_)))
                || !kit.act_again.is_empty()
        });
        let is_boundless = (board.living() | board.state.waiting)
            .iter()
            .any(|unit| board.kit(unit).refreshes_freely);
        Self { goal, evaluator: Evaluator::new(board, players), players, galeforce, is_boundless }
    }

    pub fn has_lost_a_unit(&self, board: &Board<'_>) -> bool {
        !(self.players - board.living() - board.state.waiting).is_empty()
    }

    /// In a last turn without an enemy phase, the actions that need not each defeat a foe. An
    /// action defeats at most one, and a refresh spends the action that it gives.
    fn slack(&self, board: &Board<'_>, turns_left: u8) -> Option<i32> {
        if self.goal.has_enemy_phase(turns_left) || self.is_boundless {
            return None;
        }
        let buttons = board.unused_buttons().filter(|unit| board.kit(unit).refreshes);
        let actions = board.ready().len()
            + (self.galeforce - board.state.spent.extra_action).len()
            + buttons.len();
        Some(actions as i32 - board.team(Team::Enemy).len() as i32)
    }

    /// Plays each action that could lead to the goal.
    pub fn for_each_child(
        &self,
        board: &Board<'_>,
        turns_left: u8,
        mut visit: impl FnMut(Action, &Board<'_>),
    ) {
        let must_count = self.slack(board, turns_left) == Some(0);
        board.for_each_action(|action| {
            if !(must_count && matches!(action.deed, Deed::Move | Deed::Break(_))) {
                let mut child = *board;
                child.apply(action, &GameCombat);
                visit(action, &child);
            }
        });
    }

    /// `None` if the position certainly fails, or is not new.
    pub fn outlook(
        &self,
        board: &Board<'_>,
        turns_left: u8,
        is_new: impl Fn(Fingerprint) -> bool,
    ) -> Option<Outlook> {
        if self.has_lost_a_unit(board) {
            return None;
        }
        if board.winner() == Some(Team::Player) {
            return Some(Outlook::Won);
        }
        let has_enemy_phase = self.goal.has_enemy_phase(turns_left);
        let is_over = board.phase() == Team::Enemy;
        let is_spent = is_over || (board.ready().is_empty() && board.pending_canto().is_none());
        let can_act = !is_spent || (!is_over && !board.buttons().is_empty());
        let can_end = is_spent && has_enemy_phase;
        if !(can_act || can_end) || self.slack(board, turns_left).is_some_and(|slack| slack < 0) {
            return None;
        }
        let position = Some(fingerprint(board, turns_left)).filter(|&it| is_new(it))?;
        let moment = match (has_enemy_phase, is_spent) {
            (false, _) => Moment::LastTurn,
            (true, true) => Moment::End,
            (true, false) if board.state.spent == Spent::default() => Moment::Start,
            (true, false) => Moment::Midturn,
        };
        let score = self.evaluator.score(board, turns_left, moment);
        Some(Outlook::Open(Node { position, kind: tally(board), score, can_act, can_end }))
    }

    /// Lets the enemy answer, and gives the outlook as the next turn starts.
    pub fn sequel(
        &self,
        board: &Board<'_>,
        turns_left: u8,
        is_new: impl Fn(Fingerprint) -> bool,
    ) -> Option<Outlook> {
        let mut phase = EnemyPhase::new(*board);
        while phase.next_action(&mut ()).is_some() {
            if self.has_lost_a_unit(phase.board()) {
                return None;
            }
        }
        let mut board = *phase.board();
        if turns_left == 1 && matches!(self.goal, Goal::Win { .. }) {
            return (board.winner() == Some(Team::Player)).then_some(Outlook::Won);
        }
        board.end_phase();
        self.outlook(&board, turns_left - 1, is_new)
    }
}
