//! Reading a board file.

use std::sync::LazyLock;

use arrayvec::ArrayVec;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;
use tiebreak_core::ReadError;
use tiebreak_support::json::OrObject;
use tiebreak_support::names::{self, Printable};

use crate::rules::limits::{MAX_SKILLS, MAX_UNITS};
use crate::rules::{
    Arrival, Battle, Modifiers, MoveType, Set, Setup, SetupError, Size, Skill, Stats, Status, Team,
    UnitSetup, WeaponType,
};

/// The skills that one board may define.
const MAX_DEFINITIONS: usize = 1000;

/// The built-in skills, by their folded names.
pub(super) static BUILTINS: LazyLock<FxHashMap<String, Skill>> = LazyLock::new(|| {
    Skill::builtins().into_iter().map(|skill| (names::fold(&skill.name), skill)).collect()
});

/// A unit takes far more memory than the shortest text for one, so the list is bounded.
pub(super) type UnitFiles = ArrayVec<Box<UnitFile>, MAX_UNITS>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct BoardFile {
    map: Vec<String>,
    units: UnitFiles,
    turn: Option<u8>,
    phase: Option<Team>,
    #[serde(default)]
    start_of_turn: bool,
    last_turn: Option<u8>,
    last_enemy_phase: Option<bool>,
    #[serde(default)]
    skills: Vec<Skill>,
    #[serde(default)]
    unmodelled: Vec<String>,
}

/// A skill's name, or its whole definition.
pub(super) type SkillRef = OrObject<Skill>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct UnitFile {
    pub team: Option<Team>,
    slot: Option<u8>,
    id: Option<String>,
    pub label: Option<String>,
    pub pos: Option<[u8; 2]>,
    #[serde(rename = "move")]
    pub move_type: Option<MoveType>,
    pub weapon: Option<WeaponType>,
    pub weapon_skill: Option<SkillRef>,
    pub unarmed: bool,
    brave: bool,
    pub hp: Option<i32>,
    pub max_hp: Option<i32>,
    pub atk: Option<i32>,
    pub spd: Option<i32>,
    pub def: Option<i32>,
    pub res: Option<i32>,
    buffs: Modifiers,
    debuffs: Modifiers,
    status: Set<Status>,
    pub assist: Option<SkillRef>,
    pub special: Option<SkillRef>,
    cooldown: Option<u8>,
    pub skills: Vec<SkillRef>,
    active: Option<bool>,
    group: Option<i32>,
    start_turn: Option<i16>,
    delay: Option<i16>,
    breaks_blocks: Option<bool>,
    tether: Option<[u8; 2]>,
    arrival: Option<Arrival>,
    defeated: bool,
    pub hero: Option<String>,
    pub level: Option<u8>,
    pub rarity: Option<u8>,
    pub refine: Option<String>,
    pub asset: Option<Trait>,
    pub flaw: Option<Trait>,
    pub merges: Option<u8>,
    pub dragonflowers: u8,
    pub origins: u32,
    pub mythic: bool,
    acted: bool,
    acted_again: bool,
    used_canto: bool,
    fought: bool,
}

/// A stat that can be an asset or a flaw.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Trait {
    Hp,
    Atk,
    Spd,
    Def,
    Res,
}

/// Completes a unit from the game's data before it is read, given the board's own skills.
pub(super) type Outfitter<'a> = &'a dyn Fn(&mut UnitFile, &[Skill]) -> Result<(), ReadError>;

impl BoardFile {
    /// `phase` holds unless the file gives one.
    pub fn into_battle(self, phase: Team, outfit: Outfitter<'_>) -> Result<Battle, ReadError> {
        check_definitions(&self.skills).map_err(|error| error.at_key("skills"))?;
        let units =
            read_units(self.units, &self.skills, outfit).map_err(|error| error.at_key("units"))?;
        let battle = Battle::new(Setup {
            turn: self.turn.unwrap_or(1),
            phase: self.phase.unwrap_or(phase),
            last_turn: self.last_turn,
            last_enemy_phase: self.last_enemy_phase.unwrap_or(true),
            unmodelled: self.unmodelled,
            ..Setup::new(self.map, units)
        })?;
        if !self.start_of_turn {
            return Ok(battle);
        }
        let mut board = battle.board();
        board.start_phase();
        Ok(board.to_battle())
    }
}

/// A board's own skills are copied into each unit that names them, so their size is checked first.
fn check_definitions(skills: &[Skill]) -> Result<(), ReadError> {
    at_most("", skills.len(), MAX_DEFINITIONS)?;
    let mut seen = FxHashSet::default();
    for (index, skill) in skills.iter().enumerate() {
        Size::default().add(skill).map_err(|error| ReadError::from(error).at_index(index))?;
        // Names that differ by an accent are two skills, which only their exact names tell apart.
        let accents: String =
            skill.name.chars().filter(|c| c.is_alphabetic() && !c.is_ascii()).collect();
        if !seen.insert((names::fold(&skill.name), accents.to_lowercase())) {
            let message = format!("`{}` is defined twice; keep one", Printable(&skill.name));
            return Err(ReadError::at("name", message).at_index(index));
        }
    }
    Ok(())
}

/// Refuses a list that is too long, before any work is spent on its items.
pub(super) fn at_most(key: &str, length: usize, limit: usize) -> Result<(), ReadError> {
    SetupError::unless_of_length(key, length, 0..=limit).map_err(ReadError::from)
}

pub(super) fn read_units(
    units: UnitFiles,
    own: &[Skill],
    outfit: Outfitter<'_>,
) -> Result<Vec<UnitSetup>, ReadError> {
    let read = |mut unit: Box<UnitFile>| {
        at_most("skills", unit.skills.len(), MAX_SKILLS)?;
        outfit(&mut unit, own)?;
        unit.into_setup(own)
    };
    (0..).zip(units).map(|(index, unit)| read(unit).map_err(|it| it.at_index(index))).collect()
}

impl UnitFile {
    /// A key that is given and that only a hero can have.
    pub fn hero_key(&self) -> Option<&'static str> {
        let keys = [
            ("hero", self.hero.is_some()),
            ("level", self.level.is_some()),
            ("rarity", self.rarity.is_some()),
            ("refine", self.refine.is_some()),
            ("asset", self.asset.is_some()),
            ("flaw", self.flaw.is_some()),
            ("merges", self.merges.is_some()),
        ];
        keys.into_iter().find(|&(_, given)| given).map(|(key, _)| key)
    }

    fn into_setup(self, own: &[Skill]) -> Result<UnitSetup, ReadError> {
        if let Some(key) = self.hero_key() {
            return Err(ReadError::at(key, "this key needs the game's data; add `--data DIR`"));
        }
        let (team, pos) = (required("team", self.team)?, required("pos", self.pos)?);
        let weapon = required("weapon", self.weapon)?;
        let hp = required("hp", self.hp)?;
        let stats = Stats::new(
            required("atk", self.atk)?,
            required("spd", self.spd)?,
            required("def", self.def)?,
            required("res", self.res)?,
        );
        let mut skills = Vec::new();
        let resolve = |skill, place| resolve(skill, place, own);
        for (skill, place) in [(self.assist, SkillKey::Assist), (self.special, SkillKey::Special)] {
            skills.extend(skill.map(|skill| resolve(skill, place)).transpose()?);
        }
        for (index, skill) in self.skills.into_iter().enumerate() {
            skills.push(resolve(skill, SkillKey::Passive(index))?);
        }
        Ok(UnitSetup {
            id: self.id,
            label: self.label,
            slot: self.slot,
            move_type: self.move_type.unwrap_or(MoveType::Infantry),
            weapon_skill: self.weapon_skill.map(|it| resolve(it, SkillKey::Weapon)).transpose()?,
            unarmed: self.unarmed,
            brave: self.brave,
            max_hp: self.max_hp,
            buffs: self.buffs,
            debuffs: self.debuffs,
            status: self.status,
            skills,
            cooldown: self.cooldown,
            active: self.active.unwrap_or(true),
            group: self.group,
            start_turn: turns("start_turn", self.start_turn)?,
            delay: turns("delay", self.delay)?.unwrap_or(0),
            breaks_blocks: self.breaks_blocks.unwrap_or(true),
            tether: self.tether,
            arrival: self.arrival,
            defeated: self.defeated,
            acted: self.acted,
            acted_again: self.acted_again,
            used_canto: self.used_canto,
            fought: self.fought,
            origins: self.origins,
            mythic: self.mythic,
            dragonflowers: self.dragonflowers,

            ..UnitSetup::new(team, pos, weapon, hp, stats)
        })
    }
}

fn required<T>(key: &str, value: Option<T>) -> Result<T, ReadError> {
    value.ok_or_else(|| ReadError::new(format_args!("the key `{key}` is missing")))
}

/// A number of turns, where the game writes -1 for none.
pub(super) fn turns(key: &str, value: Option<i16>) -> Result<Option<u8>, ReadError> {
    let out_of_range = |_| ReadError::at(key, "out of range; expected 0 to 99, or -1 for none");
    value.filter(|&turns| turns != -1).map(u8::try_from).transpose().map_err(out_of_range)
}

/// Where in a unit a skill is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SkillKey {
    Weapon,
    Assist,
    Special,
    Passive(usize),
}

impl SkillKey {
    pub fn fault(self, message: impl std::fmt::Display) -> ReadError {
        let error = ReadError::new(message);
        match self {
            Self::Weapon => error.at_key("weapon_skill"),
            Self::Assist => error.at_key("assist"),
            Self::Special => error.at_key("special"),
            Self::Passive(index) => error.at_index(index).at_key("skills"),
        }
    }

    pub const fn noun(self) -> &'static str {
        match self {
            Self::Weapon => "weapon",
            Self::Assist => "assist",
            Self::Special => "special",
            Self::Passive(_) => "skill",
        }
    }

    /// The key under which a skill belongs, if that is not this one.
    fn misfit(self, skill: &Skill) -> Option<&'static str> {
        match (self, skill.is_assist(), skill.is_special()) {
            (Self::Assist, true, _) | (Self::Special, _, true) => None,
            (_, true, _) => Some("assist"),
            (_, _, true) => Some("special"),
            (Self::Assist | Self::Special, ..) if !skill.unmodelled => Some("skills"),
            _ => None,
        }
    }
}

fn resolve(skill: SkillRef, place: SkillKey, own: &[Skill]) -> Result<Skill, ReadError> {
    let skill = match skill {
        OrObject::Object(skill) => skill,
        OrObject::Number(_) => return Err(place.fault("expected a name, found a number")),
        OrObject::Name(name) => {
            let found = own
                .iter()
                .find(|skill| skill.name == name)
                .or_else(|| own.iter().find(|skill| names::same(&skill.name, &name)))
                .or_else(|| BUILTINS.get(&names::fold(&name)));
            found.cloned().ok_or_else(|| {
                let fitting =
                    own.iter().chain(BUILTINS.values()).filter(|it| place.misfit(it).is_none());
                place.fault(names::unknown(place.noun(), &name, fitting.map(|it| it.name.as_str())))
            })?
        }
    };
    match place.misfit(&skill) {
        Some(key) => {
            Err(place.fault(format_args!("`{}` belongs under `{key}`", Printable(&skill.name))))
        }
        None => Ok(skill),
    }
}
