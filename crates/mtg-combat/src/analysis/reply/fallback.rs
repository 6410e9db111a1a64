//! Blocks for when the best one cannot be had: the budget is spent, or the game is lost.

use tiebreak_core::Budget;

use super::{Aim, Goal, ReplySearch, posts};
use crate::analysis::counts::Counts;
use crate::rules::{Board, Load};

impl ReplySearch {
    /// After a search that ran out of budget, makes sure of some block in `incumbent`.
    pub fn fall_back(&mut self, board: &Board, counts: &Counts, budget: &mut Budget<'_>) {
        let known = self.incumbent.cost;
        self.pose_attack(board, counts, i64::MIN);
        if let Some(cost) = known {
            (self.incumbent.cost, self.incumbent.limit) = (known, cost - 1);
        }
        self.guess();
        if self.incumbent.cost.is_none() {
            self.limit_damage(board, counts, budget);
        }
    }

    /// Leaves in `incumbent` a block that lets little damage through. It may miss a requirement.
    pub fn limit_damage(&mut self, board: &Board, counts: &Counts, budget: &mut Budget<'_>) {
        let prepared = self.prepare(board, Aim::Damage, |class| counts[class] > 0, budget);
        let mut goal = Goal {
            capacity: Load([i32::MAX; Load::KINDS]),
            limit: self.program.penalty,
            enough: i64::MIN,
        };
        goal.capacity.0[Load::UNMET] = counts.capacity(board).0[Load::UNMET];
        self.pose(posts(board, counts), goal);
        if prepared.and_then(|()| self.approach(board, budget)).is_err() {
            self.guess();
        }
        if self.incumbent.cost.is_none() {
            self.program.capacity.0[Load::UNMET] = i32::MAX;
            self.guess();
        }
    }

    /// Offers greedy blocks: for the score, and for survival if that one does not survive. This
    /// needs no budget.
    pub fn guess(&mut self) {
        let (program, roster) = (&self.program, &self.matchup.roster);
        self.greedy.clear(program, roster);
        self.greedy.finish(program, roster, &mut self.incumbent);
        if self.incumbent.cost.is_none() {
            self.greedy.clear(program, roster);
            let danger = |load: Load| {
                i64::from(load.0[Load::LIFE])
                    + 2 * i64::from(load.0[Load::POISON])
                    + (i64::from(load.0[Load::UNMET]) << 20)
            };
            self.greedy
                .complete(program, roster, |column| (danger(column.load) << 21) + column.cost);
            self.incumbent.offer(program, &self.greedy.plan);
        }
    }
}
