//! Everything that a skill can do, by the moment at which it does it.

use super::{Assist, AssistFamily, CombatEffect, Condition, Measure, Perk, Shift, Special};
use crate::rules::{Class, Modifiers, Set, Stat, Status, Tile};

/// One thing that a skill does. Those marked *always* take no conditions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case", deny_unknown_fields))]
#[non_exhaustive]
pub enum Effect {
    /// Works in the holder's own combats.
    InCombat(CombatEffect),
    /// Works in the combats of allies in an area around the holder. The conditions speak of the
    /// ally.
    Support(Area, CombatEffect),
    /// Works in the combats of foes in an area around the holder, as if it were their own. The
    /// conditions speak of the foe.
    Hinder(Area, CombatEffect),
    /// Works at the start of the holder's phase.
    StartOfTurn(Grant),
    /// Works at the start of the other side's phase.
    StartOfFoesTurn(Grant),
    /// Works when the player presses the holder's Duo or Harmonized button, which takes no action
    /// and gives it [`Status::ButtonUsed`].
    Button(Grant),
    /// Works after the holder's combats, even if it fell, unless a condition says otherwise.
    AfterCombat(Grant),
    /// Works after an assist that the holder uses.
    AfterAssist {
        /// After which assists.
        family: AssistFamily,
        /// It also works after one that is used on the holder.
        #[cfg_attr(feature = "serde", serde(default))]
        or_targeted: bool,
        /// What happens.
        grant: Grant,
    },
    /// Moves the two units after a combat that the holder starts and survives.
    Displace(Shift),
    /// The holder acts again after a combat that it starts and survives, once a turn. The
    /// conditions are judged where the combat leaves it.
    ActAgain,
    /// The holder fights in the place of an ally that is attacked. The attacker is the conditions'
    /// other unit.
    Savior {
        /// How near the ally must be, if that matters.
        within: Option<u8>,
    },
    /// The holder walks through foes and ignores Obstruct.
    Pass,
    /// A foe that steps next to the holder stops there.
    Obstruct,
    /// The holder may warp next to an ally, who is the conditions' other unit.
    Warp {
        /// How near the ally must be, if that matters.
        within: Option<u8>,
    },
    /// An ally, who is the conditions' other unit, may warp next to the holder.
    Guide {
        /// How near the ally must be, if that matters.
        within: Option<u8>,
    },
    /// As Warp, to any tile within 2 of the ally.
    WideWarp {
        /// How near the ally must be, if that matters.
        within: Option<u8>,
    },
    /// As Guide, to any tile within 2 of the holder.
    WideGuide {
        /// How near the ally must be, if that matters.
        within: Option<u8>,
    },
    /// A foe that steps within its own range of the holder stops there.
    Bulwark,
    /// A foe without Pass cannot warp to within so many spaces of the holder.
    WarpBubble(u8),
    /// The holder's tile costs its allies nothing to enter.
    Pathfinder,
    /// Every tile that the holder can stand on costs it 1.
    Unhindered,
    /// A foe whose Canto triggers within so many spaces gets [`Status::CantoControl`].
    CantoControl(u8),
    /// The holder moves again after an attack, an assist or a broken block, once a turn.
    Canto(Canto),
    /// The AI attacks first with the holder where this would lower the target's Def or Res by 2
    /// more (Chart G of the guide).
    Debuffer {
        /// The penalty that the holder's other effects inflict.
        penalty: Modifiers,
        /// It goes before other debuffers.
        #[cfg_attr(feature = "serde", serde(default))]
        upper_tier: bool,
    },
    /// The AI attacks early with the holder where it lands a hit (Chart H of the guide).
    Afflictor,
    /// Always: the holder's assist.
    Assist(Assist),
    /// Always: the holder's special.
    Special {
        /// Its full count.
        count: u8,
        /// What it does.
        effect: Special,
    },
    /// Always: changes the full count of the holder's special, down to 1.
    FullCount(i8),
    /// Always: the holder has 50% more Atk against any of these weapon types or move types.
    Effective(Class),
    /// Always: being of these weapon types or move types does not make foes effective.
    Shield(Class),
    /// Always: skills that compare stats see these added to the holder's.
    Phantom(Modifiers),
    /// Always: the holder is a beast that transforms, and then has this much more Atk.
    Transform(u8),
    /// Always: a healer regains this percentage of what its staff restores.
    ShareHealing(u8),
    /// Always: a beast transforms whoever stands next to it.
    AlwaysTransform,
    /// Always: healing does not charge the holder's special.
    NoChargeByHealing,
}

impl From<CombatEffect> for Effect {
    fn from(effect: CombatEffect) -> Self {
        Self::InCombat(effect)
    }
}

impl From<Perk> for Effect {
    fn from(perk: Perk) -> Self {
        Self::InCombat(perk.into())
    }
}

impl From<Assist> for Effect {
    fn from(assist: Assist) -> Self {
        Self::Assist(assist)
    }
}

/// How far a unit moves with Canto.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case", deny_unknown_fields))]
#[non_exhaustive]
pub enum Canto {
    /// So many points of movement.
    Fixed(u8),
    /// The movement that it did not spend, plus this. After a warp none is left.
    Remaining(u8),
    /// The spaces between where it started and where it acted, plus the first, up to the second.
    Distance(u8, u8),
    /// Back to where it started, as a warp.
    Recall,
    /// Next to an ally within so many spaces, as a warp.
    Ally(u8),
}

/// The tiles around a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case", deny_unknown_fields))]
#[non_exhaustive]
pub enum Area {
    /// Within so many spaces.
    Within(u8),
    /// Its row and its column, and so many more to each side of them.
    Cross(u8),
    /// Its column, and so many more to each side.
    Columns(u8),
    /// At most so many rows and so many columns away.
    Square(u8),
    /// At most so many columns away, and so many rows.
    Rectangle(u8, u8),
    /// The whole map.
    Everywhere,
}

impl Area {
    #[inline]
    pub(crate) const fn covers(self, centre: Tile, tile: Tile) -> bool {
        let (dx, dy) = (centre.x().abs_diff(tile.x()), centre.y().abs_diff(tile.y()));
        match self {
            Self::Within(spaces) => dx + dy <= spaces,
            Self::Cross(spread) => dx <= spread || dy <= spread,
            Self::Columns(spread) => dx <= spread,
            Self::Square(spread) => dx <= spread && dy <= spread,
            Self::Rectangle(columns, rows) => dx <= columns && dy <= rows,
            Self::Everywhere => true,
        }
    }
}

/// Changes to some units, outside combat.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct Grant {
    /// The units in any of these.
    pub to: Vec<Targets>,
    /// Of those, only the ones that meet these conditions. The holder is their other unit.
    #[cfg_attr(feature = "serde", serde(default))]
    pub only: Vec<Condition>,
    /// Of those, only the ones that rank first.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Option::is_none"))]
    pub pick: Option<Pick>,
    /// Their own allies within so many spaces of them are included.
    #[cfg_attr(feature = "serde", serde(default))]
    pub spread: u8,
    /// What happens to each.
    pub changes: Vec<Change>,
}

impl Grant {
    /// These changes, for all of these units.
    pub fn new(to: impl Into<Vec<Targets>>, changes: impl Into<Vec<Change>>) -> Self {
        Self { to: to.into(), only: Vec::new(), pick: None, spread: 0, changes: changes.into() }
    }

    /// The same, for the units that meet the conditions.
    #[must_use]
    pub fn only(self, conditions: impl Into<Vec<Condition>>) -> Self {
        Self { only: conditions.into(), ..self }
    }
}

/// Some of a [`Grant`]'s units, by a measure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Pick {
    /// All that share the lowest.
    Lowest(Measure),
    /// All that share the highest.
    Highest(Measure),
    /// The one with the highest; in a tie, none.
    SoleHighest(Measure),
}

/// Some units, as seen from a skill's holder. An area leaves out the unit at its centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case", deny_unknown_fields))]
#[non_exhaustive]
pub enum Targets {
    /// The holder.
    Unit,
    /// Its foe in the combat, or its partner in the assist.
    Other,
    /// Its allies around it.
    Allies(Area),
    /// Its foes around it.
    Foes(Area),
    /// Its allies around the other unit.
    AlliesNearOther(Area),
    /// Its foes around the other unit.
    FoesNearOther(Area),
    /// The allies with the highest visible sum of these stats.
    HighestAllies(Set<Stat>),
    /// The foes with the highest visible sum of some stats.
    HighestFoes {
        /// The stats.
        stats: Set<Stat>,
        /// Foes within so many spaces of those are included.
        #[cfg_attr(feature = "serde", serde(default))]
        spread: u8,
    },
    /// The foes with the lowest visible sum of these stats.
    LowestFoes(Set<Stat>),
    /// The nearest foes, if they are within so many spaces.
    NearestFoes(u8),
    /// The foes that are nearest to the other unit, if they are within so many spaces.
    FoesNearestOther {
        /// How many.
        within: u8,
        /// Foes within so many spaces of those are included.
        #[cfg_attr(feature = "serde", serde(default))]
        spread: u8,
    },
    /// The nearest allies.
    NearestAllies,
    /// The allies that lack the most HP.
    MostHurtAllies,
}

/// One change to a unit outside combat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case", deny_unknown_fields))]
#[non_exhaustive]
pub enum Change {
    /// Bonuses where positive, penalties where negative.
    Stats(Modifiers),
    /// Healing where positive, damage where negative. It never kills.
    Hp(i8),
    /// Adds to the special count.
    Cooldown(i8),
    /// Gives a status.
    Status(Status),
    /// Ends the penalties and bad statuses that it had before.
    Cure,
    /// Ends a status.
    Lift(Status),
    /// Ends the good statuses that it had before, and the bonuses that Panic has not turned.
    Dispel,
    /// It may act again.
    Refresh,
    /// Raises all four bonuses to the highest, with those of the same moment.
    LevelBonuses,
    /// It gets the bonuses and good statuses of the holder's other unit.
    CopyBonuses,
    /// A bonus or a penalty to each of its highest visible stats, where Atk counts 15 less.
    HighestStat(i8),
}
