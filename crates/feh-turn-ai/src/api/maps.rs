//! `maps`: finding the game's maps.

use std::fmt;

use serde::{Deserialize, Serialize};
use tiebreak_core::NameError;
use tiebreak_support::names::{self, Printable};

use crate::formats::{GameData, GameMap};

/// The options of [`maps`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct MapsRequest {
    /// An enemy's name, or a part of one. Left out, every map is listed.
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
    let part = names::fold(name);
    found.retain(|map| map.enemies.iter().any(|enemy| names::fold(enemy).contains(&part)));
    if found.is_empty() {
        let enemies = maps.iter().flat_map(|map| &map.rows.units).filter(|unit| unit.is_enemy);
        return Err(names::unknown("enemy", name, enemies.map(|it| data.hero_name(&it.id_tag))));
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
    MapEntry { id: id.clone(), file: file.clone(), turns, enemies }
}

impl fmt::Display for MapsAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.maps.iter().try_for_each(|MapEntry { file, turns, enemies, .. }| {
            let limit = turns.map_or(String::new(), |turns| format!(" (win in {turns})"));
            writeln!(f, "{}{limit}: {}", Printable(file), Printable(&enemies.join(", ")))
        })
    }
}
