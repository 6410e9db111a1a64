//! Ranges of attacks.

use super::counts::AttackSet;

/// All attacks with, of each class, from `low` to `high` creatures.
#[derive(Clone, Copy, Debug)]
pub(super) struct Range {
    pub low: AttackSet,
    pub high: AttackSet,
    /// The classes in which the two differ.
    pub open: u64,
}

impl Range {
    pub const EMPTY: Self = Self { low: AttackSet::NONE, high: AttackSet::NONE, open: 0 };

    pub fn set(&mut self, class: usize, low: u16, high: u16) {
        (self.low[class], self.high[class]) = (low, high);
        self.open = self.open & !(1 << class) | u64::from(low < high) << class;
    }

    /// The half with more of a class, or the one with fewer.
    pub fn half(mut self, class: usize, more: bool) -> Self {
        let (low, high) = (self.low[class], self.high[class]);
        let middle = (low + high) / 2;
        if more {
            self.set(class, middle + 1, high);
        } else {
            self.set(class, low, middle);
        }
        self
    }
}
