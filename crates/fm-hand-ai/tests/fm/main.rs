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
mod first_plays;
mod hand;
#[cfg(feature = "json")]
mod image;
mod ledger;
mod predictions;
mod properties;
#[cfg(feature = "json")]
mod readers;
mod scene;
mod tables;
