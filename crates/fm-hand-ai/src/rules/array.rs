//! Serde for arrays that are longer than it handles itself.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub fn serialize<S: Serializer>(items: &[impl Serialize], to: S) -> Result<S::Ok, S::Error> {
    items.serialize(to)
}

pub fn deserialize<'de, D: Deserializer<'de>, T: Deserialize<'de>, const N: usize>(
    from: D,
) -> Result<[T; N], D::Error> {
    let wrong = |items: Vec<T>| D::Error::invalid_length(items.len(), &&*format!("{N} items"));
    Vec::deserialize(from)?.try_into().map_err(wrong)
}
