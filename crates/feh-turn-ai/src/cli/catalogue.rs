//! `maps` and `skills`: looking through the game's data.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use tiebreak_support::cli::{Console, Failure, Output, Reply};
use tiebreak_support::names::{self, Printable};

use crate::formats::{GameData, MapFile};
use crate::rules::Skill;

/// How many of the missing skills the text of `skills` names.
const MISSING_SHOWN: usize = 20;

#[derive(clap::Args)]
pub struct Args {
    /// A name, or a part of one
    name: Option<String>,
    /// A checkout of feh-assets-json, or its joined form
    #[arg(long, value_name = "DIR")]
    data: PathBuf,
    #[command(flatten)]
    output: Output,
}

impl Args {
    fn is_meant(&self, name: &str) -> bool {
        self.name.as_ref().is_none_or(|part| names::fold(name).contains(&names::fold(part)))
    }

    pub fn maps(&self, console: &mut Console<'_>) -> Result<(), Failure> {
        let data = GameData::load(&self.data).map_err(Failure::input)?;
        let enemies = |map: &MapFile| {
            let mut names = Vec::new();
            for unit in map.units.iter().filter(|unit| unit.is_enemy) {
                let name = data.hero_full_name(&unit.id_tag);
                if !names.contains(&name) {
                    names.push(name);
                }
            }
            names
        };
        let all: Vec<_> =
            data.maps()?.into_iter().map(|(path, map)| (path, enemies(&map), map)).collect();
        let found: Vec<_> = all
            .iter()
            .filter(|(_, enemies, _)| enemies.iter().any(|it| self.is_meant(it)))
            .collect();
        if let (Some(name), []) = (&self.name, &found[..]) {
            let tags = all.iter().flat_map(|(.., map)| &map.units).filter(|unit| unit.is_enemy);
            let known: BTreeSet<_> = tags.map(|unit| data.hero_name(&unit.id_tag)).collect();
            return Err(Failure::input(names::unknown("enemy", name, known)));
        }
        let limit = |map: &MapFile| (map.turns_to_win > 0).then_some(map.turns_to_win);
        let as_json = || {
            let maps = found.iter().map(|(path, enemies, map)| {
                json!({ "id": id(path), "file": path.display().to_string(), "turns": limit(map), "enemies": enemies })
            });
            json!({ "maps": maps.collect::<Value>() })
        };
        let as_text = || {
            let line = |(path, enemies, map): &&(PathBuf, Vec<String>, MapFile)| {
                let limit = limit(map).map_or(String::new(), |turns| format!(" (win in {turns})"));
                format!(
                    "{}\n",
                    Printable(&format!("{}{limit}: {}", path.display(), enemies.join(", ")))
                )
            };
            found.iter().map(line).collect()
        };
        console.print(console.format(self.output).reply(None, as_json, as_text))
    }

    pub fn skills(&self, console: &mut Console<'_>) -> Result<(), Failure> {
        let data = GameData::load(&self.data).map_err(Failure::input)?;
        let skills: BTreeMap<&str, Skill> = data.skills().collect();
        let reply = match &self.name {
            Some(name) => self.translations(&data, &skills, name)?,
            None => Coverage::of(&data, &skills)?.reply(self.output),
        };
        console.print(reply)
    }

    fn translations(
        &self,
        data: &GameData,
        skills: &BTreeMap<&str, Skill>,
        name: &str,
    ) -> Result<Reply, Failure> {
        let found: Vec<_> = skills
            .iter()
            .filter(|&(&tag, skill)| tag == name || self.is_meant(&skill.name))
            .collect();
        if found.is_empty() {
            let known = skills.values().map(|skill| skill.name.as_str());
            return Err(Failure::input(names::unknown("skill", name, known)));
        }
        if self.output.json {
            let entry = |&(tag, skill): &(&&str, &Skill)| json!({ "id_tag": tag, "description": data.description(tag), "skill": skill });
            return Ok(Reply::Json(
                json!({ "skills": found.iter().map(entry).collect::<Value>() }),
            ));
        }
        let mut text = String::new();
        for (tag, skill) in found {
            let state = if skill.unmodelled { "not wholly modelled" } else { "modelled" };
            let effects = skill.effects.iter().filter(|_| self.output.explain);
            let details =
                data.description(tag).into_iter().chain(effects.map(|it| json!(it).to_string()));
            _ = writeln!(text, "{} ({}): {state}", Printable(&skill.name), Printable(tag));
            details.for_each(|line| _ = writeln!(text, "    {}", Printable(&line)));
        }
        Ok(Reply::Text(text))
    }
}

fn id(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// How many of some things are wholly modelled.
#[derive(Clone, Copy, Default, serde::Serialize)]
struct Share {
    modelled: usize,
    total: usize,
}

impl Share {
    fn count(&mut self, is_modelled: bool) {
        self.modelled += usize::from(is_modelled);
        self.total += 1;
    }
}

#[derive(Default, serde::Serialize)]
struct Coverage {
    skills: Share,
    skills_in_maps: Share,
    maps: Share,
    /// The maps with a turn limit.
    drills: Share,
    /// The commonest first.
    unmodelled: Vec<Missing>,
}

#[derive(serde::Serialize)]
struct Missing {
    name: String,
    maps: usize,
}

impl Coverage {
    fn of(data: &GameData, skills: &BTreeMap<&str, Skill>) -> Result<Self, Failure> {
        let mut coverage = Self::default();
        skills.values().for_each(|skill| coverage.skills.count(!skill.unmodelled));
        let (mut used, mut missing) = (BTreeSet::new(), BTreeMap::new());
        for (path, map) in data.maps()? {
            let mut lacking = BTreeSet::new();
            for tag in map.units.iter().flat_map(|unit| &unit.skills).flatten() {
                let unknown =
                    || Failure::in_file(&path, format_args!("`{tag}` is not in the data"));
                let (&tag, skill) = skills.get_key_value(tag.as_str()).ok_or_else(unknown)?;
                if used.insert(tag) {
                    coverage.skills_in_maps.count(!skill.unmodelled);
                }
                lacking.extend(skill.unmodelled.then(|| skill.name.clone()));
            }
            let players = map.units.iter().filter(|unit| !unit.is_enemy);
            lacking.extend(players.filter_map(|unit| Some(data.duo_skill(&unit.id_tag)?.name)));
            coverage.maps.count(lacking.is_empty());
            if map.turns_to_win > 0 {
                coverage.drills.count(lacking.is_empty());
            }
            lacking.into_iter().for_each(|name| *missing.entry(name).or_insert(0) += 1);
        }
        coverage.unmodelled =
            missing.into_iter().map(|(name, maps)| Missing { name, maps }).collect();
        coverage.unmodelled.sort_by_key(|it| std::cmp::Reverse(it.maps));
        Ok(coverage)
    }

    fn reply(&self, output: Output) -> Reply {
        if output.json {
            return Reply::Json(json!(self));
        }
        let mut text = String::from("Wholly modelled:\n");
        let shares = [
            (self.skills, "skills"),
            (self.skills_in_maps, "skills that the maps use"),
            (self.maps, "maps"),
            (self.drills, "drills"),
        ];
        for (Share { modelled, total }, what) in shares {
            _ = writeln!(text, "{modelled:>6} of {total} {what}");
        }
        let shown = if output.explain { usize::MAX } else { MISSING_SHOWN };
        if !self.unmodelled.is_empty() {
            text += "\nNot wholly modelled, by the number of maps (`--explain` lists all):\n";
        }
        for Missing { name, maps } in self.unmodelled.iter().take(shown) {
            _ = writeln!(text, "{maps:>6} {}", Printable(name));
        }
        Reply::Text(text)
    }
}
