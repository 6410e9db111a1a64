//! Randomness that can be sampled from a seed or walked exhaustively.

mod odds;
mod probability;
mod seeded;

pub use odds::{Exhaustive, OddsError, odds};
pub use probability::Probability;
pub use seeded::{Seeded, SeededState};

/// A source of labelled random draws.
///
/// Write a decision once against this trait: [`Seeded`] then samples it, and [`odds`] gives its
/// exact distribution. Use the coarsest draw that fits, since `odds` walks every outcome:
/// `percent(25)` has two, and `below(100) < 25` has a hundred.
pub trait Chance {
    /// A number from 0 to `n - 1`, each as likely. An `n` of 0 gives 0.
    fn below(&mut self, label: &'static str, n: u32) -> u32;

    /// An index into `weights`, as likely as its weight. All-zero weights give 0. Weight beyond
    /// a total of `u32::MAX` is ignored.
    fn weighted(&mut self, label: &'static str, weights: &[u32]) -> usize {
        let roll = self.below(label, running_totals(weights).last().unwrap_or(0));
        running_totals(weights).position(|total| roll < total).unwrap_or(0)
    }

    /// True `percent` times in a hundred.
    fn percent(&mut self, label: &'static str, percent: u32) -> bool {
        let percent = percent.min(100);
        self.weighted(label, &[percent, 100 - percent]) == 0
    }
}

fn running_totals(weights: &[u32]) -> impl Iterator<Item = u32> {
    weights.iter().scan(0_u32, |total, &weight| {
        *total = total.saturating_add(weight);
        Some(*total)
    })
}
