#![doc = include_str!("../README.md")]

mod analysis;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "json")]
mod formats;
mod policy;
mod rules;

pub use analysis::{Goal, SlotOrderError, SlotOutcome, Turn, Verdict};
#[cfg(feature = "json")]
pub use formats::{GameData, ReadError};
pub use policy::{Actions, EnemyPhase, Outcome, ThreatMap};
pub use rules::{
    Action, Amount, Area, Arrival, Assist, AssistFamily, Attack, Battle, Blast, Board, Canto,
    Change, Class, Clause, Combat, CombatEffect, CombatModel, Condition, Deed, Effect, Fate,
    Forecast, GameCombat, Grant, Heal, Hit, Hits, IllegalAction, Measure, Modifiers, MoveType,
    Perk, Rider, Set, Setup, SetupError, Shift, Skill, Special, Stat, Stats, Status, Strike,
    Targets, Team, Terrain, Tile, TileSet, Unit, UnitFault, UnitId, UnitSetup, UnknownSkill,
    WeaponType,
};
pub use tiebreak_core::{Budget, Explanation, Reason, Trace};
