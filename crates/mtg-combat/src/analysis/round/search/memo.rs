//! Hash tables that are quick on small keys and need no random state.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasherDefault, Hash, Hasher};

use tiebreak_core::Exhausted;

/// No table outgrows this, so memory is bounded however large the budget.
const MAX_ENTRIES: usize = 100_000;

/// Results that can be found again, and so may be forgotten.
#[derive(Debug)]
pub(super) struct Memo<K, V>(HashMap<K, V, BuildHasherDefault<Mixer>>);

impl<K: Hash + Eq, V: Clone> Memo<K, V> {
    pub fn new() -> Self {
        Self(HashMap::default())
    }

    pub fn get(&self, key: &K) -> Option<V> {
        self.0.get(key).cloned()
    }

    /// Remembers a value, and hands it back.
    pub fn keep(&mut self, key: K, value: V) -> V {
        if self.0.len() >= MAX_ENTRIES {
            self.0.clear();
        }
        self.0.insert(key, value.clone());
        value
    }
}

/// The places that a walk has been to.
#[derive(Debug)]
pub(super) struct Visited<K>(HashSet<K, BuildHasherDefault<Mixer>>);

impl<K: Hash + Eq + Clone> Visited<K> {
    pub fn new() -> Self {
        Self(HashSet::default())
    }

    /// Notes a visit, and says whether it is the first. Fails when there are too many places.
    pub fn is_new(&mut self, key: &K) -> Result<bool, Exhausted> {
        if self.0.len() >= MAX_ENTRIES {
            return Err(Exhausted);
        }
        Ok(!self.0.contains(key) && self.0.insert(key.clone()))
    }
}

/// A multiplicative hash. The keys are our own, so nobody can choose them to collide.
#[derive(Debug, Default)]
struct Mixer(u64);

impl Hasher for Mixer {
    fn finish(&self) -> u64 {
        self.0.rotate_left(26)
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let word = chunk.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
            self.0 = (self.0.rotate_left(5) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        }
    }
}
