//! `maps`: finding the game's maps.

use std::fmt;

use serde::{Deserialize, Serialize};
use tiebreak_core::NameError;
use tiebreak_support::names::{self, Printable};

use crate::formats::{GameData, GameMap, name_key};

/// How the ids of the Tactics Drills start, and how their titles do.
const SERIES: [(&str, &str); 3] =
    [("PA", "Basics"), ("PB", "Skill Studies"), ("PC", "Grandmaster")];

/// The options of [`maps`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct MapsRequest {
    /// An enemy's name or a part of one, a drill's title or a map's id. Left out, every map is listed.
    pub name: Option<String>,
    /// A list of maps has no reasons, so this changes nothing.
    pub explain: bool,
}

/// Some of the game's maps.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MapsAnswer {
    /// In the order given.
    pub maps: Vec<MapEntry>,
}

/// One of the game's maps, in short.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MapEntry {
    /// Its file's name, without the ending.
    pub id: String,
    /// Its file.
    pub file: String,
    /// Its turn limit.
    pub turns: Option<u8>,
    /// The full names of its enemies, each once.
    pub enemies: Vec<String>,
    /// What the game calls it, if it is a Tactics Drill.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
}

/// Finds maps.
///
/// # Errors
///
/// Offers the nearest names if no map fits.
pub fn maps(
    data: &GameData,
    maps: &[GameMap],
    request: &MapsRequest,
) -> Result<MapsAnswer, NameError> {
    let mut found: Vec<_> = maps.iter().map(|map| entry(data, map)).collect();
    let Some(name) = &request.name else { return Ok(MapsAnswer { maps: found }) };
    let key = name_key(name);
    let is_named = |map: &MapEntry| map.title.iter().chain([&map.id]).any(|it| name_key(it) == key);
    let is_of_series = |map: &MapEntry| {
        map.title
            .as_ref()
            .and_then(|it| it.rsplit_once(' '))
            .is_some_and(|it| name_key(it.0) == key)
    };
    if found.iter().any(is_named) {
        found.retain(is_named);
    } else {
        found.retain(|map| {
            is_of_series(map) || map.enemies.iter().any(|it| name_key(it).contains(&key))
        });
    }
    if found.is_empty() {
        let enemies = maps.iter().flat_map(|map| &map.rows.units).filter(|unit| unit.is_enemy);
        let titles: Vec<_> = maps.iter().filter_map(|map| title(&map.id)).collect();
        let known =
            enemies.map(|it| data.hero_name(&it.id_tag)).chain(titles.iter().map(String::as_str));
        return Err(names::unknown("enemy or drill", name, known));
    }
    Ok(MapsAnswer { maps: found })
}

fn entry(data: &GameData, GameMap { id, file, rows }: &GameMap) -> MapEntry {
    let mut enemies = Vec::new();
    for unit in rows.units.iter().filter(|unit| unit.is_enemy) {
        let name = data.hero_full_name(&unit.id_tag);
        if !enemies.contains(&name) {
            enemies.push(name);
        }
    }
    let turns = (rows.turns_to_win > 0).then_some(rows.turns_to_win);
    MapEntry { id: id.clone(), file: file.clone(), turns, enemies, title: title(id) }
}

fn title(id: &str) -> Option<String> {
    SERIES.iter().find_map(|(prefix, series)| {
        Some(format!("{series} {}", id.strip_prefix(prefix)?.parse::<u16>().ok()?))
    })
}

impl fmt::Display for MapsAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.maps.iter().try_for_each(|MapEntry { file, turns, enemies, title, .. }| {
            let title = title.as_ref().map_or(String::new(), |title| format!(", {title}"));
            let limit = turns.map_or(String::new(), |turns| format!(" (win in {turns})"));
            writeln!(f, "{}{title}{limit}: {}", Printable(file), Printable(&enemies.join(", ")))
        })
    }
}
