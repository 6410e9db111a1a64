//! An estimate of the chance of a perfect game, from a table that was learnt by self-play.
//!
//! The odds against the team are the sum of six risks: one for each suit, and one for the team as
//! a whole. Each is read off a row of numbers, which is the sum of the table's rows for the facts
//! that bear on it, with what falls below zero cut off. That is a small neural network.
//!
//! All arithmetic is adding, multiplying and dividing in a fixed order, so that every platform
//! gets the same moves.

#![allow(missing_docs, reason = "only the trainer sees these items")]

use super::facts::{Facts, MIXING, ROWS, SUIT_RISK, SUITS, TEAM_RISK};
use super::step::Step;

pub const WIDTH: usize = 32;
pub type Row = [f32; WIDTH];

/// The logarithm of a risk about which the table says nothing.
const BASE_RISK: f32 = -5.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Model(pub [Row; ROWS]);

/// For two to five players, as `cargo xtask train hanabi-bot` makes them.
pub static LEARNT: [Model; 4] = [
    Model::from_bytes(include_bytes!("2.bin")),
    Model::from_bytes(include_bytes!("3.bin")),
    Model::from_bytes(include_bytes!("4.bin")),
    Model::from_bytes(include_bytes!("5.bin")),
];

/// An estimate with its working.
#[derive(Clone, Copy, Debug)]
pub struct Reading {
    pub suits: [Row; SUITS],
    pub team: Row,
}

impl Model {
    /// Little-endian floats, row by row.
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

    #[inline(always)]
    pub fn read(&self, facts: &Facts) -> Reading {
        let shared = self.plus([0.0; WIDTH], &facts.of_every_suit);
        let mut suits = [shared; SUITS];
        for (suit, cards) in suits.iter_mut().zip(&facts.cards) {
            *suit = self.plus(shared, cards);
        }
        for &(suit, row) in &facts.placings {
            add_times(&mut suits[usize::from(suit)], &self.0[usize::from(row)], 1.0);
        }
        suits.iter_mut().for_each(|suit| *suit = cut_off(*suit));
        let mut team =
            self.plus(self.plus([0.0; WIDTH], &facts.of_team), facts.of_seats.as_flattened());
        for (mixing, amount) in self.0[MIXING..SUIT_RISK].iter().zip(total(&suits)) {
            add_times(&mut team, mixing, amount);
        }
        Reading { suits, team: cut_off(team) }
    }

    /// The odds of a loss, given a safe bottom card: by each suit, and last by the team.
    #[inline(always)]
    pub fn risks(&self, reading: &Reading) -> [f32; SUITS + 1] {
        let mut risks = [dot(&reading.team, &self.0[TEAM_RISK]); SUITS + 1];
        for (risk, suit) in risks.iter_mut().zip(&reading.suits) {
            *risk = dot(suit, &self.0[SUIT_RISK]);
        }
        risks.iter_mut().for_each(|risk| *risk = rough_exp(BASE_RISK + *risk));
        risks
    }

    #[inline(always)]
    fn plus(&self, mut sum: Row, rows: &[u16]) -> Row {
        rows.iter().for_each(|&row| add_times(&mut sum, &self.0[usize::from(row)], 1.0));
        sum
    }
}

#[inline(always)]
pub fn add_times(sum: &mut Row, row: &Row, factor: f32) {
    sum.iter_mut().zip(row).for_each(|(sum, number)| *sum += factor * number);
}

#[inline(always)]
pub fn total(rows: &[Row; SUITS]) -> Row {
    let mut total = [0.0; WIDTH];
    rows.iter().for_each(|row| add_times(&mut total, row, 1.0));
    total
}

/// Eight sums side by side, which the compiler may keep in one register.
#[inline(always)]
pub fn dot(a: &Row, b: &Row) -> f32 {
    let mut sums = [0.0; 8];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        sums.iter_mut().zip(a.iter().zip(b)).for_each(|(sum, (a, b))| *sum += a * b);
    }
    sums.iter().sum()
}

#[inline(always)]
fn cut_off(mut row: Row) -> Row {
    row.iter_mut().for_each(|number| *number = if *number > 0.0 { *number } else { 0.0 });
    row
}

/// `(1 + x / 256)^256`, since `f32::exp` may differ between platforms.
#[inline(always)]
fn rough_exp(x: f32) -> f32 {
    (0..8).fold(1.0 + x.clamp(-20.0, 8.0) / 256.0, |power, _| power * power)
}
