//! Files in, answers out.

#[cfg(feature = "cli")]
pub(crate) mod answer;
pub(crate) mod board;
mod game;
#[cfg(feature = "cli")]
pub(crate) mod moves;
#[cfg(feature = "cli")]
pub(crate) mod picture;
mod save;
#[cfg(feature = "cli")]
pub(crate) mod svg;

pub use game::GameData;
#[cfg(feature = "cli")]
pub(crate) use game::MapFile;
use tiebreak_core::support::InputError;

use crate::rules::SetupError;

/// What is wrong with a file, and where. It displays as `units[3].pos: what is wrong`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ReadError(pub(crate) InputError);

impl From<SetupError> for ReadError {
    fn from(error: SetupError) -> Self {
        Self(InputError::new(error))
    }
}
