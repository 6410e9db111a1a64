//! From a line of the search to a game under the true rules.

use rustc_hash::FxHashSet;
use tiebreak_core::{Budget, Exhausted};

use super::node::{Node, Step};
use super::prover::Prover;
use crate::analysis::Tuned;
use crate::analysis::outlook::Outlook;
use crate::rules::{Game, Kinds, Ply, Record, View};

/// A full set of dead ends is emptied; this many take about 35 MB.
const MAX_DEAD_ENDS: usize = 200_000;

/// Finds a whole game that plays every card of a goal.
pub(super) struct Witness<'a, 'pile> {
    prover: &'a mut Prover<'pile>,
    goal: Kinds,
    dead_ends: FxHashSet<View>,
}

impl<'a, 'pile> Witness<'a, 'pile> {
    pub fn new(prover: &'a mut Prover<'pile>, goal: Kinds) -> Self {
        Self { prover, goal, dead_ends: FxHashSet::default() }
    }

    /// The prover's line nearly always works. It fails where it misplays a card that is in fact
    /// playable, and then every legal move is tried, with the prover as a bound.
    pub fn find(
        &mut self,
        record: &Record,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Record>, Exhausted> {
        let view = record.game().view();
        if view.is_over() || !self.goal.is_within(view.needed() | view.played()) {
            return Ok(self.is_met(view).then(|| record.clone()));
        }
        if self.dead_ends.contains(view) {
            return Ok(None);
        }
        let line = match view.final_turns() {
            Some(turns) => Outlook::aiming_at(view, self.goal).can_finish_in(turns).then(Vec::new),
            None => self.prover.winning_line(&Node::new(view, self.goal), budget)?,
        };
        let Some(line) = line else { return Ok(None) };
        if let Some(win) = self.follow(record.clone(), &line) {
            return Ok(Some(win));
        }
        for ply in view.distinct_plies() {
            budget.spend(1)?;
            let mut next = record.clone();
            if push(&mut next, ply).is_some()
                && let Some(win) = self.find(&next, budget)?
            {
                return Ok(Some(win));
            }
        }
        if self.dead_ends.len() == MAX_DEAD_ENDS {
            self.dead_ends.clear();
        }
        self.dead_ends.insert(*view);
        Ok(None)
    }

    fn is_met(&self, end: &View) -> bool {
        self.goal.is_within(end.played()) && end.score() == end.played().len()
    }

    /// Plays the line through the rules engine, then the final round, then whatever is left.
    fn follow(&self, mut record: Record, line: &[Step]) -> Option<Record> {
        for step in line {
            (0..step.clues).try_for_each(|_| push(&mut record, Ply::Clue))?;
            let view = record.game().view();
            let ply = step.deed.ply(view, self.goal);
            push(&mut record, ply)?;
        }
        while !self.goal.is_within(record.game().view().played()) {
            let ply = self.final_ply(record.game())?;
            push(&mut record, ply)?;
        }
        record.play_out(&Tuned).ok()?;
        self.is_met(record.game().view()).then_some(record)
    }

    fn final_ply(&self, game: &Game) -> Option<Ply> {
        let (view, turns) = (game.view(), game.view().final_turns()?);
        view.legal_plies().find(|&ply| {
            let mut next = *view;
            next.make(ply, game.pile());
            next.strikes() == view.strikes()
                && Outlook::aiming_at(&next, self.goal).can_finish_in(turns - 1)
        })
    }
}

fn push(record: &mut Record, ply: Ply) -> Option<()> {
    record.push_move(record.game().view().move_of(ply)).ok().map(drop)
}
