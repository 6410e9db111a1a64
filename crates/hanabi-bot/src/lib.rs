#![doc = include_str!("../README.md")]

mod analysis;
#[cfg(feature = "json")]
pub mod api;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "json")]
mod formats;
mod policy;
mod rules;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use analysis::training;
pub use analysis::{
    BestScore, Blind, Builtin, Cause, Chances, Comparison, Decks, Judgement, Loss, Losses,
    Obstacle, ObstacleKind, Review, Search, Solver, Tally, Tuned, TurningPoint, Verdict, simulate,
};
#[cfg(feature = "json")]
pub use formats::{LinkError, Replay, SiteAction, Variants};
pub use policy::{DynStrategy, Sight, Spec, Strategy};
pub use rules::{
    Action, Card, CardIndex, Clue, ClueType, Direction, Ending, Event, Foul, Game, HandSize,
    IllegalAction, Move, PlayerView, Position, Record, Rules, Seat, Setup, SetupError,
    SetupErrorKind, SiteShuffle, Variant, View,
};
pub use tiebreak_core::{
    BadLength, Budget, Exhausted, Explanation, NameError, OutOfRange, Progress, ReadError, Reason,
    Trace,
};
