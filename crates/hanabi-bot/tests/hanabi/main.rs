//! The integration tests, in one binary because linking is slow.

mod blind;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "json")]
mod formats;
mod plain;
mod review;
mod rules;
mod search;
mod solver;
mod spec;
mod strategies;
mod table;
mod tuned;
mod variants;
