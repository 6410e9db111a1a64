//! The best score of a game that cannot be perfect.

use tiebreak_core::{Budget, Exhausted};

use super::{Solver, tuned_game};
use crate::rules::{Action, Game, Kinds, MAX_SUITS, Record};

/// The best game that was found from a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct BestScore {
    /// Its score.
    pub score: u8,
    /// Its actions, to the end of the game.
    pub actions: Vec<Action>,
    /// Whether no game scores more. If not, the budget ran out.
    pub proved: bool,
}

impl Solver {
    /// Finds the highest score that a team that knows the order of the deck can reach from here.
    pub fn best_score(&self, game: &Game, budget: &mut Budget<'_>) -> BestScore {
        let mut best = tuned_game(game);
        let proved = self.improve(&mut best, budget).is_ok();
        BestScore { score: best.game().view().score(), actions: best.actions().to_vec(), proved }
    }

    /// Raises the score one card at a time, until no choice of stacks allows more.
    fn improve(&self, best: &mut Record, budget: &mut Budget<'_>) -> Result<(), Exhausted> {
        let start = *best.start();
        let view = start.view();
        while !view.is_over() {
            let cards = (best.game().view().score() + 1).saturating_sub(view.score());
            match self.reach_part(&start, view.needed(), 0, cards, budget)? {
                Some(better) => *best = better,
                None => break,
            }
        }
        Ok(())
    }

    /// Tries each way to cut the suits from `suit` on so that `cards` are left of `goal`.
    fn reach_part(
        &self,
        game: &Game,
        mut goal: Kinds,
        suit: u8,
        cards: u8,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Record>, Exhausted> {
        if goal.len() == cards {
            budget.spend(1)?;
            return self.reach(game, goal, budget).map(Result::ok);
        }
        while suit < MAX_SUITS && goal.len() >= cards {
            if let found @ Some(_) = self.reach_part(game, goal, suit + 1, cards, budget)? {
                return Ok(found);
            }
            let Some(top) = (goal & Kinds::of_suit(suit)).highest() else { break };
            goal -= top.alone();
        }
        Ok(None)
    }
}
