//! The integration tests, as one binary.

mod assists;
#[cfg(feature = "cli")]
mod cli;
mod combat;
mod guide;
mod properties;
mod random;
#[cfg(feature = "json")]
mod reading;
mod stage;
mod turns;
