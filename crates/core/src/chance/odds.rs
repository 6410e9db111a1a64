//! The exact distribution of a decision, by running it once for each path through its draws.

use alloc::vec::Vec;

use smallvec::SmallVec;

use super::{Chance, Probability, Seeded, running_totals};

/// A path longer than this is taken for a loop that retries until it likes its draw.
const MAX_DRAWS: usize = 1000;

/// Why [`odds`] could not finish.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OddsError {
    /// The decision has more paths than the caller allowed.
    #[error("the decision has more than {0} paths; use coarser draws or sample it")]
    TooManyPaths(u64),
    /// One path made more than 1,000 draws.
    #[error("`{0}` is drawn without end; draw from the valid options instead of retrying")]
    TooManyDraws(&'static str),
    /// A probability does not fit a fraction of two 128-bit numbers.
    #[error("a probability is too small to hold exactly")]
    Overflow,
    /// The same draws led the function to different questions.
    #[error("the decision depends on something other than its draws, near `{0}`")]
    Impure(&'static str),
}

/// Runs `decide` once for every way in which its draws can fall, and sums the probability of each
/// result. Results come in their own order, and impossible ones are left out.
///
/// ```
/// use tiebreak_core::{Chance, odds};
///
/// let sums = odds(100, |dice| dice.below("first", 6) + dice.below("second", 6) + 2)?;
/// assert_eq!((sums[5].0, sums[5].1.to_string()), (7, "1/6".to_string()));
/// # Ok::<(), tiebreak_core::OddsError>(())
/// ```
///
/// # Errors
///
/// Fails past `max_paths` runs, on a path that never ends, on overflow, and when `decide` is
/// caught not to be a pure function of its draws.
pub fn odds<T: Ord>(
    max_paths: u64,
    mut decide: impl FnMut(&mut Exhaustive) -> T,
) -> Result<Vec<(T, Probability)>, OddsError> {
    let mut walk = Exhaustive { path: SmallVec::new(), depth: 0, fault: None };
    let mut results: Vec<(T, Probability)> = Vec::new();
    for _ in 0..max_paths {
        let result = decide(&mut walk);
        let probability = walk.finish_path()?;
        match results.binary_search_by(|(known, _)| known.cmp(&result)) {
            Ok(at) => {
                results[at].1 =
                    results[at].1.checked_add(probability).ok_or(OddsError::Overflow)?;
            }
            Err(at) => results.insert(at, (result, probability)),
        }
        if !walk.advance() {
            return Ok(results);
        }
    }
    Err(OddsError::TooManyPaths(max_paths))
}

/// The [`Chance`] that [`odds`] hands to a decision.
#[derive(Debug)]
pub struct Exhaustive {
    /// The draws of the current path. They advance like an odometer, the last one fastest.
    path: SmallVec<[Draw; 8]>,
    depth: usize,
    /// After a fault, draws are sampled so that a retrying loop can end and be reported.
    fault: Option<(OddsError, Seeded)>,
}

#[derive(Debug)]
struct Draw {
    label: &'static str,
    /// The possible outcomes share out the numbers below this.
    total: u32,
    /// The current outcome's share is `weight` numbers from `start`.
    start: u32,
    weight: u32,
}

impl Exhaustive {
    /// Replays or opens the next draw. `outcome` maps a number below `total` to the outcome that
    /// owns it and the end of that outcome's share.
    fn draw(
        &mut self,
        label: &'static str,
        total: u32,
        outcome: impl Fn(u32) -> (u32, u32),
    ) -> u32 {
        if total == 0 {
            return 0;
        }
        if self.depth == MAX_DRAWS {
            self.fail(OddsError::TooManyDraws(label));
        } else if self.depth == self.path.len() {
            self.path.push(Draw { label, total, start: 0, weight: 0 });
        } else if (self.path[self.depth].label, self.path[self.depth].total) != (label, total) {
            self.fail(OddsError::Impure(label));
        }
        if let Some((_, sampler)) = &mut self.fault {
            return outcome(sampler.below(label, total)).0;
        }
        let draw = &mut self.path[self.depth];
        self.depth += 1;
        let (value, end) = outcome(draw.start);
        draw.weight = end - draw.start;
        value
    }

    fn fail(&mut self, error: OddsError) {
        self.fault.get_or_insert_with(|| (error, Seeded::new(0)));
    }

    fn finish_path(&self) -> Result<Probability, OddsError> {
        if let Some((error, _)) = self.fault {
            return Err(error);
        }
        if let Some(skipped) = self.path.get(self.depth) {
            return Err(OddsError::Impure(skipped.label));
        }
        let product = self.path.iter().try_fold(Probability::ONE, |product, draw| {
            product.checked_mul(Probability::new(draw.weight.into(), draw.total.into())?)
        });
        product.ok_or(OddsError::Overflow)
    }

    /// Moves to the next path, if there is one.
    fn advance(&mut self) -> bool {
        self.depth = 0;
        while let Some(draw) = self.path.last_mut() {
            draw.start += draw.weight;
            if draw.start < draw.total {
                return true;
            }
            self.path.pop();
        }
        false
    }
}

impl Chance for Exhaustive {
    fn below(&mut self, label: &'static str, n: u32) -> u32 {
        self.draw(label, n, |number| (number, number + 1))
    }

    fn weighted(&mut self, label: &'static str, weights: &[u32]) -> usize {
        let total = running_totals(weights).last().unwrap_or(0);
        let owner = |number| {
            (0..).zip(running_totals(weights)).find(|&(_, end)| number < end).unwrap_or((0, total))
        };
        self.draw(label, total, owner) as usize
    }
}
