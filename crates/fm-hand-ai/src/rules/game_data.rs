//! One version of the game.

use super::{CardTable, Roster};

/// The cards and duelists of one version of the game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct GameData {
    /// Its cards and recipes.
    pub cards: CardTable,
    /// Its opponents, with their figures and deck pools.
    pub roster: Roster,
}

impl GameData {
    /// These cards, with the original duelists.
    pub fn new(cards: CardTable) -> Self {
        Self { cards, roster: Roster::original() }
    }
}
