//! What a skill can do during a combat.

use tiebreak_support::declare::named_enum;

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

named_enum! {
    /// Which of a unit's hits in a combat.
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    #[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
    #[non_exhaustive]
    Hits {
        /// Each one, and an area special before them.
        All = "all",
        /// The first.
        First = "first",
        /// Each one after the first.
        Later = "later",
        /// An area special.
        Area = "area",
        /// The first, if a follow-up is to come.
        FirstBeforeFollowUp = "first_before_follow_up",
        /// Each one that comes straight after another of its own.
        Consecutive = "consecutive",
        /// Each one on which its special fires, an area special too.
        Special = "special",
    }
}

impl Hits {
    pub(crate) const COUNT: usize = Self::ALL.len();
}

named_enum! {
    /// A change to the order or the rules of a combat, for the unit that has it.
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    #[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
    #[non_exhaustive]
    Perk {
        /// Each of its attacks is two hits.
        Brave = "brave",
        /// It counters at any range.
        CounterAnyRange = "counter_any_range",
        /// Its counter comes before the attack.
        Vantage = "vantage",
        /// Its follow-up comes straight after its first attack.
        Desperation = "desperation",
        /// Its foe has Desperation when it initiates.
        FoeDesperation = "foe_desperation",
        /// Neither unit's Vantage or Desperation works.
        FixedOrder = "fixed_order",
        /// One guarantee of a follow-up. Guarantees and denials cancel one for one.
        FollowUp = "follow_up",
        /// One guarantee of a follow-up, if its foe can counter.
        FollowUpIfCountered = "follow_up_if_countered",
        /// One denial of its own follow-up.
        NoFollowUp = "no_follow_up",
        /// One denial of its foe's follow-up.
        DenyFollowUp = "deny_follow_up",
        /// Its foe's guarantees do not count.
        IgnoreFoeGuarantees = "ignore_foe_guarantees",
        /// Denials of its follow-up do not count.
        IgnoreDenials = "ignore_denials",
        /// It cannot counter.
        NoCounter = "no_counter",
        /// Its foe cannot counter.
        DenyCounter = "deny_counter",
        /// Nothing stops it from countering, but range.
        AlwaysCounter = "always_counter",
        /// It targets the lower of its foe's Def and Res.
        Adaptive = "adaptive",
        /// Its foe's Adaptive does not work.
        IgnoreAdaptive = "ignore_adaptive",
        /// Its staff deals full damage.
        Wrathful = "wrathful",
        /// Its foe's Wrathful does not work.
        IgnoreWrathful = "ignore_wrathful",
        /// Its special charges 1 more with each hit that it deals.
        ChargeDealing = "charge_dealing",
        /// Its special charges 1 more with each hit that it takes.
        ChargeTaking = "charge_taking",
        /// Its foe's special charges 1 less with each hit.
        Guard = "guard",
        /// Its foe's special does not charge faster.
        IgnoreFoeCharge = "ignore_foe_charge",
        /// Its special does not charge slower.
        IgnoreGuard = "ignore_guard",
        /// It has the advantage over colourless foes.
        BeatsColorless = "beats_colorless",
        /// Its own Triangle effects do not work.
        CancelOwnTriangle = "cancel_own_triangle",
        /// Its foe's Triangle effects do not work.
        CancelFoeTriangle = "cancel_foe_triangle",
        /// Its foe's Triangle effects do not work when it has the disadvantage.
        CancelFoeAdvantage = "cancel_foe_advantage",
        /// Its foe's Triangle effects work in reverse when it has the disadvantage.
        ReverseFoeAdvantage = "reverse_foe_advantage",
        /// Once its special has shielded it, its next hit adds all the damage that was stopped.
        Reflect = "reflect",
        /// When its special fires, it targets the lower of its foe's Def and Res.
        SpecialAdapts = "special_adapts",
        /// When its special fires, the foe's Reduce effects do not work.
        SpecialPierces = "special_pierces",
    }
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
