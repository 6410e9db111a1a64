//! Hash tables that are quick on small keys and need no random state.

use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};
use tiebreak_core::Exhausted;

/// No table outgrows this, so memory is bounded however large the budget.
const MAX_ENTRIES: usize = 100_000;

/// Results that can be found again, and so may be forgotten.
#[derive(Debug)]
pub(in crate::analysis::round) struct Memo<K, V>(FxHashMap<K, V>);

impl<K: Hash + Eq, V: Clone> Memo<K, V> {
    pub fn new() -> Self {
        Self(FxHashMap::default())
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
pub(in crate::analysis::round) struct Visited<K>(FxHashSet<K>);

impl<K: Hash + Eq + Clone> Visited<K> {
    pub fn new() -> Self {
        Self(FxHashSet::default())
    }

    /// Notes a visit, and says whether it is the first. Fails when there are too many places.
    pub fn is_new(&mut self, key: &K) -> Result<bool, Exhausted> {
        if self.0.len() >= MAX_ENTRIES {
            return Err(Exhausted);
        }
        Ok(!self.0.contains(key) && self.0.insert(key.clone()))
    }
}
