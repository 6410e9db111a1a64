//! 95% intervals for the figures of a batch.

use core::fmt::{self, Display};

const Z_95: f64 = 1.959_963_984_540_054;

/// A share of trials, with its 95% interval.
///
/// ```
/// let wins = tiebreak_core::Rate { hits: 81, trials: 263 };
/// assert_eq!(wins.to_string(), "30.80% (25.53 to 36.62)");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rate {
    /// The trials that succeeded.
    pub hits: u64,
    /// All trials.
    pub trials: u64,
}

impl Rate {
    /// The share from 0 to 1; 0 without trials.
    pub fn share(self) -> f64 {
        self.hits as f64 / self.trials.max(1) as f64
    }

    /// Wilson's score interval, which stays honest near 0 and 1.
    pub fn interval(self) -> [f64; 2] {
        let (share, trials) = (self.share(), self.trials as f64);
        let squared = Z_95 * Z_95;
        let centre = (self.hits as f64 + squared / 2.0) / (trials + squared);
        let margin =
            Z_95 * (trials * share * (1.0 - share) + squared / 4.0).sqrt() / (trials + squared);
        [(centre - margin).clamp(0.0, share), (centre + margin).clamp(share, 1.0)]
    }
}

impl Display for Rate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [low, high] = self.interval().map(|end| 100.0 * end);
        write!(f, "{:.2}% ({low:.2} to {high:.2})", 100.0 * self.share())
    }
}

/// The mean of whole numbers, kept exactly. It displays as `24.930 ± 0.004`, and without the margin
/// if there is only one value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Mean {
    count: u64,
    sum: i128,
    squares: i128,
}

impl Mean {
    /// Counts `value` so many times.
    pub fn add(&mut self, value: i32, times: u64) {
        let total = i128::from(value) * i128::from(times);
        self.merge(Self { count: times, sum: total, squares: total * i128::from(value) });
    }

    /// Counts all of another mean's values.
    pub fn merge(&mut self, other: Self) {
        self.count += other.count;
        self.sum += other.sum;
        self.squares += other.squares;
    }

    /// The mean; 0 without values.
    pub fn value(self) -> f64 {
        self.sum as f64 / self.count.max(1) as f64
    }

    /// Half the width of the normal interval; 0 with fewer than two values.
    pub fn margin(self) -> f64 {
        if self.count < 2 {
            return 0.0;
        }
        let count = self.count as f64;
        let variance = (self.squares as f64 - self.sum as f64 * self.value()) / (count - 1.0);
        Z_95 * (variance.max(0.0) / count).sqrt()
    }
}

impl Display for Mean {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.3}", self.value())?;
        if self.count < 2 { Ok(()) } else { write!(f, " ± {:.3}", self.margin()) }
    }
}
