//! Blocks and attacks on a model of keywords, by any method.

use tiebreak_core::{Budget, Trace};

use super::attack::AttackSearch;
use super::counts::AttackSet;
use super::packing::Pick;
use super::reply::{Objective, ReplySearch};
use super::{Decision, Method, Solver};
use crate::policy::{chunks, tidy};
use crate::rules::{AttackerId, Model, Play, Score};

/// What scoring and tidying an answer may spend, even when the search has used up the budget.
const FINISHING_ALLOWANCE: u64 = 2_000_000;

impl Solver {
    pub(super) fn attack_on(
        &mut self,
        model: &Model,
        budget: &mut Budget<'_>,
        trace: &mut impl Trace,
    ) -> Decision {
        // The other methods leave a tenth of the budget for finding the reply.
        let portion = budget.remaining() / 10 * 9;
        if self.method == Method::Exact {
            let small = self.subsets.attack(model, budget);
            small.unwrap_or_else(|| self.exact_attack(model, budget, trace))
        } else {
            let mut listing = budget.portion(portion);
            let (found, is_safe) = if let Method::Enumerate(enumeration) = self.method {
                let (creatures, blockers): (Vec<_>, Vec<_>) =
                    (model.attackers().collect(), model.blockers().collect());
                (
                    enumeration.best_attack(model, &creatures, &blockers, &mut listing),
                    enumeration.is_safe(),
                )
            } else {
                (chunks::best_attack(model, &mut listing), true)
            };
            let _ = budget.spend(listing.spent());
            let mut attackers = found.best;
            attackers.sort_unstable();
            let reply = self.exact_reply(model, attackers, budget, trace);
            let exact = reply.exact && found.is_complete && is_safe;
            Decision { exact, bound: if exact { reply.score } else { Score::LETHAL }, ..reply }
        }
    }

    /// `attackers` must be valid and in order.
    pub(super) fn reply_on(
        &mut self,
        model: &Model,
        attackers: Vec<AttackerId>,
        budget: &mut Budget<'_>,
        trace: &mut impl Trace,
    ) -> Decision {
        let listed = match self.method {
            Method::Exact => None,
            Method::Enumerate(enumeration) => {
                let blockers: Vec<_> = model.blockers().collect();
                Some((
                    enumeration.best_block(model, &attackers, &blockers, budget),
                    enumeration.is_safe(),
                ))
            }
            Method::Chunks => Some((chunks::best_block(model, &attackers, budget), true)),
        };
        match listed {
            None => self.exact_reply(model, attackers, budget, trace),
            Some((found, is_safe)) => {
                let bound = (!found.is_complete || !is_safe)
                    .then(|| Score::from_points(*model.score_range().start()));
                finish(model, Play::new(attackers, found.best), bound, budget, trace)
            }
        }
    }

    fn exact_reply(
        &mut self,
        model: &Model,
        attackers: Vec<AttackerId>,
        budget: &mut Budget<'_>,
        trace: &mut impl Trace,
    ) -> Decision {
        let attackers = match self.subsets.block(model, attackers, budget) {
            Ok(decision) => return decision,
            Err(attackers) => attackers,
        };
        let (counts, search) = (AttackSet::of(model, &attackers), &mut self.search);
        let prepared = search.prepare(model, Objective::Score, |class| counts[class] > 0, budget);
        search.pose_attack(model, &counts, i64::MIN);
        let status = prepared.and_then(|()| search.solve(model, budget));
        match (status, search.incumbent.cost) {
            (Ok(()), Some(cost)) => {
                proved(model, search, attackers, (&search.incumbent.picks, cost), budget, trace)
            }
            (Ok(()), None) => {
                search.limit_damage(model, &counts, budget);
                let blocks = search.blocks(model, &attackers, &search.incumbent.picks);
                finish(model, Play::new(attackers, blocks), None, budget, trace)
            }
            (Err(_), cost) => {
                let known = cost.map(|_| std::mem::take(&mut search.incumbent.picks));
                let bound = Score::from_points(search.floor().max(*model.score_range().start()));
                let play = search.fall_back(model, attackers, known.as_deref());
                finish(model, play, Some(bound), budget, trace)
            }
        }
    }

    fn exact_attack(
        &mut self,
        model: &Model,
        budget: &mut Budget<'_>,
        trace: &mut impl Trace,
    ) -> Decision {
        let can_attack = |class: usize| model.attacker_classes()[class].body.can_attack();
        let prepared = self.search.prepare(model, Objective::Score, can_attack, budget);
        let mut search = AttackSearch::new(model, &mut self.search, &mut self.refutations, budget);
        let status = prepared.and_then(|()| search.run());
        let bound = match (status, prepared) {
            (Ok(()), _) => None,
            (Err(_), Ok(())) => Some(search.ceiling()),
            (Err(_), Err(_)) => Some(Score::LETHAL),
        };
        if status.is_ok() {
            search.drop_redundant_attackers(trace);
        }
        let best = search.best;
        let attackers = best.counts.attackers(model);
        if let (None, Some(picks)) = (bound, &best.reply) {
            return proved(model, &self.search, attackers, (picks, best.score), budget, trace);
        }
        let play = if best.is_lethal() {
            self.search.limit_damage(model, &best.counts, budget);
            let blocks = self.search.blocks(model, &attackers, &self.search.incumbent.picks);
            Play::new(attackers, blocks)
        } else {
            self.search.fall_back(model, attackers, best.reply.as_deref())
        };
        // No attack beats a win, so one that is proved needs no more search.
        let decision = finish(model, play, bound.filter(|_| !best.is_lethal()), budget, trace);
        Decision {
            bound: if decision.exact {
                decision.score
            } else {
                bound.unwrap_or(Score::LETHAL).max(decision.score)
            },
            ..decision
        }
    }
}

/// The decision for a proved reply and its cost. Most need no tidying.
fn proved(
    model: &Model,
    search: &ReplySearch,
    attackers: Vec<AttackerId>,
    (picks, cost): (&[Pick], i64),
    budget: &Budget<'_>,
    trace: &mut impl Trace,
) -> Decision {
    let blocks = search.blocks(model, &attackers, picks);
    let (play, score) = (Play::new(attackers, blocks), Score::from_points(cost));
    if picks.iter().all(|pick| search.matchup.needs_every_blocker(pick)) {
        return Decision { play, score, exact: true, bound: score };
    }
    finish(model, play, None, budget, trace)
}

/// Makes the play legal and tidy, and scores it. `bound` is `None` if the play is proved best.
fn finish(
    model: &Model,
    play: Play,
    bound: Option<Score>,
    budget: &Budget<'_>,
    trace: &mut impl Trace,
) -> Decision {
    // A finished search has paid for each of these fights once already.
    let allowance =
        FINISHING_ALLOWANCE.saturating_add(if bound.is_none() { budget.spent() } else { 0 });
    let mut play = tidy::meet_requirements(model, play);
    let scored =
        tidy::drop_redundant_blockers(model, &mut play, &mut Budget::new(allowance), trace);
    let score = scored.unwrap_or_else(|estimate| estimate);
    Decision {
        play,
        score,
        exact: bound.is_none() && scored.is_ok(),
        bound: bound.unwrap_or(score),
    }
}
