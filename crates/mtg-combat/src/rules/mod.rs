//! The board and the rules of combat. Nothing here chooses attacks or blocks.

mod board;
mod body;
mod combat;
mod creature;
pub(crate) mod fight;
mod play;
pub(crate) mod requirements;
mod score;
mod setup;
mod words;

pub use board::Board;
pub(crate) use board::{Class, MAX_CLASSES, bits};
pub(crate) use body::Body;
pub use combat::{Assignment, Combat, FightReport, Outcome};
pub use creature::{Creature, ShorthandError};
pub use play::{AttackerId, Block, BlockerId, IllegalPlay, Play};
pub(crate) use score::{Load, Scoring};
pub use score::{Score, Weights};
pub use setup::{Fault, Player, Setup, SetupError};
pub use words::{Color, Keyword, Land, Set, UnknownWord, Word};
