//! How many decks can be won.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::ops::Range;

use tiebreak_core::Budget;

use super::simulate::try_tally;
use super::{Decks, ObstacleKind, Solver, Verdict};
use crate::rules::Game;

/// The verdicts on a range of decks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Survey {
    /// The decks on which the top score can be reached.
    pub winnable: u64,
    /// The other decided ones, by the kind of their proof.
    pub lost: BTreeMap<ObstacleKind, u64>,
    /// The decks on which the budget ran out.
    pub undecided: u64,
}

impl Survey {
    /// How many decks were surveyed.
    pub fn games(&self) -> u64 {
        self.winnable + self.lost.values().sum::<u64>() + self.undecided
    }

    /// Adds the decks of another survey.
    pub fn merge(&mut self, other: &Self) {
        self.winnable += other.winnable;
        self.undecided += other.undecided;
        other.lost.iter().for_each(|(&kind, decks)| *self.lost.entry(kind).or_default() += decks);
    }

    pub(crate) fn add(&mut self, verdict: &Verdict) {
        match verdict {
            Verdict::Winnable(_) => self.winnable += 1,
            Verdict::Lost(obstacle) => *self.lost.entry(obstacle.kind()).or_default() += 1,
            Verdict::Undecided => self.undecided += 1,
        }
    }
}

impl Solver {
    /// Solves a range of decks, on all cores with the feature `rayon`. Each deck gets a copy of
    /// the budget.
    pub fn survey(&self, decks: &Decks, games: Range<u64>, budget: &Budget<'_>) -> Survey {
        let solve = |survey: &mut Survey, _, game: &Game| {
            survey.add(&self.solve(game, &mut budget.clone(), &mut ()));
            Ok::<(), Infallible>(())
        };
        let Ok(survey) = try_tally(decks, games, solve, |survey, later| survey.merge(&later));
        survey
    }
}
