//! Files in, answers out.

#[cfg(feature = "cli")]
pub(crate) mod answer;
mod data;
pub(crate) mod deck;
mod error;
mod parts;
mod position;
mod situation;

pub use error::ReadError;
#[cfg(feature = "cli")]
pub(crate) use {position::PositionFile, situation::SituationFile};
