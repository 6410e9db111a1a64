//! Exact play over every order of a small pile, for any aim and under any rules.
//!
//! It works turn by turn on whole views, so it is much slower than the [endgame](super::exact) for a
//! perfect game. A position's value is what it falls short of the ceiling, summed over all orders.

use rustc_hash::FxHashMap;
use tiebreak_core::{Budget, Exhausted};

use super::{Aim, sensible_moves};
use crate::analysis::endgame::{Known, orders};
use crate::analysis::outlook::Outlook;
use crate::analysis::table::{Key, Table};
use crate::rules::{Card, Move, View};

/// With a larger pile the points of all orders could outweigh one perfect game.
pub(super) const MAX_PILE: u8 = 10;
/// What any imperfect game costs, if that is the aim.
const IMPERFECT: u64 = 1 << 27;
/// A position takes about as long as so many of the endgame for a perfect game.
const UNITS_PER_POSITION: u64 = 2;

pub(super) struct Expectimax<'a, 'stop> {
    aim: Aim,
    /// No game scores more.
    ceiling: u8,
    regular: Table<12, Known>,
    /// Where a card that is not needed still matters, positions are told apart in full.
    irregular: FxHashMap<View, Known>,
    budget: &'a mut Budget<'stop>,
}

impl<'a, 'stop> Expectimax<'a, 'stop> {
    pub fn new(aim: Aim, ceiling: u8, budget: &'a mut Budget<'stop>) -> Self {
        Self { aim, ceiling, regular: Table::new(), irregular: FxHashMap::default(), budget }
    }

    /// The best move: `favourite`, unless another is better.
    pub fn best(&mut self, view: &View, favourite: Move) -> Result<Move, Exhausted> {
        let limit = self.shortfall_after(view, favourite, u64::MAX)?;
        Ok(self.best_move(view, limit)?.map_or(favourite, |(best, _)| best))
    }

    /// A move's chance of a perfect game, or its mean score.
    pub fn worth(&mut self, view: &View, chosen: Move) -> Result<f64, Exhausted> {
        let (shortfall, all) =
            (self.shortfall_after(view, chosen, u64::MAX)?, orders(view.pile_size()));
        Ok(match self.aim {
            Aim::Perfect => (all - shortfall / IMPERFECT) as f64 / all as f64,
            Aim::Score => (all * u64::from(self.ceiling) - shortfall) as f64 / all as f64,
        })
    }

    /// What every order falls short at the least, and at the end exactly.
    fn floor(&self, view: &View) -> u64 {
        let points = u64::from(self.ceiling.saturating_sub(view.score_bound()));
        if self.aim == Aim::Perfect && points > 0 { points + IMPERFECT } else { points }
    }

    /// The position's value, or `limit` if that is less.
    fn shortfall(&mut self, view: &View, limit: u64) -> Result<u64, Exhausted> {
        let floor = self.floor(view) * orders(view.pile_size());
        if floor >= limit || view.is_over() {
            return Ok(floor.min(limit));
        }
        let key = view.rules().is_regular().then(|| key(view));
        match key.map_or_else(|| self.irregular.get(view).copied(), |key| self.regular.get(&key)) {
            Some(Known::Exactly(shortfall)) => return Ok(shortfall.min(limit)),
            Some(Known::AtLeast(shortfall)) if shortfall >= limit => return Ok(limit),
            _ => {}
        }
        let best = self.best_move(view, limit)?.map(|(_, shortfall)| shortfall);
        let known = best.map_or(Known::AtLeast(limit), Known::Exactly);
        match key {
            Some(key) => self.regular.insert(key, known),
            None => drop(self.irregular.insert(*view, known)),
        }
        Ok(best.unwrap_or(limit))
    }

    fn best_move(&mut self, view: &View, mut limit: u64) -> Result<Option<(Move, u64)>, Exhausted> {
        self.budget.spend(UNITS_PER_POSITION)?;
        let (floor, mut best) = (self.floor(view) * orders(view.pile_size()), None);
        for chosen in sensible_moves(view) {
            if limit <= floor {
                break;
            }
            let shortfall = self.shortfall_after(view, chosen, limit)?;
            if shortfall < limit {
                (best, limit) = (Some((chosen, shortfall)), shortfall);
            }
        }
        Ok(best)
    }

    /// Sums over the card that a move draws. Draws that are still to be tried count at their floor,
    /// so that a bad move is given up early (Star1 pruning).
    fn shortfall_after(&mut self, view: &View, chosen: Move, limit: u64) -> Result<u64, Exhausted> {
        let after = |top| {
            let mut next = *view;
            next.advance(chosen, top);
            next
        };
        if chosen == Move::Clue || view.pile_size() == 0 {
            return self.shortfall(&after(view.pile().next()), limit);
        }
        let floor = self.floor(view) * orders(view.pile_size() - 1);
        let mut sum = floor * u64::from(view.pile_size());
        for (card, copies) in draws(view) {
            if sum >= limit {
                break;
            }
            let room = (limit - sum).div_ceil(copies).saturating_add(floor);
            sum += copies * (self.shortfall(&after(Some(card)), room)? - floor);
        }
        Ok(sum.min(limit))
    }
}

/// What may be drawn, each with its copies. In a regular game one card stands for all trash.
fn draws(view: &View) -> arrayvec::ArrayVec<(Card, u64), { MAX_PILE as usize }> {
    let is_trash =
        |card| view.rules().is_regular() && !view.needed().contains(view.kind_of_own(card));
    let mut draws = arrayvec::ArrayVec::<(Card, u64), _>::new();
    for card in view.pile() {
        match draws
            .iter_mut()
            .find(|(other, _)| *other == card || (is_trash(*other) && is_trash(card)))
        {
            Some((_, copies)) => *copies += 1,
            None => draws.push((card, 1)),
        }
    }
    draws
}

fn key(view: &View) -> Key<12> {
    let pile = view.undrawn();
    let [any, twice, thrice] =
        [pile.any, pile.twice, pile.thrice].map(|set| (set & view.needed()).bits());
    let turn = [view.pile_size(), view.final_turns().unwrap_or(0), view.to_move().0, view.score()];
    let counters = [turn, [view.tokens().halves(), view.strikes(), 0, 0]].map(u32::from_le_bytes);
    Key::of_cards(&Outlook::new(view), &[any, twice, thrice, counters[0], counters[1]])
}
