//! A call comes in as JSON, and its answer or its fault goes out as JSON.

use std::fmt::Display;

use serde::Serialize;
use serde::de::DeserializeOwned;
use tiebreak_core::{NameError, ReadError, SetupError};
use tiebreak_support::{json, text};
use wasm_bindgen::JsValue;

/// An answer as JSON.
pub type Reply = Result<String, Fault>;

/// Why a call was refused. The page catches it as the JSON of a [`ReadError`], and shows its
/// message at its place.
#[derive(Debug)]
pub struct Fault(ReadError);

impl Fault {
    /// A fault that has no place.
    pub fn new(message: impl Display) -> Self {
        Self(ReadError::new(message))
    }
}

impl From<ReadError> for Fault {
    fn from(error: ReadError) -> Self {
        Self(error)
    }
}

impl From<NameError> for Fault {
    fn from(error: NameError) -> Self {
        Self(error.into())
    }
}

impl<Kind: Display> From<SetupError<Kind>> for Fault {
    fn from(error: SetupError<Kind>) -> Self {
        Self(error.into())
    }
}

impl From<Fault> for JsValue {
    fn from(Fault(error): Fault) -> Self {
        serde_json::to_string(&error).unwrap_or_default().into()
    }
}

/// An answer exactly as the binary's `--json` has it, beside what only its text or its picture
/// shows.
#[derive(Debug, Serialize)]
pub struct Told<Answer, Telling> {
    /// The answer.
    pub answer: Answer,
    /// Sentences and things to draw.
    pub telling: Telling,
}

/// Reads a call, which is an object with its verb as the one key, and answers it.
///
/// # Errors
///
/// Fails on a call of another shape, and as `answer` does.
pub fn serve<Call: DeserializeOwned>(call: &str, answer: impl FnOnce(Call) -> Reply) -> Reply {
    answer(serde_json::from_str(call).map_err(Fault::new)?)
}

/// Writes an answer.
///
/// # Errors
///
/// Fails on a value that JSON cannot hold.
pub fn reply(answer: &impl Serialize) -> Reply {
    serde_json::to_string(answer).map_err(Fault::new)
}

/// The text of a file, decoded as the binaries do.
///
/// # Errors
///
/// Fails on a file that is too large or is no text.
pub fn decode(bytes: &[u8]) -> Result<String, ReadError> {
    text::read(bytes, text::MAX_INPUT_BYTES)
}

/// JSON as people type it, with comments and the like, as JSON that a browser reads.
///
/// # Errors
///
/// Gives the place of bad syntax.
pub fn plain_json(text: &str) -> Reply {
    reply(&json::from_str::<serde_json::Value>(text)?)
}
