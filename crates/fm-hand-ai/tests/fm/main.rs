//! The integration tests. They are one binary, since linking is slow.

#[cfg(feature = "cli")]
mod cli;
mod combos;
mod hand;
mod properties;
#[cfg(feature = "json")]
mod readers;
mod scene;
mod tables;
