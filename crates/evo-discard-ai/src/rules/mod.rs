//! Cards, positions and legal actions, and the game of our own that the AI is tried on.

mod action;
mod card;
mod card_set;
mod combat;
mod error;
mod fighter;
mod parameters;
mod places;
mod position;
mod setup;
mod starter;
mod table;

pub use action::{Action, ActionKind, IllegalAction, Stack};
pub use card::{Card, Family, Rank, Stage};
pub use card_set::{CardId, CardSet};
pub(crate) use combat::{Board, Combat, Damage};
pub use error::{SetupError, SetupErrorKind};
pub use fighter::{Fighter, Unit};
pub(crate) use parameters::COPIES;
pub use parameters::{ArenaSetup, EvolveBonus, Rules};
pub(crate) use places::{MAX_SLOTS, MAX_SQUARES};
pub use places::{Row, Slot, Square};
pub use position::Position;
pub use setup::{AnySetup, Setup};
pub use table::{Outcome, Seat};
pub(crate) use table::{Side, Table};
