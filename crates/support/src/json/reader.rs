//! A deserializer that stands between a parser and our types, to forgive and to explain.

use std::fmt;

use serde::de::{self, Deserializer, Error as _, MapAccess, SeqAccess, Unexpected, Visitor};

use super::access::{Entries, Items};
use super::misread::{Misread, Relay, Result};
use super::or_object;
use super::shape::{self, Shape};

const MAX_NESTING: u8 = 64;
/// Floats hold every whole number up to here exactly.
const MAX_EXACT_FLOAT: f64 = (1_u64 << 53) as f64;

/// What a reader hands down to the readers of its parts.
#[derive(Clone, Copy)]
pub(super) struct Context<'r> {
    pub relay: &'r Relay,
    depth: u8,
}

impl Context<'_> {
    fn deeper(self) -> Result<Self> {
        if self.depth > MAX_NESTING {
            return Err(Misread::custom(format_args!("nested more than {MAX_NESTING} deep")));
        }
        Ok(Self { depth: self.depth + 1, ..self })
    }
}

pub(super) struct Reader<'r, D> {
    pub parser: D,
    pub context: Context<'r>,
}

impl<'de, 'r, D: Deserializer<'de>> Reader<'r, D> {
    pub fn new(parser: D, relay: &'r Relay) -> Self {
        Self { parser, context: Context { relay, depth: 0 } }
    }

    #[inline]
    fn read<V: Visitor<'de>>(self, shape: impl Shape, visitor: V) -> Result<V::Value> {
        let Self { parser, context } = self;
        let read = parser.deserialize_any(Checked { visitor, shape, context });
        read.map_err(|error| context.relay.receive(error))
    }
}

macro_rules! whole_numbers {
    ($($method:ident $type:ty,)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            self.read(shape::Whole { min: <$type>::MIN as i64, max: <$type>::MAX as u64 }, visitor)
        }
    )*};
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Reader<'_, D> {
    type Error = Misread;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.read(shape::Any { is_struct: false }, visitor)
    }

    whole_numbers! {
        deserialize_u8 u8, deserialize_u16 u16, deserialize_u32 u32, deserialize_u64 u64,
        deserialize_i8 i8, deserialize_i16 i16, deserialize_i32 i32, deserialize_i64 i64,
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.read(shape::Nothing, visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let Self { parser, context } = self;
        let read = parser.deserialize_option(Optional { visitor, context });
        read.map_err(|error| context.relay.receive(error))
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &str,
        visitor: V,
    ) -> Result<V::Value> {
        match name {
            or_object::NAME => self.read(shape::Any { is_struct: true }, visitor),
            _ => visitor.visit_newtype_struct(self),
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.read(shape::List, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value> {
        self.read(shape::Struct, visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        self.read(shape::Enum(variants), visitor)
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.parser.deserialize_ignored_any(de::IgnoredAny).map_err(Misread::custom)?;
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        bool i128 u128 f32 f64 char str string bytes byte_buf unit_struct tuple tuple_struct
        map identifier
    }
}

/// Hands what the parser found to a type's own visitor, if it has the shape asked for.
struct Checked<'r, S, V> {
    visitor: V,
    shape: S,
    context: Context<'r>,
}

impl<'de, S: Shape, V: Visitor<'de>> Checked<'_, S, V> {
    #[inline]
    fn relay<E: de::Error>(
        self,
        visit: impl FnOnce(Self) -> Result<V::Value>,
    ) -> Result<V::Value, E> {
        let relay = self.context.relay;
        visit(self).map_err(|misread| relay.send(misread))
    }

    #[inline]
    fn scalar<E: de::Error>(
        self,
        found: Unexpected<'_>,
        visit: impl FnOnce(V) -> Result<V::Value>,
    ) -> Result<V::Value, E> {
        self.relay(|Self { visitor, shape, .. }| shape.scalar(found, visitor, visit))
    }
}

impl<'de, S: Shape, V: Visitor<'de>> Visitor<'de> for Checked<'_, S, V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.visitor.expecting(f)
    }

    fn visit_unit<E: de::Error>(self) -> Result<V::Value, E> {
        self.scalar(Unexpected::Unit, V::visit_unit)
    }

    fn visit_bool<E: de::Error>(self, flag: bool) -> Result<V::Value, E> {
        self.scalar(Unexpected::Bool(flag), |visitor| visitor.visit_bool(flag))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<V::Value, E> {
        self.scalar(Unexpected::Unsigned(number), |visitor| visitor.visit_u64(number))
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<V::Value, E> {
        match u64::try_from(number) {
            Ok(number) => self.visit_u64(number),
            Err(_) => self.scalar(Unexpected::Signed(number), |visitor| visitor.visit_i64(number)),
        }
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<V::Value, E> {
        if number.fract() == 0.0 && number.abs() < MAX_EXACT_FLOAT {
            return self.visit_i64(number as i64);
        }
        self.scalar(Unexpected::Float(number), |visitor| visitor.visit_f64(number))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<V::Value, E> {
        self.scalar(Unexpected::Str(text), |visitor| visitor.visit_str(text))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<V::Value, A::Error> {
        self.relay(|Self { visitor, shape, context }| {
            shape.list(Items::new(items, context.deeper()?), visitor)
        })
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<V::Value, A::Error> {
        self.relay(|Self { visitor, shape, context }| {
            shape.object(Entries::new(entries, context.deeper()?), visitor)
        })
    }
}

struct Optional<'r, V> {
    visitor: V,
    context: Context<'r>,
}

impl<'de, V: Visitor<'de>> Visitor<'de> for Optional<'_, V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.visitor.expecting(f)
    }

    fn visit_none<E: de::Error>(self) -> Result<V::Value, E> {
        self.visitor.visit_none()
    }

    fn visit_some<D: Deserializer<'de>>(self, parser: D) -> Result<V::Value, D::Error> {
        let Self { visitor, context } = self;
        visitor.visit_some(Reader { parser, context }).map_err(|error| context.relay.send(error))
    }
}
