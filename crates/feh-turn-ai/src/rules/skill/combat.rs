//! What a skill can do during a combat.

use enumset::EnumSetType;

use super::Amount;
use crate::rules::{Class, Modifiers, Set, Stat};

/// An effect on one unit's side of a combat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case", deny_unknown_fields))]
#[non_exhaustive]
pub enum CombatEffect {
    /// Changes its stats.
    Boost(Modifiers),
    /// Changes its foe's stats; negative numbers lower them.
    Inflict(Modifiers),
    /// Raises each of these stats by the amount.
    BoostBy(Set<Stat>, Amount),
    /// Lowers each of these stats of its foe by the amount.
    InflictBy(Set<Stat>, Amount),
    /// Its foe's bonuses to these stats do not count.
    IgnoreFoeBonuses(Set<Stat>),
    /// Its own penalties to these stats do not count.
    IgnorePenalties(Set<Stat>),
    /// The auras of the other foes of this class do not work in the combat.
    IgnoreAuras(Class),
    /// A change to the order or the rules of the combat.
    Perk(Perk),
    /// The weapon triangle counts this many percent more, for it and against it.
    Triangle(u8),
    /// Some of its hits deal this much more, whatever the foe's Def and Res.
    Damage(Hits, Amount),
    /// Its special adds this much more to its Atk.
    SpecialBoost(Amount),
    /// Some of the hits on it deal this many percent less.
    Reduce(Hits, Amount),
    /// A hit on it deals this much less when its special shields it.
    SpecialBlock(u8),
    /// Each of its hits restores this much of its HP.
    HealPerHit(u8),
    /// Its special shields it by at least this percentage.
    SpecialShield(u8),
    /// Each of its hits restores this much of its HP.
    HealPerHitBy(Amount),
    /// Each of its hits restores this percentage of the damage.
    Drain(u8),
    /// Once its special has fired in the combat, its next hit deals this much more.
    Retort(Amount),
    /// A hit of its own deals this much more. The conditions are judged at that hit.
    HitDamage(Amount),
    /// A hit of its own restores this much of its HP. The conditions are judged at that hit.
    HitHealing(Amount),
    /// A hit of its own restores this percentage of the damage. The conditions are judged at that
    /// hit.
    HitDrain(u8),
    /// The first hit on it at which the conditions hold deals this many percent less.
    HitShield(u8),
    /// It survives one lethal hit with 1 HP, if it had more. The conditions are judged at that hit.
    HitEndure,
    /// Lowers each of these stats of its own by the amount.
    WeakenBy(Set<Stat>, Amount),
    /// Changes its foe's stats after all else has, so the conditions see the stats of the combat.
    InflictLast(Modifiers),
    /// Its allies' auras do not work in the combat.
    IgnoreOwnAuras,
    /// It has 50% more Atk against any of these weapon types or move types.
    Effective(Class),
    /// Being of these weapon types or move types does not make its foe effective.
    Shield(Class),
    /// Some of the hits on it deal this much less, after the percentages.
    Block(Hits, Amount),
    /// Each hit on it deals this much more.
    Exposed(u8),
    /// Its next hit adds this percentage of what the first hit on it would deal unreduced.
    Rebound(u8),
    /// Its special count falls by this much before its first hit.
    Hasten(Amount),
    /// Its foe's special count rises by this much before the foe's first hit.
    Delay(u8),
    /// It regains this much HP after the combat. Unlike a grant, this can be an aura.
    Mend(u8),
}

impl From<Perk> for CombatEffect {
    fn from(perk: Perk) -> Self {
        Self::Perk(perk)
    }
}

/// Which of a unit's hits in a combat.
#[derive(Debug, PartialOrd, Ord, Hash, EnumSetType)]
#[enumset(no_ops)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Hits {
    /// Each one, and an area special before them.
    All,
    /// The first.
    First,
    /// Each one after the first.
    Later,
    /// An area special.
    Area,
    /// The first, if a follow-up is to come.
    FirstBeforeFollowUp,
    /// Each one that comes straight after another of its own.
    Consecutive,
    /// Each one on which its special fires, an area special too.
    Special,
    /// Each one, but not an area special.
    Combat,
    /// Those of its first attack: two, if it hits twice.
    FirstAttack,
    /// Those of its follow-up.
    FollowUp,
}

/// A change to the order or the rules of a combat, for the unit that has it.
#[derive(Debug, PartialOrd, Ord, Hash, EnumSetType)]
#[enumset(no_ops)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Perk {
    /// Each of its attacks is two hits.
    Brave,
    /// It counters at any range.
    CounterAnyRange,
    /// Its counter comes before the attack.
    Vantage,
    /// Its follow-up comes straight after its first attack.
    Desperation,
    /// Its foe has Desperation when it initiates.
    FoeDesperation,
    /// Neither unit's Vantage or Desperation works.
    FixedOrder,
    /// One guarantee of a follow-up. Guarantees and denials cancel one for one.
    FollowUp,
    /// One guarantee of a follow-up, if its foe can counter.
    FollowUpIfCountered,
    /// One denial of its own follow-up.
    NoFollowUp,
    /// One denial of its foe's follow-up.
    DenyFollowUp,
    /// Its foe's guarantees do not count.
    IgnoreFoeGuarantees,
    /// Denials of its follow-up do not count.
    IgnoreDenials,
    /// It cannot counter.
    NoCounter,
    /// Its foe cannot counter.
    DenyCounter,
    /// Nothing stops it from countering, but range.
    AlwaysCounter,
    /// It targets the lower of its foe's Def and Res.
    Adaptive,
    /// Its foe's Adaptive does not work.
    IgnoreAdaptive,
    /// Its staff deals full damage.
    Wrathful,
    /// Its foe's Wrathful does not work.
    IgnoreWrathful,
    /// Its special charges 1 more with each hit that it deals.
    ChargeDealing,
    /// Its special charges 1 more with each hit that it takes.
    ChargeTaking,
    /// Its foe's special charges 1 less with each hit.
    Guard,
    /// Its foe's special does not charge faster.
    IgnoreFoeCharge,
    /// Its special does not charge slower.
    IgnoreGuard,
    /// It has the advantage over colourless foes.
    BeatsColorless,
    /// Its own Triangle effects do not work.
    CancelOwnTriangle,
    /// Its foe's Triangle effects do not work.
    CancelFoeTriangle,
    /// Its foe's Triangle effects do not work when it has the disadvantage.
    CancelFoeAdvantage,
    /// Its foe's Triangle effects work in reverse when it has the disadvantage.
    ReverseFoeAdvantage,
    /// Once its special has shielded it, its next hit adds all the damage that was stopped.
    Reflect,
    /// When its special fires, it targets the lower of its foe's Def and Res.
    SpecialAdapts,
    /// When its special fires, the foe's Reduce effects do not work.
    SpecialPierces,
    /// The foe's Reduce effects do not work, but against an area special.
    Pierces,
    /// Each of the foe's Reduce effects is halved, but against an area special.
    HalvesReduction,
    /// Its hits do not make the foe's special fire.
    DenyShield,
    /// The same, for a hit on which its own special fires.
    SpecialDeniesShield,
    /// A special that shields it by a percentage counts twice.
    DoubleShield,
    /// Its next hit adds all the damage that was stopped of the first hit on it.
    ReflectFirst,
    /// Its special charges 1 less with each hit.
    Guarded,
    /// As Adaptive, but not for an area special.
    AdaptiveHits,
    /// It targets its foe's Res, whatever its weapon.
    TargetsRes,
    /// It has the advantage over red, blue and green foes.
    BeatsColors,
    /// Its foe is effective against it.
    Vulnerable,
    /// Its foe regains no HP in the combat or after it.
    DenyHealing,
    /// Where it could regain no HP in the combat, it regains half.
    HalfHealing,
}

/// A combat gathers its effects in this order, since each stage may look at the one before.
#[derive(Debug, EnumSetType)]
#[enumset(no_ops)]
pub(crate) enum Stage {
    Neutralize,
    Stats,
    LastStats,
    Rest,
    /// Anew at each hit.
    Hit,
}

impl Stage {
    pub const COUNT: usize = Self::Hit as usize + 1;
}

impl CombatEffect {
    pub(crate) const fn stage(&self) -> Stage {
        match self {
            Self::IgnoreFoeBonuses(_)
            | Self::IgnorePenalties(_)
            | Self::IgnoreAuras(_)
            | Self::IgnoreOwnAuras => Stage::Neutralize,
            Self::HitDamage(_)
            | Self::HitHealing(_)
            | Self::HitDrain(_)
            | Self::HitShield(_)
            | Self::HitEndure => Stage::Hit,
            Self::Boost(_)
            | Self::Inflict(_)
            | Self::BoostBy(..)
            | Self::InflictBy(..)
            | Self::WeakenBy(..) => Stage::Stats,
            Self::InflictLast(_) => Stage::LastStats,
            _ => Stage::Rest,
        }
    }
}
