//! The formats of hanab.live.

mod decks;
mod export;
mod link;
mod migration;
mod replay;
mod variants;
mod wire;

use std::sync::LazyLock;

use tiebreak_core::ReadError;

use crate::rules::SiteShuffle;
pub use link::LinkError;
#[cfg(feature = "cli")]
pub(crate) use link::looks_like_link;
pub use replay::Replay;
pub use variants::Variants;
pub use wire::SiteAction;

/// One for all readers, since a batch may name a seed on every line.
static SITE_SHUFFLE: LazyLock<SiteShuffle> = LazyLock::new(SiteShuffle::new);
