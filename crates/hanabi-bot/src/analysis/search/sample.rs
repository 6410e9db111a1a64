//! Trying moves on sampled orders of the pile, with `Tuned` playing on.

use arrayvec::ArrayVec;
use tiebreak_core::{Budget, Exhausted, Seeded};

use crate::analysis::{EXACT_PILE, Tuned};
use crate::rules::{Kind, MAX_CARDS, Ply, View};

/// One rollout counts as so many positions of the exact search, which take about as long.
const UNITS_PER_ROLLOUT: u64 = 16;
/// What a sure win is worth. The last two cards are counted out, so half a win can occur.
pub(super) const WIN: i8 = 2;

type Order = ArrayVec<Kind, MAX_CARDS>;

/// The orders that moves are tried on. They depend on the view alone.
///
/// What loses a game is mostly the card at the bottom, so each shuffle is used in all its
/// rotations: then every card lies at every place equally often.
#[derive(Debug)]
pub(super) struct Sample<'a> {
    view: &'a View,
    chance: Seeded,
    /// Each shuffle twice over, so that a rotation is a slice.
    shuffles: Vec<Kind>,
}

impl<'a> Sample<'a> {
    pub fn new(view: &'a View) -> Self {
        let seed = u64::from(view.undrawn().any.bits()) << 32 | u64::from(view.held().any.bits());
        let turn = u64::from(view.tokens().halves()) << 8 | u64::from(view.to_move().0);
        Self { view, chance: Seeded::for_game(seed, turn), shuffles: Vec::new() }
    }

    /// The smallest number of whole shuffles' orders that is at least `orders`.
    pub fn rounded(&self, orders: usize) -> usize {
        orders.next_multiple_of(self.view.pile_size().into())
    }

    /// The worth of a move on one order, from 0 to [`WIN`].
    pub fn worth(
        &mut self,
        ply: Ply,
        order: usize,
        budget: &mut Budget<'_>,
    ) -> Result<i8, Exhausted> {
        budget.spend(UNITS_PER_ROLLOUT)?;
        let size = usize::from(self.view.pile_size());
        let start = order / size * 2 * size + order % size;
        while self.shuffles.len() <= start {
            let mut pile: Order = self.view.undrawn().cards().collect();
            self.chance.shuffle(&mut pile);
            self.shuffles.extend(pile.iter().chain(&pile));
        }
        Ok(play_on(*self.view, ply, &self.shuffles[start..start + size]))
    }
}

fn play_on(mut view: View, mut ply: Ply, pile: &[Kind]) -> i8 {
    let cards = view.played() | view.needed();
    if !view.may_become_perfect() {
        return 0;
    }
    loop {
        view.make(ply, pile);
        if view.played() | view.needed() != cards || view.pace() < 0 {
            return 0;
        }
        if view.is_over() {
            return if view.is_perfect() { WIN } else { 0 };
        }
        if view.pile_size() == EXACT_PILE {
            return Tuned::count_out(&view).map_or(0, |(_, lost)| WIN - lost as i8);
        }
        ply = Tuned::decide(&view, &mut ());
    }
}

/// How one move has done against another on the same orders.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Lead {
    sum: i32,
    squares: i32,
}

impl Lead {
    pub fn add(&mut self, difference: i8) {
        self.sum += i32::from(difference);
        self.squares += i32::from(difference).pow(2);
    }

    pub const fn sum(self) -> i32 {
        self.sum
    }

    /// Whether the lead is more than so many tenths of its standard error.
    pub fn exceeds(self, tenths: i32) -> bool {
        self.sum > 0
            && 100 * i64::from(self.sum).pow(2) > i64::from(tenths).pow(2) * i64::from(self.squares)
    }

    /// The other move's lead.
    pub const fn reversed(self) -> Self {
        Self { sum: -self.sum, ..self }
    }
}
