//! Keeping the best few of very many.

use std::cmp::Reverse;

use super::judge::Score;

/// The best of the items that it is offered; among equals, the first.
pub(super) struct Shortlist<T> {
    items: Vec<(Score, T)>,
    width: usize,
    has_dropped: bool,
}

impl<T> Shortlist<T> {
    pub fn new(width: usize) -> Self {
        Self { items: Vec::new(), width, has_dropped: false }
    }

    pub fn offer(&mut self, score: Score, item: T) {
        self.items.push((score, item));
        if self.items.len() >= 4 * self.width {
            self.trim();
        }
    }

    /// The items, the best first, and whether any other was dropped.
    pub fn finish(mut self) -> (Vec<T>, bool) {
        self.trim();
        (self.items.into_iter().map(|(_, item)| item).collect(), self.has_dropped)
    }

    fn trim(&mut self) {
        self.items.sort_by_key(|&(score, _)| Reverse(score));
        self.has_dropped |= self.items.len() > self.width;
        self.items.truncate(self.width);
    }
}
