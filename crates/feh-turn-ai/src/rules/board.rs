//! The state of a battle at one moment.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::canto::PendingCanto;
use super::limits::MAX_UNITS;
use super::skill::Kit;
use super::terrain::Field;
use super::unit::{Profile, UnitState};
use super::{Battle, Stats, Status, Team, Tile, TileSet, UnitId, UnitSet};

/// A [`Battle`] at one moment. It is a plain value of about a kilobyte: copy it to try a move.
///
/// Boards are equal when they are the same position of the same battle.
#[derive(Clone, Copy)]
pub struct Board<'a> {
    pub(crate) battle: &'a Battle,
    pub(crate) state: State,
}

/// All that changes in a battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct State {
    pub units: [UnitState; MAX_UNITS],
    /// By team.
    living: [UnitSet; 2],
    /// By team.
    occupied: [TileSet; 2],
    pub blocks: TileSet,
    /// The blocks that take two more hits.
    pub sturdy_blocks: TileSet,
    /// The reinforcements that have not entered.
    pub waiting: UnitSet,
    pub spent: Spent,
    pub canto: Option<PendingCanto>,
    pub turn: u8,
    pub phase: Team,
}

/// What the units have used up in this phase.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Spent {
    pub action: UnitSet,
    pub extra_action: UnitSet,
    pub canto: UnitSet,
    pub first_combat: UnitSet,
}

impl State {
    pub(super) fn new(turn: u8, phase: Team) -> Self {
        Self {
            units: [UnitState::default(); MAX_UNITS],
            living: Default::default(),
            occupied: Default::default(),
            blocks: TileSet::EMPTY,
            sturdy_blocks: TileSet::EMPTY,
            waiting: UnitSet::EMPTY,
            spent: Spent::default(),
            canto: None,
            turn,
            phase,
        }
    }

    /// Puts a unit on the board, at the tile that its state names.
    pub(super) fn enter(&mut self, unit: UnitId, team: Team) {
        self.waiting -= unit;
        self.living[team as usize] |= unit;
        self.occupied[team as usize] |= self.units[unit.index()].tile;
    }
}

impl<'a> Board<'a> {
    #[inline]
    pub(crate) fn field(&self) -> &'a Field {
        &self.battle.field
    }

    #[inline]
    pub(crate) fn profile(&self, unit: UnitId) -> &'a Profile {
        &self.battle.profiles[unit.index()]
    }

    #[inline]
    pub(crate) fn kit(&self, unit: UnitId) -> &'a Kit {
        &self.profile(unit).kit
    }

    pub(crate) fn name(&self, unit: UnitId) -> &'a str {
        &self.profile(unit).name
    }

    pub(crate) fn title(&self, unit: UnitId) -> &'a str {
        self.profile(unit).title.as_deref().unwrap_or(self.name(unit))
    }

    #[inline]
    pub(crate) fn at(&self, unit: UnitId) -> &UnitState {
        &self.state.units[unit.index()]
    }

    #[inline]
    pub(crate) fn at_mut(&mut self, unit: UnitId) -> &mut UnitState {
        &mut self.state.units[unit.index()]
    }

    #[inline]
    pub(crate) fn tile(&self, unit: UnitId) -> Tile {
        self.at(unit).tile
    }

    #[inline]
    pub(crate) fn team(&self, team: Team) -> UnitSet {
        self.state.living[team as usize]
    }

    #[inline]
    pub(crate) fn living(&self) -> UnitSet {
        self.team(Team::Player) | self.team(Team::Enemy)
    }

    /// The other living units of its team.
    #[inline]
    pub(crate) fn allies(&self, unit: UnitId) -> UnitSet {
        self.team(self.profile(unit).team) - unit
    }

    #[inline]
    pub(crate) fn foes(&self, unit: UnitId) -> UnitSet {
        self.team(self.profile(unit).team.opponent())
    }

    /// The units that still have an action in this phase.
    #[inline]
    pub(crate) fn ready(&self) -> UnitSet {
        self.team(self.state.phase) - self.state.spent.action
    }

    #[inline]
    pub(crate) fn has_acted(&self, unit: UnitId) -> bool {
        self.state.spent.action.contains(unit)
    }

    #[inline]
    pub(crate) fn is_awake(&self, unit: UnitId) -> bool {
        self.at(unit).wakes_on <= self.state.turn
    }

    #[inline]
    pub(crate) fn tiles_of(&self, team: Team) -> TileSet {
        self.state.occupied[team as usize]
    }

    #[inline]
    pub(crate) fn occupied(&self) -> TileSet {
        self.tiles_of(Team::Player) | self.tiles_of(Team::Enemy)
    }

    pub(crate) fn occupant(&self, tile: Tile) -> Option<UnitId> {
        self.living().iter().find(|&unit| self.tile(unit) == tile)
    }

    /// Those of `units` that stand within `spaces` of a tile.
    #[inline]
    pub(crate) fn near(&self, units: UnitSet, tile: Tile, spaces: u8) -> UnitSet {
        units.filter(|unit| self.tile(unit).spaces_to(tile) <= spaces)
    }

    #[inline]
    pub(crate) fn missing_hp(&self, unit: UnitId) -> i32 {
        self.profile(unit).max_hp - self.at(unit).hp
    }

    /// Its stats without bonuses and penalties.
    #[inline]
    pub(crate) fn base_stats(&self, unit: UnitId) -> Stats {
        let profile = self.profile(unit);
        let mut stats = profile.stats;
        if self.at(unit).status.contains(Status::Transformed) {
            stats.atk += i32::from(profile.kit.transform_atk.unwrap_or(0));
        }
        stats
    }

    /// Its stats as the game shows them: with bonuses and penalties, before any combat.
    #[inline(always)]
    pub(crate) fn visible_stats(&self, unit: UnitId) -> Stats {
        let (bonuses, penalties) = self.at(unit).modifiers();
        (self.base_stats(unit) + bonuses.widen() + penalties.widen()).map(|stat| stat.max(0))
    }

    /// Moves living units at once, so that they may trade places.
    #[inline]
    pub(crate) fn relocate(&mut self, moves: &[(UnitId, Tile)]) {
        for &(unit, _) in moves {
            let from = self.tile(unit);
            self.state.occupied[self.profile(unit).team as usize] -= from;
        }
        for &(unit, to) in moves {
            self.state.occupied[self.profile(unit).team as usize] |= to;
            self.at_mut(unit).tile = to;
        }
    }

    /// Sets a living unit's HP, within its maximum. At 0 it leaves the board.
    pub(super) fn put_hp(&mut self, unit: UnitId, hp: i32) {
        let profile = self.profile(unit);
        self.at_mut(unit).hp = hp.clamp(0, profile.max_hp);
        if hp <= 0 {
            let tile = self.tile(unit);
            self.state.living[profile.team as usize] -= unit;
            self.state.occupied[profile.team as usize] -= tile;
        }
    }

    /// Heals or harms a living unit outside combat, which never kills.
    pub(super) fn change_hp(&mut self, unit: UnitId, change: i32) {
        if change < 0 || self.can_heal(unit) {
            self.put_hp(unit, (self.at(unit).hp + change).max(1));
        }
    }

    #[inline]
    pub(crate) fn can_heal(&self, unit: UnitId) -> bool {
        !self.at(unit).status.contains(Status::DeepWounds)
    }

    /// The HP that it lacks and could regain.
    #[inline]
    pub(crate) fn healable_hp(&self, unit: UnitId) -> i32 {
        if self.can_heal(unit) { self.missing_hp(unit) } else { 0 }
    }

    /// What tells this position from the battle's others. Where the dead fell does not.
    fn identity(&self) -> (impl Hash + Eq, impl Iterator<Item = &UnitState>) {
        let State { blocks, sturdy_blocks, waiting, spent, canto, turn, phase, .. } = self.state;
        let units = (self.living() | waiting).iter().map(|unit| self.at(unit));
        ((self.living(), blocks, sturdy_blocks, waiting, spent, canto, turn, phase), units)
    }
}

impl PartialEq for Board<'_> {
    fn eq(&self, other: &Self) -> bool {
        let ((mine, my_units), (theirs, their_units)) = (self.identity(), other.identity());
        Arc::ptr_eq(&self.battle.profiles, &other.battle.profiles)
            && mine == theirs
            && my_units.eq(their_units)
    }
}

impl Eq for Board<'_> {}

impl Hash for Board<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let (common, units) = self.identity();
        common.hash(hasher);
        units.for_each(|unit| unit.hash(hasher));
    }
}

impl fmt::Debug for Board<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Board")
            .field("turn", &self.state.turn)
            .field("phase", &self.state.phase)
            .field("map", &self.rows())
            .field("units", &self.units().collect::<Vec<_>>())
            .finish()
    }
}
