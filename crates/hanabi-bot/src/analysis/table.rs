//! What a search remembers about positions.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hash, Hasher};

use crate::policy::outlook::Outlook;

/// A full table is emptied. This many entries fill 2^21 buckets, or about 70 MB.
const CAPACITY: usize = 1_800_000;

/// A position in full, so that two positions never share an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

impl<const WORDS: usize> Hash for Key<WORDS> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        for pair in self.0.chunks(2) {
            hasher.write_u64(pair.iter().fold(0, |wide, &word| wide << 32 | u64::from(word)));
        }
    }
}

/// Multiplies and folds. The standard hasher would take most of a search's time, and its guard
/// against chosen keys is not needed under a budget.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Mixer(u64);

impl Hasher for Mixer {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    #[inline]
    fn write_u64(&mut self, word: u64) {
        let product = u128::from(self.0 ^ word) * 0x9e37_79b9_7f4a_7c15;
        self.0 = (product >> 64) as u64 ^ product as u64;
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}

/// A cache of bounded size.
#[derive(Debug)]
pub(super) struct Table<const WORDS: usize, V>(HashMap<Key<WORDS>, V, BuildHasherDefault<Mixer>>);

impl<const WORDS: usize, V: Copy> Table<WORDS, V> {
    pub fn new() -> Self {
        Self(HashMap::default())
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
