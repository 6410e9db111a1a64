//! Bytes in, checked types out.

mod board;
mod game;
mod moves;
mod reader;
mod save;

pub(crate) use game::name_key;
pub use game::{Catalogue, GameData, GameMap};
pub(crate) use moves::find_unit;
pub use moves::{Move, MoveKind};
pub use reader::BattleReader;
