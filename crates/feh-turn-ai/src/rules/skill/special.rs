//! What a special can be.

use strum::VariantArray;

use super::{Amount, Grant};
use crate::rules::Tile;

/// What a special does once its count is 0.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case", deny_unknown_fields))]
#[non_exhaustive]
pub enum Special {
    /// Strengthens the holder's next hit.
    Strike(Strike),
    /// Weakens the next hit on the holder.
    Shield {
        /// The distance at which the combat must be fought, if that matters.
        range: Option<u8>,
        /// The share of the damage that it stops.
        percent: u8,
    },
    /// The holder survives a lethal hit with 1 HP, if it had more.
    Miracle,
    /// The holder acts again after a combat that it starts and survives, once a turn.
    Galeforce,
    /// Harms foes before a combat that the holder starts. It never kills.
    Area {
        /// The share that it deals of visible Atk less visible Def or Res.
        percent: u8,
        /// The tiles around the target that it also hits.
        blast: Blast,
    },
    /// Works when the holder heals with a staff.
    OnHeal(Grant),
    /// Works when Galeforce would, if the grant reaches anybody.
    Encore(Grant),
}

/// How a special strengthens a hit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct Strike {
    /// The percentage of the foe's Def or Res that is ignored.
    pub pierce: u8,
    /// Added to Atk, after the weapon triangle.
    pub boost: Amount,
    /// The percentage that is added to the damage.
    pub multiply: u8,
    /// The percentage of the HP removed that the holder regains.
    pub drain: u8,
    /// The percentage by which the next hit on the holder deals less.
    pub shield: u8,
}

/// The shape of an area special, around its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, VariantArray)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Blast {
    /// Two to each side.
    Flame,
    /// Flame and the four diagonals.
    GrowingFlame,
    /// The four neighbours.
    Wind,
    /// Wind and the four diagonals.
    GrowingWind,
    /// Two up and two down.
    Thunder,
    /// Three up, three down and one to each side.
    GrowingThunder,
    /// The four diagonals.
    Light,
    /// Light and the four tiles two away in a line.
    GrowingLight,
}

impl Blast {
    pub(crate) const fn covers(self, centre: Tile, tile: Tile) -> bool {
        let offset = (centre.x().abs_diff(tile.x()), centre.y().abs_diff(tile.y()));
        match self {
            Self::Flame => matches!(offset, (1..=2, 0)),
            Self::GrowingFlame => matches!(offset, (1..=2, 0) | (1, 1)),
            Self::Wind => matches!(offset, (1, 0) | (0, 1)),
            Self::GrowingWind => matches!(offset, (1, 0) | (0, 1) | (1, 1)),
            Self::Thunder => matches!(offset, (0, 1..=2)),
            Self::GrowingThunder => matches!(offset, (0, 1..=3) | (1, 0)),
            Self::Light => matches!(offset, (1, 1)),
            Self::GrowingLight => matches!(offset, (1, 1) | (2, 0) | (0, 2)),
        }
    }
}
