//! Simulation and search: whole duels, our own players, the hidden hand, and questions about a table.

mod choices;
mod duel;
mod hidden;
mod ledger;
#[cfg(feature = "serde")]
mod pairs;
mod player;
mod state_search;
mod table;
mod tally;
mod turns;

pub use duel::{Duel, DuelResult, DuelSetup, Foul};
pub use hidden::{Forecast, HiddenCard, PastTurn, Prediction, Situation, SituationSetup};
pub use ledger::Ledger;
pub use player::{Search, Sensible, Strategy, training};
pub use state_search::StateSearch;
pub use table::{Advice, Aftermath, Move, Summonable, Tabletop, TabletopSetup};
pub use tally::{Comparison, Tally};
