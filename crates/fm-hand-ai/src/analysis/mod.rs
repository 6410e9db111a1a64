//! Simulation and search: whole duels, predictions, and finding the generator's state.

mod duel;
mod ledger;
#[cfg(feature = "serde")]
mod pairs;
mod prediction;
mod sensible;
mod situation;
mod state_search;
mod strategy;
mod tally;

pub use duel::{Duel, DuelResult, DuelSetup, Foul};
pub use ledger::Ledger;
pub use prediction::{Forecast, Prediction};
pub use sensible::Sensible;
pub use situation::{HiddenCard, Situation, SituationSetup};
pub use state_search::StateSearch;
pub use strategy::Strategy;
pub use tally::Tally;
