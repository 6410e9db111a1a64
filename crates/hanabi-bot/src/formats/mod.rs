//! The formats of hanab.live.

mod link;
mod read;
mod replay;
mod wire;
mod write;

use tiebreak_core::support::InputError;

pub use link::LinkError;
#[cfg(feature = "cli")]
pub(crate) use link::looks_like_link;
pub use replay::Replay;
#[cfg(feature = "cli")]
pub(crate) use wire::WireAction;

/// What is wrong with a game's JSON or link, and where. It displays as
/// `actions[12]: what is wrong`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ReadError(InputError);

impl ReadError {
    /// Where the fault is; empty when it concerns the whole input.
    pub fn place(&self) -> &str {
        self.0.place()
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        self.0.message()
    }
}
