//! The two questions, by any method: how to block, and how to attack.

use tiebreak_core::{Budget, Trace};

use super::attack::AttackSearch;
use super::counts::Counts;
use super::explain;
use super::packing::Pick;
use super::reply::{Aim, ReplySearch};
use crate::policy::{Enumeration, chunks, tidy};
use crate::rules::{AttackerId, Board, IllegalAction, Play, Score};

/// What scoring and tidying an answer may spend, even when the search has used up the budget.
const FINISHING_ALLOWANCE: u64 = 2_000_000;

/// How a [`Solver`] searches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Method {
    /// Finds the best play and proves it.
    #[default]
    Exact,
    /// Scores every combat of an enumeration. It is practical up to about six creatures a side.
    Enumerate(Enumeration),
    /// Deals a large battle into battles of at most four a side, as JPortal's old AI did.
    Chunks,
}

/// A legal play, and how good it is known to be.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Decision {
    /// The attack and the blocks. [`Board::resolve`] says what they lead to.
    pub play: Play,
    /// The play's score.
    pub score: Score,
    /// Whether the score is proved to be the best.
    pub exact: bool,
    /// The score that the deciding player cannot improve on: no block scores less, or no attack
    /// more. When `exact`, it is the score.
    pub bound: Score,
}

/// Chooses blocks and attacks. It keeps only empty buffers between calls, so reuse one for speed.
#[derive(Debug, Default)]
pub struct Solver {
    method: Method,
    search: ReplySearch,
}

impl Solver {
    /// A budget that proves all ordinary boards, and runs out in a second or two on the others. A
    /// unit is some ten nanoseconds of work.
    pub const DEFAULT_BUDGET: u64 = 100_000_000;

    /// The exact solver.
    pub fn new() -> Self {
        Self::default()
    }

    /// A solver that uses this method.
    pub fn with_method(method: Method) -> Self {
        Self { method, ..Self::default() }
    }

    /// The defender's best block when every creature of the attacking player is attacking.
    ///
    /// If every block loses, it is one that lets little damage through.
    pub fn block(
        &mut self,
        board: &Board,
        budget: &mut Budget<'_>,
        trace: &mut impl Trace,
    ) -> Decision {
        self.explained_reply(board, board.attackers().collect(), budget, trace)
    }

    /// The defender's best block against these attackers.
    ///
    /// # Errors
    ///
    /// Fails if an attacker does not exist or is listed twice.
    pub fn reply(
        &mut self,
        board: &Board,
        attackers: &[AttackerId],
        budget: &mut Budget<'_>,
        trace: &mut impl Trace,
    ) -> Result<Decision, IllegalAction> {
        board.declared(attackers)?;
        let mut attackers = attackers.to_vec();
        attackers.sort_unstable();
        Ok(self.explained_reply(board, attackers, budget, trace))
    }

    /// The attacker's best attack, with a best block against it.
    pub fn attack(
        &mut self,
        board: &Board,
        budget: &mut Budget<'_>,
        trace: &mut impl Trace,
    ) -> Decision {
        // The other methods leave a tenth of the budget for finding the reply.
        let portion = budget.remaining() / 10 * 9;
        let decision = if self.method == Method::Exact {
            self.exact_attack(board, budget, trace)
        } else {
            let mut listing = budget.portion(portion);
            let (found, is_safe) = if let Method::Enumerate(enumeration) = self.method {
                let (creatures, blockers): (Vec<_>, Vec<_>) =
                    (board.attackers().collect(), board.blockers().collect());
                (
                    enumeration.best_attack(board, &creatures, &blockers, &mut listing),
                    enumeration.is_safe(),
                )
            } else {
                (chunks::best_attack(board, &mut listing), true)
            };
            let _ = budget.spend(listing.spent());
            let mut attackers = found.best;
            attackers.sort_unstable();
            let reply = self.exact_reply(board, attackers, budget, trace);
            let exact = reply.exact && found.is_complete && is_safe;
            Decision { exact, bound: if exact { reply.score } else { Score::LETHAL }, ..reply }
        };
        if trace.is_on() {
            explain::attack(board, &decision, budget, trace);
        }
        decision
    }

    fn explained_reply(
        &mut self,
        board: &Board,
        attackers: Vec<AttackerId>,
        budget: &mut Budget<'_>,
        trace: &mut impl Trace,
    ) -> Decision {
        let listed = match self.method {
            Method::Exact => None,
            Method::Enumerate(enumeration) => {
                let blockers: Vec<_> = board.blockers().collect();
                Some((
                    enumeration.best_block(board, &attackers, &blockers, budget),
                    enumeration.is_safe(),
                ))
            }
            Method::Chunks => Some((chunks::best_block(board, &attackers, budget), true)),
        };
        let decision = match listed {
            None => self.exact_reply(board, attackers, budget, trace),
            Some((found, is_safe)) => {
                let bound = (!found.is_complete || !is_safe)
                    .then(|| Score::from_points(*board.score_range().start()));
                finish(board, Play::new(attackers, found.best), bound, budget, trace)
            }
        };
        if trace.is_on() {
            explain::block(board, &decision, budget, trace);
        }
        decision
    }

    /// `attackers` must be valid and in order.
    pub(super) fn exact_reply(
        &mut self,
        board: &Board,
        attackers: Vec<AttackerId>,
        budget: &mut Budget<'_>,
        trace: &mut impl Trace,
    ) -> Decision {
        let counts = Counts::of(board, &attackers);
        let search = &mut self.search;
        let prepared = search.prepare(board, Aim::Score, |class| counts[class] > 0, budget);
        search.pose_attack(board, &counts, i64::MIN);
        let status = prepared.and_then(|()| search.run(board, budget));
        let bound = status
            .is_err()
            .then(|| Score::from_points(search.floor().max(*board.score_range().start())));
        if let (Ok(()), Some(cost)) = (status, search.incumbent.cost) {
            return proved(
                board,
                search,
                attackers,
                (&search.incumbent.picks, cost),
                budget,
                trace,
            );
        } else if status.is_err() {
            search.fall_back(board, &counts, budget);
        } else {
            search.limit_damage(board, &counts, budget);
        }
        let blocks = search.blocks(board, &attackers, &search.incumbent.picks);
        finish(board, Play::new(attackers, blocks), bound, budget, trace)
    }

    fn exact_attack(
        &mut self,
        board: &Board,
        budget: &mut Budget<'_>,
        trace: &mut impl Trace,
    ) -> Decision {
        let can_attack = |class: usize| board.attacker_classes()[class].body.can_attack();
        let prepared = self.search.prepare(board, Aim::Score, can_attack, budget);
        let mut search = AttackSearch::new(board, &mut self.search, budget);
        let status = prepared.and_then(|()| search.run());
        let bound = match (status, prepared) {
            (Ok(()), _) => None,
            (Err(_), Ok(())) => Some(search.ceiling()),
            (Err(_), Err(_)) => Some(Score::LETHAL),
        };
        if status.is_ok() {
            search.drop_idle_attackers(trace);
        }
        let best = search.best;
        let attackers = best.counts.attackers(board);
        if let (None, Some(picks)) = (bound, &best.reply) {
            return proved(board, &self.search, attackers, (picks, best.score), budget, trace);
        }
        let picks = match &best.reply {
            Some(picks) => picks,
            None => {
                if best.is_lethal() {
                    self.search.limit_damage(board, &best.counts, budget);
                } else {
                    self.search.incumbent.cost = None;
                    self.search.fall_back(board, &best.counts, budget);
                }
                &self.search.incumbent.picks
            }
        };
        let blocks = self.search.blocks(board, &attackers, picks);
        let decision = finish(board, Play::new(attackers, blocks), bound, budget, trace);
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
    board: &Board,
    search: &ReplySearch,
    attackers: Vec<AttackerId>,
    (picks, cost): (&[Pick], i64),
    budget: &Budget<'_>,
    trace: &mut impl Trace,
) -> Decision {
    let blocks = search.blocks(board, &attackers, picks);
    let (play, score) = (Play::new(attackers, blocks), Score::from_points(cost));
    if picks.iter().all(|pick| search.matchup.needs_every_blocker(pick)) {
        return Decision { play, score, exact: true, bound: score };
    }
    finish(board, play, None, budget, trace)
}

/// Makes the play legal and tidy, and scores it. `bound` is `None` if the play is proved best.
fn finish(
    board: &Board,
    play: Play,
    bound: Option<Score>,
    budget: &Budget<'_>,
    trace: &mut impl Trace,
) -> Decision {
    // A finished search has paid for each of these fights once already.
    let allowance =
        FINISHING_ALLOWANCE.saturating_add(if bound.is_none() { budget.spent() } else { 0 });
    let mut play = tidy::meet_requirements(board, play);
    let scored = tidy::drop_idle_blockers(board, &mut play, &mut Budget::new(allowance), trace);
    let score = scored.unwrap_or_else(|estimate| estimate);
    Decision {
        play,
        score,
        exact: bound.is_none() && scored.is_ok(),
        bound: bound.unwrap_or(score),
    }
}
