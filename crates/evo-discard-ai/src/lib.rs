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

pub use analysis::{Arena, Contender, Fault, Foul, Game, Policy, Strategy, Tally, Usage, decide};
#[cfg(feature = "json")]
pub use formats::{CardFile, NamedFlag, Setting, SettingValue, Sweep};
pub use policy::{Assessment, Decision, Flags, Relation, RelationType, Routine, Status};
pub use rules::{
    Action, ActionKind, ArenaSetup, Card, CardId, CardSet, EvolveBonus, Family, Fighter,
    IllegalAction, Outcome, Position, Rank, Row, Rules, Seat, Setup, SetupError, SetupErrorKind,
    Slot, Square, Stack, Stage, Unit,
};
pub use tiebreak_core::{
    BadLength, Chance, Explanation, OutOfRange, Progress, ReadError, Reason, Seeded, Trace,
};
