//! Up or Down, where a stack's first cards decide which way it runs.
//!
//! A view always counts each suit in one direction, so to the strategies and the searches it is an
//! ordinary game with two first cards: the 1 or the 5, and START. While a stack is undecided the
//! view can be [turned](View::turn).

use super::View;
use crate::rules::{Bag, Card, Ending, Kind, Kinds, RANKS, Seat};

/// The way in which a stack is built.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Direction {
    /// Towards the 5.
    Up,
    /// Towards the 1.
    Down,
}

/// Where a START card is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::rules) enum Spot {
    Pile,
    Hand(Seat),
    Stack,
    /// Discarded, or not in the variant.
    Gone,
}

impl View {
    /// The way in which a suit is built; `None` while it may go either way, or past the last suit.
    pub fn direction(&self, suit: u8) -> Option<Direction> {
        (suit < self.rules.variant().suits() && !self.is_undecided(suit))
            .then(|| if self.downwards.contains(suit) { Direction::Down } else { Direction::Up })
    }

    /// The cards of a suit that have been played, the first one first.
    pub fn stack_cards(&self, suit: u8) -> impl Iterator<Item = Card> + use<> {
        let played =
            if self.stack(suit) > 0 { self.played & Kinds::of_suit(suit) } else { Kinds::NONE };
        self.faces(Bag { any: played, ..Bag::default() }, Spot::Stack)
    }

    pub(super) fn start(&self, suit: u8) -> Spot {
        self.starts[usize::from(suit)]
    }

    /// The cards of a bag that is at this spot.
    pub(super) fn faces(&self, bag: Bag, spot: Spot) -> impl Iterator<Item = Card> + use<> {
        let (downwards, mut starts) = (self.downwards, self.starts);
        bag.cards().map(move |kind| {
            let (suit, start) = (kind.suit(), &mut starts[usize::from(kind.suit())]);
            if kind.height() == 1 && *start == spot {
                *start = Spot::Gone;
                return Card::new(suit, Card::START);
            }
            Card::new(suit, downwards.mirror(suit, kind.height()))
        })
    }

    fn is_undecided(&self, suit: u8) -> bool {
        self.rules.is_two_way() && self.stack(suit) == u8::from(self.start(suit) == Spot::Stack)
    }

    /// The suits that may still go either way.
    pub(crate) fn undecided_suits(&self) -> impl Iterator<Item = u8> {
        (0..self.rules.variant().suits()).filter(|&suit| self.is_undecided(suit))
    }

    /// This view, and if the suit is undecided, the one that counts it the other way.
    pub(super) fn directions_of(&self, suit: u8) -> impl Iterator<Item = Self> {
        let is_undecided = suit < self.rules.variant().suits() && self.is_undecided(suit);
        std::iter::once(*self).chain(is_undecided.then(|| self.turned(suit)))
    }

    /// The same position with an undecided suit counted from its other end.
    pub(crate) fn turned(&self, suit: u8) -> Self {
        let mut view = *self;
        view.turn(suit);
        view
    }

    /// The same position with the directions of another; `None` if a stack has gone the other way.
    pub(crate) fn turned_like(&self, plan: &Self) -> Option<Self> {
        let differs = |&suit: &u8| self.downwards.contains(suit) != plan.downwards.contains(suit);
        let mut suits = (0..self.rules.variant().suits()).filter(differs);
        suits.try_fold(*self, |view, suit| view.is_undecided(suit).then(|| view.turned(suit)))
    }

    pub(in crate::rules) fn turn(&mut self, suit: u8) {
        let (first, start) = (Kind::new(suit, 1), self.start(suit));
        let mirror = |bag: &mut Bag, has_start: bool| {
            if has_start {
                bag.remove(first);
            }
            [&mut bag.any, &mut bag.twice].into_iter().for_each(|set| *set = set.mirrored(suit));
            if has_start {
                bag.add(first);
            }
        };
        (0..)
            .zip(&mut self.hands)
            .for_each(|(seat, bag)| mirror(bag, start == Spot::Hand(Seat(seat))));
        mirror(&mut self.held, matches!(start, Spot::Hand(_)));
        mirror(&mut self.pile, start == Spot::Pile);
        self.downwards = self.downwards.toggled(suit);
        self.count_needed();
    }

    /// Counts a hand as part of the pile, whose size stays.
    pub(in crate::rules) fn hide(&mut self, seat: Seat) {
        for kind in std::mem::take(&mut self.hands[seat.index()]).cards() {
            self.held.remove(kind);
            self.pile.add(kind);
        }
        self.starts
            .iter_mut()
            .filter(|spot| **spot == Spot::Hand(seat))
            .for_each(|spot| *spot = Spot::Pile);
    }

    fn count_needed(&mut self) {
        let suits = (0..self.rules.variant().suits()).map(Kinds::of_suit);
        let unplayed = suits.fold(Kinds::NONE, |all, suit| all | suit) - self.played;
        self.needed = unplayed - (unplayed - self.held.any - self.pile.any).and_above();
        self.needed_count = self.needed.len();
    }

    /// Works out all that follows from where the cards are. An undecided suit is counted in the
    /// direction that can go further, and upwards if both can.
    pub(in crate::rules) fn settle(&mut self) {
        self.count_needed();
        self.turning = Kinds::NONE;
        for suit in 0..self.rules.variant().suits() {
            if self.is_undecided(suit) {
                let rank = |view: &Self| (view.needed_count, !view.downwards.contains(suit));
                *self = std::cmp::max_by_key(*self, self.turned(suit), rank);
                self.turning |= Kind::new(suit, RANKS - self.stack(suit)).alone();
            }
        }
        self.stopped = self.must_stop().then_some(Ending::CardLost);
    }
}
