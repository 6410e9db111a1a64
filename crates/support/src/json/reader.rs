//! A deserializer that stands between a parser and our types, to forgive and to explain.

use std::fmt;

use serde::de::{self, Deserializer, Error as _, MapAccess, SeqAccess, Unexpected, Visitor};

use super::access::{Entries, Items, Variant};
use super::misread::{Misread, Relay};

const MAX_NESTING: u8 = 64;
/// Floats hold every whole number up to here exactly.
const MAX_EXACT_FLOAT: f64 = (1_u64 << 53) as f64;

type Result<T, E = Misread> = std::result::Result<T, E>;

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
    fn read<V: Visitor<'de>>(self, shape: Shape, visitor: V) -> Result<V::Value> {
        let Self { parser, context } = self;
        let read = parser.deserialize_any(Checked { visitor, shape, context });
        read.map_err(|error| context.relay.receive(error))
    }
}

/// What a type asks for.
#[derive(Clone, Copy)]
enum Shape {
    Any,
    Nothing,
    Whole {
        min: i64,
        max: u64,
    },
    List,
    /// Serde would also fill a struct from a list, by position, which nobody means.
    Struct,
    Enum(&'static [&'static str]),
}

impl Shape {
    #[cold]
    fn refuse(self, found: Unexpected<'_>) -> Misread {
        let expected = match self {
            Self::Any => "a value",
            Self::Nothing => "no value",
            Self::Whole { .. } => "a whole number",
            Self::List => "a list",
            Self::Struct => "an object",
            Self::Enum(_) => "a name",
        };
        Misread::invalid_type(found, &expected)
    }
}

macro_rules! whole_numbers {
    ($($method:ident $type:ty,)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            self.read(Shape::Whole { min: <$type>::MIN as i64, max: <$type>::MAX as u64 }, visitor)
        }
    )*};
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Reader<'_, D> {
    type Error = Misread;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.read(Shape::Any, visitor)
    }

    whole_numbers! {
        deserialize_u8 u8, deserialize_u16 u16, deserialize_u32 u32, deserialize_u64 u64,
        deserialize_i8 i8, deserialize_i16 i16, deserialize_i32 i32, deserialize_i64 i64,
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.read(Shape::Nothing, visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let Self { parser, context } = self;
        let read = parser.deserialize_option(Optional { visitor, context });
        read.map_err(|error| context.relay.receive(error))
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.read(Shape::List, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value> {
        self.read(Shape::Struct, visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        self.read(Shape::Enum(variants), visitor)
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
struct Checked<'r, V> {
    visitor: V,
    shape: Shape,
    context: Context<'r>,
}

impl<'de, V: Visitor<'de>> Checked<'_, V> {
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
        self.relay(|Self { visitor, shape, .. }| match (shape, found) {
            (Shape::Any, _) | (Shape::Nothing, Unexpected::Unit) => visit(visitor),
            (Shape::Whole { min, .. }, Unexpected::Signed(number)) if number < min => {
                Err(Misread::invalid_type(found, &format!("a number of at least {min}").as_str()))
            }
            (Shape::Whole { max, .. }, Unexpected::Unsigned(number)) if number > max => {
                Err(Misread::invalid_type(found, &format!("a number of at most {max}").as_str()))
            }
            (Shape::Whole { .. }, Unexpected::Signed(_) | Unexpected::Unsigned(_)) => {
                visit(visitor)
            }
            (Shape::Enum(variants), Unexpected::Str(name)) => {
                visitor.visit_enum(Variant::bare(name, variants))
            }
            _ => Err(shape.refuse(found)),
        })
    }
}

impl<'de, V: Visitor<'de>> Visitor<'de> for Checked<'_, V> {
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
        self.relay(|Self { visitor, shape, context }| match shape {
            Shape::Any | Shape::List => Items::new(items, context.deeper()?).visit(visitor),
            _ => Err(shape.refuse(Unexpected::Seq)),
        })
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<V::Value, A::Error> {
        self.relay(|Self { visitor, shape, context }| {
            let entries = Entries::new(entries, context.deeper()?);
            match shape {
                Shape::Any => visitor.visit_map(entries.with_unique_keys()),
                // A struct notices a repeated key itself.
                Shape::Struct => visitor.visit_map(entries),
                Shape::Enum(variants) => entries.visit_variant(variants, visitor),
                _ => Err(shape.refuse(Unexpected::Map)),
            }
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
