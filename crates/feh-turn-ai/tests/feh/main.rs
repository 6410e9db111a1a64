//! The integration tests, as one binary.

#[cfg(feature = "json")]
mod abilities;
mod assists;
mod buttons;
#[cfg(feature = "cli")]
mod cli;

mod combat;
mod effects;
#[cfg(feature = "json")]
mod game_data;
mod guide;
#[cfg(feature = "json")]
mod heroes;
mod limits;
mod properties;
mod random;
#[cfg(feature = "json")]
mod reading;
mod rulings;
#[cfg(feature = "json")]
mod saving;
mod solver;
mod stage;
mod statuses;
#[cfg(feature = "json")]
mod tiebreaks;
mod turns;
