#![doc = include_str!("../README.md")]

mod analysis;
#[cfg(feature = "json")]
pub mod api;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
pub mod duel;
#[cfg(feature = "json")]
mod formats;
mod policy;
mod rules;

pub use rules::{
    Board, Card, CardId, CardTable, CardType, GameData, Link, Monster, NameError, Opponent,
    Outcome, Play, PlayKind, Position, Row, Rules, Setup, SetupError, SetupErrorKind, Side, Slot,
    Slots, Star, Stats, Step, TableSetup, Terrain, ThreeWayChoice, Zone,
};
pub use tiebreak_core::{
    BadLength, Budget, Chance, Exhausted, Explanation, Mean, OutOfRange, Probability, Progress,
    Rate, ReadError, Reason, Seeded, Trace,
};
