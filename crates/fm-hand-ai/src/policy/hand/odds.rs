//! The exact distribution of the hand AI's play.

use std::cell::OnceCell;
use std::cmp::Reverse;

use tiebreak_core::{Exhaustive, Explanation, Probability, Trace};

use super::HandAi;
use crate::rules::{Moment, Play, Position};

/// The Duster, or one of three plans with a random card and then a random zone.
const MAX_PATHS: u64 = 1 + 3 * 5 * 5;

impl Position {
    /// Every play that [`decide`](Self::decide) can make, with its exact probability, the
    /// likeliest first.
    ///
    /// The trace gets the reasons as a tree that is read from top to bottom: each way that the
    /// draws can fall is told from where it leaves the one before.
    pub fn odds(&self, trace: &mut impl Trace) -> Vec<(Play, Probability)> {
        self.moment().odds(trace)
    }
}

impl Moment<'_> {
    pub fn odds(&self, trace: &mut impl Trace) -> Vec<(Play, Probability)> {
        let best_combo = OnceCell::new();
        let mut previous = Explanation::new();
        let decide = |chance: &mut Exhaustive| {
            if !trace.is_on() {
                return HandAi::new(self, &best_combo, chance, &mut ()).decide();
            }
            let mut path = Explanation::new();
            let play = HandAi::new(self, &best_combo, chance, &mut path).decide();
            let (old, new) = (previous.reasons(), path.reasons());
            let shared = old.iter().zip(new).take_while(|(old, new)| old == new).count();
            new[shared..].iter().cloned().for_each(|reason| trace.record(reason));
            previous = path;
            play
        };
        let mut plays = tiebreak_core::odds(MAX_PATHS, decide)
            .expect("the decision is pure and makes at most four small draws");
        plays.sort_by_key(|&(_, probability)| Reverse(probability));
        plays
    }
}
