//! `skills`: how many of the game's skills are modelled, or how some are.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::Path;

use serde::{Deserialize, Serialize};
use tiebreak_core::ReadError;
use tiebreak_support::names::{self, Printable};

use crate::formats::{GameData, GameMap};
use crate::rules::Skill;

/// How many of the missing skills the text names.
const MISSING_SHOWN: usize = 20;

/// The options of [`skills`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SkillsRequest {
    /// A skill's `id_tag`, its name or a part of that. Left out, the answer is the coverage.
    pub name: Option<String>,
    /// The text shows each effect, or every skill that is missing.
    pub explain: bool,
}

/// What is known of the game's skills.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum SkillsAnswer {
    /// Of all of them.
    Coverage(Coverage),
    /// Of those with the name asked for.
    #[non_exhaustive]
    Found {
        /// In the order of their tags.
        skills: Vec<SkillEntry>,
        /// The text shows each effect.
        #[serde(skip)]
        explain: bool,
    },
}

/// One of the game's skills.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SkillEntry {
    /// The game's name for it.
    pub id_tag: String,
    /// Its English description.
    pub description: Option<String>,
    /// Its translation.
    pub skill: Skill,
    /// Our names for the game's abilities of which it is made.
    pub abilities: Vec<&'static str>,
}

/// What is wholly modelled.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Coverage {
    /// Of all skills.
    pub skills: Share,
    /// Of those that the maps use.
    pub skills_in_maps: Share,
    /// Of the maps.
    pub maps: Share,
    /// Of the maps with a turn limit.
    pub drills: Share,
    /// The skills that keep maps out, the commonest first.
    pub unmodelled: Vec<MissingSkill>,
    #[serde(skip)]
    explain: bool,
}

/// How many of some things are wholly modelled.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Share {
    /// So many are.
    pub modelled: u32,
    /// Of so many.
    pub total: u32,
}

/// A skill that is not wholly modelled.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MissingSkill {
    /// Its name.
    pub name: String,
    /// How many maps have it.
    pub maps: u32,
}

/// Reports on the game's skills. `maps` only matter to a request without a name.
///
/// # Errors
///
/// Offers the nearest names for an unknown one, and names a map whose skill is not in the data.
pub fn skills(
    data: &GameData,
    maps: &[GameMap],
    request: &SkillsRequest,
) -> Result<SkillsAnswer, ReadError> {
    let (all, explain): (BTreeMap<&str, Skill>, _) = (data.skills().collect(), request.explain);
    let Some(name) = &request.name else {
        return Ok(SkillsAnswer::Coverage(Coverage { explain, ..Coverage::of(data, maps, &all)? }));
    };
    let part = names::fold(name);
    let found =
        all.iter().filter(|&(tag, it)| tag == name || names::fold(&it.name).contains(&part));
    let entry = |(&tag, skill): (&&str, &Skill)| SkillEntry {
        id_tag: tag.to_owned(),
        description: data.description(tag),
        skill: skill.clone(),
        abilities: data.abilities(tag),
    };
    let skills: Vec<_> = found.map(entry).collect();
    if skills.is_empty() {
        return Err(names::unknown("skill", name, all.values().map(|it| it.name.as_str())).into());
    }
    Ok(SkillsAnswer::Found { skills, explain })
}

impl Share {
    fn count(&mut self, is_modelled: bool) {
        self.modelled += u32::from(is_modelled);
        self.total += 1;
    }
}

impl Coverage {
    fn of(
        data: &GameData,
        maps: &[GameMap],
        skills: &BTreeMap<&str, Skill>,
    ) -> Result<Self, ReadError> {
        let mut coverage = Self::default();
        skills.values().for_each(|skill| coverage.skills.count(!skill.unmodelled));
        let (mut used, mut missing) = (BTreeSet::new(), BTreeMap::new());
        for GameMap { file, rows, .. } in maps {
            let mut lacking = BTreeSet::new();
            for tag in rows.units.iter().flat_map(|unit| &unit.skills).flatten() {
                let unknown = || {
                    ReadError::new(format_args!("`{tag}` is not in the data"))
                        .in_file(Path::new(file))
                };
                let skill = skills.get(tag.as_str()).ok_or_else(unknown)?;
                if used.insert(tag) {
                    coverage.skills_in_maps.count(!skill.unmodelled);
                }
                lacking.extend(skill.unmodelled.then(|| skill.name.clone()));
            }
            let players = rows.units.iter().filter(|unit| !unit.is_enemy);
            let buttons = players.filter_map(|unit| data.duo_skill(&unit.id_tag));
            lacking.extend(buttons.filter(|skill| skill.unmodelled).map(|skill| skill.name));
            coverage.maps.count(lacking.is_empty());
            if rows.turns_to_win > 0 {
                coverage.drills.count(lacking.is_empty());
            }
            lacking.into_iter().for_each(|name| *missing.entry(name).or_insert(0) += 1);
        }
        coverage.unmodelled =
            missing.into_iter().map(|(name, maps)| MissingSkill { name, maps }).collect();
        coverage.unmodelled.sort_by_key(|it| Reverse(it.maps));
        Ok(coverage)
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Wholly modelled:")?;
        let shares = [
            (self.skills, "skills"),
            (self.skills_in_maps, "skills that the maps use"),
            (self.maps, "maps"),
            (self.drills, "drills"),
        ];
        for (Share { modelled, total }, what) in shares {
            writeln!(f, "{modelled:>6} of {total} {what}")?;
        }
        if !self.unmodelled.is_empty() {
            writeln!(f, "\nNot wholly modelled, by the number of maps (`--explain` lists all):")?;
        }
        let mut shown =
            self.unmodelled.iter().take(if self.explain { usize::MAX } else { MISSING_SHOWN });
        shown.try_for_each(|MissingSkill { name, maps }| {
            writeln!(f, "{maps:>6} {}", Printable(name))
        })
    }
}

impl fmt::Display for SkillsAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (skills, explain) = match self {
            Self::Coverage(coverage) => return coverage.fmt(f),
            Self::Found { skills, explain } => (skills, *explain),
        };
        for SkillEntry { id_tag, description, skill, .. } in skills {
            let state = if skill.unmodelled { "not wholly modelled" } else { "modelled" };
            writeln!(f, "{} ({}): {state}", Printable(&skill.name), Printable(id_tag))?;
            let effects = skill.effects.iter().filter(|_| explain).flat_map(serde_json::to_string);
            for line in description.iter().cloned().chain(effects) {
                writeln!(f, "    {}", Printable(&line))?;
            }
        }
        Ok(())
    }
}
