#![doc = include_str!("../README.md")]

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "json")]
mod formats;
mod policy;
mod rules;

#[cfg(feature = "json")]
pub use formats::ReadError;
pub use rules::{
    Board, Card, CardId, CardTable, CardType, Duelist, Equip, Fusion, GameData, Link, Monster,
    NameError, Opponent, Outcome, Play, Position, Ritual, Roster, Row, Rules, Seat, Setup,
    SetupError, Side, Slot, Slots, Stance, Star, Stats, Step, Strategy, TableSetup, Terrain,
    TerrainBoosts, Zone,
};
pub use tiebreak_core::{Chance, Explanation, Probability, Reason, Seeded, Trace};
