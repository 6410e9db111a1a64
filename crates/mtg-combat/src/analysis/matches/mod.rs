//! Seeded games between two players with decks.

mod deck;
mod game;
mod players;
mod table;

use std::ops::Range;
use std::sync::Arc;

pub use deck::Deck;
pub use players::Strategy;
use tiebreak_core::support::batch;
use tiebreak_core::{Seeded, Trace};

use self::game::Game;
use super::PLAN_BUDGET;
use crate::rules::Position;
use crate::rules::game::{Id, Pool, appraise, bulk};

/// Two players and their decks.
///
/// Game `i` depends only on the seed and `i`. The first player goes first in the even games.
#[derive(Clone, Debug)]
pub struct Match {
    strategies: [Strategy; 2],
    decks: [Vec<Id>; 2],
    /// The cards as [`Strategy::Round`] values them.
    pool: Arc<Pool>,
    /// The same cards as [`Strategy::Old`] values them.
    material_pool: Pool,
    budget: u64,
}

/// How a game ended for the first player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameResult {
    /// The first player won.
    Win,
    /// The second player won.
    Loss,
    /// Both lost at once, or the game outgrew the limits.
    Draw,
}

/// The first player's results over some games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct MatchResult {
    /// The games played.
    pub games: u64,
    /// Those that the first player won.
    pub wins: u64,
    /// Those that the second player won.
    pub losses: u64,
    /// The others.
    pub draws: u64,
    /// The turns of both players, in all.
    pub turns: u64,
    /// The plans that [`Strategy::Round`] made.
    pub plans: u64,
    /// Those that were proved best.
    pub proved_plans: u64,
}

impl MatchResult {
    /// Adds the results of other games.
    pub fn merge(&mut self, other: Self) {
        self.games += other.games;
        self.wins += other.wins;
        self.losses += other.losses;
        self.draws += other.draws;
        self.turns += other.turns;
        self.plans += other.plans;
        self.proved_plans += other.proved_plans;
    }
}

impl Match {
    /// A match of the first player against the second, in which each plan gets [`PLAN_BUDGET`].
    pub fn new(first: (Strategy, &Deck), second: (Strategy, &Deck)) -> Self {
        let (mut pool, mut material_pool) = (Pool::new(appraise), Pool::new(bulk));
        let mut add = |card| {
            material_pool.add(card);
            pool.add(card)
        };
        let decks = [first.1, second.1].map(|deck| deck.cards().iter().map(&mut add).collect());
        Self {
            strategies: [first.0, second.0],
            decks,
            pool: Arc::new(pool),
            material_pool,
            budget: PLAN_BUDGET,
        }
    }

    /// The same with another budget for each plan.
    #[must_use]
    pub fn with_budget(self, units: u64) -> Self {
        Self { budget: units, ..self }
    }

    /// Plays some games; with the feature `rayon`, on all threads of the current pool.
    pub fn play(&self, seed: u64, games: Range<u64>) -> MatchResult {
        let play = |result: &mut MatchResult, game| {
            result.merge(self.run(seed, game, &mut (), &mut |_| {}));
        };
        batch::tally(games, MatchResult::default, play, MatchResult::merge)
    }

    /// Plays one game, and tells the trace each step from the first player's point of view.
    pub fn game(&self, seed: u64, game: u64, trace: &mut impl Trace) -> GameResult {
        match self.run(seed, game, trace, &mut |_| {}) {
            MatchResult { wins: 1, .. } => GameResult::Win,
            MatchResult { losses: 1, .. } => GameResult::Loss,
            _ => GameResult::Draw,
        }
    }

    /// The positions of one game from which [`Strategy::Round`] planned.
    pub fn positions(&self, seed: u64, game: u64) -> Vec<Position> {
        let mut positions = Vec::new();
        self.run(seed, game, &mut (), &mut |position| positions.push(position));
        positions
    }

    fn run(
        &self,
        seed: u64,
        game: u64,
        trace: &mut impl Trace,
        watch: &mut dyn FnMut(Position),
    ) -> MatchResult {
        Game::new(self, Seeded::for_game(seed, game), usize::from(game % 2 == 1), trace, watch)
            .play()
    }
}
