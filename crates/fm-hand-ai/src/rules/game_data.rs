//! One version of the game.

use super::{CardTable, Roster};

/// The cards and duelists of one version of the game.
///
/// ```
/// use fm_hand_ai::{CardTable, GameData};
///
/// // With the feature `json`, `GameData::load` gives all cards, and the pools.
/// let data = GameData::new(CardTable::sample());
/// assert_eq!(data.roster.find("Kaiba")?.number, 17);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
