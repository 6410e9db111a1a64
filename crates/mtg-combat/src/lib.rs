#![doc = include_str!("../README.md")]

mod analysis;
#[cfg(feature = "json")]
pub mod api;
pub mod cards;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "json")]
mod formats;
mod policy;
pub mod round;
mod rules;

pub use analysis::{Decision, Method, Solver};
#[cfg(feature = "json")]
pub use formats::BoardFile;
pub use policy::{AttackerOrder, Count, Counts, Elimination, Enumeration};
pub use rules::{
    Assignment, AttackedPermanent, AttackerId, Attacking, Block, BlockerId, Board, Color, Combat,
    Creature, FightReport, IllegalAction, Keyword, Land, Outcome, ParseError, Party, Planeswalker,
    Play, Player, Score, Setup, SetupError, SetupErrorKind, TriggerReport, Weights,
};
pub use tiebreak_core::{
    BadLength, Budget, Exhausted, Explanation, NameError, OutOfRange, Progress, ReadError, Reason,
    Set, Trace,
};
