//! Board files and card files.

mod board;
mod cards;

pub use board::{BoardFile, Ignored};
pub use cards::Cards;
use tiebreak_core::support::InputError;

/// What is wrong with a file, and where in it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ReadError(InputError);

impl ReadError {
    /// The place, such as `attacker.creatures[2].power` or `line 3, column 7`. It is empty when
    /// the fault concerns the whole file.
    pub fn place(&self) -> &str {
        self.0.place()
    }

    /// What is wrong there.
    pub fn message(&self) -> &str {
        self.0.message()
    }
}
