//! The checked door: from a setup to a battle.

use std::sync::Arc;

use super::board::State;
use super::skill::Stage;
use super::terrain::Field;
use super::unit::{Entry, NEVER, Profile, UnitState};
use super::{
    Board, Set, Setup, SetupError, SetupErrorKind, Status, Tile, UnitId, UnitSet, UnitSetup,
};

/// A checked battle at one moment, which borrows nothing and is cheap to clone. Play happens on
/// its [`Board`]s, and [`Board::to_battle`] keeps the moment that one has reached. Its serde form is
/// that of a [`Setup`].
///
/// ```
/// use feh_turn_ai::{Battle, Setup, Stats, Team, UnitSetup, WeaponType};
///
/// let axe = |pos| UnitSetup::new(Team::Enemy, pos, WeaponType::Axe, 40, Stats::new(45, 30, 25, 20));
/// assert_eq!(Battle::new(Setup::new([".."], [axe([1, 0])]))?.board().phase(), Team::Enemy);
/// assert!(Battle::new(Setup::new([".."], [axe([2, 0])])).is_err()); // off the map
/// # Ok::<(), feh_turn_ai::SetupError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Battle {
    pub(crate) field: Field,
    pub(crate) profiles: Arc<[Profile]>,
    pub(crate) holders: Holders,
    pub(crate) setup: Arc<Setup>,
    pub(super) start: State,
}

/// A battle whose units are being checked, one by one.
struct Muster {
    field: Field,
    profiles: Vec<Profile>,
    setup: Setup,
    start: State,
}

/// Which units have effects that reach other units, so that the rest need not be asked.
#[derive(Clone, Debug, Default)]
pub(crate) struct Holders {
    /// By the team that they reach.
    pub auras: [[UnitSet; Stage::COUNT]; 2],
    pub obstruct: UnitSet,
    pub guide: UnitSet,
    pub savior: UnitSet,
    pub assist: UnitSet,
    pub warp_bubble: UnitSet,
    pub pathfinder: UnitSet,
    pub unhindered: UnitSet,
    pub canto_control: UnitSet,
    pub button: UnitSet,
    pub start_of_foes_turn: UnitSet,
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
        setup.check_counts()?;
        UnitSetup::name_all(&mut setup.units);
        let mut start = State::new(setup.turn, setup.phase);
        (start.blocks, start.sturdy_blocks) = (field.blocks, field.sturdy_blocks);

        let mut muster =
            Muster { field, profiles: Vec::with_capacity(setup.units.len()), setup, start };
        for index in 0..muster.setup.units.len() {
            muster
                .enlist(UnitId(index as u8))
                .map_err(|error| error.within(format_args!("units[{index}]")))?;
        }
        muster.add_statuses();
        let Muster { field, mut profiles, setup, start } = muster;
        let mut holders = Holders::default();
        (0..).zip(&profiles).for_each(|(index, it)| holders.add(UnitId(index), it));
        for profile in &mut profiles {
            let (own, auras) = (&profile.kit.combat, &holders.auras[profile.team as usize]);
            let is_busy =
                |&it: &Stage| !(own[it as usize].is_empty() && auras[it as usize].is_empty());
            profile.stages = Set::ALL.iter().filter(is_busy).collect();
        }
        Ok(Self { field, profiles: profiles.into(), holders, setup: setup.into(), start })
    }

    /// The board at that moment.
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
}

impl Muster {
    fn enlist(&mut self, id: UnitId) -> Result<(), SetupError> {
        let unit = &self.setup.units[id.index()];
        let profile = self.profile_of(id, unit)?;
        let state = UnitState {
            tile: self.tile_for("pos", unit.pos)?,
            slot: unit.slot.unwrap_or_default(),
            cooldown: unit.cooldown.unwrap_or(profile.kit.full_count),
            wakes_on: if unit.active { 0 } else { unit.start_turn.unwrap_or(NEVER) },
            hp: if unit.defeated { 0 } else { unit.hp },
            bonuses: unit.buffs,
            penalties: unit.debuffs,
            status: unit.status,
        };
        self.check_against_earlier(&profile, &state)?;
        self.start.units[id.index()] = state;
        if unit.is_on_board() {
            self.check_footing(&profile, state.tile)?;
            self.start.enter(id, profile.team);
        } else if !unit.defeated {
            self.start.waiting |= id;
        }
        let spent = &mut self.start.spent;
        let acts = unit.team == self.setup.phase;
        mark(&mut spent.action, id, unit.acted && acts);
        mark(&mut spent.extra_action, id, unit.acted_again && acts);
        mark(&mut spent.canto, id, unit.used_canto && acts);
        mark(&mut spent.first_combat, id, unit.fought);
        self.profiles.push(profile);
        Ok(())
    }

    /// Gives each unit the effects of the statuses that can occur in this battle, so that the
    /// others cost nothing.
    fn add_statuses(&mut self) {
        let lent = self.profiles.iter().map(|profile| profile.kit.lends);
        let held = self.setup.units.iter().map(|unit| unit.status);
        for status in lent.chain(held).fold(Set::<Status>::EMPTY, |all, some| all | some).iter() {
            let skill = status.skill();
            self.profiles.iter_mut().for_each(|profile| profile.kit.add_status(status, &skill));
        }
    }

    fn profile_of(&self, id: UnitId, unit: &UnitSetup) -> Result<Profile, SetupError> {
        let kit = unit.check()?;
        let roster = || (0..).map(UnitId).zip(&self.setup.units);
        let is_mate = |other: &UnitSetup| other.group == unit.group && other.team == unit.team;
        let group = match unit.group {
            Some(_) => roster().filter(|(_, other)| is_mate(other)).map(|(id, _)| id).collect(),
            None => id.into(),
        };
        let find = |id: &String| {
            let found = roster().find(|(_, other)| other.id.as_ref() == Some(id));
            let unknown = || SetupError::at("arrival.watch", SetupErrorKind::UnknownId(id.clone()));
            found.map(|(unit, _)| unit).ok_or_else(unknown)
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
        let title = |label: &String| {
            let namesakes = self.setup.units.iter().filter(|it| it.label == unit.label).count();
            if namesakes > 1 {
                format!("{label} {}", unit.id.as_deref().unwrap_or_default())
            } else {
                label.clone()
            }
        };
        Ok(Profile {
            title: unit.label.as_ref().map(title),
            origins: unit.origins,
            mythic: unit.mythic,
            dragonflowers: unit.dragonflowers,
            name: unit.id.clone().unwrap_or_default(),
            team: unit.team,
            move_type: unit.move_type,
            weapon: unit.weapon,
            color: unit.weapon.color(),
            range: (!unit.unarmed).then(|| unit.weapon.range()),
            max_hp: unit.max_hp.unwrap_or(unit.hp),
            stats: unit.stats,
            kit,
            stages: Set::EMPTY,
            group,
            delay: unit.delay,
            breaks_blocks: unit.breaks_blocks && !unit.unarmed,
            tether: unit.tether.map(|pos| self.tile_for("tether", pos)).transpose()?,
            entry,
        })
    }

    fn tile_for(&self, key: &str, pos: [u8; 2]) -> Result<Tile, SetupError> {
        let Field { width, height, .. } = self.field;
        let off_map = || SetupError::at(key, SetupErrorKind::OffMap { pos, width, height });
        self.field.tile_at(pos).ok_or_else(off_map)
    }

    fn check_against_earlier(&self, new: &Profile, state: &UnitState) -> Result<(), SetupError> {
        for (earlier, its_state) in self.profiles.iter().zip(&self.start.units) {
            if earlier.team == new.team && its_state.slot == state.slot {
                return Err(SetupError::at("slot", SetupErrorKind::RepeatedSlot(state.slot)));
            }
            if earlier.name == new.name {
                return Err(SetupError::at("id", SetupErrorKind::RepeatedId(new.name.clone())));
            }
        }
        Ok(())
    }

    fn check_footing(&self, profile: &Profile, tile: Tile) -> Result<(), SetupError> {
        let move_type = profile.move_type;
        if !(self.field.ground(move_type).open - self.start.blocks).contains(tile) {
            let terrain = self.field.terrain(tile);
            return Err(SetupError::at(
                "pos",
                SetupErrorKind::CannotStand { move_type, terrain, tile },
            ));
        }
        let mut placed = self.setup.units.iter().zip(&self.profiles);
        let found = placed.find(|(unit, _)| unit.is_on_board() && unit.pos == tile.pos());
        let Some(other) = found.map(|(_, other)| other.name.clone()) else { return Ok(()) };
        Err(SetupError::at("pos", SetupErrorKind::TileTaken { tile, other }))
    }
}

impl Holders {
    fn add(&mut self, unit: UnitId, Profile { kit, team, .. }: &Profile) {
        for (stage, auras) in kit.auras.iter().enumerate() {
            for aura in auras {
                let reached = if aura.then.on_allies { *team } else { team.opponent() };
                self.auras[reached as usize][stage] |= unit;
            }
        }
        let mark = |holders: &mut UnitSet, holds| mark(holders, unit, holds);
        mark(&mut self.obstruct, !kit.obstruct.is_empty());
        mark(&mut self.guide, !kit.guides.is_empty());
        mark(&mut self.savior, !kit.saves.is_empty());
        mark(&mut self.warp_bubble, !kit.warp_bubbles.is_empty());
        mark(&mut self.pathfinder, !kit.pathfinder.is_empty());
        mark(&mut self.unhindered, !kit.unhindered.is_empty());
        mark(&mut self.canto_control, !kit.canto_control.is_empty());
        mark(&mut self.button, !kit.button.is_empty());
        mark(&mut self.start_of_foes_turn, !kit.start_of_foes_turn.is_empty());
        mark(&mut self.assist, kit.assist.is_some());
    }
}

fn mark(set: &mut UnitSet, unit: UnitId, belongs: bool) {
    if belongs {
        *set |= unit;
    }
}
