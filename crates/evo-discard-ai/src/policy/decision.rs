//! An action, with the routine that chose it and why.

use strum::{Display, IntoStaticStr, VariantArray};

use crate::rules::{Action, Position};

/// The part of the AI that decided.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Routine {
    /// Both rows are maxed, so there is nothing to do.
    Maxed,
    /// An assassin goes against an enemy mage or its healer.
    Mage,
    /// An attacker is blocked.
    Emergency,
    /// A card that would fall is evolved, which heals it.
    Injured,
    /// A rear-only card is dropped because the back row is maxed.
    ModifiedMaxed,
    /// A build or a lone card is played on an empty square, or a build is waited for.
    Build,
    /// A card on the board is evolved.
    BoardBuild,
    /// A hand of sergeants and captains is unblocked.
    TrafficJam,
    /// The turn ends to fill an empty slot.
    Draw,
    /// A weak card is dropped.
    Discard,
    /// The player has no routines: it is a baseline, or the caller's own.
    Other,
}

/// A player's next action, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Decision {
    /// What to do.
    pub action: Action,
    /// What decided.
    pub routine: Routine,
    because: &'static str,
}

impl Decision {
    /// A decision. `because` ends its [`reason`](Self::reason): "it is the weakest card".
    pub const fn new(action: Action, routine: Routine, because: &'static str) -> Self {
        Self { action, routine, because }
    }

    /// What the next position's [`build_in_progress`](crate::Setup::build_in_progress) should be.
    pub fn waits_for_build(&self) -> bool {
        self.action == Action::Spacebar && self.routine == Routine::Build
    }

    /// One sentence for people, with the cards' names from the position that was decided.
    pub fn reason(&self, position: &Position) -> String {
        format!("{}: {}.", position.describe(self.action), self.because)
    }
}
