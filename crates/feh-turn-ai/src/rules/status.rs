//! The passing states of a unit.

use enumset::{EnumSet, EnumSetType, enum_set, enum_set_complement, enum_set_union};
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
    /// Bad: it regains no HP.
    DeepWounds,
    /// Bad: [`ExtraMove`](Self::ExtraMove) makes its movement 1.
    Stall,
    /// Bad: its start-of-turn skills do not work.
    FalseStart,
    /// Bad: its Canto moves it 1 space, or none if its range is 2.
    CantoControl,
    /// Bad: each hit on it deals 10 more.
    Exposure,
    /// Bad: no savior steps in for it.
    Undefended,
    /// Bad: its allies' skills do not work in its combats.
    Feud,
    /// Bad: in combat each stat falls by the worst penalty to it among itself and allies within 2.
    Sabotage,
    /// Bad: in combat all stats fall by 2 and 1 for each ally within 2, up to 5.
    Discord,
    /// Bad: its Bonus Doubler, Treachery and Grand Strategy do not work.
    Ploy,
    /// Good: nothing is effective against it as a dragon.
    DragonShield,
    /// Good: nothing is effective against it as armor.
    ArmorShield,
    /// Good: nothing is effective against it as a flier.
    FlierShield,
    /// Good: Atk/Spd+4 in combat.
    ResonanceBlades,
    /// Good: Def/Res+4 in combat, and no follow-up for the foe in its first combat of a phase.
    ResonanceShields,
    /// Good: when it initiates, its follow-up comes straight after its first attack.
    Desperation,
    /// Good: its counter comes before the attack.
    Vantage,
    /// Good: when it initiates, it is sure to follow up.
    FollowUp,
    /// Good: its foe cannot follow up.
    DenyFollowUp,
    /// Good: if it is faster, the foe's guarantees and the denials of its follow-up do not count.
    NullFollowUp,
    /// Good: hits on it deal 4% less for each point by which it is faster, up to 40%.
    Dodge,
    /// Good: it hits twice when it initiates with two allies within 2 that have this too.
    TriangleAttack,
    /// Good: it hits twice when it initiates next to an ally that has this too.
    DualStrike,
    /// Good: at a disadvantage, its foe's Triangle effects work in reverse.
    CancelAffinity,
    /// Good: its tile costs its allies nothing to enter.
    Pathfinder,
    /// Good: every tile that it can stand on costs 1.
    Unhindered,
    /// Good: foes cannot warp to within 4 of it.
    WarpBubble,
    /// Good: Canto (1).
    Canto,
    /// Good: its foe's bonuses do not count in combat.
    IgnoreFoeBonuses,
    /// Good: its penalties do not count in combat.
    IgnorePenalties,
    /// Good: in combat it gains twice each of its penalties, which last as long as this does.
    GrandStrategy,
    /// Good: it takes no damage outside combat, but from area specials.
    EnGarde,
    /// Good: its special charges 1 more with each hit.
    SpecialCharge,
    /// Good: each hit deals as much more as it has in bonuses.
    Treachery,
    /// Good: its foe's penalties count twice in combat.
    FoePenaltyDoubler,
    /// Good: area specials deal it 80% less.
    AreaShield,
    /// Good: it targets the lower of its foe's Def and Res.
    Hexblade,
    /// Good: it is a savior within 2 against foes of its own range, unless it has a skill for that.
    AssignDecoy,
    /// Good: +5 to all stats in combat, and a striking special's count falls before its first hit.
    RallySpectrum,
    /// Good: the first attack on it in the turn's first combat that a foe starts deals 80% less.
    DeepStar,
    /// Neither: it has pressed its Duo or Harmonized button.
    ButtonUsed,
    /// Neither: it has used an effect that works once a map.
    UsedOnMap,
    /// Neither: it has used an effect that works once a turn.
    UsedThisTurn,
}

impl Status {
    pub(crate) const BAD: Set<Self> = Set::wrap(BAD);
    pub(crate) const GOOD: Set<Self> = Set::wrap(enum_set_complement!(NOT_GOOD));
}

const BAD: EnumSet<Status> = enum_set!(
    Gravity
        | Panic
        | NoCounter
        | Isolation
        | Guard
        | TriangleAdept
        | DeepWounds
        | Stall
        | FalseStart
        | CantoControl
        | Exposure
        | Undefended
        | Feud
        | Sabotage
        | Discord
        | Ploy
);
const NOT_GOOD: EnumSet<Status> = enum_set_union!(BAD, NEITHER);
const NEITHER: EnumSet<Status> =
    enum_set!(Transformed | Saving | ButtonUsed | UsedOnMap | UsedThisTurn);
