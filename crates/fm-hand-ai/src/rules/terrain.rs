//! Terrains, and what they do to each type of monster.

use std::array::from_fn;

use super::{CardId, CardType};

/// The other terrains' cards follow it, in order.
const FOREST_CARD: u16 = 330;

/// The field that both sides fight on.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    strum::Display,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Terrain {
    #[default]
    Normal,
    Forest,
    Wasteland,
    Mountain,
    Sogen,
    Umi,
    Yami,
}

impl Terrain {
    /// Every one, in the game's order.
    pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;

    /// The magic card that brings this terrain about.
    pub const fn card(self) -> Option<CardId> {
        match self {
            Self::Normal => None,
            _ => CardId::new(FOREST_CARD + self as u16 - Self::Forest as u16),
        }
    }

    pub(crate) fn of_card(card: CardId) -> Option<Self> {
        Self::ALL.iter().copied().find(|terrain| terrain.card() == Some(card))
    }

    /// The terrains that boost a type in the original game, in the order that the AI tries them.
    /// The AI's program has its own copy of this, so it holds even where a mod changes the boosts.
    pub(crate) const fn favouring(kind: CardType) -> &'static [Self] {
        use CardType::*;
        match kind {
            BeastWarrior => &[Self::Sogen, Self::Forest],
            Thunder => &[Self::Mountain, Self::Umi],
            Beast | Insect | Plant => &[Self::Forest],
            Zombie | Dinosaur | Rock => &[Self::Wasteland],
            Dragon | WingedBeast => &[Self::Mountain],
            Warrior => &[Self::Sogen],
            Fish | SeaSerpent | Aqua => &[Self::Umi],
            Spellcaster | Fiend => &[Self::Yami],
            Fairy | Reptile | Machine | Pyro | Magic | Trap | Ritual | Equip | Inert => &[],
        }
    }

    /// What this terrain adds to a type's stats in the original game.
    pub(crate) fn original_boost(self, kind: CardType) -> i16 {
        match (self, kind) {
            (Self::Umi, CardType::Machine | CardType::Pyro) | (Self::Yami, CardType::Fairy) => -500,
            _ if Self::favouring(kind).contains(&self) => 500,
            _ => 0,
        }
    }
}

/// What each terrain adds to both stats of each type. The default is the original game's.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct TerrainBoosts([[i16; CardType::ALL.len()]; Terrain::ALL.len()]);

impl TerrainBoosts {
    /// The boost, which is negative for a handicap.
    pub const fn get(&self, terrain: Terrain, kind: CardType) -> i16 {
        if kind.is_monster() { self.0[terrain as usize][kind as usize] } else { 0 }
    }

    /// Changes one boost.
    pub const fn set(&mut self, terrain: Terrain, kind: CardType, boost: i16) {
        if kind.is_monster() {
            self.0[terrain as usize][kind as usize] = boost;
        }
    }
}

impl Default for TerrainBoosts {
    fn default() -> Self {
        Self(from_fn(|row| {
            from_fn(|column| Terrain::ALL[row].original_boost(CardType::ALL[column]))
        }))
    }
}
