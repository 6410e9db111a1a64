//! The integer program, and its exact lower bounds.

use std::ops::Range;

use super::gang::ByClass;
use super::inequality::Inequality;
use super::{Choice, Gang, Pick, Roster, Simplex};
use crate::rules::Load;

/// Prices are whole numbers of this fraction of a point.
pub const SCALE: i64 = 1 << 16;
/// Prices are capped so that no row adds more than this to a bound.
const ROW_CEILING: i64 = 1 << 53;
/// How much the relaxation cares to punish attackers that may stay home. A plan that does rules out
/// more attacks.
const RISK_SHARE: f64 = 0.4;
const MAX_USES: i64 = 1000;

/// Attackers of one class that each need a gang, if only the empty one.
#[derive(Clone, Copy, Debug)]
pub struct Task {
    pub class: usize,
    pub demand: i32,
    /// These attackers may stay home, so the defender can count on no gain from them.
    pub optional: bool,
    /// What each of those has scored in the plans that this one is to be mixed with.
    pub earnings: i64,
}

/// A gang for a task.
#[derive(Clone, Copy, Debug)]
pub struct Column {
    pub task: usize,
    pub gang: Gang,
    pub cost: i64,
    /// What the relaxation minimises: the cost, and a little for what an optional attacker risks.
    pub guide: f64,
    pub load: Load,
    /// The branch at hand rules it out, so the relaxation pays the penalty for it.
    pub is_barred: bool,
    score: i64,
}

/// A further limit on a weighted sum of the columns' uses: a load, a cut or a branch.
#[derive(Debug)]
pub struct SideRow {
    pub weights: Vec<i32>,
    pub limit: i64,
    load_kind: Option<usize>,
    /// No plan's sum, nor the limit, is larger in size.
    magnitude: i64,
}

/// Use columns so that each task is filled, no blocker class is overdrawn and the loads fit, at
/// the least cost. Rows are numbered tasks first, then blocker classes, then side rows.
#[derive(Debug, Default)]
pub struct Program {
    pub tasks: Vec<Task>,
    pub columns: Vec<Column>,
    pub side_rows: Vec<SideRow>,
    pub capacity: Load,
    /// No sum of loads is larger in size.
    pub load_magnitude: i64,
    /// More than the costs of any two plans differ by.
    pub spread: i64,
    /// The cost of breaking a side row by one, or of using a barred column.
    pub penalty: i64,
}

impl Program {
    /// About what one attacker can change the cost by.
    pub fn share_of_spread(&self) -> i64 {
        self.spread / self.tasks.iter().map(|task| i64::from(task.demand)).sum::<i64>().max(1)
    }

    /// The same program with only these columns.
    pub(super) fn with_only(&self, columns: &[usize]) -> Self {
        let keep = |row: &SideRow| SideRow {
            weights: columns.iter().map(|&column| row.weights[column]).collect(),
            ..*row
        };
        Self {
            tasks: self.tasks.clone(),
            columns: columns.iter().map(|&column| self.columns[column]).collect(),
            side_rows: self.side_rows.iter().map(keep).collect(),
            ..*self
        }
    }

    /// Takes all of another program but its columns and side rows.
    pub fn copy_tasks(&mut self, other: &Self) {
        self.tasks.clone_from(&other.tasks);
        (self.capacity, self.load_magnitude) = (other.capacity, other.load_magnitude);
        (self.spread, self.penalty) = (other.spread, other.penalty);
    }

    /// Drops some columns, and all side rows.
    pub fn drop_columns(&mut self, columns: Range<usize>) {
        self.columns.drain(columns);
        self.side_rows.clear();
    }

    pub fn set_barred(&mut self, column: usize, is_barred: bool) {
        let (penalty, column) = (self.penalty, &mut self.columns[column]);
        if column.is_barred != is_barred {
            column.is_barred = is_barred;
            column.guide = (column.cost + if is_barred { penalty } else { 0 }) as f64;
        }
    }

    /// Drops all columns and side rows. The first columns added must be the empty gangs, one for
    /// each task and in their order.
    pub fn clear_columns(&mut self) {
        self.columns.clear();
        self.side_rows.clear();
    }

    #[inline]
    pub fn add_column(&mut self, task: usize, choice: &Choice) {
        let Task { optional, earnings, .. } = self.tasks[task];
        let (mut cost, mut load, mut risk) = (choice.score, choice.load, 0.0);
        if optional {
            let total = earnings + choice.score;
            (cost, load) = (total.max(0) - earnings.max(0), load.at_least_zero());
            // A loss counts ever less as it grows.
            let (loss, scale) =
                (total.min(0) as f64, 1.0 + self.spread as f64 / self.tasks.len() as f64);
            risk = RISK_SHARE * loss * scale / (scale - loss);
        }
        let guide = cost as f64 + risk;
        self.columns.push(Column {
            task,
            gang: choice.gang,
            cost,
            guide,
            load,
            is_barred: false,
            score: choice.score,
        });
        for row in &mut self.side_rows {
            row.weights.extend(row.load_kind.map(|kind| load.0[kind]));
        }
    }

    pub(super) fn rows(&self, roster: &Roster) -> usize {
        self.tasks.len() + roster.supply.len() + self.side_rows.len()
    }

    pub(super) fn pick(&self, column: usize, times: i32) -> Pick {
        let Column { task, gang, score, load, .. } = self.columns[column];
        Pick {
            class: self.tasks[task].class,
            optional: self.tasks[task].optional,
            gang,
            times,
            score,
            load,
        }
    }

    /// Adds a side row for a load that the relaxed solution exceeds. Most boards need none.
    pub(super) fn add_broken_load(&mut self, simplex: &Simplex) -> bool {
        let mut sums = [0.0; Load::KINDS];
        for (column, uses) in simplex.uses() {
            for (sum, load) in sums.iter_mut().zip(self.columns[column].load.0) {
                *sum += uses * f64::from(load);
            }
        }
        let is_broken = |&kind: &usize| {
            sums[kind] > f64::from(self.capacity.0[kind]) + 1e-3
                && self.side_rows.iter().all(|row| row.load_kind != Some(kind))
        };
        let Some(kind) = (0..Load::KINDS).find(is_broken) else { return false };
        let weights = self.columns.iter().map(|column| column.load.0[kind]).collect();
        let limit = i64::from(self.capacity.0[kind]);
        let magnitude = limit.abs() + self.load_magnitude;
        self.side_rows.push(SideRow { weights, limit, load_kind: Some(kind), magnitude });
        true
    }

    /// Adds a row that keeps so much more to spare of a load than need be.
    pub fn add_margin(&mut self, kind: usize, margin: i32) {
        let weights = self.columns.iter().map(|column| column.load.0[kind]).collect();
        self.add_side_row(Inequality { weights, limit: (self.capacity.0[kind] - margin).into() });
    }

    /// Adds a cut or a branch. No column may be added afterwards.
    pub(super) fn add_side_row(&mut self, Inequality { weights, limit }: Inequality) {
        let largest = weights.iter().map(|weight| weight.abs()).max().unwrap_or(0);
        let magnitude = limit.abs() + MAX_USES * i64::from(largest);
        self.side_rows.push(SideRow { weights, limit, load_kind: None, magnitude });
    }
}

/// What a blocker of each class and a unit of each load cost, scaled. None is negative.
#[derive(Clone, Debug)]
pub struct Prices {
    pub blockers: ByClass<i64>,
    pub load: [i64; Load::KINDS],
}

impl Prices {
    pub const FREE: Self = Self { blockers: [0; 256], load: [0; Load::KINDS] };

    /// The priced cost of a fight, without its blockers.
    #[inline]
    pub fn of_fight(&self, cost: i64, load: Load) -> i64 {
        self.load
            .iter()
            .zip(load.0)
            .fold(SCALE * cost, |sum, (price, load)| sum + price * i64::from(load))
    }
}

impl Default for Prices {
    fn default() -> Self {
        Self::FREE
    }
}

/// A program under prices. If every attacker pays for its blockers and loads, and all that there
/// is of them is refunded, no plan gets dearer. So the sum of each task's cheapest column, less
/// the refund, is a lower bound.
#[derive(Debug, Default)]
pub struct Pricing {
    pub prices: Prices,
    /// Each column's priced cost.
    pub costs: Vec<i64>,
    /// The least of those for each task.
    pub least: Vec<i64>,
    refund: i64,
}

impl Pricing {
    /// Takes the prices of a relaxed solution.
    pub fn update(&mut self, program: &Program, roster: &Roster, simplex: &Simplex) {
        let price = |row: usize, magnitude: i64| {
            let price = (simplex.price(program.tasks.len() + row) * SCALE as f64 + 0.5) as i64;
            price.clamp(0, ROW_CEILING / magnitude.max(1))
        };
        for class in 0..roster.supply.len() {
            self.prices.blockers[class] = price(class, MAX_USES);
        }
        self.charge_for_blockers(program, roster);
        self.prices.load = [0; Load::KINDS];
        for (index, row) in program.side_rows.iter().enumerate() {
            let price = price(roster.supply.len() + index, row.magnitude);
            if let Some(kind) = row.load_kind {
                self.prices.load[kind] = price;
            }
            if price > 0 {
                self.refund += price * row.limit;
                self.costs
                    .iter_mut()
                    .zip(&row.weights)
                    .for_each(|(cost, &weight)| *cost += price * i64::from(weight));
            }
        }
        self.find_least(program);
    }

    /// Takes given prices, on a program without side rows.
    pub fn set(&mut self, program: &Program, roster: &Roster, prices: &Prices) {
        self.prices.clone_from(prices);
        self.charge_for_blockers(program, roster);
        self.refund += prices.of_fight(0, program.capacity);
        self.costs
            .iter_mut()
            .zip(&program.columns)
            .for_each(|(cost, column)| *cost += prices.of_fight(0, column.load));
        self.find_least(program);
    }

    fn charge_for_blockers(&mut self, program: &Program, roster: &Roster) {
        let prices = &self.prices.blockers;
        self.refund = prices
            .iter()
            .zip(&roster.supply)
            .map(|(price, &supply)| price * i64::from(supply))
            .sum();
        self.costs.clear();
        self.costs.extend(program.columns.iter().map(|column| {
            let penalty = if column.is_barred { program.penalty } else { 0 };
            SCALE * (column.cost + penalty) + roster.sum(column.gang, prices)
        }));
    }

    fn find_least(&mut self, program: &Program) {
        self.least.clear();
        self.least.resize(program.tasks.len(), i64::MAX);
        for (column, &cost) in program.columns.iter().zip(&self.costs) {
            self.least[column.task] = self.least[column.task].min(cost);
        }
    }

    /// No plan costs less than this, scaled.
    pub fn bound(&self, program: &Program) -> i64 {
        self.bound_with(program, &self.least)
    }

    /// The bound if each task's cheapest gang, in the program or not, costs `least`.
    pub fn bound_with(&self, program: &Program, least: &[i64]) -> i64 {
        let paid =
            program.tasks.iter().zip(least).map(|(task, least)| least * i64::from(task.demand));
        paid.sum::<i64>() - self.refund
    }

    /// How much a use of this column adds to the bound.
    #[inline]
    pub fn excess(&self, program: &Program, column: usize) -> i64 {
        self.costs[column] - self.least[program.columns[column].task]
    }
}
