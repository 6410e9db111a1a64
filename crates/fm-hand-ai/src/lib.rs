#![doc = include_str!("../README.md")]

mod analysis;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "json")]
mod formats;
mod policy;
mod rules;

pub use analysis::{
    Duel, DuelResult, DuelSetup, Forecast, Prediction, Search, Situation, SituationSetup, Tally,
};
#[cfg(feature = "json")]
pub use formats::ReadError;
pub use policy::{FieldAi, Player, Sensible};
pub use rules::{
    Action, Board, Card, CardId, CardTable, CardType, Deal, Deck, DeckSource, Duelist, Ending,
    Equip, Event, Fusion, GameData, Generator, IllegalMove, Link, Monster, NameError, Observer,
    Opponent, Outcome, Placement, Play, Pool, Position, Ritual, Roster, Row, Rules, Rulings, Seat,
    Setup, SetupError, Side, Slot, Slots, Stance, Star, Stats, Step, Strategy, TableSetup, Terrain,
    TerrainBoosts, Victory, View, Zone,
};
pub use tiebreak_core::{Budget, Chance, Explanation, Probability, Reason, Seeded, Trace};
