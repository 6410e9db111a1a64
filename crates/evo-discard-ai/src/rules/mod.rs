//! Cards, positions and legal actions, and the game of our own that the AI is tried on.

mod action;
mod card;
mod card_set;
mod error;
mod fighter;
mod parameters;
mod places;
mod position;
mod starter;
mod table;

pub use action::{Action, ActionKind, IllegalAction, Stack};
pub use card::{Card, Family, Rank, Stage};
pub use card_set::{CardId, CardSet};
pub use error::{SetupError, SetupErrorKind};
pub use fighter::{Fighter, Unit};
pub use parameters::{ArenaSetup, EvolveBonus, Rules};
pub use places::{Row, Slot, Square};
pub use position::{Position, Setup};
pub(crate) use table::Table;
pub use table::{Outcome, Seat};
