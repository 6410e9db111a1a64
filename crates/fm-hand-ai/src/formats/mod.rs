//! Bytes in, checked types out.

mod data;
mod deck;
mod error;
mod parts;
mod position;
mod situation;

pub use deck::{DeckList, Order};
pub(crate) use error::at_json_key;
pub use situation::Overrides;
