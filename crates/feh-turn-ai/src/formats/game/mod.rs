//! The game's own data files, as the feh-assets-json project dumps them.

mod files;
mod hero;
mod map;
mod rows;
mod translate;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use files::Layout;
use hero::Outfit;
#[cfg(feature = "cli")]
pub(crate) use rows::MapFile;
use rows::{HeroRow, Message, SkillRow};
use serde_json::Value;
use tiebreak_support::{InputError, json};

use super::{ReadError, board};
use crate::rules::{Battle, Skill, Team, UnitSetup};

/// The game's terrain, heroes, enemies, skills, English names and maps.
///
/// None of that comes with this crate; `docs/game-data.md` says where to get it.
#[derive(Debug)]
pub struct GameData {
    layout: Layout,
    /// By the game's number for a kind of tile.
    terrain: Vec<map::TileKind>,
    growth: Vec<Vec<u64>>,
    /// The heroes first, then the enemies.
    heroes: Vec<HeroRow>,
    skills: Vec<SkillRow>,
    skill_by_tag: HashMap<String, usize>,
    texts: HashMap<String, String>,
}

impl GameData {
    /// Reads a checkout of feh-assets-json, or a folder with its tables joined into one file each.
    ///
    /// # Errors
    ///
    /// Names the file that is missing or damaged.
    pub fn load(folder: impl AsRef<Path>) -> Result<Self, ReadError> {
        Layout::of(folder.as_ref()).and_then(Self::read).map_err(ReadError)
    }

    fn read(layout: Layout) -> Result<Self, InputError> {
        let skills: Vec<SkillRow> = layout.table("Skill")?;
        let texts = layout.messages::<Message>()?.into_iter();
        rows::check_weapons(&layout.table("Weapon")?).map_err(|it| layout.fault("Weapon", it))?;
        let terrain = map::tile_kinds(&layout.table("Terrain")?, &layout.table("Move")?);
        Ok(Self {
            terrain: terrain.map_err(|error| layout.fault("Move", error))?,
            growth: layout.table("Grow")?,
            heroes: [layout.table("Person")?, layout.table("Enemy")?]
                .into_iter()
                .flatten()
                .collect(),
            skill_by_tag: skills.iter().map(|skill| skill.id_tag.clone()).zip(0..).collect(),
            skills,
            texts: texts.filter_map(|message| Some((message.key, message.value?))).collect(),
            layout,
        })
    }

    /// Reads one of the game's map files, which starts with the player's first turn, or a board
    /// file that may name the game's heroes and skills. `team` is the text of a team file, whose
    /// units take a map's starting places.
    ///
    /// # Errors
    ///
    /// Names the place of what is wrong, as [`Battle::from_json`] does.
    pub fn battle_from_json(&self, text: &str, team: Option<&str>) -> Result<Battle, ReadError> {
        let team = team.map(|text| self.team(text).map_err(|error| error.at_key("team")));
        let team = team.transpose().map_err(ReadError)?;
        let value = json::parse(text).map_err(ReadError)?;
        self.read_battle(&value, team.as_deref(), Team::Enemy).map_err(ReadError)
    }

    /// The paths of the map files, in the order of their names.
    ///
    /// # Errors
    ///
    /// Names the folder that cannot be listed.
    pub fn map_files(&self) -> Result<Vec<PathBuf>, ReadError> {
        self.layout.maps().map_err(ReadError)
    }

    /// Every skill with its `id_tag`, translated as far as it is modelled.
    pub fn skills(&self) -> impl Iterator<Item = (&str, Skill)> {
        self.skills.iter().map(|row| (row.id_tag.as_str(), translate::skill(self, row)))
    }

    pub(crate) fn read_battle(
        &self,
        value: &Value,
        team: Option<&[UnitSetup]>,
        phase: Team,
    ) -> Result<Battle, InputError> {
        if board::is_map_file(value) {
            return map::battle(self, &json::from_value(value)?, team);
        }
        if team.is_some() {
            return Err(InputError::new("a team needs one of the game's map files, not a board"));
        }
        let outfit = |unit: &mut _, own: &[Skill]| Outfit::complete(self, unit, own);
        board::read_with(value, phase, &outfit)
    }

    /// The units of a team file. They all stand on `[0, 0]` until a map places them.
    pub(crate) fn team(&self, text: &str) -> Result<Vec<UnitSetup>, InputError> {
        let outfit = |unit: &mut board::UnitFile, own: &[Skill]| {
            if unit.pos.replace([0, 0]).is_some() {
                return Err(InputError::at("pos", "the map places a team; leave this key out"));
            }
            if *unit.team.get_or_insert(Team::Player) != Team::Player {
                return Err(InputError::at("team", "a team file holds the player's units"));
            }
            Outfit::complete(self, unit, own)
        };
        let value = json::parse(text)?;
        board::count_units(&value)?;
        board::read_units(json::from_value(&value)?, Vec::new(), &outfit)
    }

    fn hero(&self, tag: &str) -> Option<&HeroRow> {
        self.heroes.iter().find(|hero| hero.id_tag == tag)
    }

    /// The button that a Duo or Harmonized hero gives the player. None of them is modelled.
    pub(crate) fn duo_skill(&self, hero: &str) -> Option<Skill> {
        self.hero(hero)?.legendary.as_ref()?.duo_skill_id.as_ref()?;
        let name = format!("Duo skill of {}", self.hero_full_name(hero));
        Some(Skill { unmodelled: true, ..Skill::new(name) })
    }

    fn skill_row(&self, tag: &str) -> Option<&SkillRow> {
        self.skill_by_tag.get(tag).map(|&index| &self.skills[index])
    }

    fn text(&self, key: &str) -> Option<&str> {
        self.texts.get(key).map(String::as_str)
    }

    /// A skill's English name, or else its tag.
    fn skill_name<'a>(&'a self, row: &'a SkillRow) -> &'a str {
        row.name_id.as_deref().and_then(|key| self.text(key)).unwrap_or(&row.id_tag)
    }

    /// A hero's or an enemy's English name, or else its tag.
    pub(crate) fn hero_name<'a>(&'a self, tag: &'a str) -> &'a str {
        self.text(&format!("M{tag}")).unwrap_or(tag)
    }

    /// `Name: Title`, where it has a title.
    pub(crate) fn hero_full_name(&self, tag: &str) -> String {
        let title =
            tag.split_once('_').and_then(|(kind, id)| self.text(&format!("M{kind}_HONOR_{id}")));
        match title {
            Some(title) => format!("{}: {title}", self.hero_name(tag)),
            None => self.hero_name(tag).to_owned(),
        }
    }
}

#[cfg(feature = "cli")]
impl GameData {
    /// Every map, with its path.
    pub(crate) fn maps(&self) -> Result<Vec<(PathBuf, MapFile)>, InputError> {
        let read = |path: PathBuf| files::read(&path).map(|map| (path, map));
        self.layout.maps()?.into_iter().map(read).collect()
    }

    /// A skill's English description, on one line.
    pub(crate) fn description(&self, tag: &str) -> Option<String> {
        let text = self.text(self.skill_row(tag)?.desc_id.as_deref()?)?;
        Some(text.replace("$a", "").split_whitespace().collect::<Vec<_>>().join(" "))
    }
}
