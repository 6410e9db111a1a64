//! What a type asks the reader for. Each shape is a type, so that a visitor is compiled only for
//! the kinds of value that it can get.

use serde::de::{Error as _, MapAccess, SeqAccess, Unexpected, Visitor};

use super::access::{Entries, Items, Variant};
use super::misread::{Misread, Result};

/// A shape refuses every kind of value whose method it does not override.
pub(super) trait Shape: Sized {
    const EXPECTED: &str;

    /// `visit` hands the visitor the value that was `found`.
    fn scalar<'de, V: Visitor<'de>>(
        self,
        found: Unexpected<'_>,
        _visitor: V,
        _visit: impl FnOnce(V) -> Result<V::Value>,
    ) -> Result<V::Value> {
        Err(Self::refuse(found))
    }

    fn list<'de, V: Visitor<'de>>(
        self,
        _items: Items<'_, impl SeqAccess<'de>>,
        _visitor: V,
    ) -> Result<V::Value> {
        Err(Self::refuse(Unexpected::Seq))
    }

    fn object<'de, V: Visitor<'de>>(
        self,
        _entries: Entries<'de, '_, impl MapAccess<'de>>,
        _visitor: V,
    ) -> Result<V::Value> {
        Err(Self::refuse(Unexpected::Map))
    }

    #[cold]
    fn refuse(found: Unexpected<'_>) -> Misread {
        Misread::invalid_type(found, &Self::EXPECTED)
    }
}

/// The visitor itself decides what it takes.
pub(super) struct Any {
    /// A struct notices a repeated key itself, and so spares us keeping the keys.
    pub is_struct: bool,
}

impl Shape for Any {
    const EXPECTED: &str = "a value";

    fn scalar<'de, V: Visitor<'de>>(
        self,
        _: Unexpected<'_>,
        visitor: V,
        visit: impl FnOnce(V) -> Result<V::Value>,
    ) -> Result<V::Value> {
        visit(visitor)
    }

    fn list<'de, V: Visitor<'de>>(
        self,
        items: Items<'_, impl SeqAccess<'de>>,
        visitor: V,
    ) -> Result<V::Value> {
        items.visit(visitor)
    }

    fn object<'de, V: Visitor<'de>>(
        self,
        entries: Entries<'de, '_, impl MapAccess<'de>>,
        visitor: V,
    ) -> Result<V::Value> {
        visitor.visit_map(if self.is_struct { entries } else { entries.with_unique_keys() })
    }
}

pub(super) struct Nothing;

impl Shape for Nothing {
    const EXPECTED: &str = "no value";

    fn scalar<'de, V: Visitor<'de>>(
        self,
        found: Unexpected<'_>,
        visitor: V,
        _: impl FnOnce(V) -> Result<V::Value>,
    ) -> Result<V::Value> {
        if found == Unexpected::Unit { visitor.visit_unit() } else { Err(Self::refuse(found)) }
    }
}

pub(super) struct Whole {
    pub min: i64,
    pub max: u64,
}

impl Whole {
    #[cold]
    fn refuse_beyond(self, found: Unexpected<'_>) -> Misread {
        let expected = match found {
            Unexpected::Signed(_) => format!("a number of at least {}", self.min),
            Unexpected::Unsigned(_) => format!("a number of at most {}", self.max),
            _ => return Self::refuse(found),
        };
        Misread::invalid_type(found, &expected.as_str())
    }
}

impl Shape for Whole {
    const EXPECTED: &str = "a whole number";

    #[inline]
    fn scalar<'de, V: Visitor<'de>>(
        self,
        found: Unexpected<'_>,
        visitor: V,
        _: impl FnOnce(V) -> Result<V::Value>,
    ) -> Result<V::Value> {
        match found {
            Unexpected::Signed(number) if number >= self.min => visitor.visit_i64(number),
            Unexpected::Unsigned(number) if number <= self.max => visitor.visit_u64(number),
            _ => Err(self.refuse_beyond(found)),
        }
    }
}

pub(super) struct List;

impl Shape for List {
    const EXPECTED: &str = "a list";

    fn list<'de, V: Visitor<'de>>(
        self,
        items: Items<'_, impl SeqAccess<'de>>,
        visitor: V,
    ) -> Result<V::Value> {
        items.visit(visitor)
    }
}

/// Serde would also fill a struct from a list, by position, which nobody means.
pub(super) struct Struct;

impl Shape for Struct {
    const EXPECTED: &str = "an object";

    fn object<'de, V: Visitor<'de>>(
        self,
        entries: Entries<'de, '_, impl MapAccess<'de>>,
        visitor: V,
    ) -> Result<V::Value> {
        visitor.visit_map(entries)
    }
}

/// An enum with these variants.
pub(super) struct Enum(pub &'static [&'static str]);

impl Shape for Enum {
    const EXPECTED: &str = "a name";

    fn scalar<'de, V: Visitor<'de>>(
        self,
        found: Unexpected<'_>,
        visitor: V,
        _: impl FnOnce(V) -> Result<V::Value>,
    ) -> Result<V::Value> {
        match found {
            Unexpected::Str(name) => visitor.visit_enum(Variant::bare(name, self.0)),
            _ => Err(Self::refuse(found)),
        }
    }

    fn object<'de, V: Visitor<'de>>(
        self,
        entries: Entries<'de, '_, impl MapAccess<'de>>,
        visitor: V,
    ) -> Result<V::Value> {
        entries.visit_variant(self.0, visitor)
    }
}
