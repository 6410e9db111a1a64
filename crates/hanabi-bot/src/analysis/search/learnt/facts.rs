//! What the model is told of a position. Each fact is the number of a row of its table.

#![allow(missing_docs, reason = "only the trainer sees these items")]

use arrayvec::ArrayVec;

use super::model::WIDTH;
use super::step::Step;
use crate::analysis::endgame::Node;
use crate::rules::{Bag, Kind, Kinds, RANKS};

pub const SUITS: usize = 5;
const HEIGHTS: usize = RANKS as usize;
const SEATS: usize = 5;

/// A card is played, or held in one of four ways with 0 to 3 copies in the pile.
const CARD_STATES: usize = 17;
const PILES: usize = 41;
const PACES: usize = 19;
const TOKEN_COUNTS: usize = 9;
const HAND_LOADS: usize = 6;
const MOST_STUCK: u8 = 10;
const MOST_PLAYS: u8 = 2;

// Where the rows for each fact start. First those of a suit,
const CARD: usize = 0;
pub const SUIT_PILE: usize = CARD + HEIGHTS * CARD_STATES;
const SUIT_PACE: usize = SUIT_PILE + PILES;
// then those of the team, which also takes in the suits' rows through `MIXING`,
const TEAM_PILE: usize = SUIT_PACE + PACES;
const TEAM_PACE: usize = TEAM_PILE + PILES;
const TEAM_TOKENS: usize = TEAM_PACE + PACES;
const LOADS: usize = TEAM_TOKENS + TOKEN_COUNTS;
const NEEDED: usize = LOADS + HAND_LOADS * HAND_LOADS;
const STUCK: usize = NEEDED + SUITS * HEIGHTS + 1;
pub const MIXING: usize = STUCK + MOST_STUCK as usize + 1;
// the weights that turn a row into a risk,
pub const SUIT_RISK: usize = MIXING + WIDTH;
pub const TEAM_RISK: usize = SUIT_RISK + 1;
// and what bears on the order of turns: for a suit,
const SUIT_TOKENS: usize = TEAM_RISK + 1;
const HOLDER: usize = SUIT_TOKENS + TOKEN_COUNTS;
const GAP: usize = HOLDER + HEIGHTS * SEATS;
// and for the team.
const SEAT_LOAD: usize = GAP + HEIGHTS * SEATS;
const SEAT_CRITICALS: usize = SEAT_LOAD + SEATS * HAND_LOADS;
const SEAT_PLAYS: usize = SEAT_CRITICALS + SEATS * HAND_LOADS;
pub const ROWS: usize = SEAT_PLAYS + SEATS * (MOST_PLAYS as usize + 1);

/// Every card of five hands has a holder, and most may have a gap.
const MOST_PLACINGS: usize = 40;

#[derive(Clone, Debug, Default)]
pub struct Facts {
    /// By suit and height.
    pub cards: [[u16; HEIGHTS]; SUITS],
    /// Where the held cards are, each with its suit.
    pub placings: ArrayVec<(u8, u16), MOST_PLACINGS>,
    pub of_every_suit: [u16; 3],
    pub of_team: [u16; 6],
    pub of_seats: ArrayVec<[u16; 3], SEATS>,
}

impl Facts {
    /// Seats count from the player who acts next, so the one who draws is the last.
    #[inline]
    pub(super) fn after(step: &Step) -> Self {
        let Node { outlook, pile, pile_size, .. } = step.node;
        let (players, needed) = (usize::from(outlook.players), outlook.needed);
        let (mut twice_around, mut held) = ([Kinds::NONE; 2 * SEATS], Bag::default());
        for seat in 0..players {
            let hand = outlook.hand(outlook.to_move.after(seat as u8, outlook.players));
            (twice_around[seat], twice_around[seat + players]) = (hand, hand);
            held.add_all(hand);
        }
        let (hands, drawer) = (&twice_around[..players], twice_around[players - 1]);
        let mut facts = Self::default();
        // Two players are told apart; of more, the holders are counted.
        let [odd, even] = match players {
            2 => [drawer, hands[0]],
            _ => [(held.any - held.twice) | held.thrice, held.twice],
        };
        let first_copy = (pile.any - pile.twice) | pile.thrice;
        let digits = [first_copy, pile.twice, odd, even].map(|set| set & needed);
        let played = Kinds::ALL - needed;
        for (suit, cards) in (0..).zip(&mut facts.cards) {
            for (below, row) in (0..).zip(cards) {
                let bit = |set: Kinds| u16::from(set.contains(Kind::new(suit, below + 1)));
                let state =
                    digits.iter().rev().fold(bit(played), |state, &set| 2 * state + bit(set));
                *row = (CARD + usize::from(below) * CARD_STATES) as u16 + state;
            }
        }
        let mut place = |card: Kind, first: usize, seat: usize| {
            let row = first + usize::from(card.height() - 1) * SEATS + seat;
            facts.placings.push((card.suit(), row as u16));
        };
        let mut waiting = held.any.successors() & held.any;
        for (seat, hand) in hands.iter().enumerate() {
            hand.into_iter().for_each(|card| place(card, HOLDER, seat));
            // The held cards whose predecessor is so many seats before them, and no fewer.
            let pairs = hands.iter().zip(&twice_around[seat + 1..]);
            let follow =
                pairs.fold(Kinds::NONE, |all, (hand, &later)| all | (hand.successors() & later));
            (follow & waiting).into_iter().for_each(|card| place(card, GAP, seat));
            waiting -= follow;
        }

        let row = |first: usize, count: u8| first as u16 + u16::from(count);
        let (pace, tokens) = (pile_size + outlook.players - needed.len(), outlook.tokens.whole());
        let stuck = (needed - held.any).and_above() & held.any;
        facts.of_every_suit =
            [row(SUIT_PILE, pile_size), row(SUIT_PACE, pace), row(SUIT_TOKENS, tokens)];
        facts.of_team = [
            row(TEAM_PILE, pile_size),
            row(TEAM_PACE, pace),
            row(TEAM_TOKENS, tokens),
            row(LOADS + HAND_LOADS * usize::from(drawer.len()), hands[0].len()),
            row(NEEDED, needed.len()),
            row(STUCK, stuck.len().min(MOST_STUCK)),
        ];
        for (seat, &hand) in hands.iter().enumerate() {
            let plays = (hand & outlook.playable()).len().min(MOST_PLAYS);
            facts.of_seats.push([
                row(SEAT_LOAD + HAND_LOADS * seat, hand.len()),
                row(SEAT_CRITICALS + HAND_LOADS * seat, (hand - held.twice - pile.any).len()),
                row(SEAT_PLAYS + usize::from(MOST_PLAYS + 1) * seat, plays),
            ]);
        }
        facts
    }

    /// The rows that are added up for the team.
    pub fn team_rows(&self) -> impl Iterator<Item = u16> {
        self.of_team.iter().chain(self.of_seats.as_flattened()).copied()
    }
}
