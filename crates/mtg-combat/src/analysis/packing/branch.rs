//! Branch and cut, for the gaps that a dive cannot close.
//!
//! Those gaps are mostly a matter of parity: half a pair of tokens, or half a chump block that
//! just saves the defender. A Chvátal–Gomory cut removes such a solution at once, where branching
//! would move the half from one equal blocker to the next.

use tiebreak_core::{Budget, Exhausted};

use super::basis::MAX_ROWS;
use super::inequality::{chvatal_gomory, fractionality, split};
use super::{Dive, Greedy, Incumbent, Pricing, Program, Roster, SCALE, Simplex};
use crate::rules::{Load, MAX_CLASSES};

/// More cuts than this slow each node down by more than they save.
const ROOT_CUTS: usize = 3;
/// Below the root, a cut pays only where some blocker has so many copies.
const SWARM: i32 = 3;
const CUTS_COMPARED: usize = 4;
/// Each level of the tree holds its own inverse, so these cap its memory at about 25 MB.
const MAX_SIDE_ROWS: usize = 80;
const MAX_SIDE_ROWS_FOR_CUTS: usize = 48;
const _: () = assert!(2 * MAX_CLASSES + MAX_SIDE_ROWS + Load::KINDS <= MAX_ROWS);
const DIVE_EFFORT: u64 = 300;
const LAST_DIVE_EFFORT: u64 = 1 << 24;

/// Leaves in `incumbent` the best plan of interest that the program's columns allow. `simplex` may
/// be fresh or solved.
pub fn branch_and_cut(
    program: &mut Program,
    roster: &Roster,
    simplex: Simplex,
    incumbent: &mut Incumbent,
    budget: &mut Budget<'_>,
) -> Result<(), Exhausted> {
    let rows = program.side_rows.len();
    let (pricing, dive, greedy) = Default::default();
    let mut tree = CutTree { program, roster, incumbent, budget, pricing, dive, greedy };
    let status = tree.explore(simplex, ROOT_CUTS);
    program.side_rows.truncate(rows);
    status
}

struct CutTree<'a, 'b> {
    program: &'a mut Program,
    roster: &'a Roster,
    incumbent: &'a mut Incumbent,
    budget: &'a mut Budget<'b>,
    pricing: Pricing,
    dive: Dive,
    greedy: Greedy,
}

impl CutTree<'_, '_> {
    fn explore(&mut self, mut simplex: Simplex, cuts: usize) -> Result<(), Exhausted> {
        if self.settles(&mut simplex)? {
            return Ok(());
        }
        let live = self.live_columns(&simplex);
        if 4 * live.len() > 3 * self.program.columns.len() {
            return self.cut_or_branch(simplex, cuts);
        }
        self.budget.spend((live.len() * (8 + self.program.side_rows.len()) / 8) as u64)?;
        let smaller = self.program.with_only(&live);
        let whole = std::mem::replace(self.program, smaller);
        simplex.renumber(&live);
        self.pricing.update(self.program, self.roster, &simplex);
        let status = self.cut_or_branch(simplex, cuts);
        *self.program = whole;
        status
    }

    /// The columns that a plan of interest could still use, and those that the relaxation needs.
    fn live_columns(&self, simplex: &Simplex) -> Vec<usize> {
        let gap = self.incumbent.gap(self.pricing.bound(self.program));
        let is_live = |column| {
            column < self.program.tasks.len() || self.pricing.excess(self.program, column) <= gap
        };
        let mut live: Vec<bool> = (0..self.program.columns.len()).map(is_live).collect();
        simplex.basic_columns().for_each(|column| live[column] = true);
        (0..live.len()).filter(|&column| live[column]).collect()
    }

    fn cut_or_branch(&mut self, simplex: Simplex, cuts: usize) -> Result<(), Exhausted> {
        if cuts > 0 && self.add_cut(&simplex)? {
            return self.explore(simplex, cuts - 1);
        }
        // Too deep, or with prices that rounding has spoiled, only plain search can finish.
        let life = self.pricing.prices.load[Load::LIFE] as f64 / SCALE as f64;
        let split = split(self.program, self.roster, &simplex, life)
            .filter(|_| self.program.side_rows.len() < MAX_SIDE_ROWS);
        let effort = if split.is_some() {
            DIVE_EFFORT
        } else {
            self.budget.remaining().min(LAST_DIVE_EFFORT)
        };
        self.greedy.clear(self.program, self.roster);
        if self.dive(effort)? {
            return Ok(());
        }
        let halves = split.ok_or(Exhausted)?;
        let rows = self.program.side_rows.len();
        let cuts = self.roster.supply.iter().any(|&copies| copies >= SWARM).into();
        for half in halves {
            if !self.incumbent.is_enough() {
                self.program.add_side_row(half);
                self.explore(simplex.clone(), cuts)?;
                self.program.side_rows.truncate(rows);
            }
        }
        Ok(())
    }

    /// Solves the relaxation and rounds it, and says whether its bound closes this branch.
    fn settles(&mut self, simplex: &mut Simplex) -> Result<bool, Exhausted> {
        simplex.solve(self.program, self.roster, self.incumbent.limit as f64 + 0.5, self.budget)?;
        self.pricing.update(self.program, self.roster, simplex);
        self.greedy.round_down(self.program, self.roster, simplex);
        self.dive(DIVE_EFFORT)?;
        Ok(self.incumbent.gap(self.pricing.bound(self.program)) < 0)
    }

    fn dive(&mut self, effort: u64) -> Result<bool, Exhausted> {
        let priced = (&*self.program, self.roster, &self.pricing);
        self.dive.run(priced, &mut self.greedy, self.incumbent, effort, self.budget)
    }

    /// Adds the deepest cut of the tableau's most fractional rows, and says whether there was one.
    fn add_cut(&mut self, simplex: &Simplex) -> Result<bool, Exhausted> {
        if self.program.side_rows.len() >= MAX_SIDE_ROWS_FOR_CUTS {
            return Ok(false);
        }
        let mut rows: Vec<_> =
            simplex.tableau_rows().filter(|(value, _)| fractionality(*value) > 0.02).collect();
        rows.sort_by(|a, b| fractionality(b.0).total_cmp(&fractionality(a.0)));
        rows.truncate(CUTS_COMPARED);
        let cost_of_a_cut = self.program.columns.len() * (8 + self.program.side_rows.len()) / 8;
        self.budget.spend((rows.len() * cost_of_a_cut) as u64)?;
        let cuts = rows
            .into_iter()
            .filter_map(|(_, multipliers)| chvatal_gomory(self.program, self.roster, multipliers));
        let with_depth = cuts.filter_map(|cut| {
            let excess = simplex.sum(|column| cut.weights[column]) - cut.limit as f64;
            let length =
                cut.weights.iter().map(|&weight| f64::from(weight).powi(2)).sum::<f64>().sqrt();
            (excess > 0.01).then_some((excess / length, cut))
        });
        let Some((_, cut)) = with_depth.max_by(|a, b| a.0.total_cmp(&b.0)) else {
            return Ok(false);
        };
        self.program.add_side_row(cut);
        Ok(true)
    }
}
