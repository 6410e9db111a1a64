//! The attacker's best attack.
//!
//! The search splits ranges of attacks: so many of each class for sure, and so many more perhaps.
//! The blocks found so far bound a range, and rule out the creatures that they would punish most.
//! Only an attack that none of them refutes gets a reply of its own, which then joins them.

use tiebreak_core::{Budget, Exhausted};

use super::counts::AttackSet;
use super::packing::{Pick, Task};
use super::range::Range;
use super::refutations::{Mean, Refutations};
use super::reply::{Goal, ReplySearch};
use crate::rules::{Keyword, Load, Model, Score, bits, requirements};

const LETHAL: i64 = Score::LETHAL.0 as i64;
/// A range gets so many tries at a better mean before it is split.
const MEAN_STEPS: u32 = 6;
/// A new block for a range is to go well with the mean taken so many times.
const MEAN_WEIGHT: f64 = 3.0;
/// A search that has needed so many replies tries whole crowds, of so many kinds besides everyone.
const REPLIES_BEFORE_CROWDS: u32 = 6;
const MAX_CROWDS: usize = 3;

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
    refutations: &'a mut Refutations,
    budget: &'a mut Budget<'b>,
    all: Range,
    /// The classes that must be blocked.
    required: u64,
    /// What posing an attack costs, apart from its columns.
    posing_cost: u64,
    /// What the last block for a whole range has cost.
    sketching_cost: u64,
    replies_made: u32,
    pub best: BestAttack,
}

impl<'a, 'b> AttackSearch<'a, 'b> {
    /// `replies` must be prepared for the board.
    pub fn new(
        model: &'a Model,
        replies: &'a mut ReplySearch,
        refutations: &'a mut Refutations,
        budget: &'a mut Budget<'b>,
    ) -> Self {
        let (mut all, mut required) = (Range::EMPTY, 0);
        let classes = model.attacker_classes().iter().enumerate();
        for (index, class) in classes.filter(|(_, class)| class.body.can_attack()) {
            let count = class.count() as u16;
            let is_safe = replies.matchup.pairings[index].contenders.is_empty();
            all.set(
                index,
                if is_safe || class.body.has(Keyword::MustAttack) { count } else { 0 },
                count,
            );
            required |= u64::from(class.body.has(Keyword::MustBeBlocked)) << index;
        }
        refutations.reset(&all.high, model.attacker_classes().len());
        let best = BestAttack { counts: all.low, score: i64::MIN, reply: None };
        let posing_cost = 16 + requirements::cost(model);
        Self {
            model,
            replies,
            refutations,
            budget,
            all,
            required,
            posing_cost,
            sketching_cost: 0,
            replies_made: 0,
            best,
        }
    }

    /// Leaves a best attack in `best`.
    pub fn run(&mut self) -> Result<(), Exhausted> {
        let all = self.all;
        self.try_attack(&all.low)?;
        if all.open == 0 || self.best.is_lethal() {
            return Ok(());
        }
        // The first block ignores the defender's life. It shows who attacks unpunished.
        self.sketch(&all, None, Load([i32::MAX; Load::KINDS]))?;
        let first = self.refutations.alone(0);
        if self.refutations.narrow(&first, &mut { all }, self.best.score) > 0 {
            self.answer(&self.refutations.best_answer(&first, &all).0)?;
        }
        let capacity = all.low.capacity(self.model);
        self.refutations.focus(&all);
        if self.refutations.best_against(&all.high, capacity, 0).0.is_none()
            && !self.best.is_lethal()
        {
            self.sketch(&all, None, capacity)?;
        }
        self.explore(all, None, 0)
    }

    /// Attackers that each lose alone may win together, by using up their blockers. This tries the
    /// flyers and the like, and then everyone. It also finds the gangs that a wide attack calls for.
    fn try_crowds(&mut self) -> Result<(), Exhausted> {
        let (all, model) = (self.all, self.model);
        let mut groups: Vec<u64> =
            bits(all.open).map(|class| model.legal_blockers(class)).collect();
        groups.sort_unstable();
        groups.dedup();
        groups.pop();
        groups.truncate(MAX_CROWDS);
        let mut lead = (self.best.score, None);
        for blockers in groups.into_iter().chain([u64::MAX]) {
            let mut counts = all.high;
            let mut losers = bits(all.open).fold(0, |others, class| {
                others | u64::from(model.legal_blockers(class) & !blockers != 0) << class
            });
            // Those that lose at the relaxation's prices stay home, until none does.
            loop {
                bits(losers).for_each(|class| counts[class] = 0);
                self.pay_for_posing()?;
                self.replies.pose_attack(model, &counts, i64::MIN);
                self.replies.approach(model, self.budget)?;
                if self.replies.floor() > lead.0 {
                    lead = (self.replies.floor(), Some(counts));
                }
                losers = self.replies.losers() & all.open;
                self.keep_refutation()?;
                if losers == 0 {
                    break;
                }
            }
        }
        lead.1.map_or(Ok(()), |counts| self.answer(&counts))
    }

    /// Searches a range, with a mean that survives all of it. Its sibling took `effort` units, so it
    /// may invest a part of that in blocks made for the whole range.
    fn explore(
        &mut self,
        mut range: Range,
        mut mean: Option<Mean>,
        effort: u64,
    ) -> Result<(), Exhausted> {
        let (mut credit, mut last_margin) = (effort / 3, None);
        loop {
            let margin = self.tighten(&mut range, &mut mean)?;
            if margin <= 0 {
                return Ok(());
            }
            let Some(rest) = credit
                .checked_sub(self.sketching_cost + self.posing_cost)
                .filter(|_| last_margin.is_none_or(|last| margin < last))
            else {
                break;
            };
            self.sketch(&range, mean.as_ref(), range.low.capacity(self.model))?;
            (credit, last_margin) = (rest - rest / 8, Some(margin));
        }
        let earnings = |class| {
            mean.as_ref().map_or(1.0, |mean| self.refutations.earnings(mean, &range, class))
        };
        // A large creature changes most, and one that the mean punishes soon refutes the half with it.
        let urgency = |class: usize| {
            let pairing = &self.replies.matchup.pairings[class];
            let stake = (2 * pairing.unblocked.score + pairing.striker.worth()) as f64
                - 4.0 * earnings(class);
            (
                self.required >> class & 1,
                (16.0 * stake) as i64 * i64::from(range.high[class] - range.low[class]),
            )
        };
        let class = bits(range.open).max_by_key(|&class| urgency(class)).ok_or(Exhausted)?;
        let (more_first, start) = (earnings(class) > 0.0, self.budget.spent());
        self.explore(range.half(class, more_first), mean.clone(), 0)?;
        self.explore(range.half(class, !more_first), mean, self.budget.spent() - start)
    }

    /// Narrows a range by ever better means, answering the attacks that look best against them.
    /// Returns the margin of [`Refutations::narrow`].
    fn tighten(&mut self, range: &mut Range, mean: &mut Option<Mean>) -> Result<i64, Exhausted> {
        // A larger attack leaves no fewer requirements unmet.
        let capacity = range.low.capacity(self.model);
        let (mut walker, mut margin, mut is_focused) = (mean.clone(), i64::MAX, false);
        for step in 0.. {
            if let Some(mean) = mean {
                margin = self.refutations.narrow(mean, range, self.best.score);
            }
            if margin <= 0 || self.best.is_lethal() {
                return Ok(0);
            } else if step >= MEAN_STEPS && range.open != 0 {
                break;
            }
            self.budget.spend(2 * self.refutations.cost() + requirements::cost(self.model))?;
            if !std::mem::replace(&mut is_focused, true) {
                self.budget.spend(2 * self.refutations.cost())?;
                self.refutations.focus(range);
            }
            let answer = |walker| self.refutations.best_answer(walker, range).0;
            let counts = walker.as_ref().map_or(range.high, answer);
            let (best, is_refuted) =
                self.refutations.best_against(&counts, capacity, self.best.score);
            if range.open == 0 {
                return if is_refuted { Ok(0) } else { self.answer(&counts).map(|()| 0) };
            } else if !is_refuted
                && (walker.is_some() || best.is_none())
                && range.open & self.required == 0
            {
                self.answer(&counts)?;
                is_focused = false;
                continue;
            }
            let Some(alone) = best.map(|index| self.refutations.alone(index)) else { break };
            // Fictitious play: the mean moves ever less toward the best reply to its best answer.
            let walker = walker.get_or_insert_with(|| alone.clone());
            walker.approach(&alone, 1 + step / 2);
            for rival in [&alone, &*walker] {
                let its_margin = self.refutations.narrow(rival, range, self.best.score);
                if its_margin < margin {
                    (*mean, margin) = (Some(rival.clone()), its_margin);
                }
            }
        }
        Ok(margin)
    }

    /// Poses one block for all attacks of a range, to be mixed with `mean`.
    fn pose_range(&mut self, range: &Range, mean: Option<&Mean>, capacity: Load, enough: i64) {
        let tasks = (0..self.model.attacker_classes().len()).flat_map(|class| {
            let (sure, all) = (i32::from(range.low[class]), i32::from(range.high[class]));
            let earnings = mean.map_or(0.0, |mean| self.refutations.earnings(mean, range, class));
            [
                Task { class, demand: sure, optional: false, earnings: 0 },
                Task {
                    class,
                    demand: all - sure,
                    optional: true,
                    earnings: (MEAN_WEIGHT * earnings) as i64,
                },
            ]
        });
        let limit = self.model.score_magnitude();
        self.replies.pose(tasks, Goal { capacity, limit, enough });
    }

    fn pay_for_posing(&mut self) -> Result<(), Exhausted> {
        self.budget.spend(self.posing_cost + self.replies.matchup.pool.len() as u64 / 2)
    }

    /// Looks briefly for a block that survives all attacks of a range.
    fn sketch(
        &mut self,
        range: &Range,
        mean: Option<&Mean>,
        capacity: Load,
    ) -> Result<(), Exhausted> {
        let start = self.budget.spent();
        self.pay_for_posing()?;
        self.pose_range(
            range,
            mean,
            capacity,
            if mean.is_some() { i64::MIN } else { self.best.score },
        );
        self.replies.sketch(self.budget)?;
        self.sketching_cost = self.budget.spent() - start;
        self.keep_refutation()
    }

    /// Makes the block that was found last a refutation.
    fn keep_refutation(&mut self) -> Result<(), Exhausted> {
        if self.replies.incumbent.cost.is_some() {
            self.refutations.add(self.replies.extend_to(&self.all.high));
        }
        self.pay_for_posing()
    }

    /// Finds a reply to an attack that none so far refutes.
    fn answer(&mut self, counts: &AttackSet) -> Result<(), Exhausted> {
        self.try_attack(counts)?;
        self.keep_refutation()?;
        self.replies_made += 1;
        if self.replies_made == REPLIES_BEFORE_CROWDS && !self.best.is_lethal() {
            self.try_crowds()
        } else {
            Ok(())
        }
    }

    /// Makes an attack the best if it is proved to score more than the best so far, even if the
    /// budget ends its search.
    fn try_attack(&mut self, counts: &AttackSet) -> Result<(), Exhausted> {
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
        self.refutations.focus(&Range { low: *counts, high: *counts, open: 0 });
        if self.refutations.best_against(counts, counts.capacity(self.model), bar).1 {
            return Ok(bar);
        }
        self.solve(counts, bar)
    }

    fn solve(&mut self, counts: &AttackSet, bar: i64) -> Result<i64, Exhausted> {
        self.replies.pose_attack(self.model, counts, bar);
        self.replies.solve(self.model, self.budget)?;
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
        self.pose_range(&all, None, all.low.capacity(self.model), i64::MIN);
        self.replies.guess();
        self.replies.incumbent.cost.map_or(Score::LETHAL, Score::from_points)
    }
}
