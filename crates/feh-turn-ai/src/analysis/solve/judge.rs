//! What the search makes of one position.

use std::hash::{Hash, Hasher};

use super::Goal;
use crate::policy::EnemyPhase;
use crate::rules::{Board, Special, Team, UnitSet};

/// How promising a position is; more is better.
pub(super) type Score = i32;

/// What any enemy that stands costs, besides its HP.
const ENEMY_ALIVE: Score = 40;
/// What each point of an enemy's HP costs.
const ENEMY_HP: Score = 2;
const PLAYER_HP: Score = 1;
/// A loss can still be averted by the actions that are left, so it does not rule a position out.
const PLAYER_LOST: Score = 60;
/// What each point of a player's special count costs.
const COOLDOWN: Score = 3;
/// What each space between an enemy and the nearest player costs.
const DISTANCE: Score = 4;

/// Positions with equal fingerprints count as one. With 64 bits, ten million of them collide in
/// about one search of 400,000.
pub(super) type Fingerprint = u64;

/// What comes of ending the player's turn at some position.
#[derive(Clone, Copy, Debug)]
pub(super) struct Prospect {
    pub score: Score,
    pub fate: Fate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fate {
    Wins,
    /// Everyone lives, and the next turn starts at this position.
    GoesOn(Fingerprint),
    Fails,
}

pub(super) struct Judge {
    pub goal: Goal,
    /// The player's units that have to live.
    players: UnitSet,
    /// Those of them that can attack once more in a turn.
    galeforce: UnitSet,
}

impl Judge {
    pub fn new(board: &Board<'_>, goal: Goal) -> Self {
        let is_player = |unit| board.profile(unit).team == Team::Player;
        let players = (board.living() | board.state.waiting).filter(is_player);
        let galeforce = players.filter(|unit| {
            let kit = board.kit(unit);
            kit.special == Some(Special::Galeforce) || !kit.act_again.is_empty()
        });
        Self { goal, players, galeforce }
    }

    fn lost(&self, board: &Board<'_>) -> UnitSet {
        self.players - board.living() - board.state.waiting
    }

    pub fn has_lost_a_unit(&self, board: &Board<'_>) -> bool {
        !self.lost(board).is_empty()
    }

    /// Whether a position in the player's phase certainly fails.
    pub fn is_hopeless(&self, board: &Board<'_>, turns_left: u8) -> bool {
        if self.has_lost_a_unit(board) {
            return true;
        }
        let Goal::Win { .. } = self.goal else { return false };
        if turns_left == 1 && !(board.state.waiting - self.players).is_empty() {
            return true;
        }
        // An action defeats at most one foe, and a refresh spends the action that it gives.
        let actions = board.ready().len() + (self.galeforce - board.state.spent.extra_action).len();
        !self.goal.has_enemy_phase(turns_left) && board.team(Team::Enemy).len() > actions
    }

    /// Ends the turn, and lets the enemy answer if it may.
    pub fn prospect(&self, board: &Board<'_>, turns_left: u8) -> Prospect {
        if board.winner() == Some(Team::Player) {
            return Prospect { score: Score::MAX, fate: Fate::Wins };
        }
        if !self.goal.has_enemy_phase(turns_left) {
            return Prospect { score: self.score(board), fate: Fate::Fails };
        }
        // With no action left to mend it, how badly a turn fails is of no interest.
        let is_final = board.ready().is_empty();
        let mut phase = EnemyPhase::new(*board);
        while phase.next_action(&mut ()).is_some() {
            if is_final && self.has_lost_a_unit(phase.board()) {
                return Prospect { score: Score::MIN, fate: Fate::Fails };
            }
        }
        let mut board = *phase.board();
        let score = self.score(&board);
        let fate = if self.has_lost_a_unit(&board) {
            Fate::Fails
        } else if board.winner() == Some(Team::Player) {
            Fate::Wins
        } else {
            board.end_phase();
            match (turns_left - 1, self.goal) {
                (0, Goal::Win { .. }) => Fate::Fails,
                (left, _) if self.is_hopeless(&board, left) => Fate::Fails,
                _ => Fate::GoesOn(fingerprint(&board)),
            }
        };
        Prospect { score, fate }
    }

    fn score(&self, board: &Board<'_>) -> Score {
        let players = board.team(Team::Player);
        let own = players.iter().map(|unit| {
            let state = board.at(unit);
            PLAYER_HP * state.hp - COOLDOWN * Score::from(state.cooldown)
        });
        let foes = board.team(Team::Enemy).iter().map(|unit| {
            let state = board.at(unit);
            let spaces = players.iter().map(|it| board.tile(it).spaces_to(state.tile)).min();
            ENEMY_ALIVE + ENEMY_HP * state.hp + DISTANCE * Score::from(spaces.unwrap_or(0))
        });
        own.sum::<Score>() - foes.sum::<Score>() - PLAYER_LOST * self.lost(board).len() as Score
    }
}

pub(super) fn fingerprint(board: &Board<'_>) -> Fingerprint {
    let mut hasher = Mixer::default();
    board.hash(&mut hasher);
    hasher.finish()
}

/// The same for all positions that lead to the same enemy phase, whoever has acted.
pub(super) fn fingerprint_at_end(board: &Board<'_>) -> Fingerprint {
    let mut board = *board;
    board.wait_all();
    fingerprint(&board)
}

/// A fast hash that is the same on every platform, by wide multiplication.
#[derive(Clone, Copy, Default)]
pub(super) struct Mixer(u64);

impl Hasher for Mixer {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    #[inline]
    fn write_u64(&mut self, word: u64) {
        let wide = u128::from(self.0 ^ word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
        self.0 = wide as u64 ^ (wide >> 64) as u64;
    }

    #[inline]
    fn write_u32(&mut self, word: u32) {
        self.write_u64(word.into());
    }

    #[inline]
    fn write_u128(&mut self, word: u128) {
        self.write_u64(word as u64);
        self.write_u64((word >> 64) as u64);
    }

    #[inline]
    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }
}
