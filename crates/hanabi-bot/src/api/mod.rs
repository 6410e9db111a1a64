//! The verbs of the binary as functions: a typed request in, a typed answer out.
//!
//! An answer's `Serialize` is the binary's `--json`, and its `Display` the text for people, in
//! colour with `{:#}`. A request's `Default` is the binary's.

mod deal;
mod play;
mod review;
mod simulate;
mod solve;
mod steps;
mod survey;
mod text;

use std::ops::Range;

pub use deal::{DealAnswer, DealRequest, deal, deal_with};
pub use play::{
    NextAnswer, NextRequest, PlayAnswer, PlayRequest, ReplayAnswer, ReplayRequest, next, play,
    replay,
};
pub use review::{Blame, LostPoints, Odds, ReviewAnswer, ReviewRequest, review};
pub use simulate::{GameResult, Paired, Scores, SimulateAnswer, SimulateRequest, simulate};
pub use solve::{Line, SolveAnswer, SolveRequest, solve};
pub use steps::{Frame, StepsAnswer, steps};
pub use survey::{LostDeck, SurveyAnswer, SurveyRequest, survey, survey_with};

use crate::analysis::{Blind, Builtin, Decks, Solver};
use crate::rules::{Ending, Foul, Game};

/// A list is held in memory until its batch ends.
const MAX_LISTED_GAMES: u64 = 1_000_000;

/// Why a request has no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Error {
    /// A move was asked for in a finished game.
    #[error("the game is over ({0}), so nobody moves; --after N gives an earlier position")]
    GameOver(Ending),
    /// The range of games holds none of the decks.
    #[error("--first-game is past the last deck")]
    NoGames,
    /// Too many games are to be listed.
    #[error("a list is limited to {MAX_LISTED_GAMES} games")]
    ListTooLong,
    /// So many decks in a row were tried in vain.
    #[error("none of {0} decks was proved winnable")]
    NoneWinnable(u64),
    /// `blind` would see what this variant hides from its players.
    #[error("`blind` cannot play `{0}`, which hides what clues say or which cards are played")]
    HidesMore(String),
    /// An action broke a rule.
    #[error(transparent)]
    Foul(#[from] Foul),
}

/// The indices of a batch whose decks exist.
fn range(decks: &Decks, first: u64, games: u64, is_listed: bool) -> Result<Range<u64>, Error> {
    match decks.within(first..first.saturating_add(games)) {
        games if games.is_empty() => Err(Error::NoGames),
        games if is_listed && games.end - games.start > MAX_LISTED_GAMES => Err(Error::ListTooLong),
        games => Ok(games),
    }
}

fn check_sight(strategy: Builtin, game: &Game) -> Result<(), Error> {
    match game.rules().variant() {
        variant if strategy == Builtin::Blind && !Blind::can_play(variant) => {
            Err(Error::HidesMore(variant.to_string()))
        }
        _ => Ok(()),
    }
}

pub(crate) const fn solver(no_sat: bool) -> Solver {
    if no_sat { Solver::new() } else { Solver::new().with_sat() }
}
