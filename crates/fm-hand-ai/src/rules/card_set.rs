//! A set of card numbers.

use super::CardId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CardSet([u64; WORDS]);

/// A power of two, so that an index needs no check.
const WORDS: usize = CardId::COUNT.div_ceil(64).next_power_of_two();

impl CardSet {
    pub const EMPTY: Self = Self([0; WORDS]);

    #[inline]
    pub const fn contains(&self, card: CardId) -> bool {
        self.0[card.index() / 64 % WORDS] >> (card.index() % 64) & 1 == 1
    }

    pub const fn insert(&mut self, card: CardId) {
        self.0[card.index() / 64] |= 1 << (card.index() % 64);
    }
}
