//! JSON as people type it.
//!
//! [`from_str`] takes comments, trailing commas and `12.0` for 12, and refuses a repeated key.
//! Enum variants match as names do, and every error has its place. It reads in one pass and builds
//! no tree, so it also suits large data files. Serde hides the content of `untagged` and `flatten`
//! from all this, so for "a name or an object" use [`OrObject`].

mod access;
mod misread;
mod or_object;
mod reader;
mod shape;

use jsonc_parser::{ParseOptions, parse_to_serde_value};
pub use or_object::OrObject;
use serde::de::{Deserialize, DeserializeOwned, Deserializer, Error, IgnoredAny};
use serde_json::Value;
use tiebreak_core::ReadError;

use self::misread::Relay;
use self::reader::Reader;

/// Parses and deserializes one document.
///
/// # Errors
///
/// Gives line and column for bad syntax, and the path of keys for a bad value.
pub fn from_str<T: DeserializeOwned>(text: &str) -> Result<T, ReadError> {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    if text.trim_start().is_empty() {
        return Err(ReadError::new("empty; expected JSON"));
    }
    // A missing comma could turn `[1 000]` into two numbers.
    let options = ParseOptions { allow_missing_commas: false, ..ParseOptions::default() };
    let error = match parse_to_serde_value(text, &options) {
        Ok(Typed(value)) => return Ok(value),
        Err(error) => error,
    };
    // Bad syntax further on is the likelier cause of a bad value.
    let Err(error) = parse_to_serde_value::<IgnoredAny>(text, &options) else {
        let message = error.kind().to_string();
        let (place, fault) = message.split_once(PLACE_END).unwrap_or(("", &message));
        return Err(ReadError::at(place, fault));
    };
    let (line, column) = (error.line_display(), error.column_display());
    let hint =
        if text.contains(['“', '”']) { "; use straight quotes, not curly ones" } else { "" };
    Err(ReadError::at(
        format_args!("line {line}, column {column}"),
        format_args!("not valid JSON: {}{hint}", error.kind()),
    ))
}

/// Deserializes a part of a document whose type only became known after it was read.
///
/// # Errors
///
/// Gives the path of keys to a bad value.
pub fn from_value<T: DeserializeOwned>(value: &Value) -> Result<T, ReadError> {
    Ok(T::deserialize(Reader::new(value, &Relay::default()))?)
}

/// The parser lends its deserializer only to a `Deserialize`, and its errors hold only text.
struct Typed<T>(T);

/// Parts the place from the fault in such a text.
const PLACE_END: char = '\0';

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Typed<T> {
    fn deserialize<D: Deserializer<'de>>(parser: D) -> Result<Self, D::Error> {
        T::deserialize(Reader::new(parser, &Relay::default())).map(Self).map_err(|misread| {
            let error = ReadError::from(misread);
            D::Error::custom(format_args!("{}{PLACE_END}{}", error.place(), error.message()))
        })
    }
}
