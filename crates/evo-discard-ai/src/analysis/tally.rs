//! The counts of a batch.

use strum::VariantArray;
use tiebreak_core::Mean;

use super::Game;
use crate::policy::{Decision, Routine};
use crate::rules::{ActionKind, Outcome, Seat};

/// A table by seat, routine and kind of action.
type ByRoutine<T> = [[[T; ActionKind::VARIANTS.len()]; Routine::VARIANTS.len()]; 2];

/// How often each routine fired in one game.
#[derive(Default)]
pub(super) struct Firings(ByRoutine<u32>);

impl Firings {
    pub fn count(&mut self, seat: Seat, decision: &Decision) {
        self.0[seat as usize][decision.routine as usize][decision.action.kind() as usize] += 1;
    }
}

/// How often one routine of one player chose one kind of action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Usage {
    /// The routine.
    pub routine: Routine,
    /// What it chose.
    pub action: ActionKind,
    /// How many times.
    pub decisions: u64,
    /// In how many games at least once.
    pub games: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Counts {
    decisions: u64,
    games: u64,
}

/// The results of a batch, counted for player A.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Tally {
    /// The games that A won.
    pub wins: u64,
    /// The games that B won.
    pub losses: u64,
    /// The games that neither won.
    pub draws: u64,
    /// The games won by whoever moved first.
    pub first_mover_wins: u64,
    /// The turns that the first mover took, over all games.
    pub turns: u64,
    /// The same, game by game.
    pub length: Mean,
    /// The games that ran into the turn limit, whoever won them.
    pub stalled: u64,
    counts: ByRoutine<Counts>,
}

impl Tally {
    /// All games.
    pub fn games(&self) -> u64 {
        self.wins + self.losses + self.draws
    }

    /// The routines of one player that fired at all.
    pub fn usage(&self, seat: Seat) -> impl Iterator<Item = Usage> {
        let routines = Routine::VARIANTS.iter().copied().zip(self.counts[seat as usize]);
        let usages = routines.flat_map(|(routine, by_action)| {
            let usage = move |(action, Counts { decisions, games })| Usage {
                routine,
                action,
                decisions,
                games,
            };
            ActionKind::VARIANTS.iter().copied().zip(by_action).map(usage)
        });
        usages.filter(|usage| usage.decisions > 0)
    }

    /// Adds another part of the batch.
    pub fn merge(&mut self, other: &Self) {
        self.wins += other.wins;
        self.losses += other.losses;
        self.draws += other.draws;
        self.first_mover_wins += other.first_mover_wins;
        self.turns += other.turns;
        self.length.merge(other.length);
        self.stalled += other.stalled;
        for (own, other) in self.all_counts().zip(other.counts.as_flattened().as_flattened()) {
            own.decisions += other.decisions;
            own.games += other.games;
        }
    }

    pub(super) fn add_game(&mut self, game: &Game, outcome: Outcome, first: Seat, fired: &Firings) {
        match outcome {
            Outcome::Win(Seat::A) => self.wins += 1,
            Outcome::Win(Seat::B) => self.losses += 1,
            Outcome::Draw => self.draws += 1,
        }
        self.first_mover_wins += u64::from(outcome == Outcome::Win(first));
        self.turns += u64::from(game.turn());
        self.length.add(game.turn() as i32, 1);
        self.stalled += u64::from(game.has_stalled());
        for (own, &times) in self.all_counts().zip(fired.0.as_flattened().as_flattened()) {
            own.decisions += u64::from(times);
            own.games += u64::from(times > 0);
        }
    }

    fn all_counts(&mut self) -> impl Iterator<Item = &mut Counts> {
        self.counts.as_flattened_mut().as_flattened_mut().iter_mut()
    }
}
