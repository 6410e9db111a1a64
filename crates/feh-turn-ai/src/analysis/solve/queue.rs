//! A priority queue with a mind to variety.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;

use rustc_hash::FxHashMap;

use super::fingerprint::Fingerprint;
use super::weights::Score;

/// What an item loses each time that the number taken of its kind doubles.
const CROWDING: Score = 80;

/// Gives the best item first; among equals, the oldest.
///
/// Most positions differ from many others only in where some unit stands, and one good exchange of
/// blows would take all the work. So each item has a kind, and counts for less the more of its kind
/// have been taken.
pub(super) struct Queue<T> {
    heap: BinaryHeap<Entry<T>>,
    taken: FxHashMap<u16, u32>,
    pushed: u32,
}

struct Entry<T> {
    priority: Score,
    age: Reverse<u32>,
    kind: u16,
    /// The doublings of its kind for which its priority has paid.
    paid: u8,
    item: T,
}

impl<T> Default for Queue<T> {
    fn default() -> Self {
        Self { heap: BinaryHeap::new(), taken: FxHashMap::default(), pushed: 0 }
    }
}

impl<T> Queue<T> {
    pub fn len(&self) -> usize {
        self.heap.len()
    }

    pub fn push(&mut self, score: Score, kind: Fingerprint, item: T) {
        self.pushed = self.pushed.wrapping_add(1);
        let (age, kind) = (Reverse(self.pushed), kind as u16);
        let paid = doublings(self.taken.get(&kind).copied().unwrap_or(0));
        let priority = score - CROWDING * Score::from(paid);
        self.heap.push(Entry { priority, age, kind, paid, item });
    }

    /// The best items, up to so many.
    pub fn take(&mut self, count: usize) -> Vec<T> {
        std::iter::from_fn(|| self.pop()).take(count).collect()
    }

    pub fn pop(&mut self) -> Option<T> {
        loop {
            let mut best = self.heap.peek_mut()?;
            let taken = self.taken.entry(best.kind).or_default();
            let due = doublings(*taken);
            if best.paid == due {
                *taken += 1;
                return Some(PeekMut::pop(best).item);
            }
            best.priority -= CROWDING * Score::from(due - best.paid);
            best.paid = due;
        }
    }

    /// Drops the worse half of a queue that is not empty.
    pub fn halve(&mut self) {
        let mut entries = std::mem::take(&mut self.heap).into_vec();
        let half = entries.len() / 2;
        entries.select_nth_unstable_by(half, |a, b| b.cmp(a));
        entries.truncate(half);
        entries.shrink_to_fit();
        self.heap = entries.into();
    }
}

fn doublings(taken: u32) -> u8 {
    (taken + 1).ilog2() as u8
}

impl<T> Ord for Entry<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.priority, self.age).cmp(&(other.priority, other.age))
    }
}

impl<T> PartialOrd for Entry<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> PartialEq for Entry<T> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<T> Eq for Entry<T> {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crowded_kind_gives_way_and_halving_keeps_the_best() {
        let filled = || {
            let mut queue = Queue::default();
            ["a", "b", "c", "d"].into_iter().for_each(|item| queue.push(0, 1, item));
            queue.push(-CROWDING * 3 / 2, 2, "other");
            queue.push(-CROWDING * 9, 3, "poor");
            queue
        };
        assert_eq!(filled().take(9), ["a", "b", "c", "other", "d", "poor"]);
        let mut queue = filled();
        queue.halve();
        assert_eq!(queue.take(9), ["a", "b", "c"]);
    }
}
