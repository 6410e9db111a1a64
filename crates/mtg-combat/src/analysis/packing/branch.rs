//! Branch and cut, for the gaps that a dive cannot close.
//!
//! Those gaps are mostly a matter of parity: half a pair of tokens, or half a chump block that
//! just saves the defender. A Chvátal–Gomory cut removes such a solution at once, where branching
//! would move the half from one equal blocker to the next.

use tiebreak_core::{Budget, Exhausted};

use super::program::MAX_SIDE_ROWS;
use super::{Dive, Greedy, Incumbent, Pricing, Program, Roster, Simplex};

const ROOT_CUT_ROUNDS: usize = 6;
const CUT_ROUNDS: usize = 1;
const CUTS_A_ROUND: usize = 3;
/// A cut's multipliers must be fractions with a common denominator up to this.
const MAX_DENOMINATOR: i64 = 1000;
const MAX_CUT_WEIGHT: i64 = 100_000;
const DIVE_EFFORT: u64 = 3000;
/// A value this close to a whole number is one.
const WHOLE: f64 = 1e-3;

/// Leaves in `incumbent` the best plan of interest that the program's columns allow.
pub fn branch_and_cut(
    program: &mut Program,
    roster: &Roster,
    incumbent: &mut Incumbent,
    budget: &mut Budget<'_>,
) -> Result<(), Exhausted> {
    let mut simplex = Simplex::default();
    simplex.reset(program, roster);
    let (pricing, dive, greedy) = Default::default();
    Tree { program, roster, incumbent, budget, pricing, dive, greedy }
        .explore(simplex, ROOT_CUT_ROUNDS)
}

struct Tree<'a, 'b> {
    program: &'a mut Program,
    roster: &'a Roster,
    incumbent: &'a mut Incumbent,
    budget: &'a mut Budget<'b>,
    pricing: Pricing,
    dive: Dive,
    greedy: Greedy,
}

impl Tree<'_, '_> {
    fn explore(&mut self, mut simplex: Simplex, cut_rounds: usize) -> Result<(), Exhausted> {
        for round in 0..=cut_rounds {
            if self.settles(&mut simplex)? {
                return Ok(());
            }
            if round == cut_rounds || !self.add_cuts(&simplex)? {
                break;
            }
        }
        // With no split left, rounding has spoiled the prices, and only plain search can finish.
        let split =
            self.split(&simplex).filter(|_| self.program.side_rows.len() < MAX_SIDE_ROWS - 4);
        let effort =
            if split.is_some() { DIVE_EFFORT } else { self.budget.remaining().min(1 << 26) };
        self.greedy.clear(self.program, self.roster);
        if self.dive(effort)? {
            return Ok(());
        }
        let (weights, sum) = split.ok_or(Exhausted)?;
        let at_least = (weights.iter().map(|weight| -weight).collect(), -(sum.ceil() as i64));
        let at_most = (weights, sum.floor() as i64);
        let rows = self.program.side_rows.len();
        for (weights, limit) in
            if sum.fract() >= 0.5 { [at_least, at_most] } else { [at_most, at_least] }
        {
            if !self.incumbent.is_enough() {
                self.program.add_side_row(weights, limit);
                self.explore(simplex.clone(), CUT_ROUNDS)?;
                self.program.side_rows.truncate(rows);
            }
        }
        Ok(())
    }

    /// Solves the relaxation and rounds it, and says whether its bound closes this branch.
    fn settles(&mut self, simplex: &mut Simplex) -> Result<bool, Exhausted> {
        simplex.solve(self.program, self.roster, self.budget)?;
        self.pricing.update(self.program, self.roster, simplex);
        self.greedy.round_down(self.program, self.roster, simplex);
        self.dive(DIVE_EFFORT)?;
        Ok(self.incumbent.gap(self.pricing.bound(self.program)) < 0)
    }

    fn dive(&mut self, effort: u64) -> Result<bool, Exhausted> {
        let priced = (&*self.program, self.roster, &self.pricing);
        self.dive.run(priced, &mut self.greedy, self.incumbent, effort, self.budget)
    }

    /// Adds cuts from the most fractional rows of the tableau, and says whether it found any.
    fn add_cuts(&mut self, simplex: &Simplex) -> Result<bool, Exhausted> {
        let mut rows: Vec<_> =
            simplex.tableau_rows().filter(|(value, _)| fractionality(*value) > 0.02).collect();
        rows.sort_by(|a, b| fractionality(b.0).total_cmp(&fractionality(a.0)));
        let before = self.program.side_rows.len();
        for (_, multipliers) in rows {
            let added = &self.program.side_rows[before..];
            if added.len() == CUTS_A_ROUND || self.program.side_rows.len() >= MAX_SIDE_ROWS / 2 {
                break;
            }
            self.budget.spend((self.program.columns.len() * (1 + before / 4)) as u64)?;
            let Some((weights, limit)) = self.cut(multipliers) else { continue };
            let sum: f64 = simplex.uses().map(|(column, uses)| uses * weights[column] as f64).sum();
            if sum > limit as f64 + 0.01 && added.iter().all(|row| row.weights != weights) {
                self.program.add_side_row(weights, limit);
            }
        }
        Ok(self.program.side_rows.len() > before)
    }

    /// Adds up the rows by the fractional parts of `multipliers`, and rounds every figure down.
    /// That is valid for any multipliers, so it does not matter how exact they are.
    fn cut(&self, multipliers: impl Iterator<Item = f64> + Clone) -> Option<(Vec<i64>, i64)> {
        let denominator = common_denominator(multipliers.clone())?;
        let numerator = |multiplier: f64| {
            ((multiplier * denominator as f64).round() as i64).rem_euclid(denominator)
        };
        let numerators: Vec<i64> = multipliers.map(numerator).collect();
        let (for_posts, rest) = numerators.split_at(self.program.posts.len());
        let (for_blockers, for_side_rows) = rest.split_at(self.roster.supply.len());
        let side_rows =
            || self.program.side_rows.iter().zip(for_side_rows).filter(|(_, times)| **times > 0);

        let mut weights = Vec::with_capacity(self.program.columns.len());
        for column in &self.program.columns {
            let mut weight = for_posts[column.post];
            self.roster.visit(column.gang, |class, copies| {
                weight += for_blockers[class] * i64::from(copies);
            });
            weights.push(weight);
        }
        for (row, times) in side_rows() {
            weights
                .iter_mut()
                .zip(&row.weights)
                .for_each(|(weight, other)| *weight += times * other);
        }
        weights.iter_mut().for_each(|weight| *weight = weight.div_euclid(denominator));

        let bounds = self
            .program
            .posts
            .iter()
            .map(|post| post.demand)
            .chain(self.roster.supply.iter().copied());
        let limit =
            bounds.zip(&numerators).map(|(bound, times)| i64::from(bound) * times).sum::<i64>()
                + side_rows().map(|(row, times)| row.limit * times).sum::<i64>();
        weights
            .iter()
            .all(|weight| weight.abs() <= MAX_CUT_WEIGHT)
            .then(|| (weights, limit.div_euclid(denominator)))
    }

    /// A sum over the columns that is whole in every plan and fractional in the relaxed one: how
    /// many of a post are fought for a given cost or better, or how many blockers of a class it
    /// gets, or else the uses of one column.
    fn split(&self, simplex: &Simplex) -> Option<(Vec<i64>, f64)> {
        let columns = &self.program.columns;
        let fractional = || {
            simplex
                .uses()
                .filter(|&(_, uses)| fractionality(uses) > WHOLE)
                .map(|(column, _)| column)
        };
        let by_cost = fractional().map(Split::AtCostOf);
        let by_blocker = fractional().flat_map(|column| {
            crate::rules::bits(columns[column].gang.classes)
                .map(move |class| Split::Blockers { post: columns[column].post, class })
        });
        let weight = |split: Split, column: usize| match split {
            Split::AtCostOf(other) => i64::from(
                columns[column].post == columns[other].post
                    && columns[column].cost <= columns[other].cost,
            ),
            Split::Blockers { post, class } if columns[column].post == post => {
                self.roster.copies(columns[column].gang, class).into()
            }
            Split::Blockers { .. } => 0,
            Split::Column(other) => i64::from(column == other),
        };
        let most_fractional = |splits: &mut dyn Iterator<Item = Split>| {
            let sum = |split| {
                simplex
                    .uses()
                    .map(|(column, uses)| uses * weight(split, column) as f64)
                    .sum::<f64>()
            };
            let sums = splits
                .map(|split| (split, sum(split)))
                .filter(|&(_, sum)| fractionality(sum) > WHOLE);
            sums.max_by(|a, b| fractionality(a.1).total_cmp(&fractionality(b.1)))
        };
        let (split, sum) = most_fractional(&mut { by_cost })
            .or_else(|| most_fractional(&mut { by_blocker }))
            .or_else(|| most_fractional(&mut fractional().map(Split::Column)))?;
        Some(((0..columns.len()).map(|column| weight(split, column)).collect(), sum))
    }
}

#[derive(Clone, Copy)]
enum Split {
    AtCostOf(usize),
    Blockers { post: usize, class: usize },
    Column(usize),
}

/// The distance to the nearest whole number.
fn fractionality(value: f64) -> f64 {
    (value - value.round()).abs()
}

fn common_denominator(mut values: impl Iterator<Item = f64>) -> Option<i64> {
    values.try_fold(1, |common: i64, value| {
        let mut multiples = (1..=MAX_DENOMINATOR / common).map(|times| times * common);
        multiples.find(|&denominator| fractionality(value * denominator as f64) < 1e-6)
    })
}
