//! Files in, answers out.

#[cfg(feature = "cli")]
pub(crate) mod answer;
pub(crate) mod board;
mod game;
#[cfg(feature = "cli")]
pub(crate) mod moves;
#[cfg(feature = "cli")]
pub(crate) mod picture;
mod save;
#[cfg(feature = "cli")]
pub(crate) mod svg;

pub use game::GameData;
#[cfg(feature = "cli")]
pub(crate) use game::MapFile;

tiebreak_support::declare::read_error! {
    /// What is wrong with a file, and where. It displays as `units[3].pos: what is wrong`.
}
