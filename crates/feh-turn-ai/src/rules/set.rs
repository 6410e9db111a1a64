//! Sets of the enums of fixed words.

use super::{MoveType, Perk, Stat, Status, WeaponType};

tiebreak_support::declare::enum_set! {
    /// A set of weapon types, move types, stats or statuses. In files it is a list of names.
    Set(u32) of MoveType, Perk, Stat, Status, WeaponType
}
