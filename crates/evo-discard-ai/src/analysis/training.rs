//! What the trainer in `xtask` needs to fit our players. It may change in any release.

use tiebreak_core::{Chance, Trace};

pub use super::search::forecast::{Features, Forecast};
pub use super::tuned::weights::{Term, Weights};
use super::{Game, Strategy, tuned};
use crate::policy::Decision;
use crate::policy::scan::Scan;
use crate::rules::Position;

impl Strategy for Weights {
    fn choose(&self, position: &Position, _: &mut impl Chance, trace: &mut impl Trace) -> Decision {
        tuned::decide(&Scan::new(position, None), self, trace)
    }
}

/// The features of a game in which a turn begins.
pub fn features(game: &Game) -> Features {
    Features::of(game.position(), game.view(game.mover().other()), None)
}
