//! Whole games and batches of them.

mod decks;
mod simulate;

pub use decks::Decks;
#[cfg(feature = "cli")]
pub(crate) use simulate::try_tally;
pub use simulate::{Comparison, Scores, compare, final_view, play_out, simulate};
