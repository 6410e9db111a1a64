//! Hash tables that are quick on small keys and need no random state.

use std::collections::hash_map::Entry;
use std::hash::Hash;

use rustc_hash::FxHashMap;
use tiebreak_core::Exhausted;

/// No table outgrows this, so memory is bounded however large the budget.
const MAX_ENTRIES: usize = 100_000;
/// A memo's entries are larger, and cheap to lose.
const MAX_REMEMBERED: usize = 14_000;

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
        if self.0.len() >= MAX_REMEMBERED {
            self.0.clear();
        }
        self.0.insert(key, value.clone());
        value
    }
}

/// The places that a walk has been to, numbered from 0.
#[derive(Debug)]
pub(in crate::analysis::round) struct Visited<K>(FxHashMap<K, usize>);

impl<K: Hash + Eq + Clone> Visited<K> {
    pub fn new() -> Self {
        Self(FxHashMap::default())
    }

    /// Notes a visit, and returns the place's number if it is not the first. Fails when there are
    /// too many places.
    pub fn revisit(&mut self, key: &K) -> Result<Option<usize>, Exhausted> {
        let number = self.0.len();
        match self.0.entry(key.clone()) {
            Entry::Occupied(known) => Ok(Some(*known.get())),
            Entry::Vacant(_) if number >= MAX_ENTRIES => Err(Exhausted),
            Entry::Vacant(place) => {
                place.insert(number);
                Ok(None)
            }
        }
    }

    pub fn is_new(&mut self, key: &K) -> Result<bool, Exhausted> {
        Ok(self.revisit(key)?.is_none())
    }
}
