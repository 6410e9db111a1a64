//! An answer as the bytes that a terminal or a program gets.

use std::fmt::Display;
use std::io::Write;

use serde::Serialize;

use super::Failure;
use crate::names::is_steering;

/// What a verb gives: its `Serialize` is the JSON form, and its `Display` the text for people.
pub trait Answer: Serialize + Display {}

impl<A: Serialize + Display + ?Sized> Answer for A {}

/// Appends one line of JSON.
pub(super) fn json(answer: &(impl Serialize + ?Sized), out: &mut Vec<u8>) -> Result<(), Failure> {
    let start = out.len();
    if let Err(error) = serde_json::to_writer(&mut *out, answer) {
        out.truncate(start);
        return Err(Failure::input(error));
    }
    // JSON itself escapes only the steering characters below the space.
    if out[start..].iter().fold(0, |highest, &byte| byte.max(highest)) > b'~' {
        let line = out.split_off(start);
        for c in String::from_utf8_lossy(&line).chars() {
            let written = if is_steering(c) {
                write!(out, "\\u{:04x}", c as u32)
            } else {
                write!(out, "{c}")
            };
            written.map_err(Failure::input)?;
        }
    }
    out.push(b'\n');
    Ok(())
}

/// The text, ending in a line break. An answer escapes its names itself; whatever it missed, only
/// line breaks and our own colours get through here.
pub(super) fn text(answer: &(impl Display + ?Sized), colored: bool) -> String {
    let raw = if colored { format!("{answer:#}") } else { answer.to_string() };
    let mut text = String::with_capacity(raw.len() + 1);
    for (at, c) in raw.char_indices() {
        if is_steering(c) && c != '\n' && !(colored && starts_with_color(&raw[at..])) {
            text.extend(c.escape_default());
        } else {
            text.push(c);
        }
    }
    if !text.ends_with('\n') {
        text.push('\n');
    }
    text
}

fn starts_with_color(text: &str) -> bool {
    let code = text.strip_prefix("\x1b[");
    code.is_some_and(|code| code.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with('m'))
}
