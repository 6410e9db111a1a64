//! The checked door: from a setup to a battle.

use std::ops::RangeInclusive;

use super::board::State;
use super::skill::{Kit, Stage};
use super::terrain::Field;
use super::unit::{Entry, MAX_PER_TEAM, MAX_UNITS, NEVER, Profile, UnitState};
use super::{Board, Setup, SetupError, Team, Terrain, Tile, UnitFault, UnitId, UnitSet, UnitSetup};

pub(super) const MAX_TURN: u8 = 99;
pub(super) const MAX_STAT: i32 = 999;
const MAX_MODIFIER: i32 = 99;
const MAX_SLOT: i32 = 200;

/// All that never changes in a battle: the terrain, and who the units are. Play happens on its
/// [`Board`]s, which borrow it.
#[derive(Clone, Debug)]
pub struct Battle {
    pub(crate) field: Field,
    pub(crate) profiles: Vec<Profile>,
    pub(crate) holders: Holders,
    pub(crate) setup: Setup,
    start: State,
}

/// Which units have effects that reach other units, so that the rest need not be asked.
#[derive(Clone, Debug, Default)]
pub(crate) struct Holders {
    pub auras: [UnitSet; Stage::COUNT],
    pub obstruct: UnitSet,
    pub guide: UnitSet,
    pub savior: UnitSet,
    pub assist: UnitSet,
}

impl Battle {
    /// Checks a setup. Nothing that is done with the result can panic.
    ///
    /// # Errors
    ///
    /// Names the first fault: a map or team past the limits, ragged rows, two units on one tile,
    /// a unit where it cannot stand, a number out of range or a skill that makes no sense.
    pub fn new(mut setup: Setup) -> Result<Self, SetupError> {
        let field = Field::parse(&setup.map)?;
        check_counts(&setup)?;
        UnitSetup::name_all(&mut setup.units);
        let mut start = State::new(setup.turn, setup.phase);
        start.sturdy_blocks = field.tiles_of(Terrain::Block);
        start.blocks = start.sturdy_blocks | field.tiles_of(Terrain::CrackedBlock);
        let holders = Holders::default();
        let mut battle = Self { field, profiles: Vec::new(), holders, setup, start };
        for index in 0..battle.setup.units.len() {
            battle
                .enlist(UnitId(index as u8))
                .map_err(|fault| SetupError::Unit { index, fault })?;
        }
        Ok(battle)
    }

    /// The board as the setup has it.
    pub fn board(&self) -> Board<'_> {
        Board { battle: self, state: self.start }
    }

    /// The skills, and anything else, whose effect is missing in whole or in part. An answer
    /// holds for the real battle only when there are none.
    pub fn unmodelled(&self) -> Vec<&str> {
        let skills = self.setup.units.iter().flat_map(|u| u.weapon_skill.iter().chain(&u.skills));
        let partial = skills.filter(|skill| skill.unmodelled).map(|skill| &skill.name);
        let mut names: Vec<_> = partial.chain(&self.setup.unmodelled).map(String::as_str).collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    fn enlist(&mut self, id: UnitId) -> Result<(), UnitFault> {
        let unit = &self.setup.units[id.index()];
        check_numbers(unit)?;
        let profile = self.profile_of(unit)?;
        let full_count = profile.kit.full_count;
        let cooldown = unit.cooldown.unwrap_or(full_count);
        in_range("cooldown", cooldown.into(), 0..=full_count.into())?;
        let state = UnitState {
            tile: self.tile_for("pos", unit.pos)?,
            slot: unit.slot.unwrap_or_default(),
            cooldown,
            wakes_on: if unit.active { 0 } else { unit.start_turn.unwrap_or(NEVER) },
            hp: if unit.defeated { 0 } else { unit.hp },
            bonuses: unit.buffs,
            penalties: unit.debuffs,
            status: unit.status,
        };
        self.check_against_earlier(&profile, &state)?;
        self.start.units[id.index()] = state;
        if is_on_board(unit) {
            self.check_footing(&profile, state.tile)?;
            self.start.enter(id, profile.team);
        } else if !unit.defeated {
            self.start.waiting |= id;
        }
        self.holders.add(id, &profile.kit);
        self.profiles.push(profile);
        Ok(())
    }

    fn profile_of(&self, unit: &UnitSetup) -> Result<Profile, UnitFault> {
        let roster = || (0..).map(UnitId).zip(&self.setup.units);
        let wakes_with = |other: &UnitSetup| match unit.group {
            Some(_) => other.group == unit.group && other.team == unit.team,
            None => other.id == unit.id,
        };
        let find = |id: &String| {
            let found = roster().find(|(_, other)| other.id.as_ref() == Some(id));
            found.map(|(unit, _)| unit).ok_or_else(|| UnitFault::UnknownId { id: id.clone() })
        };
        let entry = match &unit.arrival {
            None => Entry::default(),
            Some(arrival) => Entry {
                turn: arrival.turn,
                watched: arrival.watch.iter().map(find).collect::<Result<_, _>>()?,
                defeated: arrival.defeated,
                remaining: arrival.remaining,
            },
        };
        Ok(Profile {
            name: unit.id.clone().unwrap_or_default(),
            team: unit.team,
            move_type: unit.move_type,
            weapon: unit.weapon,
            range: (!unit.unarmed).then(|| unit.weapon.range()),
            max_hp: unit.max_hp.unwrap_or(unit.hp),
            stats: unit.stats,
            kit: Kit::of(unit)?,
            group: roster().filter(|(_, other)| wakes_with(other)).map(|(id, _)| id).collect(),
            delay: unit.delay,
            breaks_blocks: unit.breaks_blocks && !unit.unarmed,
            tether: unit.tether.map(|pos| self.tile_for("tether", pos)).transpose()?,
            entry,
        })
    }

    fn tile_for(&self, key: &'static str, pos: [u8; 2]) -> Result<Tile, UnitFault> {
        let Field { width, height, .. } = self.field;
        self.field.tile_at(pos).ok_or(UnitFault::OffMap { key, pos, width, height })
    }

    fn check_against_earlier(&self, new: &Profile, state: &UnitState) -> Result<(), UnitFault> {
        for (earlier, its_state) in self.profiles.iter().zip(&self.start.units) {
            if earlier.team == new.team && its_state.slot == state.slot {
                return Err(UnitFault::RepeatedSlot { team: new.team, slot: state.slot });
            }
            if earlier.name == new.name {
                return Err(UnitFault::RepeatedId { id: new.name.clone() });
            }
        }
        Ok(())
    }

    fn check_footing(&self, profile: &Profile, tile: Tile) -> Result<(), UnitFault> {
        let move_type = profile.move_type;
        if !(self.field.ground(move_type).open - self.start.blocks).contains(tile) {
            let symbol = self.field.terrain(tile).symbol();
            return Err(UnitFault::CannotStand { move_type, symbol, tile });
        }
        let board = self.board();
        match board.occupant(tile) {
            Some(other) => Err(UnitFault::TileTaken { tile, other: board.name(other).into() }),
            None => Ok(()),
        }
    }
}

impl Holders {
    fn add(&mut self, unit: UnitId, kit: &Kit) {
        let mark = |holders: &mut UnitSet, holds: bool| {
            if holds {
                *holders |= unit;
            }
        };
        for (holders, auras) in self.auras.iter_mut().zip(&kit.auras) {
            mark(holders, !auras.is_empty());
        }
        mark(&mut self.obstruct, !kit.obstruct.is_empty());
        mark(&mut self.guide, !kit.guides.is_empty());
        mark(&mut self.savior, !kit.saves.is_empty());
        mark(&mut self.assist, kit.assist.is_some());
    }
}

fn is_on_board(unit: &UnitSetup) -> bool {
    unit.arrival.is_none() && !unit.defeated
}

fn check_counts(setup: &Setup) -> Result<(), SetupError> {
    for &team in Team::ALL {
        let count = setup.units.iter().filter(|u| u.team == team && is_on_board(u)).count();
        if count > MAX_PER_TEAM {
            return Err(SetupError::TeamTooLarge { team, count });
        }
    }
    if setup.units.len() > MAX_UNITS {
        return Err(SetupError::TooManyUnits { count: setup.units.len() });
    }
    for (key, turn) in [("turn", Some(setup.turn)), ("last_turn", setup.last_turn)] {
        if let Some(turn) = turn.filter(|turn| !(1..=MAX_TURN).contains(turn)) {
            return Err(SetupError::Turn { key, turn, min: 1, max: MAX_TURN });
        }
    }
    Ok(())
}

fn check_numbers(unit: &UnitSetup) -> Result<(), UnitFault> {
    if let Some(max_hp) = unit.max_hp {
        in_range("max_hp", max_hp, 1..=MAX_STAT)?;
    }
    in_range("hp", unit.hp, 1..=unit.max_hp.unwrap_or(MAX_STAT))?;
    for (key, value) in ["atk", "spd", "def", "res"].into_iter().zip(unit.stats.values()) {
        in_range(key, value, 0..=MAX_STAT)?;
    }
    for (bonus, penalty) in unit.buffs.values().into_iter().zip(unit.debuffs.values()) {
        in_range("buffs", bonus.into(), 0..=MAX_MODIFIER)?;
        in_range("debuffs", penalty.into(), -MAX_MODIFIER..=0)?;
    }
    in_range("slot", unit.slot.unwrap_or(1).into(), 1..=MAX_SLOT)?;
    in_range("start_turn", unit.start_turn.unwrap_or(0).into(), 0..=MAX_TURN.into())?;
    in_range("delay", unit.delay.into(), 0..=MAX_TURN.into())
}

fn in_range(key: &'static str, value: i32, range: RangeInclusive<i32>) -> Result<(), UnitFault> {
    let fault = UnitFault::OutOfRange { key, value, min: *range.start(), max: *range.end() };
    if range.contains(&value) { Ok(()) } else { Err(fault) }
}
