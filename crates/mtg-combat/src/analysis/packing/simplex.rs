//! The linear relaxation, by the revised primal simplex method with a dense inverse.
//!
//! The rows are few and the start is free: nobody blocks. A side row may be broken at a penalty,
//! so the solution stays feasible when columns and rows are added, and every solve is warm.

use tiebreak_core::{Budget, Exhausted};

use super::{Program, Roster};

/// A variable enters only if it saves more than this.
const WORTHWHILE: f64 = 1e-6;
/// Smaller pivots are taken for rounding noise.
const PIVOT_TOLERANCE: f64 = 1e-7;
/// Supplies are nudged apart by multiples of this, so that pivots cannot cycle.
const NUDGE: f64 = 1e-8;
/// Columns are priced this many at a time, until one of them is worthwhile.
const BATCH: usize = 16;
/// Should rounding make the method stall, the prices so far will do.
const MAX_PIVOTS_A_ROW: usize = 60;

#[derive(Clone, Copy, Debug)]
enum Variable {
    Column(usize),
    /// What is unused of a row.
    Slack(usize),
    /// How far a side row is broken.
    Overflow(usize),
}

#[derive(Clone, Debug, Default)]
pub struct Simplex {
    basis: Vec<Variable>,
    values: Vec<f64>,
    duals: Vec<f64>,
    /// The inverse of the basis, column by column.
    inverse: Vec<f64>,
    direction: Vec<f64>,
    next_to_price: usize,
}

impl Simplex {
    /// Starts from the empty block, on a program with no side rows yet.
    pub fn reset(&mut self, program: &Program, roster: &Roster) {
        let posts = program.posts.len();
        let size = posts + roster.supply.len();
        self.basis.clear();
        self.basis
            .extend((0..posts).map(Variable::Column).chain((posts..size).map(Variable::Slack)));
        self.values.clear();
        self.values.extend(program.posts.iter().map(|post| f64::from(post.demand)));
        self.values.extend(
            roster
                .supply
                .iter()
                .enumerate()
                .map(|(class, &supply)| f64::from(supply) + nudge(class)),
        );
        self.duals.clear();
        self.duals.extend(program.columns[..posts].iter().map(|column| column.cost as f64));
        self.duals.resize(size, 0.0);
        self.inverse.clear();
        self.inverse.resize(size * size, 0.0);
        self.inverse.iter_mut().step_by(size + 1).for_each(|entry| *entry = 1.0);
        self.next_to_price = posts;
    }

    /// What one more unit of a row's limit would save.
    #[inline]
    pub fn price(&self, row: usize) -> f64 {
        -self.duals[row]
    }

    /// The columns in use, and how often.
    pub fn uses(&self) -> impl Iterator<Item = (usize, f64)> {
        self.basis.iter().zip(&self.values).filter_map(|(variable, &value)| match variable {
            Variable::Column(column) if value > 1e-5 => Some((*column, value)),
            _ => None,
        })
    }

    /// The value of each basic variable, with the multiples of the rows that add up to it.
    pub fn tableau_rows(&self) -> impl Iterator<Item = (f64, impl Iterator<Item = f64> + Clone)> {
        let size = self.basis.len();
        (0..size)
            .map(move |row| (self.values[row], self.inverse[row..].iter().step_by(size).copied()))
    }

    /// Solves the relaxation, adding the rows of the loads that turn out to matter.
    pub fn solve(
        &mut self,
        program: &mut Program,
        roster: &Roster,
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        loop {
            while self.basis.len()
                < program.posts.len() + roster.supply.len() + program.side_rows.len()
            {
                self.add_row(program, roster);
            }
            for _ in 0..MAX_PIVOTS_A_ROW * self.basis.len() {
                let (entering, priced) = self.choose_entering(program, roster);
                budget
                    .spend((priced / 2 + self.basis.len() * (1 + self.basis.len() / 32)) as u64)?;
                let Some((variable, saving)) = entering else { break };
                self.aim(variable, program, roster);
                let Some(row) = self.leaving_row() else { break };
                self.pivot(row, variable, saving);
            }
            if !program.add_broken_load(self) {
                return Ok(());
            }
        }
    }

    /// Takes in the next side row, with its slack or its overflow as the new basic variable.
    fn add_row(&mut self, program: &Program, roster: &Roster) {
        let size = self.basis.len();
        let row = &program.side_rows[size - program.posts.len() - roster.supply.len()];
        self.direction.clear();
        self.direction.extend(self.basis.iter().map(|variable| match variable {
            Variable::Column(column) => row.weights[*column] as f64,
            Variable::Slack(_) | Variable::Overflow(_) => 0.0,
        }));
        let weigh =
            |vector: &[f64]| vector.iter().zip(&self.direction).map(|(a, b)| a * b).sum::<f64>();
        let room = row.limit as f64 + nudge(size) - weigh(&self.values);
        let (variable, sign, cost) = if room < 0.0 {
            (Variable::Overflow(size), -1.0, program.penalty as f64)
        } else {
            (Variable::Slack(size), 1.0, 0.0)
        };
        self.inverse.resize((size + 1) * (size + 1), 0.0);
        for column in (0..size).rev() {
            let (old, new) = (column * size, column * (size + 1));
            let entry = -sign * weigh(&self.inverse[old..old + size]);
            self.inverse.copy_within(old..old + size, new);
            self.inverse[new + size] = entry;
            self.duals[column] += cost * entry;
        }
        self.inverse[size * (size + 1) + size] = sign;
        self.duals.push(cost * sign);
        self.values.push(room.abs());
        self.basis.push(variable);
    }

    /// A variable worth entering with its saving a unit, and how many columns were priced.
    fn choose_entering(
        &mut self,
        program: &Program,
        roster: &Roster,
    ) -> (Option<(Variable, f64)>, usize) {
        let posts = program.posts.len();
        let (blocker_duals, side_duals) = self.duals[posts..].split_at(roster.supply.len());
        let (mut best, mut saving) = (None, WORTHWHILE);
        for (row, &dual) in self.duals.iter().enumerate().skip(posts) {
            if dual > saving {
                (best, saving) = (Some(Variable::Slack(row)), dual);
            }
        }
        for (row, &dual) in (posts + blocker_duals.len()..).zip(side_duals) {
            if -dual - program.penalty as f64 > saving {
                (best, saving) = (Some(Variable::Overflow(row)), -dual - program.penalty as f64);
            }
        }
        let mut priced = 0;
        while priced < program.columns.len() && (priced == 0 || best.is_none()) {
            let start =
                if self.next_to_price < program.columns.len() { self.next_to_price } else { 0 };
            let end = program.columns.len().min(start + BATCH);
            for (index, column) in (start..end).zip(&program.columns[start..end]) {
                let mut gain = self.duals[column.post] - column.cost as f64;
                roster.visit(column.gang, |class, copies| {
                    gain += blocker_duals[class] * f64::from(copies);
                });
                for (row, dual) in program.side_rows.iter().zip(side_duals) {
                    gain += dual * row.weights[index] as f64;
                }
                if gain > saving {
                    (best, saving) = (Some(Variable::Column(index)), gain);
                }
            }
            priced += end - start;
            self.next_to_price = end;
        }
        (best.map(|variable| (variable, saving)), priced * (1 + side_duals.len() / 4))
    }

    /// Finds how the basic variables change as `variable` grows.
    fn aim(&mut self, variable: Variable, program: &Program, roster: &Roster) {
        let size = self.basis.len();
        let (first_row, sign) = match variable {
            Variable::Column(column) => (program.columns[column].post, 1.0),
            Variable::Slack(row) => (row, 1.0),
            Variable::Overflow(row) => (row, -1.0),
        };
        self.direction.clear();
        self.direction
            .extend(self.inverse[first_row * size..][..size].iter().map(|entry| sign * entry));
        let Variable::Column(column) = variable else { return };
        let mut add = |row: usize, weight: f64| {
            add_multiple(&mut self.direction, weight, &self.inverse[row * size..][..size]);
        };
        let posts = program.posts.len();
        roster
            .visit(program.columns[column].gang, |class, copies| add(posts + class, copies.into()));
        for (row, side_row) in (posts + roster.supply.len()..).zip(&program.side_rows) {
            if side_row.weights[column] != 0 {
                add(row, side_row.weights[column] as f64);
            }
        }
    }

    /// The basic variable that reaches zero first.
    fn leaving_row(&self) -> Option<usize> {
        let (mut leaving, mut step) = (None, f64::INFINITY);
        for (row, (&rate, &value)) in self.direction.iter().zip(&self.values).enumerate() {
            if rate > PIVOT_TOLERANCE && value < step * rate {
                (leaving, step) = (Some(row), value / rate);
            }
        }
        leaving
    }

    fn pivot(&mut self, row: usize, entering: Variable, saving: f64) {
        let scale = self.direction[row].recip();
        // With this, one update serves the pivot row and all others.
        self.direction[row] -= 1.0;
        let step = self.values[row].max(0.0) * scale;
        add_multiple(&mut self.values, -step, &self.direction);
        self.values[row] = step;
        for (column, dual) in self.inverse.chunks_exact_mut(self.basis.len()).zip(&mut self.duals) {
            if column[row] != 0.0 {
                let factor = column[row] * scale;
                add_multiple(column, -factor, &self.direction);
                *dual -= saving * factor;
            }
        }
        self.basis[row] = entering;
    }
}

#[inline]
fn add_multiple(target: &mut [f64], factor: f64, source: &[f64]) {
    target.iter_mut().zip(source).for_each(|(target, source)| *target += factor * source);
}

#[inline]
fn nudge(row: usize) -> f64 {
    NUDGE * (8 + row * 37 % 101) as f64
}
