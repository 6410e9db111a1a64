//! A table over the subsets of a few blockers.
//!
//! For each attacker and each set of free blockers, it holds the least that this attacker and
//! those before it can cost, loads aside. Reading a plan off it is a search only where loads bind.

use tiebreak_core::{Budget, Exhausted};

use super::{Incumbent, Program, Roster};
use crate::rules::Load;

/// The table is updated this many subsets at a time.
const LANES: usize = 8;
/// With more, a table costs more than a relaxation.
const MAX_BLOCKERS: usize = 8;
const MAX_ATTACKERS: i32 = 12;
/// The table holds floats, which compare in bulk on every processor, and are exact up to here.
const MAX_EXACT: i64 = 1 << 24;
/// Where loads bind hard, the relaxation does better than this search.
const MAX_STEPS: u64 = 1500;

/// Buffers for the table.
#[derive(Debug, Default)]
pub struct Table {
    /// Each task's columns, the empty gang first.
    options: Vec<Vec<Entry>>,
    /// One for no attacker, then one for each.
    levels: Vec<Level>,
    plan: Vec<(usize, i32)>,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    blockers: usize,
    cost: i64,
    column: usize,
}

#[derive(Clone, Debug, Default)]
struct Level {
    task: usize,
    /// By the set of free blockers, after a margin of `LANES`.
    least_costs: Vec<f32>,
    least_load: Load,
}

impl Level {
    #[inline]
    fn least_cost(&self, free: usize) -> i64 {
        self.least_costs[LANES + free] as i64
    }

    /// Lets this level's attacker take a gang, with the attackers of `before` sharing the rest.
    #[inline]
    fn allow(&mut self, gang: &Entry, before: &Self) {
        let (high, low) = (gang.blockers / LANES, gang.blockers % LANES);
        let costs = BARRED[low].map(|barred| barred + gang.cost as f32);
        let (blocks, _) = self.least_costs[LANES..].as_chunks_mut::<LANES>();
        // Shifted like this, each set lines up with what the gang leaves of it.
        let (rests, _) = before.least_costs[LANES - low..].as_chunks::<LANES>();
        let mut free = high;
        while let (Some(block), Some(rest)) = (blocks.get_mut(free), rests.get(free ^ high)) {
            *block = std::array::from_fn(|lane| {
                let cost = costs[lane] + rest[lane];
                if cost < block[lane] { cost } else { block[lane] }
            });
            // The next superset of the gang.
            free = (free + 1) | high;
        }
    }
}

/// For a gang's lowest bits, infinity in the lanes that lack one of them.
const BARRED: [[f32; LANES]; LANES] = {
    let mut barred = [[0.0; LANES]; LANES];
    let mut cell = 0;
    while cell < LANES * LANES {
        let (gang, lane) = (cell / LANES, cell % LANES);
        if gang & !lane != 0 {
            barred[gang][lane] = f32::INFINITY;
        }
        cell += 1;
    }
    barred
};

impl Table {
    /// Whether the blockers are few, and all different.
    pub fn suits(roster: &Roster) -> bool {
        roster.supply.len() <= MAX_BLOCKERS && roster.supply.iter().all(|&copies| copies == 1)
    }

    /// Leaves in `incumbent` the best plan of interest, unless it returns false.
    pub fn solve(
        &mut self,
        program: &Program,
        roster: &Roster,
        incumbent: &mut Incumbent,
        budget: &mut Budget<'_>,
    ) -> Result<bool, Exhausted> {
        let unblocked = program
            .tasks
            .iter()
            .zip(&program.columns)
            .map(|(task, column)| column.cost * i64::from(task.demand));
        if program.tasks.iter().map(|task| task.demand).sum::<i32>() > MAX_ATTACKERS
            || unblocked.sum::<i64>() + program.penalty >= MAX_EXACT
        {
            return Ok(false);
        }
        let everyone = (1 << roster.supply.len()) - 1;
        budget.spend((program.columns.len() * (16 + everyone) / 32 + 1) as u64)?;
        let attackers = self.fill(program, everyone);
        self.plan.clear();
        let mut search =
            Search { options: &self.options, plan: &mut self.plan, program, incumbent, steps: 0 };
        search.visit(&self.levels[..=attackers], everyone, 0, Load::default());
        budget.spend(search.steps / 2)?;
        Ok(search.steps <= MAX_STEPS)
    }

    /// Fills the levels, each from the one before it, and returns the index of the last.
    fn fill(&mut self, program: &Program, everyone: usize) -> usize {
        self.options.resize_with(self.options.len().max(program.tasks.len()), Vec::new);
        self.options.iter_mut().for_each(Vec::clear);
        for (index, column) in program.columns.iter().enumerate() {
            self.options[column.task].push(Entry {
                blockers: column.gang.classes as usize,
                cost: column.cost,
                column: index,
            });
        }
        self.levels.resize_with(MAX_ATTACKERS as usize + 1, Level::default);
        self.levels[0].least_costs.resize(LANES + (everyone + 1).max(LANES), 0.0);
        let mut filled = 0;
        for (index, task) in program.tasks.iter().enumerate() {
            let (unblocked, gangs) = (self.options[index][0], &self.options[index][1..]);
            let loads = self.options[index].iter().map(|entry| program.columns[entry.column].load);
            let least_load = loads.reduce(|a, b| a.combine(b, i32::min)).unwrap_or_default();
            for _ in 0..task.demand {
                let [before, level, ..] = &mut self.levels[filled..] else { break };
                (level.task, level.least_load) = (index, before.least_load + least_load);
                level.least_costs.clear();
                level
                    .least_costs
                    .extend(before.least_costs.iter().map(|rest| rest + unblocked.cost as f32));
                for gang in gangs.iter().filter(|gang| gang.cost < unblocked.cost) {
                    level.allow(gang, before);
                }
                filled += 1;
            }
        }
        filled
    }
}

struct Search<'a> {
    options: &'a [Vec<Entry>],
    plan: &'a mut Vec<(usize, i32)>,
    program: &'a Program,
    incumbent: &'a mut Incumbent,
    steps: u64,
}

impl Search<'_> {
    /// Finds a gang for the attacker of the last level, and goes on to the others.
    fn visit(&mut self, levels: &[Level], free: usize, cost: i64, load: Load) {
        let [.., rest, level] = levels else {
            return self.incumbent.offer(self.program, self.plan);
        };
        let options = &self.options[level.task];
        self.steps += options.len() as u64;
        let floor = cost + level.least_cost(free);
        // The gangs that keep to the table come first: unless loads bind, they settle it.
        for keeps_to_table in [true, false] {
            for entry in options.iter().filter(|entry| entry.blockers & !free == 0) {
                let bound = cost + entry.cost + rest.least_cost(free ^ entry.blockers);
                let load = || load + self.program.columns[entry.column].load;
                if (bound == floor) == keeps_to_table
                    && bound <= self.incumbent.limit
                    && (load() + rest.least_load).fits(self.program.capacity)
                {
                    let load = load();
                    self.plan.push((entry.column, 1));
                    self.visit(
                        &levels[..levels.len() - 1],
                        free ^ entry.blockers,
                        cost + entry.cost,
                        load,
                    );
                    self.plan.pop();
                    if floor > self.incumbent.limit
                        || self.incumbent.is_enough()
                        || self.steps > MAX_STEPS
                    {
                        return;
                    }
                }
            }
        }
    }
}
