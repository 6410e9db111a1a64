//! Our own players, who see only what a person sees.
//!
//! `belief` estimates the AI's unseen cards, `sketch` plays a turn out on that estimate, and `judge`
//! gives the boards that result a chance of winning, with a small network that `training` fits.

mod belief;
mod board_features;
mod hand_features;
mod judge;
mod network;
mod search;
mod sensible;
mod sketch;
mod strategy;
pub mod training;

pub use search::Search;
pub(super) use search::{Worlds, look_ahead};
pub(super) use sensible::Plan;
pub use sensible::Sensible;
pub use strategy::Strategy;
