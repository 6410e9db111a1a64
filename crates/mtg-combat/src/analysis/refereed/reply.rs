//! The best block of a declared attack.

use smallvec::SmallVec;
use tiebreak_core::{Budget, Exhausted};

use super::{Enumerator, Pruning, Tactics, Verdict};
use crate::analysis::Method;
use crate::rules::game::{Id, LOSS, Legality, Move, Script, Seat, State, Stretch, WIN, Window};
use crate::rules::{
    Assumptions, AttackerId, Block, BlockerId, Pursuit, Relaxation, Restriction, Scenario,
};

/// What judging a first block may spend, even when the search has used up the budget.
const JUDGING_ALLOWANCE: u64 = 400_000;
/// Budget units for compiling a state and tidying the solver's answer, for each permanent.
pub(super) const COMPILING_COST: u64 = 30;
/// What trying the last good block first may spend.
const KILLER_EFFORT: u64 = 4_000;

/// The best block known.
#[derive(Clone, Debug)]
pub(in crate::analysis) struct Reply {
    pub blocks: Vec<Block>,
    /// The balance that it leads to; above a win if no block keeps to the restriction.
    pub value: i64,
    /// No block leads to less.
    pub floor: i64,
    /// The referee has finished every block that it was shown.
    is_sure: bool,
}

impl Reply {
    /// The best block leads to no more.
    pub(super) fn ceiling(&self) -> i64 {
        if self.is_sure { self.value } else { WIN }
    }
}

/// Whether a relaxation is a bound, at least for the blocks under which the attacker stays alive.
fn is_bound(case: &Relaxation) -> bool {
    case.is_sound || case.is_at_risk()
}

/// The search for one reply.
struct ReplyQuery<'s> {
    state: &'s State,
    attackers: Vec<AttackerId>,
    legality: Legality,
    restriction: Option<&'s Restriction>,
    /// A block that is worth no more than this ends the search.
    alpha: i64,
    best: Reply,
}

impl ReplyQuery<'_> {
    fn obeys(&self, blocks: &[Block]) -> bool {
        self.legality.allows(blocks)
            && self.restriction.is_none_or(|Restriction { attacker, barred, least }| {
                let gang = blocks.iter().filter(|block| block.attacker == *attacker);
                gang.clone().count() >= *least
                    && gang.into_iter().all(|block| !barred.contains(&block.blocker))
            })
    }

    fn offer(&mut self, blocks: Vec<Block>, value: i64) {
        if value < self.best.value {
            (self.best.blocks, self.best.value) = (blocks, value);
        }
    }

    fn is_settled(&self, floor: i64) -> bool {
        self.best.value <= floor.max(self.alpha)
    }
}

impl Tactics<'_> {
    /// `state` has attackers declared. With an `alpha` of a win, the answer is the first good block.
    pub fn reply(
        &mut self,
        state: &State,
        alpha: i64,
        restriction: Option<&Restriction>,
        budget: &mut Budget<'_>,
    ) -> Reply {
        let attackers = state.attackers();
        if state.is_over() || attackers.is_empty() {
            let value = self.ledger.balance(state);
            return Reply { blocks: Vec::new(), value, floor: value, is_sure: true };
        }
        let best = Reply { blocks: Vec::new(), value: WIN + 1, floor: LOSS, is_sure: true };
        let mut defence = ReplyQuery {
            state,
            attackers,
            legality: Legality::new(&self.ledger, state),
            restriction,
            alpha,
            best,
        };
        if let Some(reply) = self.try_killer(&defence, budget) {
            return reply;
        }
        let floor = self.search(&mut defence, budget);
        let floor = if defence.best.is_sure { floor } else { LOSS };
        let id = |seat: Seat, position: usize| state[seat].creatures[position].id;
        let pair = |block: &Block| {
            [id(Seat::Active, block.attacker.0), id(Seat::Defending, block.blocker.0)]
        };
        self.killer = defence.best.blocks.iter().map(pair).collect();
        Reply { floor: floor.min(defence.best.value), ..defence.best }
    }

    /// Offers blocks until the best is found or one is good enough, and returns a lower bound.
    fn search(&mut self, defence: &mut ReplyQuery<'_>, budget: &mut Budget<'_>) -> i64 {
        let Some(whole) = self.relax(defence, Scenario::ANY, budget) else {
            let blocks = defence.legality.repair(Vec::new());
            let fight = self.ledger.best_fight(defence.state, &blocks, budget);
            defence.best.is_sure = fight.is_exact;
            defence.offer(blocks, fight.value);
            return LOSS;
        };
        let (coarse, fine);
        coarse = self.split(defence, &whole, false, budget);
        let mut cases: SmallVec<[_; 4]> =
            coarse.iter().map(|(floor, case)| (*floor, case)).collect();
        if cases.is_empty() {
            let floor =
                if defence.is_settled(LOSS) { LOSS } else { self.propose(defence, &whole, budget) };
            cases.push((floor, &whole));
        }
        let is_open = cases.iter().any(|&(floor, case)| {
            !defence.is_settled(if case.is_at_risk() { LOSS } else { floor })
        });
        fine = if is_open { self.split(defence, &whole, true, budget) } else { Vec::new() };
        if !fine.is_empty() {
            cases = fine.iter().map(|(floor, case)| (*floor, case)).collect();
        }
        let mut floor = WIN + 1;
        // The attack may be one of many, so its gaps get only a part of what is left.
        let is_alone = defence.alpha < LOSS && self.effort == u64::MAX;
        let mut portion = budget.portion(if is_alone {
            u64::MAX
        } else {
            self.effort.min(budget.remaining() / 2)
        });
        for pursuit in [Pursuit::Backfire, Pursuit::Points, Pursuit::Restraint] {
            for &(bound, case) in
                cases.iter().filter(|(_, case)| pursuit == Pursuit::Points || case.is_at_risk())
            {
                let bound = if pursuit == Pursuit::Points { bound } else { LOSS };
                let is_open = !defence.is_settled(bound)
                    && !case.is_exact
                    && self.solver.method == Method::Exact;
                let is_closed = is_open
                    && !portion.is_exhausted()
                    && self.close_gap(defence, case, pursuit, &mut portion).is_ok()
                    && !defence.is_settled(LOSS);
                floor = floor.min(if is_closed { defence.best.value } else { bound });
            }
        }
        let _ = budget.spend(portion.spent());
        floor
    }

    fn relax(
        &self,
        defence: &ReplyQuery<'_>,
        scenario: &Scenario,
        budget: &mut Budget<'_>,
    ) -> Option<Relaxation> {
        let (state, restriction) = (defence.state, defence.restriction);
        let _ = budget.spend(COMPILING_COST * state.size());
        Relaxation::new(
            &self.ledger,
            state,
            &Assumptions { scenario, restriction, ..Assumptions::favouring(Seat::Defending) },
        )
    }

    /// Proposes a block for each scenario, and returns their relaxations with their bounds. There are
    /// none if the search ends before all have one.
    fn split(
        &mut self,
        defence: &mut ReplyQuery<'_>,
        whole: &Relaxation,
        fine: bool,
        budget: &mut Budget<'_>,
    ) -> Vec<(i64, Relaxation)> {
        let scenarios = if is_bound(whole) { whole.scenarios(fine) } else { Vec::new() };
        let weigh = |scenario| {
            let is_wanted = !defence.is_settled(LOSS) && !budget.is_exhausted();
            let case = is_wanted.then(|| self.relax(defence, scenario, budget))??;
            Some((self.propose(defence, &case, budget), case))
        };
        scenarios.iter().map(weigh).collect::<Option<_>>().unwrap_or_default()
    }

    /// The last good block, if it is good enough here too.
    fn try_killer(&self, defence: &ReplyQuery<'_>, budget: &mut Budget<'_>) -> Option<Reply> {
        let (state, alpha) = (defence.state, defence.alpha);
        (!self.killer.is_empty() && alpha > LOSS && alpha < WIN).then_some(())?;
        let block = |&[attacker, blocker]: &[Id; 2]| {
            let attacker = AttackerId(state[Seat::Active].position(attacker)?);
            let blocker = BlockerId(state[Seat::Defending].position(blocker)?);
            defence.attackers.contains(&attacker).then_some(Block { attacker, blocker })
        };
        let blocks: Vec<_> = self.killer.iter().filter_map(block).collect();
        (defence.obeys(&blocks) && state.scope(self.ledger.pool).permits(&blocks)).then_some(())?;
        let (next, mut portion) =
            (Move::Fight(blocks.clone(), None), budget.portion(KILLER_EFFORT));
        let judged = Stretch::new(&self.ledger, state, &next).best(
            Script::default(),
            Window::below(alpha + 1),
            &mut portion,
        );
        let _ = budget.spend(portion.spent());
        judged.ok().filter(|&(value, _)| value <= alpha).map(|(value, _)| Reply {
            blocks,
            value,
            floor: LOSS,
            is_sure: true,
        })
    }

    /// Offers the best block of a relaxation, and returns the bound that it gives.
    fn propose(
        &mut self,
        defence: &mut ReplyQuery<'_>,
        case: &Relaxation,
        budget: &mut Budget<'_>,
    ) -> i64 {
        let decision =
            self.solver.reply_on(&case.model, defence.attackers.clone(), budget, &mut ());
        let floor = if is_bound(case) { case.balance(decision.bound) } else { LOSS };
        let blocks = defence
            .legality
            .repair(decision.play.blocks().iter().chain(&case.forced).copied().collect());
        if floor >= defence.best.value && defence.best.value <= WIN {
            // It cannot be better.
        } else if defence.obeys(&blocks) && case.is_exact && decision.exact {
            defence.offer(blocks, floor);
        } else if defence.obeys(&blocks) {
            let mut allowance = Budget::new(budget.remaining().max(JUDGING_ALLOWANCE));
            let fight = self.ledger.best_fight(defence.state, &blocks, &mut allowance);
            let _ = budget.spend(allowance.spent());
            defence.best.is_sure &= fight.is_exact;
            defence.offer(blocks, fight.value);
        } else if let Some(restriction) =
            defence.restriction.filter(|_| case.is_exact && decision.exact)
        {
            // No block that keeps to it survives. There may still be one that loses.
            let able = case
                .model
                .blockers()
                .filter(|&blocker| case.model.can_block(blocker, restriction.attacker));
            let size = case.model.attacker_body(restriction.attacker).least_blockers();
            let blocks: Vec<_> = able
                .take(size)
                .map(|blocker| Block { attacker: restriction.attacker, blocker })
                .collect();
            if blocks.len() == size
                && case.model.attacker_body(restriction.attacker).admits(size)
                && defence.obeys(&blocks)
            {
                defence.offer(blocks, WIN);
            }
            return WIN + 1;
        }
        floor
    }

    /// Shows the referee each block of a pursuit that the relaxation cannot rule out.
    fn close_gap(
        &self,
        defence: &mut ReplyQuery<'_>,
        case: &Relaxation,
        pursuit: Pursuit,
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        let pruning = Pruning {
            by_dominance: is_bound(case),
            by_survival: is_bound(case) && defence.best.value <= WIN,
            offset: is_bound(case).then_some(case.base),
        };
        let (attackers, incumbent) = (defence.attackers.clone(), defence.best.clone());
        let transposes =
            is_bound(case) && defence.restriction.is_none() && !Legality::is_strict(defence.state);
        let mut judge = |blocks: &[Block], budget: &mut Budget<'_>| {
            if defence.obeys(blocks) {
                let next = Move::Fight(blocks.to_vec(), None);
                let window = Window::below(defence.best.value);
                let (value, _) = Stretch::new(&self.ledger, defence.state, &next).best(
                    Script::default(),
                    window,
                    budget,
                )?;
                defence.offer(blocks.to_vec(), value);
            }
            Ok(Verdict { best: defence.best.value, is_enough: defence.is_settled(LOSS) })
        };
        let incumbent = (&incumbent.blocks[..], incumbent.value);
        Enumerator::pursue(
            case,
            &attackers,
            (pursuit, pruning, transposes),
            incumbent,
            &mut judge,
            budget,
        )
    }
}
