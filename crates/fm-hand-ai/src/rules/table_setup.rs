//! A card table before it is checked.

use super::{Card, CardId, CardType, Terrain, TerrainBoosts};

/// The plain data of a [`CardTable`](super::CardTable). It need not have all 722 cards. The default
/// has no cards or recipes, and the original game's terrain boosts.
///
/// ```
/// use fm_hand_ai::{Card, CardId, CardTable, CardType, TableSetup};
///
/// let [egg, wyrm] = [1, 2].map(|number| CardId::new(number).unwrap());
/// let mut setup = TableSetup::default();
/// setup.cards.push(Card::new(egg, "Egg", CardType::Dragon).with_stats(100, 100));
/// setup.cards.push(Card::new(wyrm, "Wyrm", CardType::Dragon).with_stats(2000, 1500));
/// setup.add_fusion([egg, egg], wyrm);
/// assert_eq!(CardTable::new(setup)?.fusion(egg, egg), Some(wyrm));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
pub struct TableSetup {
    /// The cards, in any order.
    pub cards: Vec<Card>,
    pub(crate) fusions: Vec<Fusion>,
    pub(crate) equips: Vec<Equip>,
    pub(crate) rituals: Vec<Ritual>,
    pub(crate) boosts: TerrainBoosts,
    /// The pairs that fuse into a number past the last card, and so count as not fusing.
    pub(crate) glitches: Vec<[CardId; 2]>,
}

impl TableSetup {
    /// Lets two cards fuse, in either order. Of two fusions for the same pair the first counts, as
    /// in the game.
    pub fn add_fusion(&mut self, materials: [CardId; 2], result: CardId) {
        self.fusions.push(Fusion { materials, result });
    }

    /// Lets a monster take an equip card.
    pub fn add_equip(&mut self, card: CardId, monster: CardId) {
        self.equips.push(Equip { card, monster });
    }

    /// Lets a ritual card turn three monsters on the field into a fourth. Of two rituals for the
    /// same card the first counts.
    pub fn add_ritual(&mut self, card: CardId, materials: [CardId; 3], result: CardId) {
        self.rituals.push(Ritual { card, materials, result });
    }

    /// Changes what a terrain adds to both stats of a type. A handicap is negative.
    pub const fn set_boost(&mut self, terrain: Terrain, kind: CardType, boost: i16) {
        self.boosts.set(terrain, kind, boost);
    }
}

/// Two cards that fuse, in either order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Fusion {
    pub materials: [CardId; 2],
    pub result: CardId,
}

/// An equip card and one monster that takes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Equip {
    pub card: CardId,
    pub monster: CardId,
}

/// A ritual card's recipe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Ritual {
    pub card: CardId,
    pub materials: [CardId; 3],
    pub result: CardId,
}
