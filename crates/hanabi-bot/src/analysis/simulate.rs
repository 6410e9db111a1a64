//! Letting strategies play.

use std::ops::Range;

use tiebreak_core::support::batch;

use super::Decks;
use crate::policy::Strategy;
use crate::rules::{Game, IllegalAction, MAX_SUITS, RANKS, Record, View};

const TOP_SCORE: usize = (MAX_SUITS * RANKS) as usize;

/// Plays a game to its end and keeps the actions.
///
/// # Errors
///
/// Stops at the strategy's first illegal move.
pub fn play_out(strategy: &impl Strategy, record: &mut Record) -> Result<(), IllegalAction> {
    while !record.game().view().is_over() {
        record.push_move(strategy.choose(record.game().view(), &mut ()))?;
    }
    Ok(())
}

/// How a game ends under a strategy. This keeps no record and does not allocate.
///
/// # Errors
///
/// Stops at the strategy's first illegal move.
pub fn final_view(strategy: &impl Strategy, game: &Game) -> Result<View, IllegalAction> {
    let mut view = *game.view();
    let mut index = 0;
    while !view.is_over() {
        let chosen = strategy.choose(&view, &mut ());
        let ply = view.ply_of(chosen).map_err(|rule| IllegalAction { index, rule })?;
        view.make(ply, game.pile());
        index += 1;
    }
    Ok(view)
}

/// Plays a range of games, on all cores with the feature `rayon`.
///
/// # Errors
///
/// Gives the illegal move of the earliest game that has one.
pub fn simulate(
    strategy: &(impl Strategy + Sync),
    decks: &Decks,
    games: Range<u64>,
) -> Result<Scores, IllegalAction> {
    let play = |scores: &mut Scores, _, game: &Game| {
        final_view(strategy, game).map(|end| scores.add(&end))
    };
    try_tally(decks, games, play, |scores, later| scores.merge(&later))
}

/// Lets two strategies play the same games.
///
/// # Errors
///
/// Gives the illegal move of the earliest game that has one.
pub fn compare(
    first: &(impl Strategy + Sync),
    second: &(impl Strategy + Sync),
    decks: &Decks,
    games: Range<u64>,
) -> Result<Comparison, IllegalAction> {
    let play = |comparison: &mut Comparison, _, game: &Game| {
        comparison.add(&final_view(first, game)?, &final_view(second, game)?);
        Ok(())
    };
    try_tally(decks, games, play, |comparison, later| comparison.merge(&later))
}

/// Tallies the games of a range that exist, unless one fails.
pub(crate) fn try_tally<T: Default + Send, E: Send>(
    decks: &Decks,
    games: Range<u64>,
    play: impl Fn(&mut T, u64, &Game) -> Result<(), E> + Sync,
    merge: impl Fn(&mut T, T) + Sync,
) -> Result<T, E> {
    batch::tally(
        decks.within(games),
        || Ok(T::default()),
        |tally, index| {
            if let (Ok(counts), Some(game)) = (&mut *tally, decks.game(index))
                && let Err(error) = play(counts, index, &game)
            {
                *tally = Err(error);
            }
        },
        |earlier, later| match (&mut *earlier, later) {
            (Ok(counts), Ok(later)) => merge(counts, later),
            (Ok(_), Err(error)) => *earlier = Err(error),
            (Err(_), _) => {}
        },
    )
}

/// The results of a batch.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Scores {
    by_score: [u64; TOP_SCORE + 1],
    perfect: u64,
}

impl Scores {
    /// How many games were played.
    pub fn games(&self) -> u64 {
        self.by_score.iter().sum()
    }

    /// How many reached their top score.
    pub const fn perfect(&self) -> u64 {
        self.perfect
    }

    /// The mean score; 0 without games.
    pub fn mean(&self) -> f64 {
        let points: u128 =
            self.histogram().map(|(s, games)| u128::from(s) * u128::from(games)).sum();
        points as f64 / self.games().max(1) as f64
    }

    /// Each score that occurred, from the lowest, with its number of games.
    pub fn histogram(&self) -> impl Iterator<Item = (u8, u64)> {
        (0..).zip(self.by_score).filter(|&(_, games)| games > 0)
    }

    /// Adds the games of another batch.
    pub fn merge(&mut self, other: &Self) {
        self.by_score.iter_mut().zip(other.by_score).for_each(|(games, more)| *games += more);
        self.perfect += other.perfect;
    }

    pub(crate) fn add(&mut self, end: &View) {
        self.by_score[usize::from(end.score())] += 1;
        self.perfect += u64::from(end.is_perfect());
    }
}

/// The results of two strategies on the same games.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Comparison {
    /// The first strategy's results.
    pub first: Scores,
    /// The second strategy's results.
    pub second: Scores,
    /// The games that only the first made perfect.
    pub only_first: u64,
    /// The games that only the second made perfect.
    pub only_second: u64,
}

impl Comparison {
    /// Adds the games of another batch.
    pub fn merge(&mut self, other: &Self) {
        self.first.merge(&other.first);
        self.second.merge(&other.second);
        self.only_first += other.only_first;
        self.only_second += other.only_second;
    }

    pub(crate) fn add(&mut self, first: &View, second: &View) {
        self.first.add(first);
        self.second.add(second);
        self.only_first += u64::from(first.is_perfect() && !second.is_perfect());
        self.only_second += u64::from(second.is_perfect() && !first.is_perfect());
    }
}
