//! Effects outside combat: bonuses, penalties, statuses, healing, damage and special counts.

use smallvec::SmallVec;
use strum::VariantArray;

use super::limits::{MAX_MODIFIER, MAX_PER_TEAM};
use super::situation::{Party, Situation};
use super::skill::Rule;
use super::{
    Area, Board, Change, Grant, Modifiers, Pick, Set, Stat, Status, Targets, UnitId, UnitSet,
};

/// By how much Atk is usually above the other stats, for [`Change::HighestStat`].
const ATK_ALLOWANCE: i32 = 15;

/// The grants of one moment. They are all judged on the same board and then take effect
/// together, so healing and damage offset each other, and the order of the units does not matter.
#[derive(Default)]
pub(super) struct Ledger {
    entries: SmallVec<[(UnitId, Entry); 2 * MAX_PER_TEAM]>,
    /// The units that regain no HP at this moment.
    pub wounded: UnitSet,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    healing: i16,
    damage: i16,
    cooldown: i8,
    cure: bool,
    dispel: bool,
    refresh: bool,
    level_bonuses: bool,
    bonuses: Modifiers,
    penalties: Modifiers,
    status: Set<Status>,
    lifted: Set<Status>,
}

impl Ledger {
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Notes a grant of the situation's unit.
    pub fn add(&mut self, grant: &Grant, situation: Situation<'_>) {
        for unit in recipients(grant, situation).iter() {
            let entry = self.entry(unit);
            grant.changes.iter().for_each(|&change| entry.add(change, unit, situation));
        }
    }

    /// Notes those of a unit's grants whose conditions hold for it on its own.
    pub fn add_own(&mut self, board: &Board<'_>, unit: UnitId, grants: &[Rule<Grant>]) {
        if !grants.is_empty() {
            let holder = Party::of(board, unit);
            let situation = board.situation(&holder, &holder);
            situation.select(grants).for_each(|grant| self.add(grant, situation));
        }
    }

    pub fn heal(&mut self, unit: UnitId, hp: u8) {
        let entry = self.entry(unit);
        entry.healing = entry.healing.saturating_add(hp.into());
    }

    fn entry(&mut self, unit: UnitId) -> &mut Entry {
        let index = self.entries.iter().position(|entry| entry.0 == unit).unwrap_or_else(|| {
            self.entries.push((unit, Entry::default()));
            self.entries.len() - 1
        });
        &mut self.entries[index].1
    }

    pub fn settle(&self, board: &mut Board<'_>) {
        for &(unit, ref entry) in &self.entries {
            if board.living().contains(unit) {
                entry.settle(board, unit, !self.wounded.contains(unit));
            }
        }
    }
}

impl Entry {
    fn add(&mut self, change: Change, unit: UnitId, situation: Situation<'_>) {
        let Situation { board, other, .. } = situation;
        match change {
            Change::Stats(modifiers) => self.modify(modifiers),
            Change::Hp(hp @ 0..) => self.healing = self.healing.saturating_add(hp.into()),
            Change::Hp(hp) => self.damage = self.damage.saturating_sub(hp.into()),
            Change::Cooldown(change) => self.cooldown = self.cooldown.saturating_add(change),
            Change::Status(status) => self.status.insert(status),
            Change::Lift(status) => self.lifted.insert(status),
            Change::Cure => self.cure = true,
            Change::Dispel => self.dispel = true,
            Change::Refresh => self.refresh = true,
            Change::LevelBonuses => self.level_bonuses = true,
            Change::CopyBonuses => {
                self.modify(other.bonuses);
                self.status = self.status | (board.at(other.unit).status & Status::GOOD);
            }
            Change::HighestStat(size) => {
                let mut stats = board.visible_stats(unit);
                stats.atk -= ATK_ALLOWANCE;
                let lower = |stat: &&Stat| stats.values().iter().any(|&it| it > stats[**stat]);
                let others = Stat::VARIANTS.iter().filter(lower).copied().collect();
                self.modify(Modifiers::new(size, size, size, size).without(others));
            }
        }
    }

    fn modify(&mut self, modifiers: Modifiers) {
        let modifiers = modifiers.map(|value| value.clamp(-MAX_MODIFIER, MAX_MODIFIER));
        self.bonuses = self.bonuses.zip(modifiers, i8::max);
        self.penalties = self.penalties.zip(modifiers, i8::min);
    }

    fn settle(&self, board: &mut Board<'_>, unit: UnitId, may_heal: bool) {
        let (full_count, state) = (board.kit(unit).full_count, board.at_mut(unit));
        if self.cure {
            state.cure();
        }
        if self.dispel {
            if state.modifiers().0 == state.bonuses {
                state.bonuses = Modifiers::NONE;
            }
            state.status = state.status - Status::GOOD;
        }
        state.modify(self.bonuses);
        state.modify(self.penalties);
        if self.level_bonuses {
            let highest = state.bonuses.values().into_iter().fold(0, i8::max);
            state.bonuses = state.bonuses.map(|_| highest);
        }
        let healing =
            if may_heal && !state.status.contains(Status::DeepWounds) { self.healing } else { 0 };
        let damage = if state.status.contains(Status::EnGarde) { 0 } else { self.damage };
        let hp = state.hp + i32::from(healing) - i32::from(damage);
        state.status = (state.status - self.lifted) | self.status;
        state.cooldown = state.cooldown.saturating_add_signed(self.cooldown).min(full_count);
        board.put_hp(unit, hp.max(1));
        if self.refresh {
            board.state.spent.action -= unit;
        }
    }
}

fn recipients(grant: &Grant, situation: Situation<'_>) -> UnitSet {
    let Situation { board, unit: holder, .. } = situation;
    let mut units = grant.to.iter().fold(UnitSet::EMPTY, |set, &to| set | targets(to, situation));
    if !grant.only.is_empty() {
        units =
            units.filter(|unit| board.situation(&Party::of(board, unit), holder).all(&grant.only));
    }
    let measure = |unit, of| board.situation(&Party::of(board, unit), holder).measure(of);
    units = match grant.pick {
        None => units,
        Some(Pick::Lowest(of)) => leaders(units, |unit| -measure(unit, of)),
        Some(Pick::Highest(of)) => leaders(units, |unit| measure(unit, of)),
        Some(Pick::SoleHighest(of)) => {
            let leaders = leaders(units, |unit| measure(unit, of));
            if leaders.len() == 1 { leaders } else { UnitSet::EMPTY }
        }
    };
    spread(board, units, grant.spread)
}

/// Some units, with their allies within so many spaces.
fn spread(board: &Board<'_>, units: UnitSet, spaces: u8) -> UnitSet {
    let around = |unit| board.near(board.allies(unit), board.tile(unit), spaces);
    if spaces == 0 { units } else { units.iter().fold(units, |set, unit| set | around(unit)) }
}

fn targets(targets: Targets, situation: Situation<'_>) -> UnitSet {
    let Situation { board, unit: holder, other, .. } = situation;
    let (allies, foes) = (board.allies(holder.unit), board.foes(holder.unit));
    let tile = |unit| if unit == other.unit { other.tile } else { board.tile(unit) };
    let around = |units: UnitSet, centre: &Party, area: Area| {
        (units - centre.unit)
            .filter(|unit| tile(unit) != centre.tile && area.covers(centre.tile, tile(unit)))
    };
    let sum = |unit, stats| (board.visible_stats(unit) + board.kit(unit).phantom).total_of(stats);
    let nearest = |units, centre: &Party, within| {
        let closeness = |unit| -i32::from(tile(unit).spaces_to(centre.tile));
        leaders(around(units, centre, Area::Within(within)), closeness)
    };
    let widen = |centres, spaces| spread(board, centres, spaces);
    match targets {
        Targets::Unit => holder.unit.into(),
        Targets::Other => other.unit.into(),
        Targets::Allies(area) => around(allies, holder, area),
        Targets::Foes(area) => around(foes, holder, area),
        Targets::AlliesNearOther(area) => around(allies, other, area),
        Targets::FoesNearOther(area) => around(foes, other, area),
        Targets::HighestAllies(stats) => leaders(allies, |ally| sum(ally, stats)),
        Targets::HighestFoes { stats, spread } => {
            widen(leaders(foes, |foe| sum(foe, stats)), spread)
        }
        Targets::LowestFoes(stats) => leaders(foes, |foe| -sum(foe, stats)),
        Targets::NearestFoes(within) => nearest(foes, holder, within),
        Targets::FoesNearestOther { within, spread } => widen(nearest(foes, other, within), spread),
        Targets::NearestAllies => nearest(allies, holder, u8::MAX),
        Targets::MostHurtAllies => leaders(allies, |ally| board.missing_hp(ally)),
    }
}

/// All the units that share the highest key.
fn leaders(units: UnitSet, key: impl Fn(UnitId) -> i32) -> UnitSet {
    let best = units.iter().map(&key).max();
    units.filter(|unit| Some(key(unit)) == best)
}
