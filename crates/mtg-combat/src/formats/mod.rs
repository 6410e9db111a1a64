//! Board files, position files, card files and deck lists.

mod board;
mod cards;
mod creature;
mod deck;
mod position;

pub use board::BoardFile;
pub use cards::Cards;
pub use deck::DeckFile;
pub use position::PositionFile;
