//! One function for each verb of the binary: a request in, an answer out.
//!
//! An answer serializes as the verb's `--json`, and displays as its text (`{:#}` in colour).
//! [`play`](fn@play) has no verb: it is for a program in which a person plays against the AI.

mod check;
mod decide;
mod picture;
mod play;
mod plot;
mod report;
mod simulate;
mod sweep;
mod watch;

pub use check::{CheckAnswer, CheckRequest, Finding, check};
pub use decide::{DecideAnswer, DecideRequest, decide};
pub use play::{BoardCard, Choice, LogEntry, PlayAnswer, PlayRequest, PlayerView, play};
pub use report::{CardFigures, Concern, Lengths, Report, Share};
pub use simulate::{Routines, SimulateAnswer, SimulateRequest, simulate};
pub use sweep::{SweepAnswer, sweep};
use tiebreak_core::{Chance, Trace};
pub use watch::{Move, Turn, WatchAnswer, WatchRequest, watch};

use crate::analysis::{Arena, Contender, Search, Strategy};
use crate::formats::{CardFile, Setting};
use crate::policy::Decision;
use crate::rules::{ArenaSetup, Position, SetupError};

/// A built-in player, with a request's budget in case it is `search`.
#[derive(Clone, Copy)]
struct Entrant {
    player: Contender,
    budget: Option<u64>,
}

impl Strategy for Entrant {
    fn choose(&self, at: &Position, chance: &mut impl Chance, trace: &mut impl Trace) -> Decision {
        match (self.player, self.budget) {
            (Contender::Search, Some(budget)) => Search::new(budget).choose(at, chance, trace),
            (player, _) => player.choose(at, chance, trace),
        }
    }
}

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
