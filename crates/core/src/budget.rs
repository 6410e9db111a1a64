//! A limit on the work of a search.

use core::fmt;

/// Units of work between two calls of the stop callback, which may read a clock.
const POLL_INTERVAL: u64 = 1024;

/// How much work a search may do: a number of units, and optionally a callback that says "stop".
///
/// Each search documents what its unit is. Units are counted the same on every machine, so an
/// answer that is limited by units alone is reproducible.
///
/// ```
/// use tiebreak_core::Budget;
///
/// let mut budget = Budget::new(10);
/// assert!(budget.spend(10).is_ok());
/// assert!(budget.spend(1).is_err());
/// assert!(budget.is_exhausted());
/// ```
#[derive(Clone)]
pub struct Budget<'a> {
    limit: u64,
    spent: u64,
    /// Spending past this needs a closer look: the limit is near, or the callback is due.
    checkpoint: u64,
    exhausted: bool,
    stop: Option<&'a (dyn Fn() -> bool + Sync)>,
}

/// The [`Budget`] ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the work budget ran out")]
pub struct Exhausted;

impl<'a> Budget<'a> {
    /// A budget of so many units.
    pub const fn new(units: u64) -> Self {
        Self { limit: units, spent: 0, checkpoint: 0, exhausted: false, stop: None }
    }

    /// A budget that only a stop callback can end.
    pub const fn unlimited() -> Self {
        Self::new(u64::MAX)
    }

    /// Also ends the budget once `stop` returns true. It is asked at the first spending and then
    /// about every thousand units.
    #[must_use]
    pub fn with_stop(self, stop: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Self { stop: Some(stop), checkpoint: 0, ..self }
    }

    /// Counts work.
    ///
    /// # Errors
    ///
    /// Fails when the total passes the limit or the callback says stop, and ever after.
    #[inline]
    pub fn spend(&mut self, units: u64) -> Result<(), Exhausted> {
        self.spent = self.spent.saturating_add(units);
        if self.spent < self.checkpoint { Ok(()) } else { self.check() }
    }

    #[cold]
    fn check(&mut self) -> Result<(), Exhausted> {
        if self.exhausted || self.spent > self.limit || self.stop.is_some_and(|stop| stop()) {
            self.exhausted = true;
            return Err(Exhausted);
        }
        self.checkpoint = self.limit.min(self.spent.saturating_add(POLL_INTERVAL));
        Ok(())
    }

    /// A fresh budget for one part of a search: at most `units` of what is left here, with the
    /// same callback. Afterwards, [`spend`](Self::spend) here what the part has spent.
    #[must_use]
    pub fn portion(&self, units: u64) -> Self {
        Self { stop: self.stop, ..Self::new(units.min(self.remaining())) }
    }

    /// The units counted so far.
    pub const fn spent(&self) -> u64 {
        self.spent
    }

    /// The units that can still be spent.
    pub const fn remaining(&self) -> u64 {
        if self.exhausted { 0 } else { self.limit - self.spent }
    }

    /// Whether a spending has failed.
    pub const fn is_exhausted(&self) -> bool {
        self.exhausted
    }
}

impl fmt::Debug for Budget<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("limit", &self.limit)
            .field("spent", &self.spent)
            .field("exhausted", &self.exhausted)
            .finish_non_exhaustive()
    }
}
