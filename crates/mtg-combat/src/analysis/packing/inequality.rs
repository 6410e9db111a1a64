//! Inequalities that rule out a fractional solution: cuts, and the two halves of a branch.

use super::program::Column;
use super::{Program, Roster, Simplex};
use crate::rules::bits;

/// A cut's multipliers must be fractions with a common denominator up to this.
const MAX_DENOMINATOR: i64 = 1000;
const MAX_WEIGHT: i64 = 100_000;
/// A value this close to a whole number is one.
const WHOLE: f64 = 1e-3;

/// The columns' uses, weighted, must not add up to more than the limit.
#[derive(Debug)]
pub(super) struct Inequality {
    pub weights: Vec<i32>,
    pub limit: i64,
}

/// The distance to the nearest whole number.
pub(super) fn fractionality(value: f64) -> f64 {
    (value - value.round()).abs()
}

/// Adds up the rows by the fractional parts of `multipliers`, and rounds every figure down. That
/// holds for every plan whatever the multipliers, so it does not matter how exact they are.
pub(super) fn chvatal_gomory(
    program: &Program,
    roster: &Roster,
    multipliers: impl Iterator<Item = f64> + Clone,
) -> Option<Inequality> {
    let denominator = common_denominator(multipliers.clone())?;
    let numerator = |multiplier: f64| {
        ((multiplier * denominator as f64).round() as i64).rem_euclid(denominator)
    };
    let numerators: Vec<i64> = multipliers.map(numerator).collect();
    let (for_tasks, rest) = numerators.split_at(program.tasks.len());
    let (for_blockers, for_side_rows) = rest.split_at(roster.supply.len());

    let mut sums: Vec<i64> = program.columns.iter().map(|column| for_tasks[column.task]).collect();
    for (sum, column) in sums.iter_mut().zip(&program.columns) {
        roster.visit(column.gang, |class, copies| *sum += for_blockers[class] * i64::from(copies));
    }
    let limits = program.tasks.iter().map(|task| task.demand).chain(roster.supply.iter().copied());
    let mut limit: i64 =
        limits.zip(&numerators).map(|(limit, times)| i64::from(limit) * times).sum();
    for (row, &times) in
        program.side_rows.iter().zip(for_side_rows).filter(|(_, times)| **times > 0)
    {
        sums.iter_mut()
            .zip(&row.weights)
            .for_each(|(sum, &weight)| *sum += times * i64::from(weight));
        limit += times * row.limit;
    }
    let weight = |sum: &i64| {
        Some(sum.div_euclid(denominator))
            .filter(|weight| weight.abs() <= MAX_WEIGHT)
            .map(|weight| weight as i32)
    };
    Some(Inequality {
        weights: sums.iter().map(weight).collect::<Option<_>>()?,
        limit: limit.div_euclid(denominator),
    })
}

fn common_denominator(mut values: impl Iterator<Item = f64>) -> Option<i64> {
    values.try_fold(1, |common: i64, value| {
        let mut multiples = (1..=MAX_DENOMINATOR / common).map(|times| times * common);
        multiples.find(|&denominator| fractionality(value * denominator as f64) < 1e-6)
    })
}

/// Something that is a whole number in every plan.
#[derive(Clone, Copy)]
enum Quantity {
    /// The attackers of a column's task that are fought at its cost or less.
    FoughtAsWellAs(usize),
    /// Those that let no more damage through than in that column.
    StoppedAsWellAs(usize),
    Blockers {
        task: usize,
        class: usize,
    },
    Uses(usize),
}

impl Quantity {
    fn weight(self, program: &Program, roster: &Roster, index: usize) -> i32 {
        let column = &program.columns[index];
        match self {
            Self::FoughtAsWellAs(other) => {
                let other = &program.columns[other];
                i32::from(column.task == other.task && column.cost <= other.cost)
            }
            Self::StoppedAsWellAs(other) => {
                let other = &program.columns[other];
                i32::from(column.task == other.task && column.load.danger() <= other.load.danger())
            }
            Self::Blockers { task, class } if column.task == task => {
                roster.copies(column.gang, class)
            }
            Self::Blockers { .. } => 0,
            Self::Uses(other) => i32::from(index == other),
        }
    }

    /// How much hangs on one more or less of it, at this price for a point of life.
    fn stake(self, program: &Program, simplex: &Simplex, life: f64) -> f64 {
        let (column, figure, price): (_, fn(&Column) -> i64, _) = match self {
            Self::FoughtAsWellAs(column) => (column, |column| column.cost, 1.0),
            Self::StoppedAsWellAs(column) => (column, |column| column.load.danger().into(), life),
            Self::Blockers { .. } | Self::Uses(_) => return 1.0,
        };
        let column = &program.columns[column];
        let rivals = simplex
            .uses()
            .map(|(other, _)| &program.columns[other])
            .filter(|other| other.task == column.task);
        let rises = rivals.map(|rival| figure(rival) - figure(column));
        price * rises.filter(|&rise| rise > 0).min().unwrap_or(1) as f64
    }
}

/// Two inequalities, the likelier first, of which every plan meets one and the relaxed solution
/// neither. Coarse quantities come first, since equal blockers can stand in for each other.
pub(super) fn split(
    program: &Program,
    roster: &Roster,
    simplex: &Simplex,
    life: f64,
) -> Option<[Inequality; 2]> {
    let fractional = || {
        simplex.uses().filter(|&(_, uses)| fractionality(uses) > WHOLE).map(|(column, _)| column)
    };
    let blockers_of = |column: usize| {
        let column = &program.columns[column];
        bits(column.gang.classes).map(|class| Quantity::Blockers { task: column.task, class })
    };
    let most_pressing = |quantities: &mut dyn Iterator<Item = Quantity>| {
        let sums = quantities.map(|quantity| {
            (quantity, simplex.sum(|column| quantity.weight(program, roster, column)))
        });
        let urgency = |&(quantity, sum): &(Quantity, f64)| {
            fractionality(sum) * quantity.stake(program, simplex, life)
        };
        sums.filter(|&(_, sum)| fractionality(sum) > WHOLE)
            .max_by(|a, b| urgency(a).total_cmp(&urgency(b)))
    };
    let (quantity, sum) =
        most_pressing(&mut fractional().flat_map(|column| {
            [Quantity::FoughtAsWellAs(column), Quantity::StoppedAsWellAs(column)]
        }))
        .or_else(|| most_pressing(&mut fractional().flat_map(blockers_of)))
        .or_else(|| most_pressing(&mut fractional().map(Quantity::Uses)))?;
    let weights: Vec<i32> =
        (0..program.columns.len()).map(|column| quantity.weight(program, roster, column)).collect();
    let at_least = Inequality {
        weights: weights.iter().map(|weight| -weight).collect(),
        limit: -(sum.ceil() as i64),
    };
    let at_most = Inequality { weights, limit: sum.floor() as i64 };
    Some(if sum.fract() >= 0.5 { [at_least, at_most] } else { [at_most, at_least] })
}
