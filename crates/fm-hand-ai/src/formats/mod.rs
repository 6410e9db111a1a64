//! Bytes in, checked types out.

mod board;
mod data;
mod deck;
mod error;
mod moves;
mod parts;
mod position;
mod scorecard;

pub use board::Overrides;
pub use deck::{DeckList, Order};
pub(crate) use error::at_json_key;
