//! A fault in a file, with its place.

use std::boxed::Box;
use std::fmt::{self, Display};
use std::path::Path;
use std::string::{String, ToString};

use super::place::Place;
use super::{NameError, SetupError};

/// What is wrong with some input, and where. It displays as `units[3].pos: what is wrong`, after
/// the file's path if it has one.
///
/// The place grows outwards as the error travels up: `.at_key("pos").at_index(3).at_key("units")`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct ReadError {
    file: Option<Box<Path>>,
    place: Place,
    message: String,
}

impl ReadError {
    /// A fault with no place yet.
    pub fn new(message: impl Display) -> Self {
        Self::at("", message)
    }

    /// A fault at a place such as `line 3` or `attacker.life`.
    pub fn at(place: impl Display, message: impl Display) -> Self {
        Self { file: None, place: Place::new(place), message: message.to_string() }
    }

    /// The same fault, seen from the object that holds it under `key`.
    #[must_use]
    pub fn at_key(self, key: &str) -> Self {
        Self { place: self.place.within(key), ..self }
    }

    /// The same fault, seen from the list that holds it at `index`.
    #[must_use]
    pub fn at_index(self, index: usize) -> Self {
        Self { place: self.place.within(format_args!("[{index}]")), ..self }
    }

    /// The same fault, in the file at `path`, unless it is already known to be in another.
    #[must_use]
    pub fn in_file(self, path: &Path) -> Self {
        Self { file: self.file.or_else(|| Some(path.into())), ..self }
    }

    /// The file that has the fault, if it is known.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// Where the fault is; empty when it concerns the whole input.
    pub fn place(&self) -> &str {
        self.place.as_str()
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(f, "{}: ", file.display())?;
        }
        self.place.introduce(&self.message, f)
    }
}

impl std::error::Error for ReadError {}

impl<Kind: Display> From<SetupError<Kind>> for ReadError {
    fn from(error: SetupError<Kind>) -> Self {
        Self::at(error.place(), error.kind())
    }
}

impl From<NameError> for ReadError {
    fn from(error: NameError) -> Self {
        Self::new(error)
    }
}
