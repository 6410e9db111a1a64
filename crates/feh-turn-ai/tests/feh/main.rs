//! The integration tests, as one binary.

#[cfg(feature = "json")]
mod abilities;
mod assists;
#[cfg(feature = "cli")]
mod cli;
mod combat;
#[cfg(feature = "json")]
mod game_data;
mod guide;
mod properties;
mod random;
#[cfg(feature = "json")]
mod reading;
mod solver;
mod stage;
mod turns;
