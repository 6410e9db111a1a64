//! What the policies and searches read from a view. Players are counted in turns from now.

use std::fmt::Display;

use super::View;
use crate::rules::{Bag, Kind, Kinds, MAX_PLAYERS, Move, Tokens};

impl View {
    #[inline]
    pub(crate) const fn players(&self) -> u8 {
        self.rules.players()
    }

    #[inline]
    pub(crate) const fn tokens(&self) -> Tokens {
        self.tokens
    }

    #[inline]
    pub(crate) const fn needed(&self) -> Kinds {
        self.needed
    }

    #[inline]
    pub(crate) const fn played(&self) -> Kinds {
        self.played
    }

    #[inline]
    pub(crate) const fn playable(&self) -> Kinds {
        self.needed.bottoms()
    }

    #[inline]
    pub(crate) fn critical(&self) -> Kinds {
        self.needed - self.held.twice - self.pile.twice - (self.held.any & self.pile.any)
    }

    /// The needed cards that are in no hand.
    #[inline]
    pub(crate) fn missing(&self) -> Kinds {
        self.needed - self.held.any
    }

    /// The needed cards of the player who acts `turns` from now.
    #[inline]
    pub(crate) fn useful_after(&self, turns: u8) -> Kinds {
        self.hand_after(turns) & self.needed
    }

    /// Each seat's cards, without their second copies.
    #[inline]
    pub(crate) fn hands(&self) -> [Kinds; MAX_PLAYERS] {
        self.hands.map(|hand| hand.any)
    }

    #[inline]
    pub(crate) const fn held(&self) -> Bag {
        self.held
    }

    #[inline]
    pub(crate) const fn undrawn(&self) -> Bag {
        self.pile
    }

    /// The cards of the player who acts `turns` from now, within one round.
    #[inline]
    pub(crate) fn bag_after(&self, turns: u8) -> Bag {
        self.hands[self.to_move.after(turns, self.players()).index()]
    }

    #[inline]
    pub(crate) fn hand_after(&self, turns: u8) -> Kinds {
        self.bag_after(turns).any
    }

    /// That player's cards that are not needed, or of which they hold a second copy.
    #[inline]
    pub(crate) fn trash_after(&self, turns: u8) -> Kinds {
        let hand = self.bag_after(turns);
        (hand.any - self.needed) | hand.twice
    }

    /// The pile's last card, when it may be played from there.
    #[inline]
    pub(crate) fn deck_play(&self) -> Kinds {
        if self.pile_size == 1 && self.rules.setup().deck_plays {
            self.pile.any
        } else {
            Kinds::NONE
        }
    }

    #[inline]
    pub(crate) fn is_perfect(&self) -> bool {
        self.score() == self.rules.variant().top_score()
    }

    /// Whether a copy is left of every card that a perfect game needs.
    #[inline]
    pub(crate) fn has_every_card(&self) -> bool {
        self.played.len() + self.needed_count == self.rules.variant().top_score()
    }

    /// The most that the cards and turns that are left allow.
    pub(crate) fn score_bound(&self) -> u8 {
        match self.is_over() {
            true => self.score(),
            false => self.played.len() + self.needed_count.min(self.pile_size + self.final_turns),
        }
    }

    /// Whether nothing in sight rules a perfect game out.
    pub(crate) fn may_become_perfect(&self) -> bool {
        self.score_bound() == self.rules.variant().top_score()
    }

    /// A move in words, such as `discard red 3`.
    pub(crate) fn describe(&self, chosen: Move) -> String {
        let name = |card| self.rules.variant().card_name(card);
        match chosen {
            Move::Play(card) if self.is_playable(card) => format!("play {}", name(card)),
            Move::Play(card) => format!("misplay {}", name(card)),
            Move::Discard(card) => format!("discard {}", name(card)),
            Move::Clue => "clue".into(),
        }
    }

    pub(crate) fn name(&self, kind: Kind) -> impl Display + use<> {
        self.rules.variant().card_name(self.card(kind))
    }
}
