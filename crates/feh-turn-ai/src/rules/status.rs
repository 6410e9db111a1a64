//! The passing states of a unit.

use enumset::{EnumSetType, enum_set};
use strum::{Display, IntoStaticStr, VariantArray};

use self::Status::*;
use super::Set;

/// A passing state of a unit. The bad ones end with its next action, and the good ones when
/// its side's next phase starts.
#[derive(Debug, PartialOrd, Ord, Hash, EnumSetType, Display, IntoStaticStr, VariantArray)]
#[enumset(no_ops)]
#[strum(serialize_all = "snake_case")]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Status {
    /// Bad: movement is 1.
    Gravity,
    /// Bad: bonuses count as penalties.
    Panic,
    /// Bad: no counterattacks.
    NoCounter,
    /// Bad: no assists given or received.
    Isolation,
    /// Bad: the special charges 1 less with each hit.
    Guard,
    /// Bad: the weapon triangle counts 20% more.
    TriangleAdept,
    /// Good: movement +1.
    ExtraMove,
    /// Good: may warp next to any ally within 2.
    Orders,
    /// Good: effective against dragons.
    DragonSlayer,
    /// Good: bonuses count twice in combat.
    BonusDoubler,
    /// Good: Panic has no effect.
    NullPanic,
    /// Good: may move up to 3 spaces in a straight line, as a warp.
    Charge,
    /// Good: each hit deals as much more as the foe has in penalties.
    Dominance,
    /// Good: the first hit on it in its first combat of a phase deals 80% less.
    FallenStar,
    /// Neither: a beast that has transformed.
    Transformed,
    /// Neither: only within a combat that it fights in an ally's place.
    Saving,
}

impl Status {
    pub(crate) const BAD: Set<Self> =
        Set::wrap(enum_set!(Gravity | Panic | NoCounter | Isolation | Guard | TriangleAdept));
    pub(crate) const GOOD: Set<Self> = Set::wrap(enum_set!(
        ExtraMove
            | Orders
            | DragonSlayer
            | BonusDoubler
            | NullPanic
            | Charge
            | Dominance
            | FallenStar
    ));
}
