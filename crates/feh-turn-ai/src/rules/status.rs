//! The passing states of a unit.

use tiebreak_support::declare::named_enum;

use super::Set;

named_enum! {
    /// A passing state of a unit. The bad ones end with its next action, and the good ones when
    /// its side's next phase starts.
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    #[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
    #[non_exhaustive]
    Status {
        /// Bad: movement is 1.
        Gravity = "gravity",
        /// Bad: bonuses count as penalties.
        Panic = "panic",
        /// Bad: no counterattacks.
        NoCounter = "no_counter",
        /// Bad: no assists given or received.
        Isolation = "isolation",
        /// Bad: the special charges 1 less with each hit.
        Guard = "guard",
        /// Bad: the weapon triangle counts 20% more.
        TriangleAdept = "triangle_adept",
        /// Good: movement +1.
        ExtraMove = "extra_move",
        /// Good: may warp next to any ally within 2.
        Orders = "orders",
        /// Good: effective against dragons.
        DragonSlayer = "dragon_slayer",
        /// Good: bonuses count twice in combat.
        BonusDoubler = "bonus_doubler",
        /// Good: Panic has no effect.
        NullPanic = "null_panic",
        /// Good: may move up to 3 spaces in a straight line, as a warp.
        Charge = "charge",
        /// Good: each hit deals as much more as the foe has in penalties.
        Dominance = "dominance",
        /// Good: the first hit on it in its first combat of a phase deals 80% less.
        FallenStar = "fallen_star",
        /// Neither: a beast that has transformed.
        Transformed = "transformed",
        /// Neither: only within a combat that it fights in an ally's place.
        Saving = "saving",
    }
}

impl Status {
    pub(crate) const BAD: Set<Self> = Set::from_bits((1 << Self::ExtraMove as u32) - 1);
    pub(crate) const GOOD: Set<Self> =
        Set::from_bits((1 << Self::Transformed as u32) - (1 << Self::ExtraMove as u32));
}
