//! The game as hanab.live plays it: cards, variants, positions and legal actions.

mod action;
mod card;
mod clue_turn;
mod ending;
mod error;
mod game;
mod kinds;
mod player_view;
mod position;
mod record;
#[cfg(feature = "serde")]
mod saved;
mod setup;
mod site_shuffle;
mod tokens;
mod variant;
mod view;

pub(crate) use action::Ply;
pub use action::{Action, Clue, ClueType, Foul, IllegalAction, Move};
pub use card::{Card, CardIndex, Seat};
pub(crate) use clue_turn::ClueTurn;
pub use ending::Ending;
pub use error::{SetupError, SetupErrorKind};
pub use game::Game;
pub(crate) use kinds::{Bag, Kind, Kinds};
pub use player_view::{Event, PlayerView};
pub use position::Position;
pub use record::Record;
pub use setup::{HandSize, Rules, Setup};
pub use site_shuffle::SiteShuffle;
pub(crate) use tokens::Tokens;
pub use variant::Variant;
#[cfg(feature = "json")]
pub(crate) use variant::suit;
pub(crate) use variant::{Suits, recipe};
pub use view::{Direction, View};

pub(crate) const MAX_PLAYERS: usize = 6;
pub(crate) const PLAYERS: std::ops::RangeInclusive<u8> = 2..=MAX_PLAYERS as u8;
pub(crate) const MAX_SUITS: u8 = 6;
pub(crate) const RANKS: u8 = 5;
pub(crate) const MAX_CARDS: usize = 60;
/// The strike that ends the game.
pub(crate) const FATAL_STRIKE: u8 = 3;
