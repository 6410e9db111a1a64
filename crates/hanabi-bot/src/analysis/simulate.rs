//! Letting strategies play.

use std::ops::Range;

use super::{Comparison, Decks, Tally};
use crate::policy::{Sight, Strategy};
use crate::rules::{Foul, Game, Record, Rules, View};

impl Record {
    /// Lets a strategy play the game to its end, and keeps the actions.
    ///
    /// # Errors
    ///
    /// Stops at the strategy's first illegal move.
    pub fn play_out<V: Sight>(&mut self, strategy: &impl Strategy<V>) -> Result<(), Foul> {
        V::play_out(self, strategy)
    }
}

impl Game {
    /// How the game ends under a strategy. With open hands, in most variants, this does not allocate.
    ///
    /// # Errors
    ///
    /// Stops at the strategy's first illegal move.
    pub fn final_view<V: Sight>(&self, strategy: &impl Strategy<V>) -> Result<View, Foul> {
        V::final_view(self, strategy)
    }
}

/// Plays a range of this crate's [seeded](Game::seeded) deals. [`Decks`] does so for other deals,
/// and compares two strategies.
///
/// ```
/// use hanabi_bot::{Rules, Setup, Tuned, simulate};
///
/// assert!(simulate(&Tuned, Rules::new(Setup::new(3))?, 1, 0..100)?.perfect() > 90);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// Gives the illegal move of the earliest game that has one.
pub fn simulate<V: Sight>(
    strategy: &(impl Strategy<V> + Sync),
    rules: Rules,
    seed: u64,
    games: Range<u64>,
) -> Result<Tally, Foul> {
    Decks::seeded(rules, seed).simulate(strategy, games)
}

impl Decks {
    /// Plays the games of a range that exist. With the feature `rayon` it uses all threads of the
    /// current pool, which does not change the result.
    ///
    /// # Errors
    ///
    /// Gives the illegal move of the earliest game that has one.
    pub fn simulate<V: Sight>(
        &self,
        strategy: &(impl Strategy<V> + Sync),
        games: Range<u64>,
    ) -> Result<Tally, Foul> {
        let play = |tally: &mut Tally, index, game: &Game| {
            game.final_view(strategy).map(|end| tally.add(&end)).map_err(|foul| foul.in_game(index))
        };
        self.try_tally(games, &mut (), play, |tally, later| tally.merge(&later))
    }

    /// Lets two strategies play the same games.
    ///
    /// # Errors
    ///
    /// Gives the illegal move of the earliest game that has one.
    pub fn compare<V: Sight, W: Sight>(
        &self,
        first: &(impl Strategy<V> + Sync),
        second: &(impl Strategy<W> + Sync),
        games: Range<u64>,
    ) -> Result<Comparison, Foul> {
        let play = |comparison: &mut Comparison, index, game: &Game| {
            let placed = |foul: Foul| foul.in_game(index);
            let end = game.final_view(first).map_err(placed)?;
            comparison.add(&end, &game.final_view(second).map_err(placed)?);
            Ok(())
        };
        self.try_tally(games, &mut (), play, |comparison, later| comparison.merge(&later))
    }
}
