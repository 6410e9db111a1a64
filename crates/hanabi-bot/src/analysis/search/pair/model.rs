//! An estimate of the chance of a perfect game, from a table that was learnt by self-play.
//!
//! The odds against the team are the sum of six risks: one for each suit, and one for the team as
//! a whole. Each is read off a row of numbers, which is the sum of the table's rows for the facts
//! that bear on it, with what falls below zero cut off. That is a small neural network.
//!
//! All arithmetic is adding, multiplying and dividing in a fixed order, so that every platform
//! gets the same moves.

#![allow(missing_docs, reason = "only the trainer sees these items")]

use std::array;

use super::step::Step;
use crate::analysis::endgame::Node;
use crate::rules::{Kind, RANKS};

pub const SUITS: usize = 5;
pub const WIDTH: usize = 32;
pub type Row = [f32; WIDTH];

/// A card is played, or in either hand, both or none with 0 to 3 copies in the pile.
const CARD_STATES: usize = 17;
const PILES: usize = 41;
const PACES: usize = 19;
const HAND_LOADS: usize = 6;

// Where the rows for each fact start. First those of a suit,
const CARD: usize = 0;
pub const SUIT_PILE: usize = CARD + RANKS as usize * CARD_STATES;
const SUIT_PACE: usize = SUIT_PILE + PILES;
// then those of the team, which also takes in the suits' rows through `MIXING`,
const TEAM_PILE: usize = SUIT_PACE + PACES;
const TEAM_PACE: usize = TEAM_PILE + PILES;
const TOKENS: usize = TEAM_PACE + PACES;
const LOADS: usize = TOKENS + 9;
const NEEDED: usize = LOADS + HAND_LOADS * HAND_LOADS;
const STUCK: usize = NEEDED + 26;
pub const MIXING: usize = STUCK + 11;
// and the weights that turn a row into a risk.
pub const SUIT_RISK: usize = MIXING + WIDTH;
pub const TEAM_RISK: usize = SUIT_RISK + 1;
pub const ROWS: usize = TEAM_RISK + 1;

/// The logarithm of a risk about which the table says nothing.
const BASE_RISK: f32 = -5.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Model(pub [Row; ROWS]);

/// What `cargo xtask train hanabi-bot` makes: little-endian floats, row by row.
pub(super) static LEARNT: Model = Model::from_bytes(include_bytes!("learnt.bin"));

/// A position as the numbers of its rows.
#[derive(Clone, Copy, Debug)]
pub struct Facts {
    /// By suit and height.
    pub cards: [[usize; RANKS as usize]; SUITS],
    pub of_every_suit: [usize; 2],
    pub of_team: [usize; 6],
}

/// An estimate with its working.
#[derive(Clone, Copy, Debug)]
pub struct Reading {
    pub suits: [Row; SUITS],
    pub team: Row,
}

impl Facts {
    pub(super) fn after(step: &Step) -> Self {
        let Node { outlook, pile, pile_size, .. } = step.node;
        let (drawer, other, needed) = (outlook.hand(step.drawer()), outlook.own(), outlook.needed);
        let card = |suit: usize, below: usize| {
            let card = Kind::new(suit as u8, below as u8 + 1);
            let holders = u8::from(drawer.contains(card)) + 2 * u8::from(other.contains(card));
            let state = usize::from(4 * holders + pile.copies(card));
            CARD + below * CARD_STATES + if needed.contains(card) { state } else { CARD_STATES - 1 }
        };
        let pace = usize::from(pile_size + outlook.players - needed.len());
        let stuck = (needed - drawer - other).and_above() & (drawer | other);
        Self {
            cards: array::from_fn(|suit| array::from_fn(|below| card(suit, below))),
            of_every_suit: [SUIT_PILE + usize::from(pile_size), SUIT_PACE + pace],
            of_team: [
                TEAM_PILE + usize::from(pile_size),
                TEAM_PACE + pace,
                TOKENS + usize::from(outlook.tokens.whole()),
                LOADS + HAND_LOADS * usize::from(drawer.len()) + usize::from(other.len()),
                NEEDED + usize::from(needed.len()),
                STUCK + usize::from(stuck.len()),
            ],
        }
    }
}

impl Model {
    const fn from_bytes(bytes: &[u8; ROWS * WIDTH * 4]) -> Self {
        let (numbers, _) = bytes.as_chunks();
        let mut rows = [[0.0; WIDTH]; ROWS];
        let mut index = 0;
        while index < numbers.len() {
            rows[index / WIDTH][index % WIDTH] = f32::from_le_bytes(numbers[index]);
            index += 1;
        }
        Self(rows)
    }

    /// The chance of a perfect game after a step.
    pub(super) fn chance(&self, step: &Step) -> f32 {
        let odds: f32 = self.risks(&self.read(&Facts::after(step))).iter().sum();
        step.chance_of_a_safe_bottom() / (1.0 + odds)
    }

    #[inline]
    pub fn read(&self, facts: &Facts) -> Reading {
        let shared = self.plus([0.0; WIDTH], &facts.of_every_suit);
        let suits = facts.cards.map(|cards| cut_off(self.plus(shared, &cards)));
        let mut team = self.plus([0.0; WIDTH], &facts.of_team);
        for (mixing, amount) in self.0[MIXING..SUIT_RISK].iter().zip(total(&suits)) {
            add_times(&mut team, mixing, amount);
        }
        Reading { suits, team: cut_off(team) }
    }

    /// The odds of a loss, given a safe bottom card: by each suit, and last by the team.
    #[inline]
    pub fn risks(&self, reading: &Reading) -> [f32; SUITS + 1] {
        let logarithms = array::from_fn(|index| match reading.suits.get(index) {
            Some(suit) => dot(suit, &self.0[SUIT_RISK]),
            None => dot(&reading.team, &self.0[TEAM_RISK]),
        });
        logarithms.map(|logarithm| rough_exp(BASE_RISK + logarithm))
    }

    #[inline]
    fn plus(&self, mut sum: Row, rows: &[usize]) -> Row {
        rows.iter().for_each(|&row| add_times(&mut sum, &self.0[row], 1.0));
        sum
    }
}

#[inline]
pub fn add_times(sum: &mut Row, row: &Row, factor: f32) {
    sum.iter_mut().zip(row).for_each(|(sum, number)| *sum += factor * number);
}

#[inline]
pub fn total(rows: &[Row; SUITS]) -> Row {
    let mut total = [0.0; WIDTH];
    rows.iter().for_each(|row| add_times(&mut total, row, 1.0));
    total
}

/// Eight sums side by side, which the compiler may keep in one register.
#[inline]
pub fn dot(a: &Row, b: &Row) -> f32 {
    let mut sums = [0.0; 8];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        sums = array::from_fn(|lane| sums[lane] + a[lane] * b[lane]);
    }
    sums.iter().sum()
}

#[inline]
fn cut_off(mut row: Row) -> Row {
    row.iter_mut().for_each(|number| *number = if *number > 0.0 { *number } else { 0.0 });
    row
}

/// `(1 + x / 256)^256`, since `f32::exp` may differ between platforms.
#[inline]
fn rough_exp(x: f32) -> f32 {
    (0..8).fold(1.0 + x.clamp(-20.0, 8.0) / 256.0, |power, _| power * power)
}
