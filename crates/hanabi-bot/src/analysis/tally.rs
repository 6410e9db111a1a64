//! The counts of a batch.

use crate::rules::{MAX_SUITS, RANKS, View};

const TOP_SCORE: usize = (MAX_SUITS * RANKS) as usize;

/// The results of a batch.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Tally {
    by_score: [u64; TOP_SCORE + 1],
    perfect: u64,
}

impl Tally {
    /// How many games were played.
    pub fn games(&self) -> u64 {
        self.by_score.iter().sum()
    }

    /// How many reached their top score.
    pub const fn perfect(&self) -> u64 {
        self.perfect
    }

    /// The mean score; 0 without games.
    pub fn mean_score(&self) -> f64 {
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
    pub first: Tally,
    /// The second strategy's results.
    pub second: Tally,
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
