//! The best score of a game that cannot be perfect.

use tiebreak_core::{Budget, Exhausted};

use super::{Solver, tuned_game};
use crate::rules::{Action, Game, Record};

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
        let (view, bound) = (start.view(), start.view().score_bound());
        while let score = best.game().view().score().max(view.score().saturating_sub(1))
            && score < bound
        {
            let next = if start.rules().setup().all_or_nothing { bound } else { score + 1 };
            let Ok(better) = self.reach_score(&start, next, budget)? else { break };
            *best = better;
        }
        Ok(())
    }

    /// The actions of a game that scores at least so much, if there is one.
    pub(in crate::analysis) fn line_to(
        &self,
        game: &Game,
        score: u8,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Vec<Action>>, Exhausted> {
        let record = match tuned_game(game) {
            quick if quick.game().view().score() >= score => Some(quick),
            _ if game.view().score_bound() < score => None,
            _ => self.reach_score(game, score, budget)?.ok(),
        };
        Ok(record.map(|record| record.actions().to_vec()))
    }
}
