//! The parts of lists, objects and enums. Each adds its index or key to an error's place.

use std::borrow::Cow;
use std::collections::BTreeSet;

use serde::Deserialize;
use serde::de::value::{MapAccessDeserializer, StrDeserializer};
use serde::de::{
    DeserializeSeed, Deserializer, EnumAccess, Error as _, IgnoredAny, MapAccess, SeqAccess,
    VariantAccess, Visitor,
};

use super::misread::{Misread, Result};
use super::reader::{Context, Reader};
use crate::names;

/// Reads a part through a [`Reader`] again.
struct Part<'r, S>(S, Context<'r>);

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for Part<'_, S> {
    type Value = S::Value;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<S::Value, D::Error> {
        let Self(seed, context) = self;
        seed.deserialize(Reader { parser, context }).map_err(|error| context.relay.send(error))
    }
}

pub(super) struct Items<'r, A> {
    items: A,
    context: Context<'r>,
    read: usize,
    ended: bool,
}

impl<'de, 'r, A: SeqAccess<'de>> Items<'r, A> {
    pub fn new(items: A, context: Context<'r>) -> Self {
        Self { items, context, read: 0, ended: false }
    }

    /// Refuses items that the visitor leaves, as a tuple would.
    pub fn visit<V: Visitor<'de>>(mut self, visitor: V) -> Result<V::Value> {
        let value = visitor.visit_seq(&mut self)?;
        let expected = self.read;
        while self.next_element::<IgnoredAny>()?.is_some() {}
        if self.read > expected {
            return Err(Misread::custom(format_args!(
                "expected {expected} items, found {}",
                self.read
            )));
        }
        Ok(value)
    }
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for Items<'_, A> {
    type Error = Misread;

    #[inline]
    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        if self.ended {
            return Ok(None);
        }
        let item = self.items.next_element_seed(Part(seed, self.context));
        let item = item.map_err(|error| self.context.relay.receive(error).at_index(self.read))?;
        self.ended = item.is_none();
        self.read += usize::from(item.is_some());
        Ok(item)
    }
}

#[derive(Deserialize)]
#[serde(transparent)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

pub(super) struct Entries<'de, 'r, A> {
    entries: A,
    context: Context<'r>,
    key: Cow<'de, str>,
    seen: Option<BTreeSet<Cow<'de, str>>>,
}

impl<'de, 'r, A: MapAccess<'de>> Entries<'de, 'r, A> {
    pub fn new(entries: A, context: Context<'r>) -> Self {
        Self { entries, context, key: Cow::Borrowed(""), seen: None }
    }

    pub fn with_unique_keys(self) -> Self {
        Self { seen: Some(BTreeSet::new()), ..self }
    }

    /// Reads `{"variant": content}`.
    pub fn visit_variant<V: Visitor<'de>>(
        mut self,
        variants: &[&str],
        visitor: V,
    ) -> Result<V::Value> {
        let not_one_key = || Misread::custom("expected a name, or an object with one key");
        if !self.advance()? {
            return Err(not_one_key());
        }
        let name = spelling(&self.key, variants).to_owned();
        let value = visitor.visit_enum(MapAccessDeserializer::new(Named(&name, &mut self)))?;
        if self.advance()? { Err(not_one_key()) } else { Ok(value) }
    }

    /// Moves to the next key, if there is one.
    #[inline]
    fn advance(&mut self) -> Result<bool> {
        let Some(Key(key)) = self.entries.next_key().map_err(Misread::custom)? else {
            return Ok(false);
        };
        if self.seen.as_mut().is_some_and(|seen| !seen.insert(key.clone())) {
            return Err(Misread::repeated(&key));
        }
        self.key = key;
        Ok(true)
    }
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Entries<'de, '_, A> {
    type Error = Misread;

    #[inline]
    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        if !self.advance()? {
            return Ok(None);
        }
        let parser = StrDeserializer::<Misread>::new(&self.key);
        seed.deserialize(Reader { parser, context: self.context }).map(Some)
    }

    #[inline]
    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        let value = self.entries.next_value_seed(Part(seed, self.context));
        value.map_err(|error| self.context.relay.receive(error).at_key(&self.key))
    }
}

/// The current entry, under its variant's own spelling.
struct Named<'a, A>(&'a str, A);

impl<'de, A: MapAccess<'de, Error = Misread>> MapAccess<'de> for Named<'_, A> {
    type Error = Misread;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        seed.deserialize(StrDeserializer::new(self.0)).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        self.1.next_value_seed(seed)
    }
}

/// A variant that is given by its name alone.
pub(super) struct Variant<'a>(&'a str);

impl<'a> Variant<'a> {
    pub fn bare(typed: &'a str, variants: &[&'a str]) -> Self {
        Self(spelling(typed, variants))
    }

    fn lacks_content<T>(self) -> Result<T> {
        Err(Misread::custom(format_args!("`{0}` needs a value; write {{\"{0}\": ...}}", self.0)))
    }
}

fn spelling<'a>(typed: &'a str, variants: &[&'a str]) -> &'a str {
    if variants.contains(&typed) {
        return typed;
    }
    variants.iter().copied().find(|variant| names::same(variant, typed)).unwrap_or(typed)
}

impl<'de> EnumAccess<'de> for Variant<'_> {
    type Error = Misread;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self)> {
        Ok((seed.deserialize(StrDeserializer::<Misread>::new(self.0))?, self))
    }
}

impl<'de> VariantAccess<'de> for Variant<'_> {
    type Error = Misread;

    fn unit_variant(self) -> Result<()> {
        Ok(())
    }

    /// A value that may be null may also be left out.
    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value> {
        let null = serde::de::value::UnitDeserializer::<Misread>::new();
        seed.deserialize(null).or_else(|_| self.lacks_content())
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, _: V) -> Result<V::Value> {
        self.lacks_content()
    }

    fn struct_variant<V: Visitor<'de>>(self, _: &[&str], _: V) -> Result<V::Value> {
        self.lacks_content()
    }
}
