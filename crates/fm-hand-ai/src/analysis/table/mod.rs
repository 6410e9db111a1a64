//! Questions about the table on the player's turn: what moves do, and which are best.

mod advice;
mod damage_bound;
mod lethal;
mod moves;
mod tabletop;

pub use advice::Advice;
pub use moves::Move;
pub use tabletop::{Aftermath, Summonable, Tabletop, TabletopSetup};
