//! The game: its map, units and skills, and what each action does.

mod action;
mod assist;
mod battle;
mod bit_set;
mod board;
mod combat;
mod error;
mod grant;
mod kinds;
mod movement;
mod path;
mod set;
mod setup;
mod situation;
mod skill;
mod stats;
mod terrain;
mod tile;
mod turn;
mod unit;
mod view;

pub use action::{Action, Deed, IllegalAction};
pub use battle::Battle;
pub use board::Board;
pub use combat::{Attack, Combat, CombatModel, Fate, Forecast, GameCombat, Hit};
pub use error::{SetupError, UnitFault};
pub use kinds::{Class, MoveType, Status, Team, WeaponType};
pub(crate) use movement::{Landing, Reach};
pub(crate) use path::{Distance, Distances};
pub use set::Set;
pub use setup::{Arrival, Setup, UnitSetup};
pub use skill::{
    Amount, Area, Assist, AssistFamily, Blast, Canto, Change, Clause, CombatEffect, Condition,
    Effect, Grant, Heal, Hits, Measure, Perk, Rider, Shift, Skill, Special, Strike, Targets,
    UnknownSkill,
};
pub use stats::{Modifiers, Stat, Stats};
pub use terrain::Terrain;
pub use tile::{Tile, TileSet};
pub(crate) use turn::Alarm;
pub use unit::UnitId;
pub(crate) use unit::{MAX_PER_TEAM, UnitSet};
pub use view::Unit;
