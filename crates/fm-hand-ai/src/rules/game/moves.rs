//! What a duelist can choose, besides its play from the hand.

use crate::rules::{Stance, Zone};

/// One of the things that a duelist does, in any order, after its play from the hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
pub enum Action {
    /// Uses a set magic or ritual.
    Activate {
        /// Its spell zone.
        spell: Zone,
    },
    /// Puts a set equip on an own monster.
    Equip {
        /// Its spell zone.
        spell: Zone,
        /// The monster's zone.
        monster: Zone,
    },
    /// Attacks, which also turns the attacker face-up and to attack position.
    Attack {
        /// The attacker's zone.
        attacker: Zone,
        /// The enemy's zone, or `None` for a direct attack.
        target: Option<Zone>,
    },
    /// Sets the position of a monster that has not attacked.
    Turn {
        /// Its zone.
        monster: Zone,
        /// Its new position.
        stance: Stance,
    },
    /// Ends the turn.
    EndTurn,
}

/// How a new monster takes the field. The default is the AI's way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Placement {
    /// With its second guardian star, in place of the primary one.
    pub second_star: bool,
    /// Face-up even if it is a single card in a free zone. Any other monster always is.
    pub face_up: bool,
}

/// A [`Player`](crate::Player) asked for something that the rules forbid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("illegal move: {0}")]
pub struct IllegalMove(pub(crate) &'static str);

impl IllegalMove {
    pub(super) const NO_MONSTER: Self = Self("there is no monster in that zone");
}
