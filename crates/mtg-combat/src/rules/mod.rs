//! The board, the cards, and the rules of combat and of a turn. Nothing here chooses a play.

mod board;
mod body;
mod cards;
mod combat;
mod creature;
mod error;
pub(crate) mod fight;
pub(crate) mod game;
mod play;
pub(crate) mod requirements;
mod score;
mod setup;
mod spelling;
mod words;

pub use board::Board;
pub(crate) use board::{Class, MAX_CLASSES, bits};
pub(crate) use body::Body;
pub(crate) use cards::Lands;
#[cfg(feature = "json")]
pub(crate) use cards::MAX_EFFECTS;
pub use cards::{
    Ability, Amount, Card, CardKind, CardType, Effect, Filter, ManaCost, Price, Subject, Target,
    Trigger, Whose, Zone,
};
pub use combat::{Assignment, Combat, FightReport, Outcome};
pub use creature::Creature;
pub(crate) use error::check_list;
pub use error::{ParseError, SetupError, SetupErrorKind};
pub use game::{Permanent, Phase, Position, PositionSetup, Round, Side, Values};
pub use play::{AttackerId, Block, BlockerId, IllegalAction, Play};
pub(crate) use score::{Load, Scoring};
pub use score::{Score, Weights};
pub use setup::{Player, Setup};
pub(crate) use spelling::spelled;
pub(crate) use tiebreak_core::{NameError, Set};
pub use words::{Color, Keyword, Land};
