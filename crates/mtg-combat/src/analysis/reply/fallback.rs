//! Blocks for when the best one cannot be had: the budget is spent, or the game is lost.

use tiebreak_core::Budget;

use super::{Goal, Objective, ReplySearch, tasks};
use crate::analysis::counts::AttackSet;
use crate::analysis::packing::Pick;
use crate::rules::{AttackerId, Load, Model, Play};

/// What the search for a block that survives may spend beyond the budget.
const ALLOWANCE: u64 = 2_000_000;

impl ReplySearch {
    /// The better of a `known` block that survives and a quick one that does if it can. That one
    /// depends on no budget, so more budget never gives a worse block.
    pub fn fall_back(
        &mut self,
        model: &Model,
        attackers: Vec<AttackerId>,
        known: Option<&[Pick]>,
    ) -> Play {
        let cost = |picks: &[Pick]| {
            picks.iter().map(|pick| pick.score * i64::from(pick.times)).sum::<i64>()
        };
        let known = known.map(|picks| (cost(picks), self.blocks(model, &attackers, picks)));
        let (counts, allowance) = (AttackSet::of(model, &attackers), &mut Budget::new(ALLOWANCE));
        let mut is_sure =
            self.prepare(model, Objective::Score, |class| counts[class] > 0, allowance).is_ok();
        self.pose_attack(model, &counts, i64::MAX / 2);
        self.guess();
        if self.incumbent.cost.is_none() {
            is_sure &= self.matchup.add_walls(model, allowance).is_ok();
            self.pose_attack(model, &counts, i64::MAX / 2);
            let _ = self.solve(model, allowance);
        }
        let blocks = match (known, self.incumbent.cost) {
            (Some((cost, blocks)), quick)
                if !is_sure || quick.is_none_or(|quick| cost <= quick) =>
            {
                blocks
            }
            (_, quick) => {
                if quick.is_none() {
                    self.limit_damage(model, &counts, allowance);
                }
                self.blocks(model, &attackers, &self.incumbent.picks)
            }
        };
        Play::new(attackers, blocks)
    }

    /// Leaves in `incumbent` a block that lets little damage through. It may miss a requirement.
    pub fn limit_damage(&mut self, model: &Model, counts: &AttackSet, budget: &mut Budget<'_>) {
        let prepared = self.prepare(model, Objective::Damage, |class| counts[class] > 0, budget);
        let mut goal = Goal {
            capacity: Load([i32::MAX; Load::KINDS]),
            limit: self.program.spread,
            enough: i64::MIN,
        };
        goal.capacity.0[Load::UNMET] = counts.capacity(model).0[Load::UNMET];
        self.pose(tasks(model, counts), goal);
        if prepared.and_then(|()| self.approach(model, budget)).is_err() {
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
