//! The integration tests. They are one binary, since linking is slow.

#[cfg(feature = "cli")]
mod cli;
mod combos;
mod deals;
#[cfg(feature = "json")]
mod decks;
#[cfg(feature = "json")]
mod disc;
mod duels;
mod field;
mod foreign;
mod hand;
#[cfg(feature = "json")]
mod image;
mod players;
mod predictions;
mod properties;
#[cfg(feature = "json")]
mod readers;
mod rewards;
mod scene;
mod tables;
mod tabletop;
