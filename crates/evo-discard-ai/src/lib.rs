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

#[doc(hidden)]
pub use analysis::training;
pub use analysis::{
    Arena, Balance, CardRecord, Contender, Fault, Foul, Game, Policy, Search, Strategy, Tally,
    Usage, decide,
};
#[cfg(feature = "json")]
pub use formats::{CardFile, NamedFlag, Setting, SettingValue, SheetNotes, Sweep};
pub use policy::{Assessment, Decision, Flags, Relation, RelationType, Routine, Status};
pub use rules::{
    Action, ActionKind, AnySetup, ArenaSetup, Card, CardId, CardSet, EvolveBonus, Family, Fighter,
    IllegalAction, Outcome, Position, Rank, Row, Rules, Seat, Setup, SetupError, SetupErrorKind,
    Slot, Square, Stack, Stage, Unit,
};
pub use tiebreak_core::{
    BadLength, Budget, Chance, Explanation, Mean, OutOfRange, Progress, Rate, ReadError, Reason,
    Seeded, Trace,
};
