//! When an effect works, and how strongly.

use super::Area;
use crate::rules::{Class, Set, Stat, Status, Team};

/// Something that is true or false of a unit: mostly the skill's holder.
///
/// The *other* unit is its foe in a combat, its partner in an assist or a warp, or, where a
/// [`Grant`](super::Grant) picks its targets, the holder. In and after a combat, conditions see
/// both units as the combat began, but for the effects whose names start with `Hit`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case", deny_unknown_fields))]
#[non_exhaustive]
pub enum Condition {
    /// It starts the combat.
    Initiates,
    /// Its foe starts the combat.
    Defends,
    /// It has not fought yet in this phase.
    FirstCombat,
    /// At a hit or after a combat: it has struck.
    Attacked,
    /// After a combat: it is alive.
    Survives,
    /// At a hit or after a combat: its special has fired.
    SpecialFired,
    /// At a hit: its special fires with it.
    SpecialFiring,
    /// It has at least this percentage of its HP.
    HpAtLeast(u8),
    /// It has at most this percentage of its HP.
    HpAtMost(u8),
    /// It is of this class.
    Is(Class),
    /// It has a weapon equipped.
    Armed,
    /// It has one of these statuses.
    HasStatus(Set<Status>),
    /// It has a bonus to a stat, which Panic has not turned.
    HasBonus,
    /// It has a penalty or a bad status.
    HasPenalty,
    /// Its special count is 0.
    SpecialReady,
    /// Its special count is full.
    SpecialUncharged,
    /// Its special is one that its own attack triggers.
    SpecialStrikes,
    /// Its special is one that a foe's attack triggers.
    SpecialShields,
    /// The turn is one of a series.
    Turns {
        /// The first of them.
        first: u8,
        /// None comes after this.
        last: u8,
        /// The step from one to the next.
        every: u8,
    },
    /// A measure is at least a number.
    AtLeast(Measure, i8),
    /// The first amount is larger than the second.
    Exceeds(Box<[Amount; 2]>),
    /// It is on this side.
    OnTeam(Team),
    /// It has used its action in this phase.
    Acted,
    /// For a Canto: its action is an assist.
    Assists,
    /// The AI is only weighing whom to chase.
    Chasing,
    /// Its colour beats the other's.
    Advantage,
    /// The other is in this area around it.
    Reaches(Area),
    /// It is effective against one of these weapon types or move types.
    Slays(Class),
    /// Its penalty to this stat does not count in the combat.
    IgnoresPenalty(Stat),
    /// It has a skill that lowers the full count of its special, or lets it hit twice.
    Accelerated,
    /// After a combat: it was left with 1 HP by [`HitEndure`](super::CombatEffect::HitEndure).
    Endured,
    /// It had at least this percentage of its HP as the combat began. Only at a hit does that differ
    /// from `HpAtLeast`.
    HpAtStart(u8),
    /// Its special is Miracle, or one like it.
    SpecialIsMiracle,
    /// Its special adds a share of this stat of its own to a hit.
    SpecialBoostsBy(Stat),
    /// It and the other come from just the same games.
    SameTitles,
    /// It is a Mythic hero.
    Mythic,
    /// It and the other come from one of the same games.
    SharesTitle,
    /// Enough of its allies in an area around it meet some conditions.
    Near {
        /// The area.
        area: Area,
        /// How many at least.
        count: u8,
        /// They speak of the ally, with this unit as the other.
        #[cfg_attr(feature = "serde", serde(default))]
        only: Vec<Condition>,
    },
    /// At a hit or after a combat: the condition holds with its HP and special count as they are then.
    Afterwards(Box<Condition>),
    /// In an aura: the condition holds for the aura's holder, with this unit as the other.
    Holder(Box<Condition>),
    /// The condition holds for the other unit.
    Other(Box<Condition>),
    /// The condition does not hold.
    Not(Box<Condition>),
    /// One of these holds.
    Any(Vec<Condition>),
    /// All of these hold.
    All(Vec<Condition>),
}

impl Condition {
    /// The same, said of the other unit.
    #[must_use]
    pub fn of_other(self) -> Self {
        Self::Other(Box::new(self))
    }

    /// It has at least `count` allies within `spaces`.
    pub const fn allies_within(spaces: u8, count: i8) -> Self {
        Self::AtLeast(Measure::Allies { within: spaces, class: Class::ANY }, count)
    }
}

impl std::ops::Not for Condition {
    type Output = Self;

    fn not(self) -> Self {
        Self::Not(Box::new(self))
    }
}

/// A number that is read off a unit.
///
/// `Stat`, `Lead` and `AtkOver` use the stats of the combat, but for effects that change those
/// stats, and outside combat: there they use the visible ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case", deny_unknown_fields))]
#[non_exhaustive]
pub enum Measure {
    /// Its full HP.
    MaxHp,
    /// The full count of its special.
    FullCount,
    /// The HP that it lacks.
    MissingHp,
    /// Its HP less the other's.
    HpLead,
    /// One of its stats.
    Stat(Stat),
    /// Its stat less the other's.
    Lead(Stat),
    /// Its visible stat less the other's.
    VisibleLead(Stat),
    /// The first of its own visible stats less the second.
    Gap(Stat, Stat),
    /// Its Atk less this stat of the other.
    AtkOver(Stat),
    /// The sum of its bonuses to these stats.
    Bonuses(Set<Stat>),
    /// The sum of its penalties to these stats, as a positive number.
    Penalties(Set<Stat>),
    /// The sum of its bonuses and of the other's penalties.
    Edge,
    /// How many good statuses it has.
    GoodStatuses,
    /// The highest visible stat of an ally near it, less its own.
    AllyLead {
        /// Which stat.
        stat: Stat,
        /// How near.
        within: u8,
    },
    /// How many allies are near it.
    Allies {
        /// How near.
        within: u8,
        /// Which allies count.
        #[cfg_attr(feature = "serde", serde(default))]
        class: Class,
    },
    /// How many foes are in an area around it, besides the other.
    Foes(Area),
    /// The allies near it less the foes near it, besides the other.
    Numbers {
        /// How near.
        within: u8,
    },
    /// How many of its team have its move type, itself too.
    MoveTypeOnTeam,
    /// How many of its allies have acted in this phase.
    ActedAllies,
    /// Its present HP.
    Hp,
    /// Its present HP, as a percentage of the full.
    HpPercent,
    /// The turn.
    Turn,
    /// One of its visible stats.
    VisibleStat(Stat),
    /// Its full HP less the other's.
    MaxHpLead,
    /// Its lead in Atk, if it has one, and the HP that the other lacks.
    AtkLeadAndWounds,
    /// How many good and bad statuses it has.
    Statuses,
    /// How many bad statuses it has.
    BadStatuses,
    /// The sum of its bonuses and of the other's.
    BothBonuses,
    /// How many dragonflowers it has been given.
    Dragonflowers,
    /// Its visible stat less the highest of an ally near it, if there is one.
    LeadOverAllies {
        /// Which stat.
        stat: Stat,
        /// How near.
        within: u8,
    },
    /// The largest sums of bonuses among the allies near it, added up.
    BestBonuses {
        /// The stats that count.
        stats: Set<Stat>,
        /// How near.
        within: u8,
        /// How many allies' sums are added.
        count: u8,
        /// It is one of them itself.
        #[cfg_attr(feature = "serde", serde(default))]
        itself: bool,
        /// Which allies count.
        #[cfg_attr(feature = "serde", serde(default))]
        class: Class,
    },
    /// The largest sum of penalties among it and the allies near it, as a positive number.
    WorstPenalties {
        /// The stats that count.
        stats: Set<Stat>,
        /// How near.
        within: u8,
    },
    /// In an aura: the sum of the holder's bonuses to these stats.
    HolderBonuses(Set<Stat>),
    /// How many move types its allies have.
    AllyMoveTypes,
    /// How many games the allies within so many spaces come from.
    AllyTitles(u8),
    /// The second lowest HP among its allies, or 0 with fewer than two.
    SecondLowestAllyHp,
    /// How many spaces the unit that starts the combat is from where it stood.
    SpacesMoved,
}

/// A size: `flat` plus a percentage of a measure, rounded down, and never below 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct Amount {
    /// The fixed part.
    pub flat: i8,
    /// The share of the measure.
    pub percent: i16,
    /// The measure. Where it is negative it counts as 0.
    pub of: Option<Measure>,
    /// The measure is read off the other unit.
    pub of_other: bool,
    /// The most that it can be.
    pub max: Option<u8>,
}

impl Amount {
    /// A fixed amount.
    pub fn flat(flat: i8) -> Self {
        Self { flat, ..Self::default() }
    }

    /// A percentage of a measure.
    pub fn share(percent: i16, of: Measure) -> Self {
        Self { percent, of: Some(of), ..Self::default() }
    }

    /// The same, with the measure read off the other unit.
    #[must_use]
    pub fn of_other(self) -> Self {
        Self { of_other: true, ..self }
    }

    /// The same, up to a limit.
    #[must_use]
    pub fn at_most(self, max: u8) -> Self {
        Self { max: Some(max), ..self }
    }
}
