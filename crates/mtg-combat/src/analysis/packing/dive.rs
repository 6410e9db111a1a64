//! Depth-first search under fixed prices.
//!
//! A plan costs the bound, plus the excess of each column that it uses, plus the price of each
//! blocker that it leaves unused. None of these is negative, so a small gap leaves few choices.

use tiebreak_core::{Budget, Exhausted};

use super::{Greedy, Incumbent, Pricing, Program, Roster};
use crate::rules::{Load, bits};

/// With more attackers to place, the search would not finish in any case.
const MAX_ATTACKERS: i32 = 40;

/// Buffers for the search.
#[derive(Debug, Default)]
pub struct Dive {
    /// The columns still possible at each level, one level after another, by rising excess.
    live: Vec<Live>,
    summaries: Vec<Summary>,
}

#[derive(Clone, Copy, Debug)]
struct Live {
    excess: i64,
    classes: u64,
    column: u32,
    task: u16,
    has_repeats: bool,
}

/// The live columns of one task.
#[derive(Clone, Copy, Debug)]
struct Summary {
    count: u32,
    least_excess: i64,
    least_load: Load,
}

/// Where the plan so far stands.
#[derive(Clone, Copy)]
struct Node {
    bound: i64,
    load: Load,
    /// The blocker classes that are used up.
    gone: u64,
    attackers_left: i32,
}

impl Dive {
    /// Searches the completions of `start` for at most `effort` units, and says whether it saw
    /// them all.
    pub fn run(
        &mut self,
        (program, roster, pricing): (&Program, &Roster, &Pricing),
        start: &mut Greedy,
        incumbent: &mut Incumbent,
        effort: u64,
        budget: &mut Budget<'_>,
    ) -> Result<bool, Exhausted> {
        let mut node = Node {
            bound: pricing.bound(program),
            load: Load::default(),
            gone: 0,
            attackers_left: start.open.iter().sum(),
        };
        if node.attackers_left > MAX_ATTACKERS {
            return Ok(false);
        }
        for &(column, times) in &start.plan {
            node.bound += pricing.excess(program, column) * i64::from(times);
            node.load = node.load + program.columns[column].load * times;
        }
        let mut priced = 0;
        for (class, &free) in start.free.iter().enumerate() {
            node.gone |= u64::from(free == 0) << class;
            priced |= u64::from(pricing.prices.blockers[class] > 0) << class;
        }
        let gap = incumbent.gap(node.bound);
        self.live.clear();
        for (index, column) in program.columns.iter().enumerate() {
            let excess = pricing.excess(program, index);
            if excess <= gap && column.gang.classes & node.gone == 0 && start.open[column.task] > 0
            {
                let (classes, has_repeats) = (column.gang.classes, column.gang.has_repeats());
                self.live.push(Live {
                    excess,
                    classes,
                    column: index as u32,
                    task: column.task as u16,
                    has_repeats,
                });
            }
        }
        self.live.sort_unstable_by_key(|live| (live.excess, live.column));
        let columns = 0..self.live.len();
        let mut search = Descent {
            dive: self,
            program,
            roster,
            pricing,
            plan: start,
            incumbent,
            priced,
            effort_left: effort as i64,
        };
        search.visit(node, columns, 0, usize::MAX);
        let left = search.effort_left;
        budget.spend((effort as i64 - left) as u64 + program.columns.len() as u64)?;
        Ok(left >= 0)
    }
}

struct Descent<'a> {
    dive: &'a mut Dive,
    program: &'a Program,
    roster: &'a Roster,
    pricing: &'a Pricing,
    plan: &'a mut Greedy,
    incumbent: &'a mut Incumbent,
    /// The blocker classes that have a price.
    priced: u64,
    effort_left: i64,
}

impl Descent<'_> {
    /// `inherited` are the parent's live columns. Those of task `tried_task` before `tried_until`
    /// have had their turn, which keeps copies of an attacker from being permuted.
    fn visit(
        &mut self,
        node: Node,
        inherited: std::ops::Range<usize>,
        tried_until: usize,
        tried_task: usize,
    ) {
        if node.attackers_left == 0 {
            return self.incumbent.offer(self.program, &self.plan.plan);
        }
        self.effort_left -= (inherited.len() / 2 + self.program.tasks.len()) as i64;
        let start = self.dive.live.len();
        let gap = self.incumbent.gap(node.bound);
        let empty =
            Summary { count: 0, least_excess: 0, least_load: Load([i32::MAX; Load::KINDS]) };
        self.dive.summaries.clear();
        self.dive.summaries.resize(self.program.tasks.len(), empty);
        let mut reachable = node.gone;
        for index in inherited {
            let live = self.dive.live[index];
            let task = usize::from(live.task);
            if live.excess > gap {
                break;
            }
            if live.classes & node.gone != 0
                || self.plan.open[task] == 0
                || task == tried_task && index < tried_until
            {
                continue;
            }
            let column = &self.program.columns[live.column as usize];
            if live.has_repeats && !self.roster.has_repeats_for(column.gang, &self.plan.free) {
                continue;
            }
            let summary = &mut self.dive.summaries[task];
            if summary.count == 0 {
                summary.least_excess = live.excess;
            }
            summary.count += 1;
            summary.least_load = summary.least_load.combine(column.load, i32::min);
            reachable |= live.classes;
            self.dive.live.push(live);
        }
        if let Some((task, others)) = self.survey(&node, reachable) {
            self.branch(node, start..self.dive.live.len(), task, others);
        }
        self.dive.live.truncate(start);
    }

    /// The task with the fewest choices, and the least that all else adds to the bound; `None`
    /// if the node is a dead end.
    fn survey(&self, node: &Node, reachable: u64) -> Option<(usize, i64)> {
        let slack =
            |class: usize| self.pricing.prices.blockers[class] * i64::from(self.plan.free[class]);
        let mut excess: i64 = bits(self.priced & !reachable).map(slack).sum();
        let mut load = node.load;
        let (mut tightest, mut fewest) = (0, u32::MAX);
        for (task, (summary, &open)) in self.dive.summaries.iter().zip(&self.plan.open).enumerate()
        {
            if open > 0 {
                if summary.count == 0 {
                    return None;
                }
                excess += summary.least_excess * i64::from(open);
                load = load + summary.least_load * open;
                if summary.count < fewest {
                    (tightest, fewest) = (task, summary.count);
                }
            }
        }
        load.fits(self.program.capacity)
            .then(|| (tightest, excess - self.dive.summaries[tightest].least_excess))
    }

    fn branch(&mut self, node: Node, columns: std::ops::Range<usize>, task: usize, others: i64) {
        self.plan.open[task] -= 1;
        for index in columns.clone() {
            let live = self.dive.live[index];
            if usize::from(live.task) != task {
                continue;
            }
            if self.effort_left < 0 || live.excess + others > self.incumbent.gap(node.bound) {
                break;
            }
            let column = &self.program.columns[live.column as usize];
            let child = Node {
                bound: node.bound + live.excess,
                load: node.load + column.load,
                gone: node.gone | self.roster.take(column.gang, 1, &mut self.plan.free),
                attackers_left: node.attackers_left - 1,
            };
            self.plan.plan.push((live.column as usize, 1));
            self.visit(child, columns.clone(), index, task);
            self.plan.plan.pop();
            self.roster.take(column.gang, -1, &mut self.plan.free);
        }
        self.plan.open[task] += 1;
    }
}
