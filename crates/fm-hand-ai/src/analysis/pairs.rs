//! Serde for counts whose keys are no strings, which JSON needs as a list of pairs.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub fn serialize<S: Serializer>(
    counts: &BTreeMap<impl Serialize, u64>,
    to: S,
) -> Result<S::Ok, S::Error> {
    to.collect_seq(counts)
}

pub fn deserialize<'de, D: Deserializer<'de>, K: Ord + Deserialize<'de>>(
    from: D,
) -> Result<BTreeMap<K, u64>, D::Error> {
    Vec::<(K, u64)>::deserialize(from).map(BTreeMap::from_iter)
}
