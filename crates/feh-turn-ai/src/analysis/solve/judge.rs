//! What the search makes of one position.

use super::Goal;
use super::fingerprint::{Fingerprint, Fingerprints, tally};
use crate::policy::EnemyPhase;
use crate::rules::{Board, Special, Team, UnitSet};

/// How promising a position is; more is better.
pub(super) type Score = i32;

// The weights were fitted on mirrored and perturbed maps.
const FOE: Score = 160;
const FOE_HP: Score = 8;
const OWN_HP: Score = 2;
/// Within a turn a loss is no disaster, since a later action may prevent it.
const LOST_UNIT: Score = 240;
const SPECIAL_COUNT: Score = 12;
/// For each space between a foe and the nearest of the player's units.
const SPACE: Score = 16;

/// What comes of ending the player's turn at some position.
#[derive(Clone, Copy, Debug)]
pub(super) struct Prospect {
    /// For choosing among the positions of a turn.
    pub score: Score,
    pub sequel: Sequel,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sequel {
    Wins,
    /// Everyone lives, and the next turn starts.
    GoesOn {
        position: Fingerprint,
        score: Score,
        /// For the [`Shortlist`](super::shortlist::Shortlist).
        kind: Fingerprint,
    },
    Fails,
}

pub(super) struct Judge {
    pub goal: Goal,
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
        Self { goal, players, galeforce, is_boundless }
    }

    fn lost(&self, board: &Board<'_>) -> UnitSet {
        self.players - board.living() - board.state.waiting
    }

    pub fn has_lost_a_unit(&self, board: &Board<'_>) -> bool {
        !self.lost(board).is_empty()
    }

    /// In a last turn without an enemy phase, the actions that need not each defeat a foe. An
    /// action defeats at most one, and a refresh spends the action that it gives.
    pub fn slack(&self, board: &Board<'_>, turns_left: u8) -> Option<i32> {
        if self.goal.has_enemy_phase(turns_left) || self.is_boundless {
            return None;
        }
        let buttons = board.unused_buttons().filter(|unit| board.kit(unit).refreshes);
        let actions = board.ready().len()
            + (self.galeforce - board.state.spent.extra_action).len()
            + buttons.len();
        Some(actions as i32 - board.team(Team::Enemy).len() as i32)
    }

    /// Whether a position in the player's phase certainly fails.
    pub fn is_hopeless(&self, board: &Board<'_>, turns_left: u8) -> bool {
        self.has_lost_a_unit(board) || self.slack(board, turns_left).is_some_and(|slack| slack < 0)
    }

    /// Ends the turn, and lets the enemy answer if it may.
    pub fn prospect(&self, board: &Board<'_>, turns_left: u8) -> Prospect {
        if board.winner() == Some(Team::Player) {
            return Prospect { score: Score::MAX, sequel: Sequel::Wins };
        }
        if !self.goal.has_enemy_phase(turns_left) {
            return Prospect { score: self.score(board), sequel: Sequel::Fails };
        }
        // With no action left to mend it, how badly a turn fails is of no interest.
        let is_final = board.ready().is_empty() && board.unused_buttons().is_empty();
        // Damage that is already dealt is surer than what the enemy phase would add.
        let so_far = -Self::opposition(board) / 2;
        let mut phase = EnemyPhase::new(*board);
        while phase.next_action(&mut ()).is_some() {
            if is_final && self.has_lost_a_unit(phase.board()) {
                return Prospect { score: Score::MIN, sequel: Sequel::Fails };
            }
        }
        let mut board = *phase.board();
        let score = self.score(&board);
        let sequel = if self.has_lost_a_unit(&board) {
            Sequel::Fails
        } else if board.winner() == Some(Team::Player) {
            Sequel::Wins
        } else {
            let kind = tally(&board);
            board.end_phase();
            match (turns_left - 1, self.goal) {
                (0, Goal::Win { .. }) => Sequel::Fails,
                (left, _) if self.is_hopeless(&board, left) => Sequel::Fails,
                _ => Sequel::GoesOn { position: Fingerprints::of(&board).whole, score, kind },
            }
        };
        Prospect { score: score + so_far, sequel }
    }

    /// What is left to defeat.
    fn opposition(board: &Board<'_>) -> Score {
        board.team(Team::Enemy).iter().map(|unit| FOE + FOE_HP * board.at(unit).hp).sum()
    }

    pub fn score(&self, board: &Board<'_>) -> Score {
        let players = board.team(Team::Player);
        let own = players.iter().map(|unit| {
            let state = board.at(unit);
            OWN_HP * state.hp - SPECIAL_COUNT * Score::from(state.cooldown)
        });
        let apart = board.team(Team::Enemy).iter().map(|unit| {
            let spaces = players.iter().map(|it| board.tile(it).spaces_to(board.tile(unit))).min();
            SPACE * Score::from(spaces.unwrap_or(0))
        });
        own.sum::<Score>()
            - Self::opposition(board)
            - apart.sum::<Score>()
            - LOST_UNIT * self.lost(board).len() as Score
    }
}
