//! JSON as people type it.
//!
//! [`from_str`] takes comments, trailing commas and `12.0` for 12, and refuses a repeated key.
//! Enum variants match whatever their case, spaces, hyphens or underscores, and every error has
//! its place. Serde hides the content of `untagged` and `flatten` from all this, so for "a name
//! or an object" use [`OrObject`].

mod or_object;
mod parse;
mod reader;

pub use or_object::OrObject;
pub use parse::parse;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::InputError;

/// Parses and deserializes one document.
///
/// # Errors
///
/// Gives line and column for bad syntax, and the path of keys for a bad value.
pub fn from_str<T: DeserializeOwned>(text: &str) -> Result<T, InputError> {
    from_value(&parse(text)?)
}

/// Deserializes a parsed document or a part of one.
///
/// # Errors
///
/// Gives the path of keys to a bad value.
pub fn from_value<T: DeserializeOwned>(value: &Value) -> Result<T, InputError> {
    T::deserialize(reader::Reader(value))
}
