//! A deserializer over a JSON value whose errors are written for the person who typed it.

use std::fmt::Display;
use std::format;
use std::string::{String, ToString};

use serde::de::value::StrDeserializer;
use serde::de::{self, DeserializeSeed, Deserializer, Error as _, Expected, Unexpected, Visitor};
use serde_json::Value;

use crate::support::{InputError, names};

type Result<T> = std::result::Result<T, InputError>;

impl de::Error for InputError {
    fn custom<T: Display>(message: T) -> Self {
        Self::new(message)
    }

    fn invalid_type(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        let found = match found {
            Unexpected::Unit => "null".to_string(),
            Unexpected::Seq => "a list".to_string(),
            Unexpected::Map => "an object".to_string(),
            other => other.to_string(),
        };
        Self::new(format_args!("expected {expected}, found {found}"))
    }

    fn unknown_variant(variant: &str, expected: &'static [&'static str]) -> Self {
        Self::new(names::unknown("name", variant, expected.iter().copied()))
    }

    fn unknown_field(field: &str, expected: &'static [&'static str]) -> Self {
        Self::new(names::unknown("key", field, expected.iter().copied()))
    }

    fn missing_field(field: &'static str) -> Self {
        Self::new(format_args!("the key `{field}` is missing"))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Reader<'a>(pub &'a Value);

impl Reader<'_> {
    fn mismatch(self, expected: impl Display) -> InputError {
        let found: String = match self.0 {
            Value::Array(_) => "a list".into(),
            Value::Object(_) => "an object".into(),
            scalar => scalar.to_string().chars().take(60).collect(),
        };
        InputError::new(format_args!("expected {expected}, found {found}"))
    }

    fn whole_number<N: TryFrom<i128> + Display + Copy>(self, min: N, max: N) -> Result<N> {
        let Some(number) = self.0.as_number().and_then(serde_json::Number::as_i128) else {
            return Err(self.mismatch("a whole number"));
        };
        N::try_from(number).map_err(|_| match number {
            ..0 => self.mismatch(format!("a number of at least {min}")),
            _ => self.mismatch(format!("a number of at most {max}")),
        })
    }
}

macro_rules! whole_numbers {
    ($($method:ident $visit:ident $type:ty,)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            visitor.$visit(self.whole_number(<$type>::MIN, <$type>::MAX)?)
        }
    )*};
}

impl<'de> Deserializer<'de> for Reader<'_> {
    type Error = InputError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.0 {
            Value::Null => visitor.visit_unit(),
            Value::Bool(flag) => visitor.visit_bool(*flag),
            Value::String(text) => visitor.visit_str(text),
            Value::Number(number) => match (number.as_u64(), number.as_i64()) {
                (Some(unsigned), _) => visitor.visit_u64(unsigned),
                (_, Some(signed)) => visitor.visit_i64(signed),
                _ => visitor.visit_f64(number.as_f64().unwrap_or(f64::NAN)),
            },
            Value::Array(items) => {
                let mut list = List { items, next: 0 };
                let value = visitor.visit_seq(&mut list)?;
                if list.next < items.len() {
                    let (expected, found) = (list.next, items.len());
                    return Err(InputError::custom(format!(
                        "expected {expected} items, found {found}"
                    )));
                }
                Ok(value)
            }
            Value::Object(map) => visitor.visit_map(Object { entries: map.iter(), current: None }),
        }
    }

    whole_numbers! {
        deserialize_u8 visit_u8 u8, deserialize_u16 visit_u16 u16,
        deserialize_u32 visit_u32 u32, deserialize_u64 visit_u64 u64,
        deserialize_i8 visit_i8 i8, deserialize_i16 visit_i16 i16,
        deserialize_i32 visit_i32 i32, deserialize_i64 visit_i64 i64,
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if self.0.is_array() { self.deserialize_any(visitor) } else { Err(self.mismatch("a list")) }
    }

    /// Serde would also fill a struct from a list, by position, which nobody means.
    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value> {
        if self.0.is_object() {
            self.deserialize_any(visitor)
        } else {
            Err(self.mismatch("an object"))
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        let (typed, content) = match self.0 {
            Value::String(name) => (name, &Value::Null),
            Value::Object(map) => match (map.iter().next(), map.len()) {
                (Some(entry), 1) => entry,
                _ => return Err(self.mismatch("a name, or an object with one key")),
            },
            _ => return Err(self.mismatch("a name")),
        };
        let known = variants.iter().copied().find(|variant| names::same(variant, typed));
        visitor.visit_enum(Variant { name: known.unwrap_or(typed), content: Reader(content) })
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        bool i128 u128 f32 f64 char str string bytes byte_buf unit unit_struct tuple tuple_struct
        map identifier
    }
}

struct List<'a> {
    items: &'a [Value],
    next: usize,
}

impl<'de> de::SeqAccess<'de> for List<'_> {
    type Error = InputError;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let index = self.next;
        let Some(item) = self.items.get(index) else { return Ok(None) };
        self.next += 1;
        seed.deserialize(Reader(item)).map(Some).map_err(|error| error.at_index(index))
    }
}

struct Object<'a> {
    entries: serde_json::map::Iter<'a>,
    current: Option<(&'a String, &'a Value)>,
}

impl<'de> de::MapAccess<'de> for Object<'_> {
    type Error = InputError;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.current = self.entries.next();
        self.current
            .map(|(key, _)| seed.deserialize(Reader(&Value::from(key.as_str()))))
            .transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        let (key, value) = self.current.ok_or_else(|| InputError::new("a value without a key"))?;
        seed.deserialize(Reader(value)).map_err(|error| error.at_key(key))
    }
}

struct Variant<'a> {
    name: &'a str,
    content: Reader<'a>,
}

impl<'de> de::EnumAccess<'de> for Variant<'_> {
    type Error = InputError;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self)> {
        Ok((seed.deserialize(StrDeserializer::<InputError>::new(self.name))?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Variant<'_> {
    type Error = InputError;

    fn unit_variant(self) -> Result<()> {
        if self.content.0.is_null() {
            return Ok(());
        }
        Err(InputError::new(format_args!("`{}` takes no value; give the name alone", self.name)))
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value> {
        seed.deserialize(self.content).map_err(|error| error.at_key(self.name))
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value> {
        self.content.deserialize_seq(visitor).map_err(|error| error.at_key(self.name))
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        self.content
            .deserialize_struct("", fields, visitor)
            .map_err(|error| error.at_key(self.name))
    }
}
