//! The counts of a batch of duels.

use std::collections::BTreeMap;

use tiebreak_core::Mean;

use super::DuelResult;
use crate::rules::{Ending, Rank, Seat};

/// How a batch of duels ended, and how long they took.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Tally {
    #[cfg_attr(feature = "serde", serde(with = "super::pairs"))]
    endings: BTreeMap<Ending, u64>,
    lengths: BTreeMap<u8, u64>,
    ranks: BTreeMap<Rank, u64>,
}

/// The same duels, played with two decks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Comparison {
    /// How they went with the first.
    pub first: Tally,
    /// How they went with the second.
    pub second: Tally,
    /// For each duel, 1 if only the first won it, -1 if only the second did, and otherwise 0.
    pub difference: Mean,
}

impl Comparison {
    pub(super) fn add(&mut self, first: &DuelResult, second: &DuelResult) {
        self.first.add(first);
        self.second.add(second);
        self.difference.add(i32::from(first.rank.is_some()) - i32::from(second.rank.is_some()), 1);
    }

    /// Counts all the duels of another comparison.
    pub fn merge(&mut self, other: &Self) {
        self.first.merge(&other.first);
        self.second.merge(&other.second);
        self.difference.merge(other.difference);
    }
}

pub(super) fn add_counts<K: Ord + Copy>(total: &mut BTreeMap<K, u64>, part: &BTreeMap<K, u64>) {
    for (&key, count) in part {
        *total.entry(key).or_default() += count;
    }
}

impl Tally {
    pub(super) fn add(&mut self, result: &DuelResult) {
        *self.endings.entry(result.ending).or_default() += 1;
        *self.lengths.entry(result.turns).or_default() += 1;
        if let Some(rank) = result.rank {
            *self.ranks.entry(rank).or_default() += 1;
        }
    }

    /// Counts all the duels of another tally.
    pub fn merge(&mut self, other: &Self) {
        add_counts(&mut self.endings, &other.endings);
        add_counts(&mut self.lengths, &other.lengths);
        add_counts(&mut self.ranks, &other.ranks);
    }

    /// The number of duels.
    pub fn games(&self) -> u64 {
        self.endings.values().sum()
    }

    /// The duels that one side won, in any way.
    pub fn wins(&self, seat: Seat) -> u64 {
        let is_won = |ending: &Ending| matches!(*ending, Ending::Won(winner, _) if winner == seat);
        self.endings.iter().filter(|(ending, _)| is_won(ending)).map(|(_, count)| count).sum()
    }

    /// The duels that ended in this way.
    pub fn count(&self, ending: Ending) -> u64 {
        self.endings.get(&ending).copied().unwrap_or(0)
    }

    /// The duels that the player won with this rank.
    pub fn ranked(&self, rank: Rank) -> u64 {
        self.ranks.get(&rank).copied().unwrap_or(0)
    }

    /// Each length in turns that occurred, from the shortest, with its number of duels.
    pub fn lengths(&self) -> impl Iterator<Item = (u8, u64)> {
        self.lengths.iter().map(|(&turns, &count)| (turns, count))
    }
}
