//! What can be wrong with a setup.

use super::tile::{MAX_HEIGHT, MAX_WIDTH};
use super::unit::{MAX_PER_TEAM, MAX_UNITS};
use super::{MoveType, Team, Tile};

/// Why a [`Setup`](crate::Setup) is no battle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message says what its fields are")]
pub enum SetupError {
    #[error(
        "map: {width} wide and {height} high; it must be from 1 by 1 to {MAX_WIDTH} wide and \
         {MAX_HEIGHT} high"
    )]
    MapSize { width: usize, height: usize },
    #[error("map[{row}]: {length} tiles, but the first row has {width}; rows must be equal")]
    RaggedRow { row: usize, length: usize, width: usize },
    #[error("map[{row}]: unknown tile {symbol:?}; expected one of . F = D G E ^ # 1 2")]
    UnknownTerrain { row: usize, symbol: char },
    #[error("units: {count} units; the limit is {MAX_UNITS}, with the reinforcements")]
    TooManyUnits { count: usize },
    #[error("units: {count} {team} units on the board; the limit is {MAX_PER_TEAM} a side")]
    TeamTooLarge { team: Team, count: usize },
    #[error("{key}: {turn} is out of range; expected {min} to {max}")]
    Turn { key: &'static str, turn: u8, min: u8, max: u8 },
    #[error("units[{index}].{fault}")]
    Unit { index: usize, fault: UnitFault },
}

/// What is wrong with one unit. It displays as the key at fault, a colon and the reason.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message says what its fields are")]
pub enum UnitFault {
    #[error("{key}: {pos:?} is off the map, which is {width} wide and {height} high")]
    OffMap { key: &'static str, pos: [u8; 2], width: u8, height: u8 },
    #[error("pos: {move_type} cannot stand on the `{symbol}` at {tile}")]
    CannotStand { move_type: MoveType, symbol: char, tile: Tile },
    #[error("pos: {other} already stands on {tile}")]
    TileTaken { tile: Tile, other: String },
    #[error("id: two units are called `{id}`")]
    RepeatedId { id: String },
    #[error("slot: two {team} units have slot {slot}")]
    RepeatedSlot { team: Team, slot: u8 },
    #[error("{key}: {value} is out of range; expected {min} to {max}")]
    OutOfRange { key: &'static str, value: i32, min: i32, max: i32 },
    #[error("arrival.watch: no unit is called `{id}`")]
    UnknownId { id: String },
    #[error("skills: `{skill}` {reason}")]
    Skill { skill: String, reason: &'static str },
}
