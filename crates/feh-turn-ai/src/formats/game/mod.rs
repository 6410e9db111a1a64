//! The game's own data files, as the feh-assets-json project dumps them.

mod catalogue;
mod files;
mod growth;
mod hero;
mod load;
mod lookup;
mod map;
mod rows;
mod translate;

use std::path::PathBuf;

pub use catalogue::Catalogue;
use hero::Outfit;
pub(crate) use lookup::name_key;
use rows::{HeroRow, MapFile, SkillRow};
use rustc_hash::FxHashMap;
use tiebreak_core::ReadError;
use tiebreak_support::json;

use super::board::{self, UnitFile};
use crate::rules::{Skill, Team, UnitSetup};

/// One of the game's maps, for [`api::maps`](crate::api::maps) and
/// [`api::skills`](crate::api::skills).
#[derive(Clone, Debug)]
pub struct GameMap {
    pub(crate) id: String,
    pub(crate) file: String,
    pub(crate) rows: MapFile,
}

/// The game's terrain, heroes, enemies, skills, English names and maps.
///
/// None of that comes with this crate; `docs/game-data.md` says where to get it.
#[derive(Clone, Debug, Default)]
pub struct GameData {
    /// Empty unless it was loaded from one.
    folder: PathBuf,
    /// By the game's number for a kind of tile.
    terrain: Vec<map::TileKind>,
    growth: Vec<Vec<u64>>,
    /// The heroes and the enemies.
    heroes: Vec<HeroRow>,
    skills: Vec<SkillRow>,
    skill_by_tag: FxHashMap<String, usize>,
    texts: FxHashMap<String, String>,
}

impl GameData {
    /// Every skill with its `id_tag`, translated as far as it is modelled.
    pub fn skills(&self) -> impl Iterator<Item = (&str, Skill)> {
        self.skills.iter().map(|row| (row.id_tag.as_str(), self.translated(row)))
    }

    fn translated(&self, row: &SkillRow) -> Skill {
        translate::skill(self.skill_name(row), row, |tag| self.skill_row(tag))
    }

    /// Completes a typed unit, given the board's own skills.
    pub(super) fn outfit(&self, unit: &mut UnitFile, own: &[Skill]) -> Result<(), ReadError> {
        Outfit::complete(self, unit, own)
    }

    /// The units of a team file. They all stand on `[0, 0]` until a map places them.
    ///
    /// # Errors
    ///
    /// Names the place of what is wrong, and the nearest names for an unknown one.
    pub fn team_from_json(&self, text: &str) -> Result<Vec<UnitSetup>, ReadError> {
        let outfit = |unit: &mut UnitFile, own: &[Skill]| {
            if unit.pos.replace([0, 0]).is_some() {
                return Err(ReadError::at("pos", "the map places a team; leave this key out"));
            }
            if *unit.team.get_or_insert(Team::Player) != Team::Player {
                return Err(ReadError::at("team", "a team file holds the player's units"));
            }
            Outfit::complete(self, unit, own)
        };
        let units = board::read_units(json::from_str(text)?, &[], &outfit)?;
        for (index, unit) in units.iter().enumerate() {
            unit.check().map_err(|error| ReadError::from(error).at_index(index))?;
        }
        Ok(units)
    }

    fn hero(&self, tag: &str) -> Option<&HeroRow> {
        self.heroes.iter().find(|hero| hero.id_tag == tag)
    }

    /// The button that a Duo or Harmonized hero gives the player.
    pub(crate) fn duo_skill(&self, hero: &str) -> Option<Skill> {
        let tag = self.hero(hero)?.legendary.as_ref()?.duo_skill_id.as_ref()?;
        let name = format!("Duo skill of {}", self.hero_full_name(hero));
        Some(match self.skill_row(tag) {
            Some(row) => Skill { name, ..self.translated(row) },
            None => Skill { unmodelled: true, ..Skill::new(name) },
        })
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
        self.text(&["M", tag].concat()).unwrap_or(tag)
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

    /// The names of the abilities that a skill is made of, as far as they are known.
    pub(crate) fn abilities(&self, tag: &str) -> Vec<&'static str> {
        let Some(row) = self.skill_row(tag) else { return Vec::new() };
        let parts = [&row.refine_id, &row.beast_effect_id].map(|tag| self.skill_row(tag.as_ref()?));
        [row]
            .into_iter()
            .chain(parts.into_iter().flatten())
            .filter_map(translate::ability_name)
            .collect()
    }

    /// A skill's English description, on one line.
    pub(crate) fn description(&self, tag: &str) -> Option<String> {
        let text = self.text(self.skill_row(tag)?.desc_id.as_deref()?)?;
        Some(text.replace("$a", "").split_whitespace().collect::<Vec<_>>().join(" "))
    }
}
