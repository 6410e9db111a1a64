//! Whether an action that cost points was a mistake or bad luck.

use tiebreak_core::{Budget, Exhausted, Trace};

use crate::analysis::search::Aim;
use crate::analysis::{Chances, Solver};
use crate::rules::{Action, Game, Move, Ply, View};

// Leads in tenths of their standard error: one that is enough alone, and one that is enough for a
// move that would also have saved this deck.
const CLEAR: i32 = 30;
const LIKELY: i32 = 20;

/// Why an action cost points. It is judged by what the team as a whole could see: every hand, but
/// not the order of the pile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Cause {
    /// A card was misplayed.
    Misplay,
    /// The action loses points whatever the order of the pile.
    EveryOrder,
    /// A needed card was discarded from a hand that held trash.
    KeptTrash,
    /// Another move had better odds.
    WorseOdds,
    /// No better move would have avoided it.
    Luck,
}

/// The verdict on an action that cost points.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Judgement {
    /// Why it did.
    pub cause: Cause,
    /// Its chance of a perfect game, or if that was gone already, its mean score.
    pub worth: f64,
    /// The move that was worth the most.
    pub best: Move,
    /// What that was worth.
    pub best_worth: f64,
    /// Whether the figures are [exact](Chances::is_exact).
    pub is_exact: bool,
}

impl Judgement {
    /// Whether the cause is anything but luck.
    pub fn is_mistake(&self) -> bool {
        self.cause != Cause::Luck
    }
}

impl Solver {
    /// Judges an action before which `score` could be reached, and after which it could not.
    pub(super) fn judge(
        &self,
        game: &Game,
        action: Action,
        score: u8,
        budget: &mut Budget<'_>,
        trace: &mut impl Trace,
    ) -> Result<Judgement, Exhausted> {
        let (view, made) = (game.view(), game.move_of(action));
        let aim =
            if score == view.rules().variant().top_score() { Aim::Perfect } else { Aim::Score };
        let mut chances = Chances::weigh(view, aim, Some(made), budget)?;
        let mut judgement = self.judge_by(&chances, game, made, score, budget)?;
        // Noise must not pass for luck.
        if !judgement.is_mistake() && !chances.is_exact() {
            chances = Chances::weigh_closely(view, aim, Some(made), budget)?;
            judgement = self.judge_by(&chances, game, made, score, budget)?;
        }
        chances.explain(view, aim, trace);
        Ok(judgement)
    }

    fn judge_by(
        &self,
        chances: &Chances,
        game: &Game,
        made: Move,
        score: u8,
        budget: &mut Budget<'_>,
    ) -> Result<Judgement, Exhausted> {
        let view = game.view();
        let worth = chances.of(made).unwrap_or(0.0);
        let better = chances.moves().next().filter(|&(_, other)| other > worth);
        let (best, best_worth) = better.unwrap_or((made, worth));

        let mut any_saves = |moves: &mut dyn Iterator<Item = Move>| {
            for other in moves {
                let mut next = *game;
                if game.action_for(other).and_then(|action| next.apply(action)).is_ok()
                    && self.line_to(&next, score, budget)?.is_some()
                {
                    return Ok(true);
                }
            }
            Ok::<bool, Exhausted>(false)
        };
        let mut likely_better = chances
            .moves()
            .map(|(other, _)| other)
            .filter(|&other| chances.leads(other, made, LIKELY));
        let cause = if is_plain_misplay(view, made) {
            Cause::Misplay
        } else if loses_in_every_order(view, made, score) {
            Cause::EveryOrder
        } else if any_saves(&mut trash_instead(view, made).into_iter())? {
            Cause::KeptTrash
        } else if chances.leads(best, made, CLEAR) || any_saves(&mut likely_better)? {
            Cause::WorseOdds
        } else {
            Cause::Luck
        };
        Ok(Judgement { cause, worth, best, best_worth, is_exact: chances.is_exact() })
    }
}

/// At 8 tokens a misplay of trash may be meant, as the only way to draw.
fn is_plain_misplay(view: &View, made: Move) -> bool {
    matches!(made, Move::Play(card) if !view.is_playable(card) && (view.can_discard() || view.is_needed(card)))
}

fn loses_in_every_order(view: &View, made: Move, score: u8) -> bool {
    let mut next = *view;
    next.advance(made, view.pile().next());
    next.score_bound() < score
}

/// Discarding trash draws the same card as discarding a needed one, so it is never worse.
fn trash_instead(view: &View, made: Move) -> Option<Move> {
    let trash = view.trash_after(0);
    let gives_up = matches!(made, Move::Discard(card) if !trash.contains(view.kind_of_own(card)));
    trash.lowest().filter(|_| gives_up).map(|card| view.move_of(Ply::Discard(card)))
}
