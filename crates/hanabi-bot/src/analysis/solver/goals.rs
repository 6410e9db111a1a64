//! The ways to reach a score: which cards to play, and in Up or Down, in which directions.

use tiebreak_core::{Budget, Exhausted};

use super::{Obstacle, Solver};
use crate::analysis::attempt;
use crate::policy::steered;
use crate::rules::{Game, Kinds, MAX_SUITS, Record, View};

/// The goals take turns with ever larger allowances, so that a hard one does not hide an easy one.
const FIRST_ALLOWANCE: u64 = 2000;
const GROWTH: u64 = 8;

impl Solver {
    /// A game that scores at least so much, or why there is none.
    pub(super) fn reach_score(
        &self,
        game: &Game,
        score: u8,
        budget: &mut Budget<'_>,
    ) -> Result<Result<Record, Obstacle>, Exhausted> {
        let (plans, cards) = (plans(game.view()), score.saturating_sub(game.view().score()));
        let mut open = Vec::new();
        for plan in &plans {
            cut(plan.needed(), 0, cards, &mut |goal| open.push((plan, goal)));
        }
        let (goals, mut allowance, mut first_obstacle) = (open.len(), FIRST_ALLOWANCE, None);
        if let [(plan, goal)] = open[..] {
            return self.reach(game, plan, goal, budget);
        }
        while !open.is_empty() {
            let is_last = open.len() == 1;
            for (plan, goal) in std::mem::take(&mut open) {
                budget.spend(1)?;
                let units = if is_last { u64::MAX } else { allowance };
                match attempt(budget, units, |portion| self.reach(game, plan, goal, portion))? {
                    Some(Ok(record)) => return Ok(Ok(record)),
                    Some(Err(obstacle)) => first_obstacle = first_obstacle.or(Some(obstacle)),
                    None => open.push((plan, goal)),
                }
            }
            allowance = allowance.saturating_mul(GROWTH);
        }
        Ok(Err(first_obstacle.map_or_else(Obstacle::exhaustive, |obstacle| obstacle.among(goals))))
    }
}

/// The position under each choice of directions, the likeliest first.
fn plans(view: &View) -> Vec<View> {
    let mut plans = vec![steered(view)];
    for suit in view.undecided_suits() {
        plans = plans.iter().flat_map(|plan| [*plan, plan.turned(suit)]).collect();
    }
    plans
}

/// Finds each way to cut the suits from `suit` on so that `cards` are left of `goal`.
fn cut(mut goal: Kinds, suit: u8, cards: u8, found: &mut impl FnMut(Kinds)) {
    if goal.len() == cards {
        return found(goal);
    }
    while suit < MAX_SUITS && goal.len() >= cards {
        cut(goal, suit + 1, cards, found);
        let Some(top) = (goal & Kinds::of_suit(suit)).highest() else { break };
        goal -= top.alone();
    }
}
