//! Letting strategies play.

use std::ops::Range;

use super::{Comparison, Decks, Tally};
use crate::policy::Strategy;
use crate::rules::{Foul, Game, Record, Rules, View};

impl Record {
    /// Lets a strategy play the game to its end, and keeps the actions.
    ///
    /// # Errors
    ///
    /// Stops at the strategy's first illegal move.
    pub fn play_out(&mut self, strategy: &impl Strategy) -> Result<(), Foul> {
        while !self.game().view().is_over() {
            self.push_move(strategy.choose(self.game().view(), &mut ()))?;
        }
        Ok(())
    }
}

impl Game {
    /// How the game ends under a strategy. In most variants this does not allocate.
    ///
    /// # Errors
    ///
    /// Stops at the strategy's first illegal move.
    pub fn final_view(&self, strategy: &impl Strategy) -> Result<View, Foul> {
        if !self.rules().is_regular() {
            let mut record = Record::new(*self);
            return record.play_out(strategy).map(|()| *record.game().view());
        }
        let mut view = *self.view();
        let mut index = 0;
        while !view.is_over() {
            let chosen = strategy.choose(&view, &mut ());
            let ply = view.ply_of(chosen).map_err(|broken| Foul::at(index, broken))?;
            view.make(ply, self.pile());
            index += 1;
        }
        Ok(view)
    }
}

/// Plays a range of this crate's [seeded](Game::seeded) deals. [`Decks`] does so for other deals,
/// and compares two strategies.
///
/// # Errors
///
/// Gives the illegal move of the earliest game that has one.
pub fn simulate(
    strategy: &(impl Strategy + Sync),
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
    pub fn simulate(
        &self,
        strategy: &(impl Strategy + Sync),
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
    pub fn compare(
        &self,
        first: &(impl Strategy + Sync),
        second: &(impl Strategy + Sync),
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
