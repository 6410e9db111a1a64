//! The board, the cards, and the rules of combat and of a turn. Nothing here chooses a play.
//!
//! `game` is the one model of the rules, and its referee scores every answer. `relaxation` compiles
//! a moment of it into a `model` of keywords, whose `fight`s have closed forms.

mod board;
mod body;
mod cards;
mod combat;
mod creature;
mod error;
pub(crate) mod fight;
pub(crate) mod game;
mod model;
mod order;
mod play;
mod relaxation;
pub(crate) mod requirements;
mod round;
mod scene;
mod score;
mod setup;
mod spelling;
mod words;

pub use board::Board;
pub(crate) use body::Body;
pub(crate) use cards::Lands;
pub use cards::{
    Ability, Amount, Arrival, Card, CardKind, CardType, Condition, Cost, Deed, Effect, Filter,
    Ignored, Itself, ManaCost, Price, Subject, Subtype, Target, Trigger, Type, Whose, Zone,
};
#[cfg(feature = "json")]
pub(crate) use cards::{Cause, Caveat, MAX_ABILITIES, MAX_EFFECTS};
pub(crate) use combat::Reporter;
pub use combat::{Assignment, Combat, FightReport, Outcome, Party, TriggerReport};
pub use creature::{Attacking, Creature};
pub(crate) use error::check_list;
pub use error::{ParseError, SetupError, SetupErrorKind};
pub use game::{Permanent, Phase, Position, PositionSetup, Side, Values};
pub(crate) use model::{Class, MAX_CLASSES, Model, Stakes, bits};
pub(crate) use order::sort_by_key;
pub(crate) use play::declared;
pub use play::{AttackedPermanent, AttackerId, Block, BlockerId, IllegalAction, Play};
pub(crate) use relaxation::{
    AFTER_BLOCKS, Assumptions, Outlay, Pursuit, Relaxation, Restriction, Scenario, Skirmish,
    fingerprint,
};
pub use round::Round;
pub(crate) use scene::{LeadUp, Scene};
pub(crate) use score::{Load, Scoring};
pub use score::{Score, Weights};
pub use setup::{Planeswalker, Player, Setup};
pub(crate) use spelling::spelled;
pub(crate) use tiebreak_core::{NameError, Set};
pub use words::{Color, Keyword, Land};
