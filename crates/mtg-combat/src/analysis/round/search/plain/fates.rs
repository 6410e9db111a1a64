//! Branch and bound over who survives a large attack, with a linear program at each node.
//!
//! With few creatures at home, the counter-attack is nearly a sum over the blockers that survive:
//! each scores what it would unblocked. That sum is priced into the fights, which makes the first
//! combat a set-packing problem again. What the creatures at home take off the sum is found exactly
//! for the blockers that are sure to survive, and branching makes more of them sure.

use tiebreak_core::{Budget, Exhausted};

use super::Blocks;
use super::priced::{Homecoming, PricedGang, PricedGangs};
use crate::analysis::packing::{Choice, Gang, Pricing, Program, SCALE, Simplex, Task};
use crate::analysis::round::search::defence::Riposte;
use crate::rules::fight::Fight;
use crate::rules::game::{LOSS, Seat};
use crate::rules::{Block, BlockerId, Load, bits};

/// How many times the spread of all costs it costs to break a node's conditions.
const PENALTY: i64 = 16;
/// A use this close to a whole number is taken for one.
const TOLERANCE: f64 = 1e-3;
/// How much a blocker whose fate is in doubt is worth branching on, beside the size of its threat.
const DOUBT_WEIGHT: f64 = 2.0;

/// A set of blocks.
struct FateNode {
    /// The candidates that they may use.
    open: Vec<u32>,
    /// The blockers that die in all of them.
    doomed: u64,
    /// None of them blunts the counter-attack less.
    blunting: i64,
}

/// What the open candidates of a node have in common.
struct Prospects {
    /// The blockers that can die.
    mortal: u64,
    /// The attackers that are sure to be home for the counter-attack, by position.
    guards: u64,
    /// The tasks whose attacker may or may not be, and those whose gain of life is open.
    open_guards: u64,
    open_gains: u64,
    /// The tasks with more than one candidate.
    open_tasks: u64,
}

/// The solution of a node's linear program.
struct Fractional {
    /// No block of the node costs less.
    bound: i64,
    uses: Vec<(u32, f64)>,
    is_whole: bool,
}

/// A question that divides a node in two.
#[derive(Clone, Copy)]
enum Dichotomy {
    /// Does this task's attacker come home like this?
    ComesHome(usize, Homecoming),
    Dies(usize),
    /// Does this task get this blocker?
    Blocks(usize, usize),
    Uses(u32),
}

struct FateSearch<'b, 's, 'a> {
    blocks: &'b mut Blocks<'s, 'a>,
    riposte: &'b mut Riposte,
    candidates: &'b PricedGangs,
    program: Program,
    simplex: Simplex,
    pricing: Pricing,
}

/// Improves a riposte until it is the best or good enough.
pub(super) fn search(
    blocks: &mut Blocks<'_, '_>,
    candidates: &PricedGangs,
    riposte: &mut Riposte,
    budget: &mut Budget<'_>,
) -> Result<(), Exhausted> {
    let tasks = 0..candidates.attackers.len();
    let program = Program {
        tasks: tasks.map(|class| Task { class, demand: 1, optional: false, earnings: 0 }).collect(),
        capacity: blocks.book.model.survivable(),
        load_magnitude: blocks.book.model.load_magnitude(),
        penalty: PENALTY * 2 * candidates.magnitude,
        ..Program::default()
    };
    let root =
        FateNode { open: (0..candidates.list.len() as u32).collect(), doomed: 0, blunting: 0 };
    let (simplex, pricing) = Default::default();
    FateSearch { blocks, riposte, candidates, program, simplex, pricing }.explore(root, budget)
}

impl<'b> FateSearch<'b, '_, '_> {
    fn candidate(&self, index: u32) -> &'b PricedGang {
        &self.candidates.list[index as usize]
    }

    fn explore(&mut self, mut node: FateNode, budget: &mut Budget<'_>) -> Result<(), Exhausted> {
        while !self.blocks.is_finished(self.riposte)
            && let Some((question, likely)) = self.examine(&mut node, budget)?
        {
            self.explore(self.narrow(&node, question, likely), budget)?;
            node = self.narrow(&node, question, !likely);
        }
        Ok(())
    }

    /// Bounds a node and judges the blocks that come up. Unless that settles it, returns what to
    /// ask next and the likelier answer.
    fn examine(
        &mut self,
        node: &mut FateNode,
        budget: &mut Budget<'_>,
    ) -> Result<Option<(Dichotomy, bool)>, Exhausted> {
        let Some(prospects) = self.prospects(node) else { return Ok(None) };
        let (candidates, life) = (self.candidates, self.blocks.state[Seat::Active].life);
        // The life that is left if the whole counter-attack gets through.
        let spare = |node: &FateNode| i64::from(life) + node.blunting - candidates.damage(u64::MAX);
        let mut solution = None;
        if spare(node) <= 0 {
            let bluntest =
                self.relax(node, |fight| fight.blunting, candidates.magnitude, budget)?;
            let Some(bluntest) = bluntest else { return Ok(None) };
            node.blunting = node.blunting.max(bluntest.bound);
            solution = Some(bluntest);
        }
        let life = spare(node) + candidates.damage(!prospects.mortal);
        let floor = match life {
            ..=0 => LOSS,
            _ => self.blocks.floor(prospects.mortal, prospects.guards, life as i32, budget)?,
        };
        let is_decided =
            prospects.mortal & !node.doomed | prospects.open_guards | prospects.open_gains == 0;
        let has_floor = floor > LOSS / 2;
        if has_floor || is_decided {
            let base = floor - candidates.worth(prospects.mortal);
            let limit = (self.riposte.value - 1 - base).min(candidates.magnitude);
            solution = self.relax(node, |fight| fight.cost, limit, budget)?;
            solution.take_if(|cheapest| base + cheapest.bound >= self.riposte.value);
        }
        Ok(solution.and_then(|solution| {
            let (is_lethal, is_close) = (!has_floor, spare(node) <= 0);
            (self.ask_about_attackers(&prospects, &solution, is_close))
                .or_else(|| self.ask_about_blockers(node, &prospects, &solution, is_lethal))
                .or_else(|| self.ask_about_attackers(&prospects, &solution, true))
                .or_else(|| self.ask_about_gangs(node, &prospects, &solution))
        }))
    }

    /// `None` if the node has no block.
    fn prospects(&self, node: &FateNode) -> Option<Prospects> {
        let (mut mortal, mut guards, mut tasks) = (0, 0, 0);
        let (mut open_guards, mut open_gains, mut open_tasks) = (0, 0, 0);
        for gangs in node.open.chunk_by(|&a, &b| self.candidate(a).task == self.candidate(b).task) {
            let PricedGang { task, homecoming: first, .. } = *self.candidate(gangs[0]);
            for PricedGang { dead, homecoming, .. } in gangs.iter().map(|&at| self.candidate(at)) {
                mortal |= dead;
                open_guards |= u64::from(homecoming.guards != first.guards) << task;
                open_gains |= u64::from(homecoming.gain != first.gain) << task;
            }
            let is_sure = first.guards && open_guards >> task & 1 == 0;
            guards |= u64::from(is_sure) << self.candidates.attackers[task].0;
            open_tasks |= u64::from(gangs.len() > 1) << task;
            tasks += 1;
        }
        (tasks == self.program.tasks.len() && node.doomed & !mortal == 0).then_some(Prospects {
            mortal,
            guards,
            open_guards,
            open_gains,
            open_tasks,
        })
    }

    /// Keeps a sum low, and drops the candidates with which it would be above `limit`. `None` if it
    /// is with all. A whole solution is judged.
    fn relax(
        &mut self,
        node: &mut FateNode,
        measure: fn(&PricedGang) -> i64,
        limit: i64,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Fractional>, Exhausted> {
        budget.spend(100 + 2 * node.open.len() as u64)?;
        let (PricedGangs { list, roster, .. }, program) = (self.candidates, &mut self.program);
        let (tasks, penalty) = (program.tasks.len(), program.penalty);
        let choice =
            |gang, score, load| Choice::new(0, gang, &Fight { score, load, ..Fight::default() });
        program.clear_columns();
        for task in 0..tasks {
            program.add_column(task, &choice(Gang::EMPTY, penalty, Default::default()));
        }
        // Each doomed blocker costs the penalty unless it dies.
        for candidate in node.open.iter().map(|&index| &list[index as usize]) {
            let relief = penalty * i64::from((candidate.dead & node.doomed).count_ones());
            let score = measure(candidate) - relief;
            program.add_column(candidate.task, &choice(candidate.gang, score, candidate.load));
        }
        self.simplex.reset(program, roster);
        self.simplex.solve(program, roster, f64::INFINITY, budget)?;
        self.pricing.update(program, roster, &self.simplex);
        let bound =
            self.pricing.bound(program) + SCALE * penalty * i64::from(node.doomed.count_ones());
        let gap = SCALE * limit.max(-self.candidates.magnitude - 1) - bound;
        if gap < 0 {
            return Ok(None);
        }
        let uses =
            self.simplex.uses().filter(|&(column, uses)| column >= tasks && uses > TOLERANCE);
        let uses: Vec<_> = uses.map(|(column, uses)| (node.open[column - tasks], uses)).collect();
        let mut columns = tasks..;
        node.open
            .retain(|_| columns.next().is_some_and(|at| self.pricing.excess(program, at) <= gap));
        let is_whole = uses.len() == tasks && uses.iter().all(|&(_, uses)| uses > 1.0 - TOLERANCE);
        if is_whole {
            self.judge(uses.iter().map(|&(index, _)| index), budget)?;
        }
        Ok(Some(Fractional { bound: (bound + SCALE - 1).div_euclid(SCALE), uses, is_whole }))
    }

    fn judge(
        &mut self,
        chosen: impl Iterator<Item = u32>,
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        let blocks = chosen.map(|index| self.candidate(index)).flat_map(|candidate| {
            let attacker = self.candidates.attackers[candidate.task];
            bits(candidate.gang.classes).map(move |at| Block { attacker, blocker: BlockerId(at) })
        });
        let blocks = blocks.collect();
        self.blocks.offer(blocks, self.riposte, budget)
    }

    /// How much of a solution passes a test.
    fn share(&self, solution: &Fractional, test: impl Fn(&PricedGang) -> bool) -> f64 {
        solution
            .uses
            .iter()
            .filter(|&&(index, _)| test(self.candidate(index)))
            .map(|used| used.1)
            .sum()
    }

    fn ask_about_attackers(
        &self,
        prospects: &Prospects,
        solution: &Fractional,
        minds_gains: bool,
    ) -> Option<(Dichotomy, bool)> {
        let open = prospects.open_guards | if minds_gains { prospects.open_gains } else { 0 };
        let mut used = solution.uses.iter().map(|&(index, _)| self.candidate(index));
        let PricedGang { task, homecoming, .. } = *used.find(|used| open >> used.task & 1 == 1)?;
        Some((Dichotomy::ComesHome(task, homecoming), true))
    }

    /// Asks about the survivor that would tighten the bound most.
    fn ask_about_blockers(
        &self,
        node: &FateNode,
        prospects: &Prospects,
        solution: &Fractional,
        is_lethal: bool,
    ) -> Option<(Dichotomy, bool)> {
        let rate = |blocker: usize| {
            let dies = self.share(solution, |used| used.dead >> blocker & 1 == 1);
            let damage = self.candidates.damage(1 << blocker);
            let prey = self.candidates.prey(blocker, prospects.guards);
            let stake = if is_lethal { damage + prey } else { prey } as f64;
            let doubt = dies.min(1.0 - dies) * DOUBT_WEIGHT * (damage + 1) as f64;
            (stake * (1.0 - dies) + doubt, blocker, dies > 0.5)
        };
        let rated = bits(prospects.mortal & !node.doomed).map(rate);
        let (_, blocker, dies) = rated.max_by(|a, b| a.0.total_cmp(&b.0))?;
        Some((Dichotomy::Dies(blocker), dies))
    }

    /// Once all fates are decided. `None` if the solution is a best block of the node.
    fn ask_about_gangs(
        &self,
        node: &FateNode,
        prospects: &Prospects,
        solution: &Fractional,
    ) -> Option<(Dichotomy, bool)> {
        let used = || solution.uses.iter().map(|&(index, _)| (index, self.candidate(index)));
        let is_open = |candidate: &PricedGang| prospects.open_tasks >> candidate.task & 1 == 1;
        let is_cheapest = solution.is_whole
            && used().map(|(_, used)| used.cost).sum::<i64>() <= solution.bound
            && used()
                .fold(Load::default(), |load, (_, used)| load + used.load)
                .fits(self.program.capacity)
            && used().fold(0, |dead, (_, used)| dead | used.dead) == node.doomed;
        if is_cheapest {
            // Whatever the attacker could do about this block, it can about any dearer one that
            // gives it the same choices.
            let (index, _) = used().find(|(_, used)| used.has_choice && is_open(used))?;
            return Some((Dichotomy::Uses(index), true));
        }
        let pairs = used().flat_map(|(_, used)| bits(used.gang.classes).map(|at| (used.task, at)));
        let doubts = pairs.map(|(task, at)| {
            let share =
                self.share(solution, |used| used.task == task && used.gang.classes >> at & 1 == 1);
            (share.min(1.0 - share), Dichotomy::Blocks(task, at))
        });
        let doubtful =
            doubts.filter(|doubt| doubt.0 > TOLERANCE).max_by(|a, b| a.0.total_cmp(&b.0));
        let any = || node.open.iter().find(|&&index| is_open(self.candidate(index)));
        let question = doubtful.map(|doubt| doubt.1).or_else(|| Some(Dichotomy::Uses(*any()?)))?;
        Some((question, true))
    }

    /// The blocks of a node that answer a question so.
    fn narrow(&self, node: &FateNode, question: Dichotomy, answer: bool) -> FateNode {
        let has = |set: u64, member: usize| set >> member & 1 == 1;
        let agrees = |&index: &u32| {
            let PricedGang { task, gang, dead, homecoming, .. } = *self.candidate(index);
            match question {
                Dichotomy::ComesHome(asked, so) => task != asked || (homecoming == so) == answer,
                Dichotomy::Dies(blocker) => {
                    !has(gang.classes, blocker) || has(dead, blocker) == answer
                }
                Dichotomy::Blocks(asked, blocker) if task == asked => {
                    has(gang.classes, blocker) == answer
                }
                Dichotomy::Blocks(_, blocker) => !(answer && has(gang.classes, blocker)),
                Dichotomy::Uses(asked) if task == self.candidate(asked).task => {
                    (index == asked) == answer
                }
                Dichotomy::Uses(asked) => {
                    !answer || gang.classes & self.candidate(asked).gang.classes == 0
                }
            }
        };
        let doomed = match question {
            Dichotomy::Dies(blocker) => node.doomed | u64::from(answer) << blocker,
            _ => node.doomed,
        };
        FateNode { open: node.open.iter().copied().filter(agrees).collect(), doomed, ..*node }
    }
}
