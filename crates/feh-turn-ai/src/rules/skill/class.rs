//! The kinds of unit that a skill speaks of.

use crate::rules::{MoveType, Set, WeaponType};

/// The units with one of some weapon types and one of some move types. An empty set allows all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct Class {
    /// The weapon types.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Set::is_empty"))]
    pub weapons: Set<WeaponType>,
    /// The move types.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Set::is_empty"))]
    pub moves: Set<MoveType>,
}

impl Class {
    /// Every unit.
    pub const ANY: Self = Self { weapons: Set::EMPTY, moves: Set::EMPTY };

    /// The units with one of these weapon types and one of these move types.
    pub const fn new(weapons: Set<WeaponType>, moves: Set<MoveType>) -> Self {
        Self { weapons, moves }
    }

    /// The units with one of these weapon types.
    pub fn wielding(weapons: impl Into<Set<WeaponType>>) -> Self {
        Self { weapons: weapons.into(), ..Self::ANY }
    }

    /// The units with one of these move types.
    pub fn moving(moves: impl Into<Set<MoveType>>) -> Self {
        Self { moves: moves.into(), ..Self::ANY }
    }

    /// Adds the types of another, for a class that is a list of types and so admits none if empty.
    pub(crate) fn widen(&mut self, more: Self) {
        *self = Self::new(self.weapons | more.weapons, self.moves | more.moves);
    }

    #[inline]
    pub(crate) fn admits(self, weapon: WeaponType, move_type: MoveType) -> bool {
        (self.weapons.is_empty() || self.weapons.contains(weapon))
            && (self.moves.is_empty() || self.moves.contains(move_type))
    }
}
