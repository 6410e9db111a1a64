//! Accounting for every card of a duel, from its events alone.

use tiebreak_core::{Reason, Trace};

use super::DuelResult;
use crate::rules::{CardId, Deal, Event, Link, Observer, Seat};

/// An [`Observer`] that counts how many of each card each side should still have somewhere.
#[derive(Clone, Debug)]
pub struct Ledger {
    counts: [[i16; CardId::COUNT]; 2],
    was_overdrawn: bool,
}

impl Default for Ledger {
    fn default() -> Self {
        Self { counts: [[0; CardId::COUNT]; 2], was_overdrawn: false }
    }
}

impl Ledger {
    fn book(&mut self, seat: Seat, card: CardId, change: i16) {
        let count = &mut self.counts[seat as usize][card.index()];
        *count += change;
        self.was_overdrawn |= *count < 0;
    }

    /// Whether those cards are exactly the ones on the final board and in the hands and decks.
    pub fn balances(mut self, result: &DuelResult) -> bool {
        for (seat, pile) in [(Seat::Player, &result.player_cards), (Seat::Ai, &result.ai_cards)] {
            pile.iter()
                .copied()
                .chain(result.board[seat].cards())
                .for_each(|card| self.book(seat, card, -1));
        }
        !self.was_overdrawn && self.counts == Self::default().counts
    }
}

impl Trace for Ledger {
    fn is_on(&self) -> bool {
        false
    }

    fn record(&mut self, _: Reason) {}
}

impl Observer for Ledger {
    fn begin(&mut self, deal: &Deal) {
        deal.player.into_iter().for_each(|card| self.book(Seat::Player, card, 1));
        deal.ai.into_iter().for_each(|card| self.book(Seat::Ai, card, 1));
    }

    fn observe(&mut self, event: Event) {
        match event {
            Event::Combined { seat, step, .. } if step.link == Link::Fusion => {
                self.book(seat, step.result, 1);
            }
            Event::Summoned { seat, card, .. } => self.book(seat, card, 1),
            Event::Spent { seat, card, .. } | Event::Destroyed { seat, card, .. } => {
                self.book(seat, card, -1);
            }
            _ => {}
        }
    }
}
