//! The choices of both sides: the computer's, under the labels of its guides, and the player's.

mod field;
mod fighter;
mod hand;
mod player;
mod sensible;
mod sight;

pub use field::FieldAi;
pub use player::Player;
pub use sensible::Sensible;
