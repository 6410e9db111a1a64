//! Blocks for when the best one cannot be had: the budget is spent, or the game is lost.

use tiebreak_core::Budget;

use super::local::LocalSearch;
use super::{Goal, Objective, ReplySearch, tasks};
use crate::analysis::counts::AttackSet;
use crate::rules::{AttackerId, Block, Load, Model, Play};

/// What each stage of a quick block may spend beyond the budget.
const ALLOWANCE: u64 = 2_000_000;
/// The search for one that survives gets so many units for each pair of creatures.
const SURVIVAL_EFFORT: u64 = 2_000;

impl ReplySearch {
    /// The better of the `known` block and a quick one that survives if it can. That one depends on
    /// no search and no budget, so more budget never gives a worse block.
    pub fn fall_back(
        &mut self,
        model: &Model,
        attackers: &[AttackerId],
        known: Option<&[Block]>,
    ) -> Play {
        let counts = AttackSet::of(model, attackers);
        let _ =
            self.prepare(model, Objective::Score, |class| counts[class] > 0, &mut Budget::new(0));
        self.pose_attack(model, &counts, i64::MIN);
        self.guess();
        if self.incumbent.cost.is_none() {
            self.limit_damage(model, &counts, &mut Budget::new(0));
        }
        let (mut local, allowance) =
            (LocalSearch::new(model, attackers), || Budget::new(ALLOWANCE));
        local.offer(&self.blocks(model, attackers, &self.incumbent.picks), &mut allowance());
        local.offer_wall(&mut allowance());
        let pairs = (attackers.len() * model.blockers().len()) as u64;
        let _ = local.improve(i64::MAX, &mut Budget::new(ALLOWANCE.min(SURVIVAL_EFFORT * pairs)));
        known.into_iter().for_each(|blocks| local.offer(blocks, &mut allowance()));
        local.play()
    }

    /// Leaves in `incumbent` a block that lets little damage through. It may miss a requirement.
    pub fn limit_damage(&mut self, model: &Model, counts: &AttackSet, budget: &mut Budget<'_>) {
        let prepared = self.prepare(model, Objective::Damage, |class| counts[class] > 0, budget);
        let mut goal = Goal {
            capacity: Load([i32::MAX; Load::KINDS]),
            limit: self.program.penalty,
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
