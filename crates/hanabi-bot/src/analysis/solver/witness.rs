//! From a line of the search to a game under the true rules.

use rustc_hash::FxHashSet;
use tiebreak_core::{Budget, Exhausted};

use super::node::{Node, Step};
use super::prover::Prover;
use crate::analysis::Tuned;
use crate::analysis::outlook::Outlook;
use crate::policy::Strategy;
use crate::rules::{Kinds, Move, Record, View};

/// A full set of dead ends is emptied; this many take about 35 MB.
const MAX_DEAD_ENDS: usize = 110_000;
/// A try at a whole game takes about as long as so many positions of the search.
const UNITS_PER_TRY: u64 = 20;

/// Finds a whole game that plays every card of a goal.
pub(super) struct Witness<'a, 'pile> {
    prover: &'a mut Prover<'pile>,
    /// The view whose directions the goal is counted in.
    plan: &'a View,
    goal: Kinds,
    dead_ends: FxHashSet<View>,
}

impl<'a, 'pile> Witness<'a, 'pile> {
    pub fn new(prover: &'a mut Prover<'pile>, plan: &'a View, goal: Kinds) -> Self {
        Self { prover, plan, goal, dead_ends: FxHashSet::default() }
    }

    /// The prover's line nearly always works. It fails where it misplays a card that is in fact
    /// playable, or passes where no clue is legal. Then every legal action is tried, with the
    /// prover as a bound.
    pub fn find(
        &mut self,
        record: &Record,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Record>, Exhausted> {
        let Some(view) = self.view(record) else { return Ok(None) };
        if record.game().view().is_over() || !self.goal.is_within(view.needed() | view.played()) {
            return Ok(self.is_met(&view).then(|| record.clone()));
        }
        if self.dead_ends.contains(&view) {
            return Ok(None);
        }
        let Some(line) = self.line(&view, budget)? else { return Ok(None) };
        if let Some(win) = self.follow(record.clone(), &line) {
            return Ok(Some(win));
        }
        let game = record.game();
        let likeliest = game.action_for(Tuned.choose(game.view(), &mut ())).ok();
        let others = game.distinct_actions().filter(|&action| Some(action) != likeliest);
        for action in likeliest.into_iter().chain(others) {
            budget.spend(UNITS_PER_TRY)?;
            let mut next = record.clone();
            if next.push(action).is_ok()
                && let Some(win) = self.find(&next, budget)?
            {
                return Ok(Some(win));
            }
        }
        if self.dead_ends.len() == MAX_DEAD_ENDS {
            self.dead_ends.clear();
        }
        self.dead_ends.insert(view);
        Ok(None)
    }

    /// The position as the plan counts it; `None` if a stack has gone the other way.
    fn view(&self, record: &Record) -> Option<View> {
        record.game().view().turned_like(self.plan)
    }

    /// The steps to the final round; `None` if the goal is out of reach.
    fn line(
        &mut self,
        view: &View,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Vec<Step>>, Exhausted> {
        let node = Node::new(view, self.goal);
        Ok(match view.final_turns() {
            // Without a final round only the size of the hands is a bound, and there is no line.
            _ if view.rules().setup().all_or_nothing => {
                self.prover.bounds.pooled.is_winnable(node.pool(), budget)?.then(Vec::new)
            }
            Some(turns) => node.outlook.can_finish_in(turns).then(Vec::new),
            None => self.prover.winning_line(&node, budget)?,
        })
    }

    fn is_met(&self, end: &View) -> bool {
        self.goal.is_within(end.played()) && end.score() == end.played().len()
    }

    /// Plays the line through the rules engine, then the final round, then whatever is left.
    fn follow(&self, mut record: Record, line: &[Step]) -> Option<Record> {
        for step in line {
            (0..step.clues).try_for_each(|_| record.push_move(Move::Clue).ok().map(drop))?;
            let view = self.view(&record)?;
            record.push_move(view.move_of(step.deed.ply(&view, self.goal))).ok()?;
        }
        while let view = self.view(&record)?
            && let Some(turns) = view.final_turns()
            && !self.goal.is_within(view.played())
        {
            record.push_move(self.final_move(&view, turns)?).ok()?;
        }
        record.play_out(&Tuned).ok()?;
        self.is_met(record.game().view()).then_some(record)
    }

    fn final_move(&self, view: &View, turns: u8) -> Option<Move> {
        let ply = view.legal_plies().find(|&ply| {
            let mut next = *view;
            next.make_drawing(ply, None);
            next.strikes() == view.strikes()
                && Outlook::aiming_at(&next, self.goal).can_finish_in(turns - 1)
        });
        ply.map(|ply| view.move_of(ply))
    }
}
