//! Ranges of attacks, and what one prepared block says about them.

use super::counts::AttackSet;
use super::packing::Pick;
use crate::rules::bits;

/// All attacks with, of each class, from `low` to `high` creatures.
#[derive(Clone, Copy, Debug)]
pub(super) struct Range {
    pub low: AttackSet,
    pub high: AttackSet,
    /// The classes in which the two differ.
    pub open: u64,
}

/// Where to split a range.
#[derive(Clone, Copy, Debug)]
pub(super) struct Split {
    pub class: usize,
    /// Sending more of the class looks better than sending fewer.
    pub more_first: bool,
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

    /// Whether some class has at most half the width that it has in `wider`.
    pub fn is_much_narrower_than(&self, wider: &Self) -> bool {
        bits(wider.open).any(|class| {
            2 * (self.high[class] - self.low[class]) <= wider.high[class] - wider.low[class]
        })
    }
}

/// A gang for every creature that may attack in a range, such that the defender survives and
/// blocks legally whichever of them come. So no attack scores more than its fights add up to.
#[derive(Clone, Debug)]
pub(super) struct Refutation {
    /// By class, and within one in the order of use: sure attackers, then the defender's best.
    picks: Vec<Pick>,
}

impl Refutation {
    pub fn new(picks: &[Pick]) -> Self {
        let mut picks = picks.to_vec();
        picks.sort_unstable_by_key(|pick| (pick.class, pick.optional, pick.score));
        Self { picks }
    }

    fn classes(&self) -> impl Iterator<Item = (usize, &[Pick])> {
        self.picks.chunk_by(|a, b| a.class == b.class).map(|picks| (picks[0].class, picks))
    }

    /// The most that this attack can score.
    pub fn ceiling(&self, counts: &AttackSet) -> i64 {
        self.classes().map(|(class, picks)| sum(picks, counts[class])).sum()
    }

    /// The smallest attack of the range that does best against this plan. A class's sum is convex
    /// in its count, so one of the ends is best.
    pub fn best_answer(&self, range: &Range) -> AttackSet {
        let mut counts = range.low;
        for (class, picks) in self.classes() {
            if sum(picks, range.high[class]) > sum(picks, range.low[class]) {
                counts[class] = range.high[class];
            }
        }
        counts
    }

    /// Trims from the range the counts that cannot score above `best`, and suggests where to split
    /// the rest. `None` if nothing is left.
    pub fn narrow(&self, range: &mut Range, best: i64) -> Option<Split> {
        let margin = self.ceiling(&self.best_answer(range)) - best;
        if margin <= 0 {
            return None;
        }
        let (mut split, mut deepest_fall) = (Split { class: 0, more_first: true }, i64::MIN);
        for (class, picks) in self.classes() {
            let (mut low, mut high) = (range.low[class], range.high[class]);
            let bar = sum(picks, low).max(sum(picks, high)) - margin;
            while sum(picks, low) <= bar {
                low += 1;
            }
            while sum(picks, high) <= bar {
                high -= 1;
            }
            range.set(class, low, high);
            // Splitting on the creature that risks most soon refutes the half that sends it.
            let fall = sum(picks, low) - sum(picks, high);
            if low < high && fall > deepest_fall {
                (split, deepest_fall) = (Split { class, more_first: fall <= 0 }, fall);
            }
        }
        Some(split)
    }
}

/// The score of the first `count` fights.
fn sum(picks: &[Pick], count: u16) -> i64 {
    let mut left = i32::from(count);
    let take = |pick: &Pick| {
        let times = pick.times.min(left);
        left -= times;
        pick.score * i64::from(times)
    };
    picks.iter().map(take).sum()
}
