//! Our own players, and batches of games to try players and cards on.

mod arena;
mod balance;
mod baselines;
mod faults;
mod game;
mod search;
mod strategy;
mod tally;
pub mod training;
mod tuned;

pub use arena::{Arena, Foul};
pub use balance::{Balance, CardRecord};
pub use faults::Fault;
pub use game::Game;
pub use search::Search;
pub use strategy::{Contender, Policy, Strategy, decide};
pub use tally::{Tally, Usage};
