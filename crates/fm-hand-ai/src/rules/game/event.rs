//! What happens in a duel, for whoever watches it.

use tiebreak_core::Trace;

use crate::rules::{CardId, Deal, HELD, Monster, Seat, Stance, Stats, Step, Zone};

/// How a duel was won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
pub enum Victory {
    /// The loser's life points reached 0.
    LifePoints,
    /// The loser had to draw from an empty deck.
    DeckOut,
    /// The winner held all five pieces of Exodia.
    Exodia,
}

/// How a duel ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
pub enum Ending {
    /// This duelist won, in this way.
    Won(Seat, Victory),
    /// The game hung: see [`Play::SoftLock`](crate::Play::SoftLock).
    SoftLock,
}

/// One thing that happened. `seat` is always the owner of the card or the life points.
///
/// A card comes into being only by a fusion or a ritual, and leaves the game only as `Spent` or
/// `Destroyed`, so every card can be accounted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(tag = "event", rename_all = "snake_case"))]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's line explains its fields")]
pub enum Event {
    /// A duelist has drawn for its turn of that number, and holds `hand`.
    Turn { seat: Seat, number: u8, hand: [CardId; HELD] },
    /// A card is played from the hand, or by the AI from its look-ahead.
    Played { seat: Seat, card: CardId, from_deck: bool },
    /// One card lands on another.
    Combined { seat: Seat, step: Step },
    /// A new monster is on the field, with these true stats.
    Arrived { seat: Seat, zone: Zone, monster: Monster, stats: Stats },
    /// A card is set in a spell zone.
    Set { seat: Seat, zone: Zone, card: CardId },
    /// A magic or ritual is used, or a trap springs.
    Activated { seat: Seat, card: CardId },
    /// A ritual has summoned this card.
    Summoned { seat: Seat, card: CardId },
    /// A monster attacks `target`, or directly, with this ATK against the target's ATK or DEF.
    /// The ATK includes the guardian stars.
    Attacked { seat: Seat, card: CardId, target: Option<CardId>, attack: i32, against: u16 },
    /// A monster changes position.
    Turned { seat: Seat, card: CardId, stance: Stance },
    /// Life points change to `lp`.
    LifePoints { seat: Seat, lp: u16 },
    /// A card is used up, or discarded in combining.
    Spent { seat: Seat, card: CardId },
    /// A card is destroyed on the field.
    Destroyed { seat: Seat, card: CardId },
}

/// Watches a duel. As a [`Trace`] it also gets both sides' reasons, each before the events that it
/// leads to. `()` watches nothing, at no cost.
pub trait Observer: Trace {
    /// Sees both decks, before the first turn.
    fn begin(&mut self, _deal: &Deal) {}

    /// Sees one event.
    fn observe(&mut self, event: Event);
}

impl Observer for () {
    #[inline]
    fn observe(&mut self, _: Event) {}
}
