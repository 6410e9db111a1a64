//! The places of faults, as a file has them.

use tiebreak_core::ReadError;

use crate::rules::SetupError;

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

/// The same fault, at the key that a position or a board has for it.
#[expect(clippy::needless_pass_by_value, reason = "it is passed to `map_err`")]
pub fn at_json_key(error: SetupError) -> ReadError {
    let rename = |(old, new)| Some(format!("{new}{}", error.place().strip_prefix(old)?));
    let place = PLACES.into_iter().find_map(rename);
    ReadError::at(place.unwrap_or_else(|| error.place().replace(".board.", ".")), error.kind())
}
