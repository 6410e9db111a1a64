//! A basis of the relaxation with its dense inverse: the arithmetic of the simplex method.

use super::{Program, Roster};

/// Vectors are padded to a multiple of this, so that their loops need no tail.
const LANES: usize = 4;
/// Limits are nudged apart by multiples of this, so that pivots cannot cycle.
const NUDGE: f64 = 1e-8;
pub(super) const MAX_ROWS: usize = 255;

#[derive(Clone, Copy, Debug)]
pub(super) enum Variable {
    Column(usize),
    /// What is unused of a row.
    Slack(usize),
    /// How far a side row is broken.
    Overflow(usize),
}

impl Variable {
    pub fn cost(self, program: &Program) -> f64 {
        match self {
            Self::Column(column) => program.columns[column].guide,
            Self::Slack(_) => 0.0,
            Self::Overflow(_) => program.penalty as f64,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Basis {
    pub variables: Vec<Variable>,
    pub values: Vec<f64>,
    /// Zero past the last row, and long enough to be read as a table by class from any row on.
    pub duals: Vec<f64>,
    /// How fast each basic variable falls as the entering one grows.
    pub direction: Vec<f64>,
    /// Column by column, each as long as `values`.
    inverse: Vec<f64>,
}

impl Basis {
    /// The empty block, on a program with no side rows yet.
    pub fn reset(&mut self, program: &Program, roster: &Roster) {
        let (tasks, size) = (program.tasks.len(), program.rows(roster));
        let stride = size.next_multiple_of(LANES).max(LANES);
        self.duals.resize(2 * (MAX_ROWS + 1), 0.0);
        self.duals[..self.variables.len()].fill(0.0);
        self.variables.clear();
        self.variables.extend((0..tasks).map(Variable::Column));
        self.variables.extend((tasks..size).map(Variable::Slack));
        self.values.clear();
        self.values.extend(program.tasks.iter().map(|task| f64::from(task.demand)));
        self.values.extend(
            roster
                .supply
                .iter()
                .enumerate()
                .map(|(class, &supply)| f64::from(supply) + nudge(class)),
        );
        self.values.resize(stride, 0.0);
        self.direction.resize(stride, 0.0);
        self.duals
            .iter_mut()
            .zip(&program.columns[..tasks])
            .for_each(|(dual, column)| *dual = column.guide);
        self.inverse.clear();
        self.inverse.resize(size * stride, 0.0);
        (0..size).for_each(|row| self.inverse[row * (stride + 1)] = 1.0);
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.variables.len()
    }

    pub fn compute_duals(&mut self, program: &Program) {
        let costs = &mut self.direction[..self.variables.len()];
        costs
            .iter_mut()
            .zip(&self.variables)
            .for_each(|(cost, variable)| *cost = variable.cost(program));
        for (dual, column) in
            self.duals.iter_mut().zip(self.inverse.chunks_exact(self.values.len()))
        {
            *dual = column.iter().zip(&*costs).map(|(entry, cost)| entry * cost).sum();
        }
    }

    /// The multiples of the program's rows that add up to one row of the tableau.
    #[inline]
    pub fn multiples(&self, row: usize) -> impl Iterator<Item = f64> + Clone {
        self.inverse.chunks_exact(self.values.len()).map(move |column| column[row])
    }

    /// Takes in the next side row with its slack, which is negative if the row is broken.
    pub fn add_row(&mut self, program: &Program, roster: &Roster) {
        let size = self.len();
        if size == self.values.len() {
            self.widen();
        }
        let row = &program.side_rows[size - program.tasks.len() - roster.supply.len()];
        for (weight, variable) in self.direction.iter_mut().zip(&self.variables) {
            *weight = if let Variable::Column(column) = variable {
                row.weights[*column].into()
            } else {
                0.0
            };
        }
        let weigh = |vector: &[f64]| {
            vector.iter().zip(&self.direction[..size]).map(|(a, b)| a * b).sum::<f64>()
        };
        let stride = self.values.len();
        self.values[size] = row.limit as f64 + nudge(size) - weigh(&self.values);
        self.inverse.chunks_exact_mut(stride).for_each(|column| column[size] = -weigh(column));
        self.inverse.resize((size + 1) * stride, 0.0);
        self.inverse[size * stride + size] = 1.0;
        self.variables.push(Variable::Slack(size));
    }

    fn widen(&mut self) {
        let (old, new) = (self.values.len(), self.values.len() + LANES);
        self.inverse.resize(self.len() * new, 0.0);
        for column in (0..self.len()).rev() {
            self.inverse.copy_within(column * old..(column + 1) * old, column * new);
            self.inverse[column * new + old..][..LANES].fill(0.0);
        }
        self.values.resize(new, 0.0);
        self.direction.resize(new, 0.0);
    }

    /// Sets `direction` for a variable that is about to enter.
    #[inline]
    pub fn aim(&mut self, variable: Variable, program: &Program, roster: &Roster) {
        let stride = self.values.len();
        let inverse = |row: usize| &self.inverse[row * stride..][..stride];
        let column = match variable {
            Variable::Column(column) => column,
            Variable::Slack(row) => return self.direction.copy_from_slice(inverse(row)),
            Variable::Overflow(row) => {
                return self
                    .direction
                    .iter_mut()
                    .zip(inverse(row))
                    .for_each(|(rate, entry)| *rate = -entry);
            }
        };
        self.direction.copy_from_slice(inverse(program.columns[column].task));
        let tasks = program.tasks.len();
        roster.visit(program.columns[column].gang, |class, copies| {
            add_multiple(&mut self.direction, copies.into(), inverse(tasks + class));
        });
        for (row, side_row) in (tasks + roster.supply.len()..).zip(&program.side_rows) {
            if side_row.weights[column] != 0 {
                add_multiple(&mut self.direction, side_row.weights[column].into(), inverse(row));
            }
        }
    }

    /// Swaps the aimed variable, which saves `saving` a unit, for that of `row`.
    #[inline]
    pub fn pivot(&mut self, row: usize, entering: Variable, saving: f64) {
        let scale = self.direction[row].recip();
        // With this, one update serves the pivot row and all others.
        self.direction[row] -= 1.0;
        let step = (self.values[row] * scale).max(0.0);
        add_multiple(&mut self.values, -step, &self.direction);
        self.values[row] = step;
        for (column, dual) in self.inverse.chunks_exact_mut(self.values.len()).zip(&mut self.duals)
        {
            if column[row] != 0.0 {
                let factor = column[row] * scale;
                add_multiple(column, -factor, &self.direction);
                *dual -= saving * factor;
            }
        }
        self.variables[row] = entering;
    }
}

#[inline]
fn add_multiple(target: &mut [f64], factor: f64, source: &[f64]) {
    for (target, source) in
        target.as_chunks_mut::<LANES>().0.iter_mut().zip(source.as_chunks::<LANES>().0)
    {
        *target = std::array::from_fn(|lane| target[lane] + factor * source[lane]);
    }
}

#[inline]
fn nudge(row: usize) -> f64 {
    NUDGE * (8 + row * 37 % 128) as f64
}
