//! Whole rounds: the counter-attack, plans with a hand, and matches.
//!
//! A [`Planner`] answers two kinds of question. For a [`Round`], which is a board scored over two
//! combats, it gives a [`RoundDecision`]. For a [`Position`], which adds lands and
//! [cards](crate::cards), it gives a [`Plan`]. A [`Match`] plays seeded games between two decks.

pub use crate::analysis::{
    Aim, CardRef, CardTally, Deck, Match, Pile, Plan, Planner, RoundDecision, Step, Strategy,
    Strike, Tally, Who,
};
#[cfg(feature = "json")]
pub use crate::formats::{DeckFile, PositionFile};
pub use crate::rules::{Permanent, Phase, Position, PositionSetup, Round, Side, Values};
