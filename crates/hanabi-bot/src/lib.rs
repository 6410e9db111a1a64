#![doc = include_str!("../README.md")]

mod analysis;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "json")]
mod formats;
mod policy;
mod rules;

pub use analysis::{
    BestScore, Chances, Comparison, Decks, Judgement, Obstacle, ObstacleKind, Review, Scores,
    Search, Solver, Survey, TurningPoint, Verdict, compare, final_view, play_out, simulate,
};
#[cfg(feature = "json")]
pub use formats::{LinkError, ReadError, Replay};
pub use policy::{Spec, Strategy, Tuned};
pub use rules::{
    Action, Card, CardIndex, Clue, Ending, Game, HandSize, Illegal, IllegalAction, Move, Position,
    Record, Rules, Seat, Setup, SetupError, SiteShuffle, Variant, View,
};
pub use tiebreak_core::{Budget, Exhausted, Explanation, Reason, Trace};
