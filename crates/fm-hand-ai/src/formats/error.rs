//! The error of every reader.

use std::path::Path;

use tiebreak_support::{InputError, declare};

use crate::rules::SetupError;

declare::read_error! {
    /// What is wrong with a file, and where. It displays as `ai.hand[3]: what is wrong`, after the
    /// file's path if the reader opened it.
}

impl ReadError {
    pub(super) fn in_file(path: &Path, fault: InputError) -> Self {
        Self(fault.in_file(path))
    }
}

/// How a path into a setup starts, and how it does in the file of a position or a board.
const PLACES: [(&str, &str); 7] = [
    ("board.", ""),
    ("duelist.deck", "opponent"),
    ("duelist.", ""),
    ("hand", "ai.hand"),
    ("deck_size", "ai.deck_size"),
    ("seen", "ai.seen"),
    ("turn", "ai.turn"),
];

impl SetupError {
    /// The same fault, at the key that a position or a board has for it.
    pub(crate) fn at_json_key(self) -> InputError {
        let rename = |(old, new)| Some(format!("{new}{}", self.place().strip_prefix(old)?));
        match PLACES.into_iter().find_map(rename) {
            Some(place) => InputError::at(place, self.kind()),
            None => self.into_input_error(),
        }
    }
}
