//! The one model of the rules: zones, mana, spells, triggers and combat.
//!
//! A [`Pool`] holds what never changes about the cards of a game, and a [`State`] the little that
//! does, so that a search can copy and compare states cheaply. The [`Referee`] changes a state by
//! the rules, and a [`Script`] makes the choices that they leave open.

mod lineup;
mod matching;
mod pool;
mod position;
mod referee;
mod script;
mod state;
mod statics;
mod values;

pub(crate) use lineup::Legality;
pub(crate) use matching::{Event, Mark, Marks, Scope, Source};
pub(crate) use pool::{Id, Kind, Pool, Printed};
pub use position::{Permanent, Phase, Position, PositionSetup, Side};
pub(crate) use referee::{
    Action, Attack, Entry, Fought, Libraries, Log, Move, Moves, Orders, Particulars, Referee,
    Timing,
};
pub(crate) use script::{Picks, Script, Stretch, Successor, Window};
pub(crate) use state::{Seat, State, Unit};
pub(crate) use statics::Listener;
pub use values::Values;
pub(crate) use values::{LOSS, Ledger, WIN, appraise, bulk};
