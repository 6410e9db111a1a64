//! Reading a board file.

use std::collections::HashSet;

use serde::Deserialize;
use serde_json::Value;
use tiebreak_support::InputError;
use tiebreak_support::json::{self, OrObject};
use tiebreak_support::names::{self, Printable};

use super::ReadError;
use crate::rules::limits::{MAX_SKILLS, MAX_UNITS};
use crate::rules::{
    Arrival, Battle, Modifiers, MoveType, Set, Setup, SetupError, Size, Skill, Stats, Status, Team,
    UnitSetup, WeaponType,
};

/// The skills that one board may define.
const MAX_DEFINITIONS: usize = 1000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BoardFile {
    map: Vec<String>,
    units: Vec<UnitFile>,
    turn: Option<u8>,
    phase: Option<Team>,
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
}

/// Completes a unit from the game's data before it is read, given the board's own skills.
pub(super) type Outfitter<'a> = &'a dyn Fn(&mut UnitFile, &[Skill]) -> Result<(), InputError>;

impl Battle {
    /// Reads a board file, as `docs/formats.md` describes it.
    ///
    /// # Errors
    ///
    /// Names the place of bad JSON, of an unknown key or name, or of what [`Battle::new`] refuses.
    pub fn from_json(text: &str) -> Result<Self, ReadError> {
        json::parse(text).and_then(|value| read(&value, Team::Enemy)).map_err(ReadError)
    }
}

pub(super) fn is_map_file(value: &Value) -> bool {
    value.get("field").is_some()
}

/// Reads a board that names no hero. `phase` holds unless the file gives one.
pub(crate) fn read(value: &Value, phase: Team) -> Result<Battle, InputError> {
    if is_map_file(value) {
        return Err(InputError::new("this is one of the game's map files; it needs `--data DIR`"));
    }
    read_with(value, phase, &|_, _| Ok(()))
}

pub(super) fn read_with(
    value: &Value,
    phase: Team,
    outfit: Outfitter<'_>,
) -> Result<Battle, InputError> {
    count_units(&value["units"]).map_err(|error| error.at_key("units"))?;
    let file: BoardFile = json::from_value(value)?;
    check_definitions(&file.skills).map_err(|error| error.at_key("skills"))?;
    let units =
        read_units(file.units, file.skills, outfit).map_err(|error| error.at_key("units"))?;
    let setup = Setup {
        turn: file.turn.unwrap_or(1),
        phase: file.phase.unwrap_or(phase),
        last_turn: file.last_turn,
        last_enemy_phase: file.last_enemy_phase.unwrap_or(true),
        unmodelled: file.unmodelled,
        ..Setup::new(file.map, units)
    };
    Battle::new(setup).map_err(SetupError::into_input_error)
}

/// A board's own skills are copied into each unit that names them, so their size is checked first.
fn check_definitions(skills: &[Skill]) -> Result<(), InputError> {
    at_most("", skills.len(), MAX_DEFINITIONS)?;
    let mut seen = HashSet::new();
    for (index, skill) in skills.iter().enumerate() {
        Size::default().add(skill).map_err(|error| error.into_input_error().at_index(index))?;
        if !seen.insert(names::fold(&skill.name)) {
            let message = format!("`{}` is defined twice; keep one", Printable(&skill.name));
            return Err(InputError::at("name", message).at_index(index));
        }
    }
    Ok(())
}

/// Refuses a list that is too long, before any work is spent on its items.
pub(super) fn at_most(key: &str, length: usize, limit: usize) -> Result<(), InputError> {
    SetupError::unless_of_length(key, length, 0..=limit).map_err(SetupError::into_input_error)
}

/// A unit takes far more memory than the shortest text for one, so they are counted first.
pub(super) fn count_units(units: &Value) -> Result<(), InputError> {
    at_most("", units.as_array().map_or(0, Vec::len), MAX_UNITS)
}

pub(super) fn read_units(
    units: Vec<UnitFile>,
    mut known: Vec<Skill>,
    outfit: Outfitter<'_>,
) -> Result<Vec<UnitSetup>, InputError> {
    let own = known.len();
    known.extend(Skill::builtins());
    let read = |mut unit: UnitFile| {
        at_most("skills", unit.skills.len(), MAX_SKILLS)?;
        outfit(&mut unit, &known[..own])?;
        let unit = unit.into_setup(&known)?;
        unit.check().map_err(SetupError::into_input_error)?;
        Ok::<_, InputError>(unit)
    };
    (0..).zip(units).map(|(index, unit)| read(unit).map_err(|it| it.at_index(index))).collect()
}

impl UnitFile {
    fn into_setup(self, known: &[Skill]) -> Result<UnitSetup, InputError> {
        let for_data = [
            ("hero", self.hero.is_some()),
            ("level", self.level.is_some()),
            ("rarity", self.rarity.is_some()),
            ("refine", self.refine.is_some()),
        ];
        if let Some((key, _)) = for_data.into_iter().find(|&(_, given)| given) {
            return Err(InputError::at(key, "this key needs the game's data; add `--data DIR`"));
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
        let resolve = |skill, place| resolve(skill, place, known);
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
            ..UnitSetup::new(team, pos, weapon, hp, stats)
        })
    }
}

fn required<T>(key: &str, value: Option<T>) -> Result<T, InputError> {
    value.ok_or_else(|| InputError::new(format_args!("the key `{key}` is missing")))
}

/// A number of turns, where the game writes -1 for none.
pub(super) fn turns(key: &str, value: Option<i16>) -> Result<Option<u8>, InputError> {
    let out_of_range = |_| InputError::at(key, "out of range; expected 0 to 99, or -1 for none");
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
    pub fn fault(self, message: impl std::fmt::Display) -> InputError {
        let error = InputError::new(message);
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

fn resolve(skill: SkillRef, place: SkillKey, known: &[Skill]) -> Result<Skill, InputError> {
    let skill = match skill {
        OrObject::Object(skill) => skill,
        OrObject::Number(_) => return Err(place.fault("expected a name, found a number")),
        OrObject::Name(name) => {
            let fitting = known.iter().filter(|skill| place.misfit(skill).is_none());
            let fitting = fitting.map(|skill| skill.name.as_str());
            let found = known.iter().find(|skill| names::same(&skill.name, &name));
            found
                .cloned()
                .ok_or_else(|| place.fault(names::unknown(place.noun(), &name, fitting)))?
        }
    };
    match place.misfit(&skill) {
        Some(key) => {
            Err(place.fault(format_args!("`{}` belongs under `{key}`", Printable(&skill.name))))
        }
        None => Ok(skill),
    }
}
