//! Our own strategies, the solver, reviews, and batches of games.

mod blind;
mod builtin;
mod decks;
mod endgame;
mod outlook;
mod review;
mod search;
mod simulate;
mod solver;
mod table;
mod tally;
mod tuned;

use tiebreak_core::{Budget, Exhausted};

pub use blind::Blind;
pub use builtin::Builtin;
pub use decks::Decks;
pub use review::{Cause, Judgement, Loss, Losses, Review, TurningPoint};
#[cfg(feature = "cli")]
pub use search::training;
pub use search::{Chances, Search};
pub use simulate::simulate;
pub use solver::{BestScore, Obstacle, ObstacleKind, Solver, Verdict};
pub use tally::{Comparison, Tally};
pub use tuned::Tuned;

/// Runs a search on at most so many units of a budget; `None` if they were not enough.
fn attempt<'stop, T>(
    budget: &mut Budget<'stop>,
    units: u64,
    search: impl FnOnce(&mut Budget<'stop>) -> Result<T, Exhausted>,
) -> Result<Option<T>, Exhausted> {
    let mut portion = budget.portion(units);
    let outcome = search(&mut portion);
    budget.spend(portion.spent()).map(|()| outcome.ok())
}
