//! Every action that cost the team points.

use tiebreak_core::{Budget, Exhausted};

use super::Judgement;
use crate::analysis::Solver;
use crate::rules::{Action, Event, Game, Record};

/// The way from the best score of a deal down to that of its record.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Losses {
    /// The best score of the deal; `None` if the budget ran out before it was known.
    pub deal_score: Option<u8>,
    /// The actions that lowered it, in their order.
    pub losses: Vec<Loss>,
    /// Whether those are all. If not, the budget ran out.
    pub proved: bool,
}

/// An action that lowered the best score that can be reached with the deck known.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Loss {
    /// How many actions came before it.
    pub index: usize,
    /// The best score before it.
    pub score_before: u8,
    /// The best score after it.
    pub best_score: u8,
    /// Actions that keep the higher score, from the position before it.
    pub rescue: Vec<Action>,
    /// Whether it plays or discards a card that no clue had touched.
    pub is_unclued: bool,
    /// For such a card, the latest earlier action of another player who saw it and had a token.
    pub last_chance_to_clue: Option<usize>,
    /// Whether it was a mistake.
    pub judgement: Judgement,
}

impl Solver {
    /// Finds every action that lowered a game's best score. Abandoning it does not count as one.
    ///
    /// ```
    /// use hanabi_bot::{Action, Budget, CardIndex, Game, Record, Rules, Setup, Solver};
    ///
    /// let mut record = Record::new(Game::seeded(Rules::new(Setup::new(2))?, 1, 0));
    /// for card in [0, 5, 1, 6, 2, 7] {
    ///     record.push(Action::Play(CardIndex(card))).ok();
    /// }
    /// let found = Solver::new().losses(&record, &mut Budget::new(Solver::DEFAULT_BUDGET));
    /// assert_eq!(found.losses.last().map(|loss| loss.best_score), Some(0));
    /// # Ok::<(), hanabi_bot::SetupError>(())
    /// ```
    pub fn losses(&self, record: &Record, budget: &mut Budget<'_>) -> Losses {
        let mut found = Losses::default();
        found.proved = self.find_losses(record, &mut found, budget).is_ok();
        found
    }

    /// The best score never rises, so each fall can be found by halving.
    fn find_losses(
        &self,
        record: &Record,
        found: &mut Losses,
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        let turns: Vec<(Game, Action)> = record.turns().take(record.turn_count()).collect();
        let end = *record.truncated(turns.len()).game();
        let after = |actions: usize| turns.get(actions).map_or(&end, |(game, _)| game);
        let (mut kept, top) = (0, record.start().rules().variant().top_score());
        let (mut score, mut rescue) = self.best_up_to(after(0), top, budget)?;
        found.deal_score = Some(score);
        while score > 0 && self.line_to(&end, score, budget)?.is_none() {
            let mut lost = turns.len();
            while lost - kept > 1 {
                let middle = kept.midpoint(lost);
                match self.line_to(after(middle), score, budget)? {
                    Some(line) => (kept, rescue) = (middle, line),
                    None => lost = middle,
                }
            }
            let (best_score, line) = self.best_up_to(after(lost), score - 1, budget)?;
            let (is_unclued, last_chance_to_clue) = clue_history(&turns[..lost]);
            found.losses.push(Loss {
                index: kept,
                score_before: score,
                best_score,
                rescue: std::mem::replace(&mut rescue, line),
                is_unclued,
                last_chance_to_clue,
                judgement: self.judge(after(kept), turns[kept].1, score, budget, &mut ())?,
            });
            (kept, score) = (lost, best_score);
        }
        Ok(())
    }

    /// The best score, which is known to be at most `bound`, and a way there.
    fn best_up_to(
        &self,
        game: &Game,
        bound: u8,
        budget: &mut Budget<'_>,
    ) -> Result<(u8, Vec<Action>), Exhausted> {
        let lowest = if game.rules().setup().all_or_nothing {
            game.rules().variant().top_score()
        } else {
            1
        };
        for score in (lowest..=bound).rev() {
            if let Some(line) = self.line_to(game, score, budget)? {
                return Ok((score, line));
            }
        }
        Ok((0, Vec::new()))
    }
}

/// Whether the card of the last turn was never touched by a clue, and if so the last turn on which
/// it could have been.
fn clue_history(turns: &[(Game, Action)]) -> (bool, Option<usize>) {
    let [earlier @ .., (last, Action::Play(index) | Action::Discard(index))] = turns else {
        return (false, None);
    };
    let (owner, variant) = (last.view().to_move(), last.rules().variant());
    let held = |game: &Game| game.hand(owner).find(|(held, _)| held == index).map(|(_, card)| card);
    if earlier.iter().any(|(game, action)| Event::new(game, *action).touches(*index)) {
        return (false, None);
    }
    let could_clue = |(game, _): &(Game, Action)| {
        let has_turn = game.view().to_move() != owner && game.view().clues() > 0;
        has_turn
            && held(game)
                .is_some_and(|card| variant.clues().any(|clue| variant.touches(clue, card)))
    };
    (true, earlier.iter().rposition(could_clue))
}
