//! The attacker's best attack.
//!
//! The search splits ranges of attacks: so many of each class for sure, and so many more perhaps.
//! For each range the defender prepares a gang for every creature that may come. That one plan
//! often refutes the whole range, and otherwise rules out the creatures that it would punish
//! most. Only the few attacks that are left get an exact reply.

use tiebreak_core::{Budget, Exhausted};

use super::counts::AttackSet;
use super::packing::{Pick, Task};
use super::range::{Range, Refutation, Split};
use super::reply::{Goal, ReplySearch};
use crate::rules::{Keyword, Load, Model, Score, requirements};

const LETHAL: i64 = Score::LETHAL.0 as i64;

/// An attack and the best reply known to it.
#[derive(Debug)]
pub(super) struct BestAttack {
    pub counts: AttackSet,
    /// What the attack is proved to score.
    pub score: i64,
    /// `None` if no survivable block is known.
    pub reply: Option<Vec<Pick>>,
}

impl BestAttack {
    pub fn is_lethal(&self) -> bool {
        self.score == LETHAL
    }
}

pub(super) struct AttackSearch<'a, 'b> {
    pub model: &'a Model,
    pub replies: &'a mut ReplySearch,
    budget: &'a mut Budget<'b>,
    all: Range,
    /// The classes that must be blocked.
    required: u64,
    /// What posing an attack costs, apart from its columns.
    posing_cost: u64,
    pub best: BestAttack,
}

impl<'a, 'b> AttackSearch<'a, 'b> {
    /// `replies` must be prepared for the board.
    pub fn new(model: &'a Model, replies: &'a mut ReplySearch, budget: &'a mut Budget<'b>) -> Self {
        let (mut all, mut required) = (Range::EMPTY, 0);
        let classes = model.attacker_classes().iter().enumerate();
        for (index, class) in classes.filter(|(_, class)| class.body.can_attack()) {
            let count = class.count() as u16;
            let is_safe = replies.matchup.pairings[index].candidates.is_empty();
            all.set(
                index,
                if is_safe || class.body.has(Keyword::MustAttack) { count } else { 0 },
                count,
            );
            required |= u64::from(class.body.has(Keyword::MustBeBlocked)) << index;
        }
        let best = BestAttack { counts: all.low, score: i64::MIN, reply: None };
        let posing_cost = 16 + requirements::cost(model);
        Self { model, replies, budget, all, required, posing_cost, best }
    }

    /// Leaves a best attack in `best`.
    pub fn run(&mut self) -> Result<(), Exhausted> {
        let all = self.all;
        self.try_attack(&all.low)?;
        if all.open == 0 || self.best.is_lethal() {
            return Ok(());
        }
        let plan = self.plan_for(&all)?;
        // A good attack early on saves most of the splitting.
        if let Some(plan) = &plan {
            for counts in [plan.best_answer(&all), all.high] {
                if plan.ceiling(&counts) > self.best.score {
                    self.try_attack(&counts)?;
                }
            }
        }
        self.explore(all, plan.as_ref(), true)
    }

    /// Searches a range. `is_fresh` says that a new plan for it would be no better than `plan`.
    fn explore(
        &mut self,
        mut range: Range,
        plan: Option<&Refutation>,
        is_fresh: bool,
    ) -> Result<(), Exhausted> {
        let wider = range;
        let suggested = plan.map(|plan| plan.narrow(&mut range, self.best.score));
        if self.best.is_lethal() || matches!(suggested, Some(None)) {
            return Ok(());
        } else if range.open == 0 {
            return self.try_attack(&range.low);
        } else if !is_fresh || range.is_much_narrower_than(&wider) {
            let fresh = self.plan_for(&range)?;
            return self.explore(range, fresh.as_ref().or(plan), true);
        }
        let split = match (range.open & self.required, suggested.flatten()) {
            (0, Some(split)) => split,
            (0, None) => match self.plan_from_reply(&range)? {
                Ok(plan) => return self.explore(range, Some(&plan), true),
                Err(class) => Split { class, more_first: true },
            },
            (required, _) => Split { class: required.trailing_zeros() as usize, more_first: true },
        };
        // Sending what the plan cannot punish leaves the defender where it was.
        let changes_nothing = split.more_first && plan.is_some();
        self.explore(range.half(split.class, split.more_first), plan, changes_nothing)?;
        self.explore(range.half(split.class, !split.more_first), plan, false)
    }

    /// Poses the plan for a range, unless what is legal varies within it.
    fn pose_range(&mut self, range: &Range, enough: i64) -> bool {
        let capacity = range.high.capacity(self.model);
        if range.open & self.required != 0 && capacity.0[Load::UNMET] > 0 {
            return false;
        }
        let tasks = (0..self.model.attacker_classes().len()).flat_map(|class| {
            let (sure, all) = (i32::from(range.low[class]), i32::from(range.high[class]));
            [
                Task { class, demand: sure, optional: false },
                Task { class, demand: all - sure, optional: true },
            ]
        });
        self.replies.pose(tasks, Goal { capacity, limit: *self.model.score_range().end(), enough });
        true
    }

    fn pay_for_posing(&mut self) -> Result<(), Exhausted> {
        self.budget.spend(self.posing_cost + self.replies.matchup.pool.len() as u64 / 2)
    }

    fn plan_for(&mut self, range: &Range) -> Result<Option<Refutation>, Exhausted> {
        self.pay_for_posing()?;
        if !self.pose_range(range, self.best.score) {
            return Ok(None);
        }
        self.replies.sketch(self.budget)?;
        let incumbent = &self.replies.incumbent;
        Ok(incumbent.cost.map(|_| Refutation::new(&incumbent.picks)))
    }

    /// When no quick plan survives, the reply to the range's largest attack may serve as one. It
    /// cannot if it needs lifelink from a creature that may stay home: the error is that class.
    fn plan_from_reply(&mut self, range: &Range) -> Result<Result<Refutation, usize>, Exhausted> {
        self.try_attack(&range.high)?;
        let picks = &self.replies.incumbent.picks;
        let is_needed = |pick: &&Pick| {
            range.open >> pick.class & 1 == 1 && pick.load != pick.load.at_least_zero()
        };
        Ok(match picks.iter().find(is_needed) {
            _ if self.best.is_lethal() => Err(range.open.trailing_zeros() as usize),
            Some(pick) => Err(pick.class),
            None => Ok(Refutation::new(picks)),
        })
    }

    /// Makes an attack the best if it is proved to score more than the best so far, even if the
    /// budget ends its search.
    fn try_attack(&mut self, counts: &AttackSet) -> Result<(), Exhausted> {
        if self.best.is_lethal() {
            return Ok(());
        }
        self.pay_for_posing()?;
        let measured = self.solve(counts, self.best.score);
        let score = measured.unwrap_or_else(|_| self.replies.floor());
        if score > self.best.score {
            self.adopt(counts, score);
        }
        measured.map(drop)
    }

    /// The attack's score, or any figure up to `bar` if it is no more than that.
    pub fn measure(&mut self, counts: &AttackSet, bar: i64) -> Result<i64, Exhausted> {
        self.pay_for_posing()?;
        self.solve(counts, bar)
    }

    fn solve(&mut self, counts: &AttackSet, bar: i64) -> Result<i64, Exhausted> {
        self.replies.pose_attack(self.model, counts, bar);
        self.replies.solve(self.model, counts, self.budget)?;
        Ok(self.replies.incumbent.cost.unwrap_or(LETHAL))
    }

    /// Takes the attack that was measured last.
    pub fn adopt(&mut self, counts: &AttackSet, score: i64) {
        let incumbent = &self.replies.incumbent;
        self.best = BestAttack {
            counts: *counts,
            score,
            reply: incumbent.cost.map(|_| incumbent.picks.clone()),
        };
    }

    /// A score that no attack exceeds, found without a budget.
    pub fn ceiling(&mut self) -> Score {
        let all = self.all;
        if !self.pose_range(&all, i64::MIN) {
            return Score::LETHAL;
        }
        self.replies.guess();
        self.replies.incumbent.cost.map_or(Score::LETHAL, Score::from_points)
    }
}
