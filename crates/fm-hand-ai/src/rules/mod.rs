//! The game's cards, state and rules. Nothing here makes a choice.

/// Declares one of the game's closed lists, in the game's own order, with the names people read.
macro_rules! named_enum {
    ($(#[$meta:meta])* $name:ident { $($(#[$each:meta])* $variant:ident = $text:literal,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
        pub enum $name {
            $(#[doc = concat!($text, ".")] $(#[$each])* $variant,)+
        }

        impl $name {
            /// All of them, in the game's order.
            pub const ALL: [Self; [$($text),+].len()] = [$(Self::$variant),+];
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(match self { $(Self::$variant => $text,)+ })
            }
        }
    };
}

mod board;
mod card;
mod combine;
mod deck;
mod error;
mod game;
mod generator;
pub(crate) mod known;
mod opponent;
mod outcome;
mod play;
mod position;
mod roster;
mod sample;
mod table;
mod terrain;

pub(crate) use board::Zones;
pub use board::{Board, Monster, Row, Seat, Side, Stance, Zone};
pub use card::{Card, CardId, CardType, Star, Stats};
pub(crate) use combine::Stack;
pub use combine::{Link, Step};
pub use deck::{Deal, Deck, DeckSource, Pool};
pub(crate) use deck::{SWAPS, check_copies, next_swap};
pub use error::{NameError, SetupError};
pub use game::{Action, Ending, Event, IllegalMove, Observer, Placement, Rulings, Victory, View};
pub(crate) use game::{Arrival, Game, Origin, battle_attack};
pub use generator::Generator;
pub use opponent::{Opponent, Strategy};
pub use outcome::Outcome;
pub(crate) use play::{DECK_SIZE, HELD, MAX_DECK_COUNT};
pub use play::{Play, Slot, Slots};
pub use position::{Position, Rules, Setup};
pub use roster::{Duelist, GameData, Roster};
pub use table::{CardTable, Equip, Fusion, Ritual, TableSetup};
pub use terrain::{Terrain, TerrainBoosts};
