//! Short ways to write conditions, amounts, effects and grants. The numbers are the game's, so
//! they are all `i32` here.

use enumset::EnumSet;
use strum::VariantArray;

use crate::rules::Condition::{self, *};
use crate::rules::{
    Amount, Area, Change, Class, CombatEffect, Grant, Hits, Measure, Modifiers, MoveType, Perk,
    Pick, Set, Stat, Status, Targets, WeaponType,
};

/// A unit's row and its column.
pub const IN_LINE: Area = Area::Cross(0);
pub const NULL_FOLLOW_UP: &[Perk] = &[Perk::IgnoreFoeGuarantees, Perk::IgnoreDenials];
pub const TEMPO: &[Perk] = &[Perk::IgnoreFoeCharge, Perk::IgnoreGuard];
pub const CHARGE: &[Perk] = &[Perk::ChargeDealing, Perk::ChargeTaking];

/// A number in a smaller type. No skill of the game has one that does not fit.
pub fn fit<T: TryFrom<i32> + Default>(number: i32) -> T {
    number.try_into().unwrap_or_default()
}

pub fn nth<T: Copy>(items: &[T], index: i32) -> Option<T> {
    items.get(usize::try_from(index).ok()?).copied()
}

/// The stats that modifiers change.
pub fn changed(modifiers: Modifiers) -> Set<Stat> {
    Stat::VARIANTS.iter().copied().filter(|&stat| modifiers[stat] != 0).collect()
}

/// The game's masks have HP as their lowest bit.
pub fn stats_of_mask(mask: i32) -> Set<Stat> {
    Set::wrap(EnumSet::from_u32_truncated(fit(mask >> 1)))
}

pub fn each_stat(size: i32) -> impl Iterator<Item = (Stat, i32)> {
    Stat::VARIANTS.iter().map(move |&stat| (stat, size))
}

// Conditions.

pub fn any(conditions: impl IntoIterator<Item = Condition>) -> Condition {
    Any(conditions.into_iter().collect())
}

pub fn all(conditions: impl IntoIterator<Item = Condition>) -> Condition {
    All(conditions.into_iter().collect())
}

pub fn foe(condition: Condition) -> Condition {
    if condition == all([]) { condition } else { condition.of_other() }
}

pub fn holder(condition: Condition) -> Condition {
    Holder(condition.into())
}

pub fn afterwards(condition: Condition) -> Condition {
    Afterwards(condition.into())
}

pub fn has(status: Status) -> Condition {
    HasStatus(status.into())
}

pub fn any_bonus() -> Condition {
    any([HasBonus, HasStatus(Status::GOOD)])
}

pub fn wielding(weapons: impl Into<Set<WeaponType>>) -> Condition {
    Is(Class::wielding(weapons))
}

pub fn moving(move_type: MoveType) -> Condition {
    Is(Class::moving(move_type))
}

pub fn ranged() -> Condition {
    wielding(WeaponType::RANGED)
}

pub const fn odd_turn() -> Condition {
    Turns { first: 1, last: u8::MAX, every: 2 }
}

pub fn at_least(measure: Measure, least: i32) -> Condition {
    AtLeast(measure, fit(least))
}

pub fn lead(stat: Stat, by: i32) -> Condition {
    at_least(Measure::Lead(stat), by)
}

pub fn visible_lead(stat: Stat, by: i32) -> Condition {
    at_least(Measure::VisibleLead(stat), by)
}

pub fn faster(by: i32) -> Condition {
    lead(Stat::Spd, by)
}

pub fn allies_within(spaces: u8, count: i32) -> Condition {
    Condition::allies_within(spaces, fit(count))
}

pub fn near(area: Area, count: i32, only: impl Into<Vec<Condition>>) -> Condition {
    Near { area, count: fit(count), only: only.into() }
}

/// A range of percentages, in which "up to 99" stands for "not full".
pub fn hp_between(least: i32, most: i32) -> Condition {
    match (fit(least), fit(most)) {
        (least, 100) => HpAtLeast(least),
        (0, 99) => !HpAtLeast(100),
        (0, most) => HpAtMost(most),
        (least, most) => all([HpAtLeast(least), HpAtMost(most)]),
    }
}

// Amounts.

pub fn flat(size: i32) -> Amount {
    Amount::flat(fit(size))
}

pub fn share(percent: i32, of: Measure) -> Amount {
    Amount::share(fit(percent), of)
}

pub fn of_stat(percent: i32, stat: Stat) -> Amount {
    share(percent, Measure::Stat(stat))
}

pub fn bonus(percent: i32, stat: Stat) -> Amount {
    share(percent, Measure::Bonuses(stat.into()))
}

pub fn penalty(percent: i32, stat: Stat) -> Amount {
    share(percent, Measure::Penalties(stat.into()))
}

pub fn best_bonus(stats: impl Into<Set<Stat>>, within: u8) -> Measure {
    Measure::BestBonuses { stats: stats.into(), within, count: 1, itself: false, class: Class::ANY }
}

pub fn best_bonus_with_own(stats: impl Into<Set<Stat>>, within: u8) -> Measure {
    Measure::BestBonuses { stats: stats.into(), within, count: 1, itself: true, class: Class::ANY }
}

pub const fn best_bonuses(count: u8, within: u8, class: Class) -> Measure {
    Measure::BestBonuses { stats: Set::ALL, within, count, itself: false, class }
}

// Effects in a combat.

pub const fn boost(atk: i8, spd: i8, def: i8, res: i8) -> CombatEffect {
    CombatEffect::Boost(Modifiers::new(atk, spd, def, res))
}

pub const fn inflict(atk: i8, spd: i8, def: i8, res: i8) -> CombatEffect {
    CombatEffect::Inflict(Modifiers::new(atk, spd, def, res))
}

pub fn boost_by(stats: impl Into<Set<Stat>>, amount: Amount) -> CombatEffect {
    CombatEffect::BoostBy(stats.into(), amount)
}

pub fn inflict_by(stats: impl Into<Set<Stat>>, amount: Amount) -> CombatEffect {
    CombatEffect::InflictBy(stats.into(), amount)
}

pub fn ignore_bonuses(stats: impl Into<Set<Stat>>) -> CombatEffect {
    CombatEffect::IgnoreFoeBonuses(stats.into())
}

/// Every hit, an area special too, deals a share of one of its stats more.
pub fn deals(stat: Stat, percent: i32) -> CombatEffect {
    CombatEffect::Damage(Hits::All, of_stat(percent, stat))
}

pub fn cut(hits: Hits, percent: i32) -> CombatEffect {
    CombatEffect::Reduce(hits, flat(percent))
}

pub fn cut_by_lead(stat: Stat, each: i32, most: i32) -> CombatEffect {
    CombatEffect::Reduce(Hits::All, share(100 * each, Measure::Lead(stat)).at_most(fit(most)))
}

// Grants, which start with no changes.

pub fn to(targets: impl Into<Vec<Targets>>) -> Grant {
    Grant::new(targets, [])
}

pub fn unit() -> Grant {
    to([Targets::Unit])
}

pub fn other() -> Grant {
    to([Targets::Other])
}

pub fn allies(area: Area) -> Grant {
    to([Targets::Allies(area)])
}

/// The holder and its allies.
pub fn team(area: Area) -> Grant {
    if area == Area::Within(0) { unit() } else { to([Targets::Unit, Targets::Allies(area)]) }
}

pub fn foes(area: Area) -> Grant {
    to([Targets::Foes(area)])
}

/// The foe in a combat, and those around it.
pub fn target(spread: u8) -> Grant {
    to([Targets::Other, Targets::FoesNearOther(Area::Within(spread))])
}

/// The partner in an assist, and the allies around it.
pub fn around_partner(spread: u8) -> Grant {
    to([Targets::Other, Targets::AlliesNearOther(Area::Within(spread))])
}

pub fn nearest(within: u8) -> Grant {
    to([Targets::NearestFoes(within)])
}

pub fn nearest_to_other(within: u8) -> Grant {
    to([Targets::FoesNearestOther { within, spread: 0 }])
}

pub fn foes_in_line_of_both() -> Grant {
    to([Targets::Foes(IN_LINE), Targets::FoesNearOther(IN_LINE)])
}

/// A special count that is full falls by 1.
pub fn pulse_if_full(grant: Grant) -> Grant {
    grant.such_that(SpecialUncharged).count(-1)
}

/// Of the units that have acted, the one with the most HP.
pub fn freshest_spent(grant: Grant) -> Grant {
    grant.such_that(Acted).picking(Pick::SoleHighest(Measure::Hp))
}

impl Grant {
    pub(super) fn such_that(mut self, condition: Condition) -> Self {
        push_flat(&mut self.only, condition);
        self
    }

    pub(super) fn picking(self, pick: Pick) -> Self {
        Self { pick: Some(pick), ..self }
    }

    pub(super) fn spreading(self, spread: u8) -> Self {
        Self { spread, ..self }
    }

    /// Adds those that change anything.
    pub(super) fn changes(mut self, changes: impl IntoIterator<Item = Change>) -> Self {
        let idle = [Change::Stats(Modifiers::NONE), Change::Hp(0), Change::Cooldown(0)];
        self.changes.extend(changes.into_iter().filter(|change| !idle.contains(change)));
        self
    }

    pub(super) fn change(self, change: Change) -> Self {
        self.changes([change])
    }

    pub(super) fn modify(self, stats: Modifiers) -> Self {
        self.change(Change::Stats(stats))
    }

    pub(super) fn stats(self, atk: i32, spd: i32, def: i32, res: i32) -> Self {
        self.modify(Modifiers::new(fit(atk), fit(spd), fit(def), fit(res)))
    }

    pub(super) fn all(self, size: i32) -> Self {
        self.stats(size, size, size, size)
    }

    pub(super) fn hp(self, hp: i32) -> Self {
        self.change(Change::Hp(fit(hp)))
    }

    pub(super) fn count(self, change: i32) -> Self {
        self.change(Change::Cooldown(fit(change)))
    }

    pub(super) fn status(self, status: Status) -> Self {
        self.statuses([status])
    }

    pub(super) fn statuses(self, statuses: impl IntoIterator<Item = Status>) -> Self {
        self.changes(statuses.into_iter().map(Change::Status))
    }
}

/// Adds to a list of conditions that must all hold, leaving out what always does.
pub fn push_flat(conditions: &mut Vec<Condition>, condition: Condition) {
    match condition {
        All(parts) => parts.into_iter().for_each(|part| push_flat(conditions, part)),
        Is(class) if class == Class::ANY => {}
        other if conditions.contains(&other) => {}
        other => conditions.push(other),
    }
}
