//! Keeping the best few of very many, with a mind to their variety.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::fingerprint::Fingerprint;
use super::judge::Score;

/// What an item loses each time that the number of its kind doubles.
const CROWDING: Score = 24;

/// The best of the items that it is offered; among equals, the first.
///
/// Most positions differ from many others only in where some unit stands, and one good exchange of
/// blows would fill the list with those. So each item has a kind, and counts for less the more of
/// its kind are ahead of it.
pub(super) struct Shortlist<T> {
    items: Vec<(Score, Fingerprint, T)>,
    width: usize,
    /// An item with no more than this would be dropped.
    floor: Option<Score>,
}

impl<T: Copy> Shortlist<T> {
    pub fn new(width: usize) -> Self {
        Self { items: Vec::new(), width, floor: None }
    }

    pub fn offer(&mut self, score: Score, kind: Fingerprint, item: T) {
        if self.floor.is_none_or(|floor| score > floor) {
            self.items.push((score, kind, item));
            if self.items.len() >= 3 * self.width {
                self.trim();
            }
        }
    }

    /// The items, the best first, and whether any other was dropped.
    pub fn finish(mut self) -> (Vec<T>, bool) {
        self.trim();
        (self.items.into_iter().map(|(.., item)| item).collect(), self.floor.is_some())
    }

    fn trim(&mut self) {
        self.items.sort_by_key(|&(score, ..)| Reverse(score));
        if self.items.len() <= self.width {
            return;
        }
        let mut ahead = FxHashMap::<Fingerprint, u32>::default();
        let worth = |&(score, kind, _): &(Score, Fingerprint, T)| {
            let rank = ahead.entry(kind).or_default();
            *rank += 1;
            let quarter_doublings = u128::from(*rank).pow(4).ilog2() as Score;
            Reverse(score.saturating_sub(CROWDING * quarter_doublings / 4))
        };
        let mut ranking: Vec<_> = self.items.iter().map(worth).zip(0_usize..).collect();
        let (_, &mut last, _) = ranking.select_nth_unstable(self.width - 1);
        self.floor = Some(last.0.0);
        ranking.truncate(self.width);
        ranking.sort_unstable_by_key(|&(_, index)| index);
        self.items = ranking.into_iter().map(|(_, index)| self.items[index]).collect();
    }
}
