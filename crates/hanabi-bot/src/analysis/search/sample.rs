//! Trying moves on sampled orders of the pile, with `Tuned` playing on.

use tiebreak_core::{Budget, Exhausted, Seeded};

use super::{Aim, Positions};
use crate::analysis::Tuned;
use crate::analysis::endgame::{Endgame, Node};
use crate::policy::Strategy;
use crate::rules::{Card, Kind, Move, Ply, View};

/// One rollout counts as so many positions of the exact search, which take about as long.
const UNITS_PER_ROLLOUT: u64 = 16;
/// A rollout ends at this pile, whose orders are counted out. That plays the hardest part of it
/// perfectly, and takes out some of the noise. With more than three players it is one card less,
/// since the count grows with each.
const LEAF_PILE: u8 = 4;
/// What a sure win is worth: one for each order of such a pile.
const WIN: i8 = 24;

/// The orders that moves are tried on. They depend on the view alone.
///
/// What loses a game is mostly the card at the bottom, so each shuffle is used in all its
/// rotations: then every card lies at every place equally often.
#[derive(Debug)]
pub(super) struct Sample<'a> {
    view: &'a View,
    aim: Aim,
    chance: Seeded,
    /// Each shuffle twice over, so that a rotation is a slice.
    cards: Vec<Card>,
    /// The same, for the fast rollouts.
    kinds: Vec<Kind>,
    /// The rollouts share their endgames.
    endgames: Positions,
}

impl<'a> Sample<'a> {
    pub fn new(view: &'a View, aim: Aim) -> Self {
        let seed = u64::from(view.undrawn().any.bits()) << 32 | u64::from(view.held().any.bits());
        let turn = u64::from(view.tokens().halves()) << 8 | u64::from(view.to_move().0);
        Self {
            view,
            aim,
            chance: Seeded::for_game(seed, turn),
            cards: Vec::new(),
            kinds: Vec::new(),
            endgames: Positions::new(),
        }
    }

    /// No move is worth more on any order.
    pub fn ceiling(&self) -> i8 {
        if self.aim == Aim::Perfect { WIN } else { self.view.score_bound().cast_signed() }
    }

    /// The chance or the mean score that some worths come to.
    pub fn mean(&self, worths: &[i8]) -> f64 {
        let unit = if self.aim == Aim::Perfect { WIN } else { 1 };
        worths.iter().map(|&worth| f64::from(worth)).sum::<f64>()
            / f64::from(unit)
            / worths.len() as f64
    }

    /// The smallest number of whole shuffles' orders that is at least `orders`.
    pub fn rounded(&self, orders: usize) -> usize {
        orders.next_multiple_of(self.view.pile_size().max(1).into())
    }

    /// The worth of a move on one order: its score, or from 0 to [`WIN`].
    pub fn worth(
        &mut self,
        chosen: Move,
        order: usize,
        budget: &mut Budget<'_>,
    ) -> Result<i8, Exhausted> {
        budget.spend(UNITS_PER_ROLLOUT)?;
        let size = usize::from(self.view.pile_size());
        let start = order.checked_div(size).map_or(0, |shuffle| shuffle * 2 * size + order % size);
        while self.cards.len() < start + size {
            let mut pile: Vec<Card> = self.view.pile().collect();
            self.chance.shuffle(&mut pile);
            self.cards.extend(pile.iter().chain(&pile));
            self.kinds.extend(pile.iter().chain(&pile).map(|&card| self.view.kind_of_own(card)));
        }
        let (view, pile) = (self.view, start..start + size);
        Ok(match (self.aim, view.ply_of(chosen)) {
            (Aim::Perfect, Ok(ply)) if view.rules().is_regular() => {
                play_on(*view, ply, &self.kinds[pile], &mut self.endgames, budget)?
            }
            (Aim::Perfect, _) => {
                WIN * i8::from(play_out(*view, chosen, &self.cards[pile]).is_perfect())
            }
            (Aim::Score, _) => play_out(*view, chosen, &self.cards[pile]).score().cast_signed(),
        })
    }
}

/// Plays to the end, under any rules.
fn play_out(mut view: View, mut chosen: Move, pile: &[Card]) -> View {
    loop {
        view.advance(chosen, pile[..view.pile_size().into()].last().copied());
        if view.is_over() {
            return view;
        }
        chosen = Tuned.choose(&view, &mut ());
    }
}

/// Plays a regular game for as long as it may become perfect.
fn play_on(
    mut view: View,
    mut ply: Ply,
    pile: &[Kind],
    endgames: &mut Positions,
    budget: &mut Budget<'_>,
) -> Result<i8, Exhausted> {
    let cards = view.played() | view.needed();
    if !view.may_become_perfect() {
        return Ok(0);
    }
    loop {
        view.make(ply, pile);
        if view.played() | view.needed() != cards || view.pace() < 0 {
            return Ok(0);
        }
        if view.is_over() {
            return Ok(if view.is_perfect() { WIN } else { 0 });
        }
        if (1..=LEAF_PILE - u8::from(view.players() > 3)).contains(&view.pile_size()) {
            let chance = Endgame::new(&view, endgames, budget).chance(&Node::new(&view))?;
            return Ok((chance * f32::from(WIN) + 0.5) as i8);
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
