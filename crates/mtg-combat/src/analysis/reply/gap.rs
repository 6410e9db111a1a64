//! Closing the gap between the relaxation's bound and the best block known.

use tiebreak_core::{Budget, Exhausted};

use super::ReplySearch;
use crate::analysis::gangs::{Query, Wanted};
use crate::analysis::packing::{Prices, SCALE, branch_and_cut};
use crate::rules::Model;

/// The first try at closing a gap reaches one part in so many of what an attacker can change the score by.
const FIRST_REACH: i64 = 4;

impl ReplySearch {
    /// Lists the gangs that a better block could use, and searches them in full. While the gap is
    /// wide those are too many, so it first looks for blocks close to the bound.
    pub(super) fn close_gap(
        &mut self,
        model: &Model,
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        let prices = self.pricing.prices.clone();
        let bound = self.pricing.bound_with(&self.program, &self.least);
        let attackers: i32 = self.program.tasks.iter().map(|task| task.demand).sum();
        let mut reach = (self.program.penalty / (FIRST_REACH * i64::from(attackers.max(1)))).max(2);
        while self.incumbent.gap(self.floor) >= 0 {
            let limit = self.incumbent.limit;
            let target = limit.min(self.floor() + reach);
            self.incumbent.limit = target;
            self.list_gangs(model, &prices, target * SCALE - bound, budget)?;
            self.search_listed(&prices, budget)?;
            if self.incumbent.limit < target {
                break;
            }
            self.incumbent.limit = limit;
            self.floor = (target + 1) * SCALE;
            reach *= 3;
        }
        Ok(())
    }

    /// Makes the columns all gangs that cost at most `gap` more than their task's cheapest.
    fn list_gangs(
        &mut self,
        model: &Model,
        prices: &Prices,
        gap: i64,
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        self.add_empty_gangs();
        self.gangs.found.clear();
        for index in 0..self.program.tasks.len() {
            let (task, below) = (self.program.tasks[index], self.least[index] + gap + 1);
            let query = Query { prices, below, wanted: Wanted::All };
            let known = self.gangs.found.len();
            self.gangs.run(model, &mut self.matchup, task.class, query, budget)?;
            for choice in &self.gangs.found[known..] {
                self.program.add_column(index, choice);
            }
        }
        Ok(())
    }

    fn search_listed(&mut self, prices: &Prices, budget: &mut Budget<'_>) -> Result<(), Exhausted> {
        let roster = &self.matchup.roster;
        self.pricing.set(&self.program, roster, prices);
        self.greedy.clear(&self.program, roster);
        if self.dive(budget)? {
            return Ok(());
        }
        branch_and_cut(&mut self.program, &self.matchup.roster, &mut self.incumbent, budget)
    }
}
