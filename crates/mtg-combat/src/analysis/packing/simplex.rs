//! The linear relaxation, by the revised simplex method.
//!
//! The rows are few and the start is free: nobody blocks. Every later solve is warm: primal
//! pivots take in new columns, and dual pivots new rows. A side row may be broken at a penalty, so
//! there is always a solution, and an impossible program shows as a very dear one.

use std::ops::Range;

use tiebreak_core::{Budget, Exhausted};

use super::basis::{Basis, Variable};
use super::{Program, Roster};

/// A variable enters only if it saves more than this.
const WORTHWHILE: f64 = 1e-6;
/// A variable leaves only if it is more negative than this.
const BROKEN: f64 = -1e-7;
/// Smaller pivots are taken for rounding noise.
const PIVOT_TOLERANCE: f64 = 1e-6;
/// Columns are priced this many at a time, until one of them is worthwhile.
const BATCH: usize = 16;
/// Should rounding make the method stall, the prices so far will do.
const MAX_PIVOTS_A_ROW: usize = 30;

#[derive(Clone, Debug, Default)]
pub struct Simplex {
    basis: Basis,
    next_to_price: usize,
}

/// Buffers for dual pivots.
#[derive(Debug, Default)]
struct DualTables {
    multiples: Vec<f64>,
    rates: Vec<f64>,
    reduced_costs: Vec<f64>,
}

impl Simplex {
    /// Starts from the empty block, on a program with no side rows yet.
    pub fn reset(&mut self, program: &Program, roster: &Roster) {
        self.basis.reset(program, roster);
        self.next_to_price = program.tasks.len();
    }

    /// Keeps the basis, after the columns' costs have changed.
    pub fn take_new_costs(&mut self, program: &Program) {
        self.basis.compute_duals(program);
    }

    /// The columns that a smaller program must keep.
    pub(super) fn basic_columns(&self) -> impl Iterator<Item = usize> {
        self.basis.variables.iter().filter_map(|variable| match variable {
            Variable::Column(column) => Some(*column),
            _ => None,
        })
    }

    /// Follows a program that keeps only these columns, in their order.
    pub(super) fn renumber(&mut self, columns: &[usize]) {
        for variable in &mut self.basis.variables {
            if let Variable::Column(column) = variable {
                *column = columns.partition_point(|kept| kept < column);
            }
        }
    }

    /// What one more unit of a row's limit would save.
    #[inline]
    pub fn price(&self, row: usize) -> f64 {
        -self.basis.duals[row]
    }

    /// The columns in use, and how often.
    #[inline]
    pub fn uses(&self) -> impl Iterator<Item = (usize, f64)> {
        self.basis.variables.iter().zip(&self.basis.values).filter_map(|(variable, &value)| {
            match variable {
                Variable::Column(column) if value > 1e-5 => Some((*column, value)),
                _ => None,
            }
        })
    }

    /// The columns' uses, weighted and added up.
    pub fn sum(&self, weight: impl Fn(usize) -> i32) -> f64 {
        self.uses().map(|(column, uses)| uses * f64::from(weight(column))).sum()
    }

    /// The value of each basic variable, with the multiples of the rows that add up to it.
    pub fn tableau_rows(&self) -> impl Iterator<Item = (f64, impl Iterator<Item = f64> + Clone)> {
        (0..self.basis.len()).map(|row| (self.basis.values[row], self.basis.multiples(row)))
    }

    /// Solves the relaxation, adding the rows of the loads that turn out to matter. Since the
    /// last solve, the program may have gained columns or rows, but not both.
    ///
    /// If new rows raise the cost past `cutoff`, it stops there, with prices that show as much.
    pub fn solve(
        &mut self,
        program: &mut Program,
        roster: &Roster,
        cutoff: f64,
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        loop {
            if self.basis.len() < program.rows(roster) {
                (self.basis.len()..program.rows(roster))
                    .for_each(|_| self.basis.add_row(program, roster));
                self.mend_rows(program, roster, cutoff, budget)?;
                if self.cost(program) > cutoff {
                    return Ok(());
                }
            }
            self.improve(program, roster, budget)?;
            if !program.add_broken_load(self) {
                return Ok(());
            }
        }
    }

    fn side_rows(&self, program: &Program) -> Range<usize> {
        self.basis.len() - program.side_rows.len()..self.basis.len()
    }

    fn pivot_cost(&self, columns_priced: usize, program: &Program) -> u64 {
        let rows = self.basis.len();
        (1 + columns_priced * (8 + program.side_rows.len()) / 32 + rows * (32 + rows) / 64) as u64
    }

    /// Primal pivots, until no variable saves anything.
    fn improve(
        &mut self,
        program: &Program,
        roster: &Roster,
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        for _ in 0..MAX_PIVOTS_A_ROW * self.basis.len() {
            let (entering, priced) = self.choose_entering(program, roster);
            budget.spend(self.pivot_cost(priced, program))?;
            let Some((variable, saving)) = entering else { break };
            self.basis.aim(variable, program, roster);
            let Some(row) = self.first_to_run_out() else { break };
            self.basis.pivot(row, variable, saving);
        }
        Ok(())
    }

    /// A variable worth entering with its saving a unit, and how many columns were priced.
    #[inline]
    fn choose_entering(
        &mut self,
        program: &Program,
        roster: &Roster,
    ) -> (Option<(Variable, f64)>, usize) {
        let duals = &self.basis.duals;
        let (mut best, mut saving) = (None, WORTHWHILE);
        for (row, &dual) in duals[..self.basis.len()].iter().enumerate().skip(program.tasks.len()) {
            if dual > saving {
                (best, saving) = (Some(Variable::Slack(row)), dual);
            }
        }
        for row in self.side_rows(program) {
            let worth = self.price(row) - program.penalty as f64;
            if worth > saving {
                (best, saving) = (Some(Variable::Overflow(row)), worth);
            }
        }
        let mut priced = 0;
        while priced < program.columns.len() && (priced == 0 || best.is_none()) {
            let start =
                if self.next_to_price < program.columns.len() { self.next_to_price } else { 0 };
            let end = program.columns.len().min(start + BATCH);
            weigh_columns(
                program,
                roster,
                duals,
                start..end,
                &mut [0.0; BATCH],
                |column, worth, guide| {
                    if worth - guide > saving {
                        (best, saving) = (Some(Variable::Column(column)), worth - guide);
                    }
                },
            );
            priced += end - start;
            self.next_to_price = end;
        }
        (best.map(|variable| (variable, saving)), priced)
    }

    #[inline]
    fn first_to_run_out(&self) -> Option<usize> {
        let (mut leaving, mut step) = (None, f64::INFINITY);
        for (row, (&rate, &value)) in
            self.basis.direction.iter().zip(&self.basis.values).enumerate()
        {
            if rate > PIVOT_TOLERANCE && value < step * rate {
                (leaving, step) = (Some(row), value / rate);
            }
        }
        leaving
    }

    /// Dual pivots, until no basic variable is negative.
    fn mend_rows(
        &mut self,
        program: &Program,
        roster: &Roster,
        cutoff: f64,
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        let columns = program.columns.len();
        let mut tables = DualTables {
            multiples: vec![0.0; self.basis.duals.len()],
            rates: vec![0.0; columns],
            reduced_costs: vec![0.0; columns],
        };
        weigh_columns(
            program,
            roster,
            &self.basis.duals,
            0..columns,
            &mut tables.rates,
            |column, worth, guide| {
                tables.reduced_costs[column] = guide - worth;
            },
        );
        for _ in 0..MAX_PIVOTS_A_ROW * self.basis.len() {
            let Some(row) = self.most_broken().filter(|_| self.cost(program) <= cutoff) else {
                break;
            };
            budget.spend(self.pivot_cost(columns, program))?;
            let Some((variable, cost)) = self.cheapest_mend(row, &mut tables, program, roster)
            else {
                break;
            };
            self.basis.aim(variable, program, roster);
            self.basis.pivot(row, variable, -cost);
        }
        Ok(())
    }

    fn cost(&self, program: &Program) -> f64 {
        self.basis
            .variables
            .iter()
            .zip(&self.basis.values)
            .map(|(variable, value)| variable.cost(program) * value)
            .sum()
    }

    /// The negative variable whose mending climbs most steeply.
    fn most_broken(&self) -> Option<usize> {
        let broken = self.basis.values.iter().enumerate().filter(|(_, value)| **value < BROKEN);
        let steepness = broken.map(|(row, value)| {
            (row, value * value / self.basis.multiples(row).map(|m| m * m).sum::<f64>())
        });
        steepness.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(row, _)| row)
    }

    /// The variable that raises the one of `row` at the least cost, with its reduced cost.
    fn cheapest_mend(
        &self,
        row: usize,
        tables: &mut DualTables,
        program: &Program,
        roster: &Roster,
    ) -> Option<(Variable, f64)> {
        let DualTables { multiples, rates, reduced_costs } = tables;
        multiples
            .iter_mut()
            .zip(self.basis.multiples(row))
            .for_each(|(slot, multiple)| *slot = multiple);
        let (mut best, mut ratio) = (None, f64::INFINITY);
        // The small extra cost makes a tie go to the largest pivot.
        let mut consider = |variable: Variable, cost: f64, rate: f64| {
            if rate < -PIVOT_TOLERANCE && cost.max(0.0) + WORTHWHILE / 100.0 < ratio * -rate {
                (best, ratio) =
                    (Some((variable, cost, rate)), (cost.max(0.0) + WORTHWHILE / 100.0) / -rate);
            }
        };
        let duals = &self.basis.duals;
        for row in program.tasks.len()..self.basis.len() {
            consider(Variable::Slack(row), -duals[row], multiples[row]);
        }
        for row in self.side_rows(program) {
            consider(Variable::Overflow(row), program.penalty as f64 + duals[row], -multiples[row]);
        }
        rates.fill(0.0);
        weigh_columns(
            program,
            roster,
            multiples,
            0..program.columns.len(),
            rates,
            |column, rate, _| {
                consider(Variable::Column(column), reduced_costs[column], rate);
            },
        );
        let (variable, cost, rate) = best?;
        reduced_costs
            .iter_mut()
            .zip(rates)
            .for_each(|(reduced, its_rate)| *reduced -= cost / rate * *its_rate);
        Some((variable, cost))
    }
}

/// Multiplies each column by `by_row`, which is padded like the duals. `sums` starts as zeros and
/// ends as the products; `visit` gets each column's index, product and guide cost.
#[inline]
fn weigh_columns(
    program: &Program,
    roster: &Roster,
    by_row: &[f64],
    columns: Range<usize>,
    sums: &mut [f64],
    mut visit: impl FnMut(usize, f64, f64),
) {
    let tasks = program.tasks.len();
    for (row, &factor) in program.side_rows.iter().zip(&by_row[tasks + roster.supply.len()..]) {
        if factor != 0.0 {
            sums.iter_mut()
                .zip(&row.weights[columns.clone()])
                .for_each(|(sum, &weight)| *sum += factor * f64::from(weight));
        }
    }
    let (Some(by_task), Some(by_class)) =
        (by_row.first_chunk::<256>(), by_row[tasks..].first_chunk())
    else {
        return;
    };
    for ((index, column), sum) in columns.clone().zip(&program.columns[columns]).zip(sums) {
        *sum += by_task[column.task % by_task.len()] + roster.sum(column.gang, by_class);
        visit(index, *sum, column.guide);
    }
}
