//! Serde's errors, in words for the person who typed the file.

use std::cell::Cell;
use std::fmt::{self, Display};

use serde::de::{self, Expected, Unexpected};
use tiebreak_core::ReadError;

use crate::names::{self, Printable};

const MAX_QUOTED_CHARS: usize = 60;

pub(super) type Result<T, E = Misread> = std::result::Result<T, E>;

/// A bad value. It is boxed to keep the results of the good path small.
#[derive(Debug)]
pub(super) struct Misread(Box<ReadError>);

impl Misread {
    #[cold]
    pub fn at_key(self, key: &str) -> Self {
        Self(Box::new(self.0.at_key(&Printable(key).to_string())))
    }

    #[cold]
    pub fn at_index(self, index: usize) -> Self {
        Self(Box::new(self.0.at_index(index)))
    }

    #[cold]
    pub fn repeated(key: &str) -> Self {
        <Self as de::Error>::custom("this key is given twice; keep one").at_key(key)
    }
}

impl From<Misread> for ReadError {
    fn from(misread: Misread) -> Self {
        *misread.0
    }
}

impl Display for Misread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Misread {}

impl de::Error for Misread {
    #[cold]
    fn custom<T: Display>(message: T) -> Self {
        Self(Box::new(ReadError::new(message)))
    }

    fn invalid_type(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        let found = match found {
            Unexpected::Unit => "null".into(),
            Unexpected::Seq => "a list".into(),
            Unexpected::Map => "an object".into(),
            Unexpected::Bool(flag) => flag.to_string(),
            Unexpected::Signed(number) => number.to_string(),
            Unexpected::Unsigned(number) => number.to_string(),
            Unexpected::Float(number) => format!("{number:?}"),
            Unexpected::Str(text) => {
                format!("{:?}", text.chars().take(MAX_QUOTED_CHARS).collect::<String>())
            }
            other => other.to_string(),
        };
        Self::custom(format_args!("expected {expected}, found {found}"))
    }

    fn unknown_variant(variant: &str, expected: &'static [&'static str]) -> Self {
        Self::custom(names::unknown("name", variant, expected.iter().copied()))
    }

    fn unknown_field(field: &str, expected: &'static [&'static str]) -> Self {
        Self::custom(names::unknown("key", field, expected.iter().copied()))
    }

    fn missing_field(field: &'static str) -> Self {
        Self::custom(format_args!("the key `{field}` is missing"))
    }

    fn duplicate_field(field: &'static str) -> Self {
        Self::repeated(field)
    }
}

/// Carries a [`Misread`] past the parser's own frames, whose errors cannot hold one.
#[derive(Default)]
pub(super) struct Relay(Cell<Option<Misread>>);

impl Relay {
    /// An error that makes the parser give up.
    #[cold]
    pub fn send<E: de::Error>(&self, misread: Misread) -> E {
        self.0.set(Some(misread));
        E::custom("")
    }

    /// What made the parser give up.
    #[cold]
    pub fn receive(&self, error: impl Display) -> Misread {
        self.0.take().unwrap_or_else(|| de::Error::custom(error))
    }
}
