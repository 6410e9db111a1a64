//! One function for each verb of the binary: a request in, an answer out.
//!
//! An answer serializes as the verb's `--json`, and displays as its text (`{:#}` in colour).

mod check;
mod decide;
mod picture;
mod simulate;
mod watch;

pub use check::{CheckAnswer, CheckRequest, Finding, check};
pub use decide::{DecideAnswer, DecideRequest, decide};
pub use simulate::{Routines, SimulateAnswer, SimulateRequest, SweepAnswer, simulate, sweep};
pub use watch::{Move, Turn, WatchAnswer, WatchRequest, watch};

use crate::analysis::Arena;
use crate::formats::{CardFile, Setting};
use crate::rules::{ArenaSetup, SetupError};

/// The game with a file's cards and rules after these settings, the later ones winning.
fn arena<'a>(
    file: &CardFile,
    settings: impl IntoIterator<Item = &'a Setting>,
) -> Result<Arena, SetupError> {
    let mut setup =
        ArenaSetup { cards: file.cards.clone(), rules: file.rules, ..ArenaSetup::default() };
    settings.into_iter().for_each(|setting| setting.apply(&mut setup));
    Arena::new(setup)
}
