//! Branch and bound over blocks, with a judge for those that a relaxation leaves open.
//!
//! The attackers take their gangs in turn. Tables of the cheapest [`Completion`] bound each prefix,
//! so the search meets few dead ends.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use tiebreak_core::{Budget, Exhausted};

use super::columns::{self, Entrant};
use super::completion::{Completion, Multipliers, Tracking};
use crate::analysis::counts::AttackSet;
use crate::rules::game::WIN;
use crate::rules::{
    AttackerId, Block, BlockerId, Body, Load, Model, Outlay, Pursuit, Relaxation, fingerprint,
    sort_by_key,
};

const MAX_ATTACKERS: usize = 100;
/// The transpositions are forgotten at this many, so that memory has a cap.
const MAX_TRANSPOSITIONS: usize = 200_000;
/// From so many blockers on, a local search improves the block to beat.
const MANY_BLOCKERS: usize = 6;
/// Under a bound, that waits until so many blocks have been judged.
const PATIENCE: u32 = 150;

/// Which of the relaxation's claims hold for the judge's values.
#[derive(Clone, Copy, Debug)]
pub(in crate::analysis) struct Pruning {
    /// A blocker that changes nothing about its fight is better left out.
    pub by_dominance: bool,
    /// A block that loses the game in the relaxation is of no interest.
    pub by_survival: bool,
    /// No block is worth less than its cost plus this.
    pub offset: Option<i64>,
}

/// How the search stands after a block has been judged.
#[derive(Clone, Copy, Debug)]
pub(in crate::analysis) struct Verdict {
    /// The least value so far.
    pub best: i64,
    pub is_enough: bool,
}

type Judge<'a> = dyn FnMut(&[Block], &mut Budget<'_>) -> Result<Verdict, Exhausted> + 'a;

/// The search.
pub(in crate::analysis) struct Enumerator<'a, 'j> {
    model: &'a Model,
    attackers: &'a [AttackerId],
    /// By attacker class.
    gangs: &'a [Vec<Entrant>],
    tracking: &'a Tracking,
    completions: Vec<Completion>,
    /// The least load of the fights from each attacker on.
    least_loads: Vec<Load>,
    capacity: Outlay,
    /// No block is worth less than its cost plus this.
    offset: Option<i64>,
    judge: &'a mut Judge<'j>,
    verdict: Verdict,
    /// The block that has that value, and how many more are judged before it is improved.
    incumbent: Vec<Block>,
    patience: Option<u32>,
    /// The least cost with which a prefix has had each effect on the rest of the combat.
    transpositions: Option<FxHashMap<u64, i64>>,
    /// The sum of the traces of the prefix.
    trace: u64,
    /// How many of each class are blocking.
    busy: Vec<usize>,
    blocks: Vec<Block>,
}

impl<'j> Enumerator<'_, 'j> {
    /// Shows the judge every block that could beat the `incumbent`, which is a block and its value.
    pub fn run(
        case: &Relaxation,
        attackers: &[AttackerId],
        pruning: Pruning,
        incumbent: (&[Block], i64),
        judge: &mut Judge<'j>,
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        Self::pursue(case, attackers, (Pursuit::Points, pruning, false), incumbent, judge, budget)
    }

    /// The same for the blocks of one pursuit. If it `transposes`, the judge's value is the balance
    /// at the end of combat, and it refuses no block.
    pub(super) fn pursue(
        case: &Relaxation,
        attackers: &[AttackerId],
        (pursuit, pruning, transposes): (Pursuit, Pruning, bool),
        (incumbent, best): (&[Block], i64),
        judge: &mut Judge<'j>,
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        let (model, mut verdict) = (&case.model, Verdict { best, is_enough: false });
        let is_large = model.blockers().len() >= MANY_BLOCKERS && pursuit == Pursuit::Points;
        let can_wait = pruning.offset.is_some() && model.blockers().len() <= 2 * MANY_BLOCKERS + 2;
        if is_large && !can_wait {
            verdict = climb(model, attackers, incumbent.to_vec(), verdict, judge, budget)?;
        }
        if verdict.is_enough {
            return Ok(());
        } else if attackers.len() > MAX_ATTACKERS {
            return Err(Exhausted);
        }
        let mut attackers = attackers.to_vec();
        // The doubtful fights come first, then the strong, and twins are neighbours.
        sort_by_key(&mut attackers, |&id| {
            let Body { leeway, power, .. } = model.attacker_body(id);
            model.attacker_class(id) as i64
                - (i64::from(*power) << 8)
                - (i64::from(leeway[0].max(leeway[1])) << 32)
        });
        let gangs = columns::list(case, &attackers, (pursuit, pruning.by_dominance), budget)?;
        let mut capacity = case.capacity(AttackSet::of(model, &attackers).capacity(model), pursuit);
        if !pruning.by_survival && pursuit == Pursuit::Points {
            (capacity.load, capacity.drain) = (Load([i32::MAX; Load::KINDS]), i32::MAX);
        }
        let lists: Vec<&[Entrant]> =
            attackers.iter().map(|&id| &gangs[model.attacker_class(id)][..]).collect();
        let mut least_loads = vec![Load::default(); lists.len() + 1];
        for (at, gangs) in lists.iter().enumerate().rev() {
            let loads = gangs.iter().map(|gang| gang.outlay.load);
            least_loads[at] = least_loads[at + 1]
                + loads.reduce(|a, b| a.combine(b, i32::min)).unwrap_or_default();
        }
        let tracking =
            Tracking::new(model, gangs.iter().flatten().fold(0, |able, gang| able | gang.classes));
        let mut search = Enumerator {
            model,
            attackers: &attackers,
            gangs: &gangs,
            tracking: &tracking,
            completions: Vec::new(),
            least_loads,
            capacity,
            offset: pruning.offset.filter(|_| pursuit != Pursuit::Backfire),
            judge,
            verdict,
            incumbent: incumbent.to_vec(),
            patience: (is_large && can_wait).then_some(PATIENCE),
            transpositions: (transposes && pursuit == Pursuit::Points).then(FxHashMap::default),
            trace: 0,
            busy: vec![0; model.blocker_classes().len()],
            blocks: case.forced.clone(),
        };
        let point = if pursuit == Pursuit::Backfire { 1 } else { model.scoring().life.max(1) };
        for multipliers in search.multipliers(&lists, point) {
            search.completions.push(Completion::new(multipliers, &lists, &tracking, budget)?);
            if !search
                .bound(0, tracking.everyone, &Outlay::default())
                .is_some_and(|bound| search.is_open(bound))
            {
                return Ok(());
            }
        }
        search.descend((0, 0), tracking.everyone, Outlay::default(), budget)
    }

    /// The cost alone, and with each sum that some block overdraws, at several prices for a `point`.
    fn multipliers(&self, lists: &[&[Entrant]], point: i64) -> Vec<Multipliers> {
        let most = |of: fn(&Outlay) -> i32| -> i64 {
            lists
                .iter()
                .filter_map(|gangs| gangs.iter().map(|gang| of(&gang.outlay)).max())
                .map(i64::from)
                .sum()
        };
        let (drain, life) =
            (i64::from(self.capacity.drain), i64::from(self.capacity.load.0[Load::LIFE]));
        let heals = most(|outlay| outlay.load.0[Load::LIFE] - outlay.drain) > life - drain;
        let sums = [
            (most(|outlay| outlay.drain) > drain).then_some((0, 1)),
            (most(|outlay| outlay.load.0[Load::LIFE]) > life && heals).then_some((1, 0)),
        ];
        let prices = [(0, 1), (1, point), (1, 3 * point), (3, point), (1, 8 * point)];
        let priced = sums.into_iter().flatten().flat_map(|(life, drain)| {
            prices.map(|(cost, price)| Multipliers {
                cost,
                life: life * price,
                drain: drain * price,
            })
        });
        std::iter::once(Multipliers { cost: 1, life: 0, drain: 0 }).chain(priced).collect()
    }

    /// The least that a block can cost which goes on from some `sums`; `None` if none survives.
    fn bound(&self, depth: usize, free: usize, sums: &Outlay) -> Option<i64> {
        (sums.load + self.least_loads[depth]).fits(self.capacity.load).then_some(())?;
        self.completions.iter().try_fold(i64::MIN, |bound, completion| {
            Some(bound.max(completion.bound(depth, free, sums, &self.capacity)?))
                .filter(|&bound| self.is_open(bound))
        })
    }

    fn is_open(&self, bound: i64) -> bool {
        !self.verdict.is_enough
            && bound <= self.capacity.cost
            && self.offset.is_none_or(|offset| {
                offset.saturating_add(bound) < self.verdict.best || self.verdict.best >= WIN
            })
    }

    fn judge(&mut self, budget: &mut Budget<'_>) -> Result<(), Exhausted> {
        let before = std::mem::replace(&mut self.verdict, (self.judge)(&self.blocks, budget)?);
        if self.verdict.best < before.best {
            self.incumbent.clone_from(&self.blocks);
        }
        if self.patience == Some(0) {
            let start = std::mem::take(&mut self.incumbent);
            self.verdict =
                climb(self.model, self.attackers, start, self.verdict, self.judge, budget)?;
        }
        self.patience = self.patience.and_then(|patience| patience.checked_sub(1));
        Ok(())
    }

    /// Whether a prefix with the same effect has been searched at no more cost.
    fn is_transposition(&mut self, (depth, first): (usize, usize), sums: &Outlay) -> bool {
        let Some(seen) = &mut self.transpositions else { return false };
        if seen.len() >= MAX_TRANSPOSITIONS {
            seen.clear();
        }
        let key = self.trace.wrapping_add(fingerprint((depth, first, sums.load.0, sums.drain)));
        let least = seen.entry(key).or_insert(i64::MAX);
        std::mem::replace(least, sums.cost.min(*least)) <= sums.cost
    }

    /// Tries the gangs of one attacker from index `first` on, the most promising first.
    fn descend(
        &mut self,
        (depth, first): (usize, usize),
        free: usize,
        sums: Outlay,
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        if self.is_transposition((depth, first), &sums) {
            return budget.spend(4);
        }
        let Some(&attacker) = self.attackers.get(depth) else { return self.judge(budget) };
        let (model, class) = (self.model, self.model.attacker_class(attacker));
        let (gangs, blockers) = (&self.gangs[class], model.blocker_classes());
        let is_spent = |class: usize| self.busy[class] == blockers[class].members.len();
        let spent =
            (0..blockers.len()).fold(0, |spent, class| spent | u64::from(is_spent(class)) << class);
        let is_free = |gang: &Entrant| {
            gang.classes & spent == 0
                && (gang.classes.count_ones() as usize == gang.members.len()
                    || gang.members.chunk_by(u8::eq).all(|run| {
                        self.busy[usize::from(run[0])] + run.len()
                            <= blockers[usize::from(run[0])].members.len()
                    }))
        };
        let (mut children, mut tried) = (SmallVec::<[(i64, usize); 8]>::new(), 0);
        for (index, gang) in gangs.iter().enumerate().skip(first).filter(|(_, gang)| is_free(gang))
        {
            let bound =
                self.bound(depth + 1, self.tracking.without(free, gang), &(sums + gang.outlay));
            children.extend(bound.map(|bound| (bound, index)));
            tried += 1;
        }
        budget.spend(6 + tried + gangs.len() as u64 / 12)?;
        sort_by_key(&mut children, |&(bound, _)| bound);
        let has_twin =
            self.attackers.get(depth + 1).is_some_and(|&next| model.attacker_class(next) == class);
        for (bound, index) in children {
            if !self.is_open(bound) {
                break;
            }
            let (placed, gang) = (self.blocks.len(), &gangs[index]);
            for class in gang.members.iter().map(|&class| usize::from(class)) {
                self.blocks.push(Block {
                    attacker,
                    blocker: BlockerId(blockers[class].members[self.busy[class]]),
                });
                self.busy[class] += 1;
            }
            self.trace = self.trace.wrapping_add(gang.trace);
            let next = (depth + 1, if has_twin { index } else { 0 });
            self.descend(next, self.tracking.without(free, gang), sums + gang.outlay, budget)?;
            gang.members.iter().for_each(|&class| self.busy[usize::from(class)] -= 1);
            self.trace = self.trace.wrapping_sub(gang.trace);
            self.blocks.truncate(placed);
        }
        Ok(())
    }
}

/// Moves one blocker at a time for as long as the judge likes that.
fn climb(
    model: &Model,
    attackers: &[AttackerId],
    mut blocks: Vec<Block>,
    mut verdict: Verdict,
    judge: &mut Judge<'_>,
    budget: &mut Budget<'_>,
) -> Result<Verdict, Exhausted> {
    let mut is_rising = verdict.best <= WIN;
    while std::mem::take(&mut is_rising) {
        for blocker in model
            .blockers()
            .filter(|&blocker| attackers.iter().any(|&id| model.can_block(blocker, id)))
        {
            for place in attackers
                .iter()
                .copied()
                .filter(|&id| model.can_block(blocker, id))
                .map(Some)
                .chain([None])
            {
                let mut moved: Vec<Block> =
                    blocks.iter().copied().filter(|block| block.blocker != blocker).collect();
                moved.extend(place.map(|attacker| Block { attacker, blocker }));
                let admits = |&id: &AttackerId| {
                    model
                        .attacker_body(id)
                        .admits(moved.iter().filter(|block| block.attacker == id).count())
                };
                budget.spend((attackers.len() * moved.len() / 8) as u64)?;
                if !verdict.is_enough && attackers.iter().all(admits) {
                    let before = std::mem::replace(&mut verdict, judge(&moved, budget)?);
                    if verdict.best < before.best {
                        (blocks, is_rising) = (moved, true);
                    }
                }
            }
        }
    }
    Ok(verdict)
}
