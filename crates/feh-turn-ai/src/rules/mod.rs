//! The game: its map, units and skills, and what each action does.

mod action;
mod assist;
mod battle;
mod bit_set;
mod board;
mod canto;
mod check;
mod combat;
mod error;
mod grant;
mod kinds;
pub(crate) mod limits;
mod measure;
mod movement;
mod path;

#[cfg(feature = "serde")]
mod serial;
mod setup;
mod situation;
mod skill;
mod stats;
mod status;
mod terrain;
mod tile;
mod turn;
mod unit;
mod view;
mod warp;

pub use action::{Action, Deed, IllegalAction};
pub use battle::Battle;
pub use board::Board;
pub(crate) use board::Spent;
pub(crate) use canto::PendingCanto;
pub(crate) use combat::Matchup;
pub use combat::{Attack, Combat, CombatModel, Fate, Forecast, GameCombat, Hit};
pub use error::{SetupError, SetupErrorKind};
#[cfg(feature = "json")]
pub(crate) use kinds::Color;
pub use kinds::{MoveType, Team, WeaponType};
pub(crate) use movement::{Landing, Reach};
pub(crate) use path::{Distance, Distances};
pub use setup::{Arrival, Setup, UnitSetup};
#[cfg(feature = "json")]
pub(crate) use skill::Size;
pub use skill::{
    Amount, Area, Assist, AssistFamily, Blast, Canto, Change, Class, Clause, CombatEffect,
    Condition, Effect, Grant, Heal, Hits, Measure, Perk, Pick, Rider, Shift, Skill, Special,
    Strike, Targets,
};
pub(crate) use stats::Modifiers;
pub use stats::{Stat, Stats};
pub use status::Status;
pub use terrain::Terrain;
pub use tiebreak_core::{NameError, Set};
pub use tile::{Tile, TileSet};
pub(crate) use turn::Alarm;
pub use unit::UnitId;
pub(crate) use unit::{UnitSet, UnitState};
pub use view::Unit;
