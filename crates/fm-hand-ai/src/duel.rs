//! All that goes beyond one decision from a known hand: whole duels, the game's deals, and
//! predictions with the hand hidden.
//!
//! | To | Start from |
//! |---|---|
//! | find how often a deck wins, or watch one duel | [`Duel`], with [`Sensible`], [`Search`] or your own [`Strategy`] |
//! | find a hand's best monsters, a sure win, or the best moves | [`Tabletop`] |
//! | work out a rank, or the card that it wins | [`RankTable`] and [`Drops`] |
//! | predict a play without seeing the hand | [`Situation`] |
//! | deal as the game does | [`Deal`] and [`Generator`] |
//! | find the generator's state from your opening cards | [`StateSearch`] |
//! | have the AI attack and use set cards in your own engine | [`FieldAi`] |
//!
//! ```
//! use fm_hand_ai::CardTable;
//! use fm_hand_ai::duel::*;
//!
//! // With the `json` feature, `GameData::load` gives the real cards and pools.
//! let cards = CardTable::sample();
//! let all: Vec<_> = cards.iter().map(|card| card.id).collect();
//! let mut kaiba = Roster::original().find("Kaiba")?.clone();
//! kaiba.deck = Some(DeckSource::Pool(Pool::new(all.iter().map(|&card| (card, 17)))?));
//!
//! let duel = Duel::new(DuelSetup::new(kaiba.clone(), Deck::new(&all[..40], &cards)?), &cards)?;
//! let tally = duel.simulate(Sensible::default, 2026, 0..100)?;
//! assert_eq!(tally.wins(Seat::Player) + tally.wins(Seat::Ai), 100);
//!
//! let opening = Situation::new(SituationSetup::new(kaiba), &cards)?.predict(2026, 0..1000);
//! assert_eq!(opening.samples(), 1000);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[doc(hidden)]
pub use crate::analysis::training;
pub use crate::analysis::{
    Advice, Aftermath, Comparison, Duel, DuelResult, DuelSetup, Forecast, Foul, HiddenCard, Ledger,
    Move, PastTurn, Prediction, Search, Sensible, Situation, SituationSetup, StateSearch, Strategy,
    Summonable, Tabletop, TabletopSetup, Tally,
};
#[cfg(feature = "json")]
pub use crate::formats::{DeckList, Order, Overrides};
pub use crate::policy::FieldAi;
pub use crate::rules::{
    Action, Counters, Deal, Deck, DeckSource, DropPool, Drops, Duelist, Ending, Event, Generator,
    IllegalAction, Mode, Observer, Placement, Pool, Rank, RankTable, Roster, Rulings, Scorecard,
    Seat, Sort, Stance, Victory, View,
};
