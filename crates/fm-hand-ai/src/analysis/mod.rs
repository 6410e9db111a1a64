//! Simulation and search: whole duels, predictions, and finding the generator's state.

mod duel;
mod find;
mod prediction;
mod situation;
mod tally;

pub use duel::{Duel, DuelResult, DuelSetup};
pub use find::Search;
pub use prediction::{Forecast, Prediction};
pub use situation::{Situation, SituationSetup};
pub use tally::Tally;
