//! Files in, answers out.

#[cfg(feature = "cli")]
pub(crate) mod answer;
mod data;
mod error;
mod parts;
mod position;

pub use error::ReadError;
pub(crate) use position::PositionFile;
