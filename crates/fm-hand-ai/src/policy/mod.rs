//! The computer's choices, under the labels of its guides.

mod field;
pub(crate) mod fighter;
mod hand;
mod sight;

pub use field::FieldAi;
pub(crate) use field::{is_proud, is_wall};
pub(crate) use hand::EARLY_DECK_COUNT;
pub(crate) use sight::Sight;
