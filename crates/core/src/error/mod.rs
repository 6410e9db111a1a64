//! The errors that all games give: of a checked door, of a reader, and of a look-up by name.

mod place;
#[cfg(feature = "std")]
mod read;
mod setup;

use alloc::string::String;

#[cfg(feature = "std")]
pub use read::ReadError;
pub use setup::{BadLength, OutOfRange, SetupError};

/// A name that is unknown or ambiguous. Its message offers the nearest ones.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[error("{0}")]
pub struct NameError(String);

impl NameError {
    /// The error with this message.
    pub const fn new(message: String) -> Self {
        Self(message)
    }
}
