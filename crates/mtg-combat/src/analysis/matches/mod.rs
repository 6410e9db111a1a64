//! Seeded games between two players with decks.

mod deal;
mod deck;
mod game;
mod players;
mod tally;

use std::ops::Range;
use std::sync::Arc;

pub use deck::Deck;
pub use players::Strategy;
pub use tally::{CardTally, Tally};
use tiebreak_core::{Seeded, Trace};
use tiebreak_support::batch;

use self::game::Game;
use super::Planner;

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

impl Match {
    /// A match of the first player against the second, in which each plan gets
    /// [`Planner::DEFAULT_BUDGET`].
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
            budget: Planner::DEFAULT_BUDGET,
        }
    }

    /// The same with another budget for each plan.
    #[must_use]
    pub fn with_budget(self, units: u64) -> Self {
        Self { budget: units, ..self }
    }

    /// Plays some games; with the feature `rayon`, on all threads of the current pool.
    pub fn simulate(&self, seed: u64, games: Range<u64>) -> Tally {
        let play = |tally: &mut Tally, game| tally.merge(&self.game(seed, game, &mut ()));
        batch::tally(games, Tally::default, play, |tally, later| tally.merge(&later))
    }

    /// Plays one game, and tells the trace each step from the first player's point of view.
    pub fn game(&self, seed: u64, game: u64, trace: &mut impl Trace) -> Tally {
        self.run(seed, game, trace, &mut |_| {})
    }

    /// The positions of one game from which [`Strategy::Round`] planned. It serves the benchmarks,
    /// and may change in any release.
    #[doc(hidden)]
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
    ) -> Tally {
        Game::new(self, Seeded::for_game(seed, game), usize::from(game % 2 == 1), trace, watch)
            .play()
    }
}
