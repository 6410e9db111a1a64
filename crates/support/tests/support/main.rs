//! Tests of the readers, batches and console.

mod batch;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "json")]
mod input;
mod names;
