//! What a skill can do during a combat.

use enumset::EnumSetType;
use strum::VariantArray;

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
    /// Each of its hits restores this percentage of the damage.
    Drain(u8),
    /// Once its special has shielded it, its next hit deals this much more.
    Retort(Amount),
    /// A hit of its own deals this much more. The conditions are judged at that hit.
    HitDamage(Amount),
    /// A hit of its own restores this much of its HP. The conditions are judged at that hit.
    HitHealing(Amount),
    /// A hit of its own restores this percentage of the damage. The conditions are judged at that
    /// hit.
    HitDrain(u8),
}

impl From<Perk> for CombatEffect {
    fn from(perk: Perk) -> Self {
        Self::Perk(perk)
    }
}

/// Which of a unit's hits in a combat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, VariantArray)]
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
}

impl Hits {
    pub(crate) const COUNT: usize = Self::VARIANTS.len();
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
}

/// A combat gathers its effects in this order, since each stage may look at the one before.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Stage {
    Neutralize,
    Stats,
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
            Self::IgnoreFoeBonuses(_) | Self::IgnorePenalties(_) | Self::IgnoreAuras(_) => {
                Stage::Neutralize
            }
            Self::HitDamage(_) | Self::HitHealing(_) | Self::HitDrain(_) => Stage::Hit,
            Self::Boost(_) | Self::Inflict(_) | Self::BoostBy(..) | Self::InflictBy(..) => {
                Stage::Stats
            }
            _ => Stage::Rest,
        }
    }
}
