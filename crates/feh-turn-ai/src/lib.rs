#![doc = include_str!("../README.md")]

mod analysis;
#[cfg(feature = "json")]
pub mod api;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "json")]
mod formats;
mod policy;
mod rules;
pub mod skill;

pub use analysis::{Goal, SlotOrderError, SlotOutcome, Turn, Verdict};
#[cfg(feature = "json")]
pub use formats::{BattleReader, Catalogue, GameData, GameMap, Move, MoveKind};
pub use policy::{EnemyPhase, Outcome, ThreatMap};
pub use rules::{
    Action, Arrival, Attack, Battle, Board, Combat, CombatModel, Deed, Fate, Forecast, GameCombat,
    Hit, IllegalAction, MoveType, NameError, Set, Setup, SetupError, SetupErrorKind, Stats, Status,
    Team, Terrain, Tile, TileSet, Unit, UnitId, UnitSetup, WeaponType,
};
pub use tiebreak_core::{BadLength, Budget, Explanation, OutOfRange, ReadError, Reason, Trace};
