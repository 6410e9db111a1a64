//! The integration tests, in one binary because linking is slow.

#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "json")]
mod formats;
mod plain;
mod rules;
mod spec;
mod strategies;
mod table;
