#![doc = include_str!("../README.md")]

mod analysis;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "json")]
mod formats;
mod policy;
mod rules;

pub use analysis::{DEFAULT_BUDGET, Decision, Method, Solver};
#[cfg(feature = "json")]
pub use formats::{BoardFile, Cards, Ignored, ReadError};
pub use policy::{AttackerOrder, Count, Counts, Elimination, Enumeration};
pub use rules::{
    Assignment, AttackerId, Block, BlockerId, Board, Color, Combat, Creature, Fault, FightReport,
    IllegalPlay, Keyword, Land, Outcome, Play, Player, Score, Set, Setup, SetupError,
    ShorthandError, UnknownWord, Weights, Word,
};
pub use tiebreak_core::{Budget, Exhausted, Explanation, Reason, Trace};
