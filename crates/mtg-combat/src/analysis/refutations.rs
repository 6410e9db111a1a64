//! Every block that the search for an attack has met, kept to bound other attacks.
//!
//! A refutation has a gang for each creature that can attack. An attack that it survives scores no
//! more than those fights add up to, and so no more than under a weighted mean of such refutations.
//! One block can punish only a few creatures, so a mean of many bounds a wide range far better.

use std::ops::Add;

use smallvec::SmallVec;

use super::counts::AttackSet;
use super::packing::Pick;
use super::range::Range;
use crate::rules::{Load, bits};

/// Caps the memory at about 16 MB. Then new refutations replace the oldest.
const MAX_CELLS: usize = 400_000;
const MAX_REFUTATIONS: usize = 2000;
/// A mean is kept in this fraction of a point, rounded up.
const PARTS: i64 = 1 << 12;

/// For each refutation, the sums over the first so many creatures of one class.
#[derive(Debug, Default)]
struct PrefixSums {
    scores: Vec<i64>,
    loads: Vec<Load>,
    /// The same with gains of life left out.
    rises: Vec<Load>,
}

#[derive(Debug, Default)]
pub(super) struct Refutations {
    /// Class by class, from its first creature to all.
    sums: Vec<PrefixSums>,
    /// Where each class starts in `sums`, and where the last one ends.
    starts: Vec<usize>,
    added: usize,
    /// The score of each against the attack that was looked at last.
    scores: Vec<i64>,
    /// The most that each lets through in the range that was looked at last.
    loads: Vec<Load>,
}

/// A weighted mean of refutations that survive a whole range, laid out like their sums.
#[derive(Clone, Debug)]
pub(super) struct Mean(SmallVec<[i64; 32]>);

fn add_each<T: Copy>(totals: &mut [T], terms: &[T], add: impl Fn(T, T) -> T) {
    totals.iter_mut().zip(terms).for_each(|(total, &term)| *total = add(*total, term));
}

impl Refutations {
    /// Starts over, for attacks up to `all`.
    pub fn reset(&mut self, all: &AttackSet, classes: usize) {
        self.starts.clear();
        self.starts.push(0);
        for class in 0..classes {
            self.starts.push(self.starts[class] + usize::from(all[class]));
        }
        self.sums.resize_with(self.sums.len().max(self.creatures()), PrefixSums::default);
        for PrefixSums { scores, loads, rises } in &mut self.sums {
            scores.clear();
            loads.clear();
            rises.clear();
        }
        self.added = 0;
    }

    fn classes(&self) -> std::ops::Range<usize> {
        0..self.starts.len() - 1
    }

    fn creatures(&self) -> usize {
        self.starts[self.starts.len() - 1]
    }

    fn room(&self) -> usize {
        MAX_REFUTATIONS.min(MAX_CELLS / self.creatures().max(1))
    }

    pub fn len(&self) -> usize {
        self.added.min(self.room())
    }

    /// What a look at all of them costs, in units of the budget.
    pub fn cost(&self) -> u64 {
        (self.creatures() * (8 + self.len()) / 64 + 1) as u64
    }

    /// The place of the sums over so many of a class, unless that is none.
    #[inline]
    fn place(&self, class: usize, count: u16) -> Option<usize> {
        count.checked_sub(1).map(|last| self.starts[class] + usize::from(last))
    }

    /// Adds one. It has a fight for every creature, and those of a class are used in their order.
    pub fn add(&mut self, picks: &[Pick]) {
        fn put<T>(list: &mut Vec<T>, index: usize, item: T) {
            if index < list.len() { list[index] = item } else { list.push(item) }
        }
        let index = self.added % self.room();
        self.added += 1;
        let mut filled = AttackSet::NONE;
        for pick in picks {
            for _ in 0..pick.times {
                let before =
                    self.place(pick.class, filled[pick.class]).map(|place| &self.sums[place]);
                let (score, load, rise) = before.map_or_else(Default::default, |sums| {
                    (sums.scores[index], sums.loads[index], sums.rises[index])
                });
                let sums =
                    &mut self.sums[self.starts[pick.class] + usize::from(filled[pick.class])];
                put(&mut sums.scores, index, score + pick.score);
                put(&mut sums.loads, index, load + pick.load);
                put(&mut sums.rises, index, rise + pick.load.at_least_zero());
                filled[pick.class] += 1;
            }
        }
    }

    /// Turns to a range. Adding a refutation calls for this again.
    pub fn focus(&mut self, range: &Range) {
        self.loads.clear();
        self.loads.resize(self.len(), Load::default());
        for class in self.classes() {
            let [low, high] =
                [range.low, range.high].map(|counts| self.place(class, counts[class]));
            if let Some(low) = low {
                add_each(&mut self.loads, &self.sums[low].loads, Load::add);
            }
            if let Some(high) = high.filter(|_| high != low) {
                add_each(&mut self.loads, &self.sums[high].rises, Load::add);
                if let Some(low) = low {
                    add_each(&mut self.loads, &self.sums[low].rises, |load, rise| load - rise);
                }
            }
        }
    }

    /// The one that does best against an attack of the range, of those that keep within `capacity`
    /// on all of the range; and whether any holds this attack to `bar`.
    pub fn best_against(
        &mut self,
        counts: &AttackSet,
        capacity: Load,
        bar: i64,
    ) -> (Option<usize>, bool) {
        let places: SmallVec<[_; 32]> =
            self.classes().filter_map(|class| self.place(class, counts[class])).collect();
        self.scores.clear();
        self.scores.resize(self.len(), 0);
        for &place in &places {
            add_each(&mut self.scores, &self.sums[place].scores, i64::add);
        }
        let (mut best, mut least) = (None, i64::MAX);
        for (index, (&score, load)) in self.scores.iter().zip(&self.loads).enumerate() {
            if score <= least && load.fits(capacity) {
                (best, least) = (Some(index), score);
            }
        }
        let holds = |(index, &score): (usize, &i64)| {
            let loads = places.iter().map(|&place| self.sums[place].loads[index]);
            score <= bar && loads.fold(Load::default(), Load::add).fits(capacity)
        };
        (best, least <= bar || self.scores.iter().enumerate().rev().any(holds))
    }

    /// One refutation as a mean.
    pub fn alone(&self, index: usize) -> Mean {
        Mean(self.sums[..self.creatures()].iter().map(|sums| PARTS * sums.scores[index]).collect())
    }

    #[inline]
    fn parts(&self, mean: &Mean, class: usize, count: u16) -> i64 {
        self.place(class, count).map_or(0, |place| mean.0[place])
    }

    /// What each creature of a class that may stay home scores in the mean.
    pub fn earnings(&self, mean: &Mean, range: &Range, class: usize) -> f64 {
        let (low, high) = (range.low[class], range.high[class]);
        let parts = self.parts(mean, class, high) - self.parts(mean, class, low);
        parts as f64 / (PARTS * i64::from(high - low).max(1)) as f64
    }

    /// The smallest attack of the range that does best against a mean, and its score in parts.
    pub fn best_answer(&self, mean: &Mean, range: &Range) -> (AttackSet, i64) {
        let (mut counts, mut total) = (range.low, 0);
        for class in self.classes() {
            let mut most = self.parts(mean, class, range.low[class]);
            for count in range.low[class] + 1..range.high[class] + 1 {
                let parts = self.parts(mean, class, count);
                if parts > most {
                    (counts[class], most) = (count, parts);
                }
            }
            total += most;
        }
        (counts, total)
    }

    /// Trims from the range the counts that cannot score above `best`. Returns by how many parts
    /// the rest may, which is not positive if nothing is left.
    pub fn narrow(&self, mean: &Mean, range: &mut Range, best: i64) -> i64 {
        let (counts, total) = self.best_answer(mean, range);
        let margin = total + 1 - (best + 1) * PARTS;
        for class in bits(if margin > 0 { range.open } else { 0 }) {
            let bar = self.parts(mean, class, counts[class]) - margin;
            let (mut low, mut high) = (range.low[class], range.high[class]);
            while self.parts(mean, class, low) <= bar {
                low += 1;
            }
            while self.parts(mean, class, high) <= bar {
                high -= 1;
            }
            range.set(class, low, high);
        }
        margin
    }
}

impl Mean {
    /// Moves one part in `1 << shift` of the way to another.
    pub fn approach(&mut self, other: &Self, shift: u32) {
        add_each(&mut self.0, &other.0, |own, its| own - ((own - its) >> shift));
    }
}
