//! Our own players, and batches of games to try players and cards on.

mod arena;
mod baselines;
mod faults;
mod game;
mod strategy;
mod tally;
mod tuned;

pub use arena::{Arena, Foul};
pub use faults::Fault;
pub use game::Game;
pub use strategy::{Contender, Policy, Strategy, decide};
pub use tally::{Tally, Usage};
