//! Quick plans with no promise of being the best.

use super::program::Column;
use super::{Incumbent, Program, Roster, Simplex};

/// A plan that is being filled in.
#[derive(Debug, Default)]
pub struct Greedy {
    /// Columns and their uses.
    pub plan: Vec<(usize, i32)>,
    /// The attackers of each task that have no gang yet.
    pub open: Vec<i32>,
    /// The blockers of each class that are still free.
    pub free: Vec<i32>,
    /// The columns by falling gain.
    ranking: Vec<(i64, u32)>,
}

impl Greedy {
    pub fn clear(&mut self, program: &Program, roster: &Roster) {
        self.plan.clear();
        self.open.clear();
        self.open.extend(program.tasks.iter().map(|task| task.demand));
        self.free.clone_from(&roster.supply);
    }

    pub fn is_complete(&self) -> bool {
        self.open.iter().all(|&open| open == 0)
    }

    /// Uses a column up to `wanted` times, as far as attackers and blockers are left.
    #[inline]
    fn use_column(&mut self, program: &Program, roster: &Roster, index: usize, wanted: i32) {
        let column = &program.columns[index];
        let times = roster.times(column.gang, &self.free, wanted.min(self.open[column.task]));
        if times > 0 {
            roster.take(column.gang, times, &mut self.free);
            self.open[column.task] -= times;
            self.plan.push((index, times));
        }
    }

    /// Starts a plan with the whole part of a relaxed solution.
    pub fn round_down(&mut self, program: &Program, roster: &Roster, simplex: &Simplex) {
        self.clear(program, roster);
        for (column, uses) in simplex.uses() {
            self.use_column(program, roster, column, (uses + 1e-3) as i32);
        }
    }

    /// Completes the plan with the gangs that gain most over no block, by `cost`.
    pub fn complete(&mut self, program: &Program, roster: &Roster, cost: impl Fn(&Column) -> i64) {
        if self.is_complete() {
            return;
        }
        let mut ranking = std::mem::take(&mut self.ranking);
        ranking.clear();
        for (index, column) in (0..).zip(&program.columns).skip(program.tasks.len()) {
            let gain = cost(&program.columns[column.task]) - cost(column);
            if gain > 0 && self.open[column.task] > 0 {
                ranking.push((-gain / i64::from(column.gang.classes.count_ones()), index));
            }
        }
        ranking.sort_unstable();
        let unblocked = 0..program.tasks.len();
        for index in ranking.iter().map(|&(_, index)| index as usize).chain(unblocked) {
            self.use_column(program, roster, index, i32::MAX);
        }
        self.ranking = ranking;
    }

    /// Completes the plan by the columns' own costs, and offers it.
    pub fn finish(&mut self, program: &Program, roster: &Roster, incumbent: &mut Incumbent) {
        self.complete(program, roster, |column| column.cost);
        incumbent.offer(program, &self.plan);
    }
}
