//! From one of the game's map files to a battle.

use tiebreak_core::ReadError;

use super::GameData;
use super::rows::{MapFile, MapUnit, MoveRow, Position, TerrainRow, WEAPON};
use crate::formats::board::{at_most, turns};
use crate::rules::limits::{MAX_SKILLS, MAX_UNITS};
use crate::rules::{Arrival, Battle, Setup, SetupError, Stats, Team, Terrain, UnitSetup};

/// One of the game's kinds of tile.
#[derive(Clone, Copy, Debug)]
pub(super) struct TileKind {
    terrain: Terrain,
    heals: bool,
}

/// Tells each kind of tile by what it costs infantry, armor, cavalry and fliers.
pub(super) fn tile_kinds(rows: &[TerrainRow], moves: &[MoveRow]) -> Result<Vec<TileKind>, String> {
    let kind = |(index, row): (usize, &TerrainRow)| {
        let costs: Vec<_> =
            moves.iter().filter_map(|it| it.move_cost.get(index).copied()).collect();
        let terrain = match (&costs[..], row.mit_mod > 0, row.hp) {
            ([1, 1, 1, 1], false, _) => Terrain::Plain,
            ([1, 1, 1, 1], true, _) => Terrain::DefensivePlain,
            ([2, 1, -1, 1], false, _) => Terrain::Forest,
            ([2, 1, -1, 1], true, _) => Terrain::DefensiveForest,
            ([1, 1, 3, 1], false, _) => Terrain::Trench,
            ([1, 1, 3, 1], true, _) => Terrain::DefensiveTrench,
            ([-1, -1, -1, 1], ..) => Terrain::FliersOnly,
            ([-1, -1, -1, -1], _, 0) => Terrain::Wall,
            ([-1, -1, -1, -1], _, 1) => Terrain::CrackedBlock,
            ([-1, -1, -1, -1], _, 2) => Terrain::Block,
            _ => return Err(format!("terrain {index} has the unknown move costs {costs:?}")),
        };
        Ok(TileKind { terrain, heals: row.regen_hp > 0 })
    };
    rows.iter().enumerate().map(kind).collect()
}

impl GameData {
    /// The player's first turn, after its start-of-turn skills.
    pub(in crate::formats) fn map_battle(
        &self,
        map: &MapFile,
        team: Option<&[UnitSetup]>,
    ) -> Result<Battle, ReadError> {
        let (rows, heals) = terrain(self, map)?;
        let (origins, units) = units(self, map, team.unwrap_or_default())?;
        let mut setup = Setup::new(rows, units);
        setup.phase = Team::Player;
        setup.last_turn = (map.turns_to_win > 0).then_some(map.turns_to_win);
        setup.last_enemy_phase = map.last_enemy_phase || map.turns_to_win == 0;
        let missing = [(heals, "healing terrain"), (map.turns_to_defend > 0, "winning by defence")];
        setup.unmodelled.extend(missing.into_iter().filter(|it| it.0).map(|it| it.1.to_owned()));
        let before = Battle::new(setup).map_err(|error| in_map_terms(&error, &origins))?;
        let mut board = before.board();
        board.start_phase();
        Ok(board.to_battle())
    }
}

/// The entry of a map file from which a unit comes.
#[derive(Clone, Copy)]
enum Origin {
    Units(usize),
    PlayerPos(usize),
}

/// The same fault at its place in the map file, whose keys and order are not those of a setup.
fn in_map_terms(error: &SetupError, origins: &[Origin]) -> ReadError {
    let of_unit = origins.iter().enumerate().find_map(|(index, origin)| {
        let key = error.place().strip_prefix(&format!("units[{index}]"))?;
        Some(match origin {
            Origin::Units(index) => format!("units[{index}]{key}"),
            Origin::PlayerPos(index) => format!("player_pos[{index}]"),
        })
    });
    let place = match error.place() {
        "last_turn" => "turns_to_win",
        place if place.starts_with("map") => "field.terrain",
        place => of_unit.as_deref().unwrap_or(place),
    };
    ReadError::at(place, error.kind())
}

/// The rows from the top, and whether any tile heals.
fn terrain(data: &GameData, map: &MapFile) -> Result<(Vec<String>, bool), ReadError> {
    let mut heals = false;
    let mut symbol = |&number: &u16| {
        let unknown = || ReadError::at("field.terrain", format_args!("unknown terrain {number}"));
        let kind = data.terrain.get(usize::from(number)).ok_or_else(unknown)?;
        heals |= kind.heals;
        Ok(kind.terrain.symbol())
    };
    let rows = map.field.terrain.iter().rev().map(|row| row.iter().map(&mut symbol).collect());
    Ok((rows.collect::<Result<_, ReadError>>()?, heals))
}

fn pos(map: &MapFile, Position { x, y }: Position) -> Result<[u8; 2], ReadError> {
    let from_top = map.field.terrain.len().checked_sub(usize::from(y) + 1);
    let y = from_top.and_then(|y| u8::try_from(y).ok());
    y.map(|y| [x, y]).ok_or_else(|| ReadError::new("this is off the map"))
}

/// The map's units, then the typed team, then the reinforcements.
fn units(
    data: &GameData,
    map: &MapFile,
    team: &[UnitSetup],
) -> Result<(Vec<Origin>, Vec<UnitSetup>), ReadError> {
    let copies = map.units.iter().map(|row| usize::from(row.spawn_count.max(1).unsigned_abs()));
    at_most("units", copies.sum::<usize>() + team.len(), MAX_UNITS)?;
    if team.len() > map.player_pos.len() {
        let (count, places) = (team.len(), map.player_pos.len());
        let message = format_args!("the team has {count} units, but the map has {places} places");
        return Err(ReadError::at("player_pos", message));
    }
    let (mut units, mut reinforcements) = (Vec::new(), Vec::new());
    for (index, row) in map.units.iter().enumerate() {
        let unit = unit(data, map, row).map_err(|error| error.at_index(index).at_key("units"))?;
        if row.spawn_count <= 0 {
            units.push((Origin::Units(index), unit));
            continue;
        }
        // One copy enters a turn.
        reinforcements.extend((0..row.spawn_count.unsigned_abs()).map(|copy| {
            let mut unit = unit.clone();
            unit.arrival.iter_mut().for_each(|it| it.turn = it.turn.saturating_add(copy));
            (Origin::Units(index), unit)
        }));
    }
    for (index, (unit, &place)) in team.iter().zip(&map.player_pos).enumerate() {
        let pos = pos(map, place).map_err(|error| error.at_index(index).at_key("player_pos"))?;
        units.push((Origin::PlayerPos(index), UnitSetup { pos, ..unit.clone() }));
    }
    let (origins, mut units): (Vec<_>, Vec<_>) = units.into_iter().chain(reinforcements).unzip();
    let row = |&origin| match origin {
        Origin::Units(index) => Some(&map.units[index]),
        Origin::PlayerPos(_) => None,
    };
    set_watches(&origins.iter().map(row).collect::<Vec<_>>(), &mut units);
    Ok((origins, units))
}

/// A map names the units that a reinforcement waits for by their hero, and a setup by their ids.
fn set_watches(rows: &[Option<&MapUnit>], units: &mut [UnitSetup]) {
    UnitSetup::name_all(units);
    let ids: Vec<_> = units.iter().map(|unit| unit.id.clone().unwrap_or_default()).collect();
    for (row, unit) in rows.iter().zip(units) {
        if let (Some(tag), Some(arrival)) =
            (row.and_then(|it| it.spawn_check.as_ref()), &mut unit.arrival)
        {
            let is_watched = |row: &Option<&MapUnit>| row.is_some_and(|row| row.id_tag == *tag);
            let watched = rows.iter().zip(&ids).filter(|(row, _)| is_watched(row));
            arrival.watch = watched.map(|(_, id)| id.clone()).collect();
        }
    }
}

fn unit(data: &GameData, map: &MapFile, row: &MapUnit) -> Result<UnitSetup, ReadError> {
    let unknown = |key, tag: &str| ReadError::at(key, format_args!("`{tag}` is not in the data"));
    at_most("skills", row.skills.len(), MAX_SKILLS)?;
    let hero = data.hero(&row.id_tag).ok_or_else(|| unknown("id_tag", &row.id_tag))?;
    let skill_row = |tag: &String| data.skill_row(tag).ok_or_else(|| unknown("skills", tag));
    let skills: Vec<_> = row.skills.iter().flatten().map(skill_row).collect::<Result<_, _>>()?;
    let [hp, atk, spd, def, res] = data.with_skills(row.stats.0.map(i32::from), &skills);
    let team = if row.is_enemy { Team::Enemy } else { Team::Player };
    let pos = pos(map, row.pos).map_err(|error| error.at_key("pos"))?;
    let (weapons, others): (Vec<_>, Vec<_>) = skills.iter().partition(|it| it.category == WEAPON);
    let duo_skill = data.duo_skill(&row.id_tag).filter(|_| team == Team::Player);
    let start_turn = turns("start_turn", Some(row.start_turn))?;
    Ok(UnitSetup {
        label: Some(data.hero_name(&row.id_tag).to_owned()),
        move_type: hero.move_type,
        origins: hero.origins,
        mythic: hero.is_mythic(),
        weapon_skill: weapons.first().map(|&&it| data.translated(it)),
        unarmed: weapons.is_empty(),
        skills: others.into_iter().map(|&it| data.translated(it)).chain(duo_skill).collect(),
        cooldown: turns("cooldown_count", Some(row.cooldown_count))?,
        active: !row.is_enemy,
        group: (row.movement_group >= 0).then_some(row.movement_group.into()),
        start_turn,
        delay: turns("movement_delay", Some(row.movement_delay))?.unwrap_or(0),
        breaks_blocks: row.break_terrain,
        tether: row.tether.then_some(pos),
        arrival: (row.spawn_count > 0).then(|| arrival(row)).transpose()?,
        ..UnitSetup::new(team, pos, hero.weapon_type, hp, Stats::new(atk, spd, def, res))
    })
}

fn arrival(row: &MapUnit) -> Result<Arrival, ReadError> {
    let waited = turns("spawn_turns", Some(row.spawn_turns))?.unwrap_or(1);
    Ok(Arrival {
        defeated: turns("spawn_target_kills", Some(row.spawn_target_kills))?.unwrap_or(0),
        remaining: turns("spawn_target_remain", Some(row.spawn_target_remain))?,
        ..Arrival::on_turn(waited.saturating_add(1))
    })
}
