//! What a search remembers about positions.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHashMap;

use crate::analysis::outlook::Outlook;

/// A full table is emptied. This many entries fill 2^21 buckets, or about 70 MB.
const CAPACITY: usize = 1_800_000;

/// A position in full, so that two positions never share an entry.
#[derive(Clone, Copy, Debug, Eq)]
pub(super) struct Key<const WORDS: usize>(pub [u32; WORDS]);

impl<const WORDS: usize> Key<WORDS> {
    /// The needed cards and who holds them, which take 7 words, and then `rest`.
    #[inline]
    pub fn of_cards(outlook: &Outlook, rest: &[u32]) -> Self {
        let mut words = [outlook.needed.bits(); WORDS];
        words.iter_mut().zip(outlook.hands).for_each(|(word, hand)| *word &= hand.bits());
        words[outlook.hands.len() + 1..].copy_from_slice(rest);
        Self(words)
    }
}

impl<const WORDS: usize> PartialEq for Key<WORDS> {
    /// The derived one calls `memcmp`, which costs more than so few words.
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.0.iter().zip(other.0).fold(0, |differences, (a, b)| differences | (a ^ b)) == 0
    }
}

impl<const WORDS: usize> Hash for Key<WORDS> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        for pair in self.0.chunks(2) {
            hasher.write_u64(pair.iter().fold(0, |wide, &word| wide << 32 | u64::from(word)));
        }
    }
}

/// A cache of bounded size.
#[derive(Debug)]
pub(super) struct Table<const WORDS: usize, V>(FxHashMap<Key<WORDS>, V>);

impl<const WORDS: usize, V: Copy> Table<WORDS, V> {
    pub fn new() -> Self {
        Self(FxHashMap::default())
    }

    #[inline]
    pub fn get(&self, key: &Key<WORDS>) -> Option<V> {
        self.0.get(key).copied()
    }

    #[inline]
    pub fn insert(&mut self, key: Key<WORDS>, value: V) {
        if self.0.len() == CAPACITY {
            self.0.clear();
        }
        self.0.insert(key, value);
    }
}
