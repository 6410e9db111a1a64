//! The formats of hanab.live.

mod link;
mod read;
mod replay;
mod wire;
mod write;

use std::sync::LazyLock;

use crate::rules::SiteShuffle;
pub use link::LinkError;
#[cfg(feature = "cli")]
pub(crate) use link::looks_like_link;
pub use replay::Replay;
#[cfg(feature = "cli")]
pub(crate) use wire::WireAction;

tiebreak_support::declare::read_error! {
    /// What is wrong with a game's JSON or link, and where. It displays as
    /// `actions[12]: what is wrong`.
}

/// One for all readers, since a batch may name a seed on every line.
pub(crate) static SITE_SHUFFLE: LazyLock<SiteShuffle> = LazyLock::new(SiteShuffle::new);
