//! Branch and bound over blocks, with a judge for those that a relaxation leaves open.
//!
//! Each attacker's gangs are listed with their costs in the relaxation. Dynamic programming over
//! the subsets of blockers then gives the least that the attackers still to come can cost, with
//! the life total as a Lagrangian term, so the search meets few dead ends.

use std::cmp::Reverse;

use smallvec::SmallVec;
use tiebreak_core::{Budget, Exhausted};

use crate::analysis::counts::AttackSet;
use crate::rules::fight::{Foe, Strength, Striker};
use crate::rules::game::WIN;
use crate::rules::{AttackerId, Block, BlockerId, Keyword, Load, Model, Relaxation, WIDE};

/// The tables tell apart the subsets of so many blockers, and take the others to be always free.
const TRACKED: usize = 12;
/// With more gangs in all, the search would not finish in any case.
const MAX_GANGS: usize = 200_000;
const MAX_ATTACKERS: usize = 100;
/// From so many blockers on, a local search first improves the block to beat.
const MANY_BLOCKERS: usize = 6;
/// A cost that no block has, and that is safe to add to.
const UNREACHABLE: i32 = i32::MAX / 2;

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

/// A gang before one attacker.
#[derive(Debug)]
struct Entrant {
    /// The class of each blocker.
    members: SmallVec<[u8; 8]>,
    /// Its tracked blockers, as bits.
    tracked: usize,
    cost: i64,
    load: Load,
}

/// For each attacker and each set of free blockers, the least weight of the fights from there on.
struct Outlay {
    /// The weights of a point of cost and of a point of life.
    weights: [i64; 2],
    least: Vec<Vec<i32>>,
}

/// The sums of the fights so far.
#[derive(Clone, Copy)]
struct Prefix {
    cost: i64,
    load: Load,
    free: usize,
}

/// The search.
pub(in crate::analysis) struct Enumerator<'a, 'j> {
    model: &'a Model,
    attackers: &'a [AttackerId],
    /// By attacker class.
    gangs: &'a [Vec<Entrant>],
    outlays: Vec<Outlay>,
    /// The least load of the fights from each attacker on.
    least_loads: Vec<Load>,
    capacity: Load,
    pruning: Pruning,
    judge: &'a mut Judge<'j>,
    verdict: Verdict,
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
        let model = &case.model;
        let mut verdict = Verdict { best: incumbent.1, is_enough: false };
        if model.blockers().len() >= MANY_BLOCKERS {
            verdict = climb(model, attackers, incumbent.0.to_vec(), verdict, judge, budget)?;
        }
        if verdict.is_enough {
            return Ok(());
        } else if attackers.len() > MAX_ATTACKERS {
            return Err(Exhausted);
        }
        let mut attackers = attackers.to_vec();
        attackers.sort_by_key(|&id| {
            (
                Reverse(model.attacker_body(id).leeway),
                Reverse(model.attacker_body(id).power),
                model.attacker_class(id),
            )
        });
        let (gangs, everyone) = list_gangs(model, &attackers, pruning.by_dominance, budget)?;
        let mut capacity = AttackSet::of(model, &attackers).capacity(model);
        if !pruning.by_survival {
            capacity = Load([i32::MAX; Load::KINDS]);
        }
        let of = |id: &AttackerId| &gangs[model.attacker_class(*id)][..];
        let lists: Vec<&[Entrant]> = attackers.iter().map(of).collect();
        let extreme = |gangs: &[Entrant], pick: fn(i32, i32) -> i32| {
            gangs.iter().map(|gang| gang.load).reduce(|a, b| a.combine(b, pick)).unwrap_or_default()
        };
        let mut least_loads = vec![Load::default(); lists.len() + 1];
        (0..lists.len())
            .rev()
            .for_each(|at| least_loads[at] = least_loads[at + 1] + extreme(lists[at], i32::min));
        let is_at_ease = lists
            .iter()
            .map(|gangs| i64::from(extreme(gangs, i32::max).0[Load::LIFE]))
            .sum::<i64>()
            <= i64::from(capacity.0[Load::LIFE]);
        let point = model.scoring().life.max(1);
        let weights = [[1, 0], [0, 1], [1, point], [1, 3 * point]];
        let outlays = weights[..if is_at_ease { 1 } else { 4 }]
            .iter()
            .map(|&weights| Outlay::new(weights, &lists, everyone, budget));
        let outlays = outlays.collect::<Result<_, _>>()?;
        let (busy, blocks) = (vec![0; model.blocker_classes().len()], case.forced.clone());
        let mut search = Enumerator {
            model,
            attackers: &attackers,
            gangs: &gangs,
            outlays,
            least_loads,
            capacity,
            pruning,
            judge,
            verdict,
            busy,
            blocks,
        };
        search.descend(0, 0, Prefix { cost: 0, load: Load::default(), free: everyone }, budget)
    }

    /// The least that a block which goes on from a prefix can cost; `None` if none survives.
    fn bound(&self, depth: usize, prefix: &Prefix) -> Option<i64> {
        (prefix.load + self.least_loads[depth]).fits(self.capacity).then_some(())?;
        let room = i64::from(self.capacity.0[Load::LIFE]) - i64::from(prefix.load.0[Load::LIFE]);
        self.outlays.iter().try_fold(i64::MIN, |bound, outlay| {
            let least =
                Some(outlay.least[depth][prefix.free]).filter(|&least| least < UNREACHABLE / 2)?;
            let rest = i64::from(least) - outlay.weights[1] * room;
            if outlay.weights[0] == 0 {
                (rest <= 0).then_some(bound)
            } else {
                Some(bound.max(prefix.cost + rest))
            }
        })
    }

    fn is_open(&self, bound: i64) -> bool {
        !self.verdict.is_enough
            && self
                .pruning
                .offset
                .is_none_or(|offset| offset + bound < self.verdict.best || self.verdict.best >= WIN)
    }

    /// Tries the gangs of one attacker from index `first` on, the most promising first.
    fn descend(
        &mut self,
        depth: usize,
        first: usize,
        prefix: Prefix,
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        let Some(&attacker) = self.attackers.get(depth) else {
            self.verdict = (self.judge)(&self.blocks, budget)?;
            return Ok(());
        };
        let (model, class) = (self.model, self.model.attacker_class(attacker));
        let gangs = &self.gangs[class];
        budget.spend(8 + gangs.len() as u64 / 3)?;
        let is_free = |gang: &Entrant| {
            gang.tracked & !prefix.free == 0
                && gang.members.chunk_by(u8::eq).all(|run| {
                    self.busy[usize::from(run[0])] + run.len()
                        <= model.blocker_classes()[usize::from(run[0])].members.len()
                })
        };
        let mut children = SmallVec::<[(i64, usize, Prefix); 8]>::new();
        for (index, gang) in gangs.iter().enumerate().skip(first).filter(|(_, gang)| is_free(gang))
        {
            let next = Prefix {
                cost: prefix.cost + gang.cost,
                load: prefix.load + gang.load,
                free: prefix.free ^ gang.tracked,
            };
            children.extend(
                self.bound(depth + 1, &next)
                    .filter(|&bound| self.is_open(bound))
                    .map(|bound| (bound, index, next)),
            );
        }
        children.sort_by_key(|&(bound, index, _)| (bound, gangs[index].members.len()));
        let has_twin =
            self.attackers.get(depth + 1).is_some_and(|&next| model.attacker_class(next) == class);
        for (bound, index, next) in children {
            if !self.is_open(bound) {
                break;
            }
            let placed = self.blocks.len();
            for class in gangs[index].members.iter().map(|&class| usize::from(class)) {
                self.blocks.push(Block {
                    attacker,
                    blocker: BlockerId(model.blocker_classes()[class].members[self.busy[class]]),
                });
                self.busy[class] += 1;
            }
            self.descend(depth + 1, if has_twin { index } else { 0 }, next, budget)?;
            gangs[index].members.iter().for_each(|&class| self.busy[usize::from(class)] -= 1);
            self.blocks.truncate(placed);
        }
        Ok(())
    }
}

impl Outlay {
    fn new(
        weights: [i64; 2],
        lists: &[&[Entrant]],
        everyone: usize,
        budget: &mut Budget<'_>,
    ) -> Result<Self, Exhausted> {
        let mut least = vec![vec![0; everyone + 1]];
        let limit = i64::from(UNREACHABLE / 4) / (1 + lists.len() as i64);
        for gangs in lists.iter().rev() {
            let (mut level, later) = (vec![UNREACHABLE; everyone + 1], &least[least.len() - 1]);
            for gang in *gangs {
                let weight =
                    weights[0] * gang.cost + weights[1] * i64::from(gang.load.0[Load::LIFE]);
                // A lower weight only loosens the bound.
                let weight =
                    if weight < -limit { return Err(Exhausted) } else { weight.min(limit) as i32 };
                budget.spend(1 + (everyone >> gang.tracked.count_ones()) as u64 / 8)?;
                let mut free = gang.tracked;
                while let Some(cell) = level.get_mut(free) {
                    *cell = (*cell).min(weight + later[free ^ gang.tracked]);
                    free = (free + 1) | gang.tracked;
                }
            }
            least.push(level);
        }
        least.reverse();
        Ok(Self { weights, least })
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

/// The gangs of each attacker class, and the set of all tracked blockers.
fn list_gangs(
    model: &Model,
    attackers: &[AttackerId],
    by_dominance: bool,
    budget: &mut Budget<'_>,
) -> Result<(Vec<Vec<Entrant>>, usize), Exhausted> {
    let classes = model.blocker_classes();
    let able =
        attackers.iter().fold(0, |able, &id| able | model.legal_blockers(model.attacker_class(id)));
    let (mut bits, mut tracked) = (vec![0; classes.len()], 0);
    for class in
        crate::rules::bits(able).filter(|&class| classes[class].members.len() == 1).take(TRACKED)
    {
        (bits[class], tracked) = (1 << tracked, tracked + 1);
    }
    let mut lists: Vec<Vec<Entrant>> =
        model.attacker_classes().iter().map(|_| Vec::new()).collect();
    let mut room = MAX_GANGS;
    for &id in attackers {
        let (class, striker) =
            (model.attacker_class(id), Striker::new(model.attacker_body(id), model.scoring()));
        if lists[class].is_empty() {
            let mut foes: Vec<Foe> = crate::rules::bits(model.legal_blockers(class))
                .map(|class| striker.face(class, &classes[class].body))
                .collect();
            foes.sort_by_key(|foe| (is_ordinary(model, foe), Reverse(foe.tally.harm())));
            let mut lister = Lister {
                model,
                striker,
                bits: &bits,
                by_dominance,
                gang: Vec::new(),
                list: Vec::new(),
                room,
            };
            lister.grow(&foes, Strength::default(), true, budget)?;
            (room, lists[class]) = (room - lister.list.len().min(room), lister.list);
        }
    }
    Ok((lists, (1 << tracked) - 1))
}

/// Whether a blocker does nothing but absorb damage and deal it in the regular step.
fn is_ordinary(model: &Model, foe: &Foe) -> bool {
    let body = &model.blocker_classes()[foe.class].body;
    body.early_power() == 0
        && !body.withers()
        && !body.has(Keyword::Lifelink)
        && body.leeway == 0
        && !body.has(Keyword::CantBlockAlone)
}

/// Lists the gangs of one attacker.
struct Lister<'a> {
    model: &'a Model,
    striker: Striker,
    bits: &'a [usize],
    by_dominance: bool,
    gang: Vec<Foe>,
    list: Vec<Entrant>,
    room: usize,
}

impl Lister<'_> {
    /// Lists the gang if it `is_wanted`, and those that add some of the `foes` to it.
    fn grow(
        &mut self,
        foes: &[Foe],
        total: Strength,
        is_wanted: bool,
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        let (body, classes) = (self.striker.body, self.model.blocker_classes());
        budget.spend(4 + foes.len() as u64)?;
        if is_wanted && body.admits(self.gang.len()) && (body.ransom == 0 || !self.gang.is_empty())
        {
            self.keep(&total, budget)?;
        }
        if !self.gang.is_empty() && !body.takes_gangs() {
            return Ok(());
        }
        let leeway = self
            .gang
            .iter()
            .fold(body.leeway, |sum, foe| sum.saturating_add(classes[foe.class].body.leeway));
        let force = self.striker.early + self.striker.late;
        let is_lonely = matches!(self.gang[..], [only] if classes[only.class].body.has(Keyword::CantBlockAlone));
        // The gang is legal and lets nothing through, so the attacker can ignore a further blocker.
        let is_shut = self.by_dominance
            && !self.gang.is_empty()
            && body.admits(self.gang.len())
            && !is_lonely
            && (!body.has(Keyword::Trample) && leeway < WIDE
                || total.lethal >= force.saturating_add(leeway.saturating_mul(2)));
        let can_spare = |foe: &&Foe| {
            foe.tally.immune == 0
                && (foe.tally.kill <= self.striker.early + leeway || body.withers())
                && self.striker.early > 0
        };
        let sure_harm = total.harm()
            - self.gang.iter().filter(can_spare).map(|foe| foe.tally.late_harm).sum::<i32>();
        let is_dead = sure_harm >= self.striker.health.saturating_add(leeway);
        for (index, foe) in foes.iter().enumerate() {
            let is_redundant = is_shut && is_ordinary(self.model, foe);
            if is_redundant && is_dead {
                break;
            } else if self.gang.iter().filter(|member| member.class == foe.class).count()
                < classes[foe.class].members.len()
            {
                let larger = total + foe.tally;
                self.gang.push(*foe);
                self.grow(
                    &foes[index..],
                    larger,
                    !is_redundant || larger.harm().saturating_add(leeway) >= self.striker.health,
                    budget,
                )?;
                self.gang.pop();
            }
        }
        Ok(())
    }

    fn keep(&mut self, total: &Strength, budget: &mut Budget<'_>) -> Result<(), Exhausted> {
        let mut fight = self.striker.fight(self.model, &self.gang, total, budget)?;
        fight.load.0[Load::UNMET] =
            (self.gang.is_empty() && self.striker.body.has(Keyword::MustBeBlocked)).into();
        let reach =
            (self.striker.early + self.striker.late).saturating_add(self.striker.body.leeway);
        let toll = |foe: &Foe| {
            let body = &self.model.blocker_classes()[foe.class].body;
            if foe.tally.kill <= reach.saturating_add(body.leeway) {
                i64::from(body.toll)
            } else {
                0
            }
        };
        self.list.push(Entrant {
            members: self.gang.iter().map(|foe| foe.class as u8).collect(),
            tracked: self.gang.iter().map(|foe| self.bits[foe.class]).sum(),
            cost: fight.score - self.gang.iter().map(toll).sum::<i64>(),
            load: fight.load,
        });
        if self.list.len() > self.room { Err(Exhausted) } else { budget.spend(8) }
    }
}
