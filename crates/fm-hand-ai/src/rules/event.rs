//! What happens in a duel, for whoever watches it.

use tiebreak_core::Trace;

use crate::rules::{CardId, Deal, HELD, Monster, Seat, Stance, Stats, Step, Zone};

/// How a duel was won.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    strum::Display,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Victory {
    /// The loser's life points reached 0.
    #[strum(to_string = "life points")]
    LifePoints,
    /// The loser had to draw from an empty deck.
    #[strum(to_string = "deck-out")]
    DeckOut,
    /// The winner held all five pieces of Exodia.
    Exodia,
}

/// How a duel ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Ending {
    /// This duelist won, in this way.
    Won(Seat, Victory),
    /// The game hung: see [`Play::SoftLock`](crate::Play::SoftLock).
    SoftLock,
}

/// One thing that happened.
///
/// A card comes into being only by a fusion or a ritual, and leaves the game only as `Spent` or
/// `Destroyed`, so every card can be accounted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(tag = "event", rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Event {
    /// A duelist has drawn for its turn.
    #[non_exhaustive]
    Turn {
        /// Whose turn it is.
        seat: Seat,
        /// The turn's number among that duelist's, from 1.
        number: u8,
        /// The five cards that it holds.
        hand: [CardId; HELD],
    },
    /// A card is played from the hand.
    #[non_exhaustive]
    Played {
        /// Its owner.
        seat: Seat,
        /// The card played.
        card: CardId,
        /// Whether the AI took it from its look-ahead.
        from_deck: bool,
    },
    /// One card lands on another.
    #[non_exhaustive]
    Combined {
        /// Their owner.
        seat: Seat,
        /// The two cards, and what becomes of them.
        step: Step,
    },
    /// A new monster is on the field.
    #[non_exhaustive]
    Arrived {
        /// Its owner.
        seat: Seat,
        /// Its monster zone.
        zone: Zone,
        /// The monster, as it was placed.
        monster: Monster,
        /// Its true stats.
        stats: Stats,
    },
    /// A card is set.
    #[non_exhaustive]
    Set {
        /// Its owner.
        seat: Seat,
        /// Its spell zone.
        zone: Zone,
        /// The card set.
        card: CardId,
    },
    /// A magic or ritual is used, or a trap springs.
    #[non_exhaustive]
    Activated {
        /// Its owner.
        seat: Seat,
        /// The magic, ritual or trap.
        card: CardId,
    },
    /// A ritual has succeeded.
    #[non_exhaustive]
    Summoned {
        /// Its owner.
        seat: Seat,
        /// The monster that it summons.
        card: CardId,
    },
    /// A monster attacks.
    #[non_exhaustive]
    Attacked {
        /// Its owner.
        seat: Seat,
        /// The attacker.
        card: CardId,
        /// The monster attacked, or `None` for a direct attack.
        target: Option<CardId>,
        /// The attacker's ATK with the guardian stars, which can take it below 0.
        attack: i32,
        /// The target's ATK or DEF; 0 for a direct attack.
        against: u16,
    },
    /// A monster changes position.
    #[non_exhaustive]
    Turned {
        /// Its owner.
        seat: Seat,
        /// The monster.
        card: CardId,
        /// Its new position.
        stance: Stance,
    },
    /// Life points change.
    #[non_exhaustive]
    LifePoints {
        /// Whose they are.
        seat: Seat,
        /// How many there are now.
        lp: u16,
    },
    /// A card is used up, or discarded in combining.
    #[non_exhaustive]
    Spent {
        /// Its owner.
        seat: Seat,
        /// The card that leaves the game.
        card: CardId,
    },
    /// A card is destroyed on the field.
    #[non_exhaustive]
    Destroyed {
        /// Its owner.
        seat: Seat,
        /// The card that leaves the game.
        card: CardId,
    },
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
