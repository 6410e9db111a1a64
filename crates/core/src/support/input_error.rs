//! A fault in a file, with its place.

use std::fmt::{self, Display};
use std::format;
use std::string::{String, ToString};

/// What is wrong with some input, and where. It displays as `units[3].pos: what is wrong`.
///
/// The place grows outwards as the error travels up: `.at_key("pos").at_index(3).at_key("units")`.
/// A game crate wraps this in a public error type of its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError {
    place: String,
    message: String,
}

impl InputError {
    /// A fault with no place yet.
    pub fn new(message: impl Display) -> Self {
        Self { place: String::new(), message: message.to_string() }
    }

    /// A fault at a place such as `line 3` or `attacker.life`.
    pub fn at(place: impl Display, message: impl Display) -> Self {
        Self { place: place.to_string(), message: message.to_string() }
    }

    /// The same fault, seen from the object that holds it under `key`.
    #[must_use]
    pub fn at_key(self, key: &str) -> Self {
        let dot = if self.place.is_empty() || self.place.starts_with('[') { "" } else { "." };
        Self { place: format!("{key}{dot}{}", self.place), ..self }
    }

    /// The same fault, seen from the list that holds it at `index`.
    #[must_use]
    pub fn at_index(self, index: usize) -> Self {
        self.at_key(&format!("[{index}]"))
    }

    /// Where the fault is; empty when it concerns the whole input.
    pub fn place(&self) -> &str {
        &self.place
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.place.is_empty() {
            write!(f, "{}: ", self.place)?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for InputError {}
