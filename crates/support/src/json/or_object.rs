//! A value that is typed either in short or as an object.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Deserialize, Deserializer, Error, MapAccess, Visitor};

/// By this name our reader knows the type, and leaves repeated keys to the struct inside.
pub(super) const NAME: &str = "tiebreak::OrObject";

/// A name, a whole number or a struct. Unlike an `untagged` enum, it keeps the place and the
/// wording of an error inside the object.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OrObject<T> {
    /// A string.
    Name(String),
    /// A whole number.
    Number(i64),
    /// The long form.
    Object(T),
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for OrObject<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_newtype_struct(NAME, AnyForm(PhantomData))
    }
}

struct AnyForm<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for AnyForm<T> {
    type Value = OrObject<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a name or an object")
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, inner: D) -> Result<Self::Value, D::Error> {
        inner.deserialize_any(self)
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Self::Value, E> {
        Ok(OrObject::Name(name.into()))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Self::Value, E> {
        Ok(OrObject::Number(number))
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Self::Value, E> {
        let too_large = |_| E::custom(format_args!("{number} is too large"));
        i64::try_from(number).map(OrObject::Number).map_err(too_large)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
        T::deserialize(MapAccessDeserializer::new(map)).map(OrObject::Object)
    }
}
