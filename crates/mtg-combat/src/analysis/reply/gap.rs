//! Closing the gap between the relaxation's bound and the best block known, by listing gangs.

use tiebreak_core::{Budget, Exhausted};

use super::ReplySearch;
use crate::analysis::gangs::{Query, Wanted};
use crate::analysis::packing::{Prices, SCALE, Simplex, branch_and_cut};
use crate::rules::Model;

/// The first try at closing a gap reaches one part in so many of what an attacker can change the score by.
const FIRST_REACH: i64 = 12;

/// Why a gap stays open.
pub(super) enum Obstacle {
    Budget,
    /// The gangs are too many to search, or those of one task to list.
    Crowd(Option<usize>),
}

/// Searching the gangs may take so many times what listing one task's may.
const SEARCH_EFFORT: u64 = 4;

impl From<Exhausted> for Obstacle {
    fn from(_: Exhausted) -> Self {
        Self::Budget
    }
}

impl ReplySearch {
    /// Lists the gangs that a better block could use, for at most so many units a task, and searches
    /// them in full.
    pub(super) fn close_gap(
        &mut self,
        model: &Model,
        units: u64,
        budget: &mut Budget<'_>,
    ) -> Result<(), Obstacle> {
        let prices = self.pricing.prices.clone();
        let bound = self.pricing.bound_with(&self.program, &self.least);
        let (cost, repeats) = (self.incumbent.cost, self.matchup.roster.mark());
        self.listed.copy_tasks(&self.program);
        std::mem::swap(&mut self.program, &mut self.listed);
        let status = self.widen(model, (&prices, bound), units, budget);
        std::mem::swap(&mut self.program, &mut self.listed);
        if cost == self.incumbent.cost {
            self.matchup.roster.rewind(repeats);
        }
        status
    }

    /// While the gap is wide its gangs are too many, so this first looks for blocks close to the bound.
    fn widen(
        &mut self,
        model: &Model,
        (prices, bound): (&Prices, i64),
        units: u64,
        budget: &mut Budget<'_>,
    ) -> Result<(), Obstacle> {
        let mut reach = (self.program.share_of_spread() / FIRST_REACH).max(2);
        while self.incumbent.gap(self.floor) >= 0 {
            let limit = self.incumbent.limit;
            let target = limit.min(self.floor() + reach);
            self.incumbent.limit = target;
            let status = self.search_within(model, prices, target * SCALE - bound, units, budget);
            if self.incumbent.limit < target {
                return status;
            }
            self.incumbent.limit = limit;
            status?;
            self.floor = (target + 1) * SCALE;
            reach *= 2;
        }
        Ok(())
    }

    /// Searches all gangs that cost at most `gap` more than their task's cheapest.
    fn search_within(
        &mut self,
        model: &Model,
        prices: &Prices,
        gap: i64,
        units: u64,
        budget: &mut Budget<'_>,
    ) -> Result<(), Obstacle> {
        self.add_empty_gangs();
        self.gangs.found.clear();
        for (index, terms) in self.terms.iter().enumerate() {
            let (class, below) = (self.program.tasks[index].class, self.least[index] + gap + 1);
            let query = Query { class, prices, terms, below, wanted: Wanted::All };
            let known = self.gangs.found.len();
            let mut portion =
                budget.portion(units.saturating_add(self.gangs.overhead(&self.matchup, class)));
            let status = self.gangs.run(model, &mut self.matchup, query, &mut portion);
            budget.spend(portion.spent())?;
            status.map_err(|_| Obstacle::Crowd(Some(index)))?;
            self.program.set_barred(index, self.listed.columns[index].is_barred);
            for choice in &self.gangs.found[known..] {
                self.program.add_column(index, choice);
            }
        }
        let roster = &self.matchup.roster;
        self.pricing.set(&self.program, roster, prices);
        self.greedy.clear(&self.program, roster);
        if self.dive(budget)? {
            return Ok(());
        }
        let mut simplex = Simplex::default();
        let roster = &self.matchup.roster;
        simplex.reset(&self.program, roster);
        // Branching on what is at stake closes a wide gap sooner than cuts do.
        let mut portion = budget.portion(units.saturating_mul(SEARCH_EFFORT));
        let status =
            branch_and_cut(&mut self.program, roster, simplex, &mut self.incumbent, &mut portion);
        budget.spend(portion.spent())?;
        status.map_err(|_| Obstacle::Crowd(None))
    }
}
