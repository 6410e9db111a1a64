//! From text to a JSON value.

use std::string::String;

use jsonc_parser::{CollectOptions, ParseOptions, ast, parse_to_ast};
use serde_json::{Map, Number, Value};

use crate::support::InputError;
use crate::support::names::Printable;

const MAX_NESTING: usize = 64;
/// Floats hold every whole number up to here exactly.
const MAX_EXACT_FLOAT: f64 = (1_u64 << 53) as f64;

/// Parses one document, leniently where the meaning is beyond doubt.
///
/// # Errors
///
/// Fails on bad syntax, an empty document, a repeated key and nesting deeper than 64.
pub fn parse(text: &str) -> Result<Value, InputError> {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    // A missing comma could turn `[1 000]` into two numbers.
    let options = ParseOptions { allow_missing_commas: false, ..ParseOptions::default() };
    let parsed = parse_to_ast(text, &CollectOptions::default(), &options).map_err(|error| {
        let (line, column) = (error.line_display(), error.column_display());
        let hint = if text.contains(['“', '”']) {
            "; use straight quotes, not curly ones"
        } else {
            ""
        };
        InputError::at(
            format_args!("line {line}, column {column}"),
            format_args!("not valid JSON: {}{hint}", error.kind()),
        )
    })?;
    convert(parsed.value.ok_or_else(|| InputError::new("empty; expected JSON"))?, 0)
}

fn convert(value: ast::Value<'_>, depth: usize) -> Result<Value, InputError> {
    if depth > MAX_NESTING {
        return Err(InputError::new(format_args!("nested more than {MAX_NESTING} deep")));
    }
    Ok(match value {
        ast::Value::NullKeyword(_) => Value::Null,
        ast::Value::BooleanLit(literal) => Value::Bool(literal.value),
        ast::Value::StringLit(literal) => Value::String(literal.value.into_owned()),
        ast::Value::NumberLit(literal) => Value::Number(number(literal.value)?),
        ast::Value::Array(array) => {
            let item = |(i, item)| convert(item, depth + 1).map_err(|error| error.at_index(i));
            Value::Array(
                array.elements.into_iter().enumerate().map(item).collect::<Result<_, _>>()?,
            )
        }
        ast::Value::Object(object) => {
            let mut map = Map::new();
            for property in object.properties {
                let key: String = property.name.into_string();
                if map.contains_key(&key) {
                    return Err(InputError::at(
                        Printable(&key),
                        "this key is given twice; keep one",
                    ));
                }
                let value =
                    convert(property.value, depth + 1).map_err(|error| error.at_key(&key))?;
                map.insert(key, value);
            }
            Value::Object(map)
        }
    })
}

fn number(literal: &str) -> Result<Number, InputError> {
    let hexadecimal = || u64::from_str_radix(literal.strip_prefix("0x")?, 16).ok();
    let float = || {
        let float: f64 = literal.parse().ok()?;
        let is_whole = float.fract() == 0.0 && float.abs() < MAX_EXACT_FLOAT;
        if is_whole { Some(Number::from(float as i64)) } else { Number::from_f64(float) }
    };
    let unsigned = literal.parse::<u64>().ok().or_else(hexadecimal).map(Number::from);
    unsigned
        .or_else(|| literal.parse::<i64>().ok().map(Number::from))
        .or_else(float)
        .ok_or_else(|| InputError::new(format_args!("`{literal}` is not a usable number")))
}
