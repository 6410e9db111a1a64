//! The best block found so far.

use super::Gang;
use super::program::{Program, SCALE};
use crate::rules::Load;

/// A gang, and how many attackers of a class get one like it.
#[derive(Clone, Copy, Debug)]
pub struct Pick {
    pub class: usize,
    pub optional: bool,
    pub gang: Gang,
    pub times: i32,
    /// The score of each such fight.
    pub score: i64,
    /// Its load, as far as the task counts it.
    pub load: Load,
}

/// The best plan so far, and what a further one must achieve.
#[derive(Debug, Default)]
pub struct Incumbent {
    pub picks: Vec<Pick>,
    /// The plan's cost, if there is a plan.
    pub cost: Option<i64>,
    /// Only plans that cost at most this are of interest.
    pub limit: i64,
    /// A plan that costs at most this ends the search.
    pub enough: i64,
}

impl Incumbent {
    pub fn reset(&mut self, limit: i64, enough: i64) {
        (self.cost, self.limit, self.enough) = (None, limit, enough);
    }

    #[inline]
    pub fn is_enough(&self) -> bool {
        self.cost.is_some_and(|cost| cost <= self.enough)
    }

    /// How far a scaled lower bound is from closing the search; negative once it does.
    #[inline]
    pub fn gap(&self, bound: i64) -> i64 {
        if self.is_enough() { -1 } else { self.limit * SCALE - bound }
    }

    /// Keeps a plan if it is survivable and of interest. It is a list of columns and their uses,
    /// which must fill every task within the supply of blockers.
    pub fn offer(&mut self, program: &Program, plan: &[(usize, i32)]) {
        let (mut cost, mut load) = (0, Load::default());
        for &(column, times) in plan {
            cost += program.columns[column].cost * i64::from(times);
            load = load + program.columns[column].load * times;
        }
        if cost <= self.limit && load.fits(program.capacity) {
            (self.cost, self.limit) = (Some(cost), cost - 1);
            self.picks.clear();
            self.picks.extend(plan.iter().map(|&(column, times)| program.pick(column, times)));
        }
    }
}
