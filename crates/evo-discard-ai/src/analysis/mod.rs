//! Trying players and card sets on our own game.

mod arena;
mod faults;
mod game;
mod tally;

pub use arena::{Arena, Foul};
pub use faults::Fault;
pub use game::Game;
pub use tally::{Tally, Usage};
