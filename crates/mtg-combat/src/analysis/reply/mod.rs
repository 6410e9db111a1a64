//! The defender's best reply to an attack.

mod fallback;
mod gap;
mod tree;

use tiebreak_core::{Budget, Exhausted};

use super::counts::AttackSet;
use super::gangs::{GangSearch, Profile, Query, Terms, Wanted};
use super::matchup::Matchup;
use super::packing::{
    Choice, Dive, Greedy, Incumbent, Pick, Pricing, Program, SCALE, Simplex, Task, branch_and_cut,
};
use crate::rules::{AttackerId, Block, BlockerId, Load, MAX_CLASSES, Model, Scoring, sort_by_key};

/// A new gang is worth another relaxation only if it saves this much, scaled.
const WORTHWHILE: i64 = SCALE / 256;
/// A penalty is so many spreads, so that even a small part of one is more than any block can gain.
const PENALTY: i64 = 32;
/// A round of pricing adds at most so many gangs for each task.
const GANGS_A_ROUND: usize = 3;
/// Before a wider gap is listed, the known gangs get so many units a column and task to narrow it.
const WIDE_GAP: i64 = 4 * SCALE;
const KNOWN_EFFORT: u64 = 30;
/// The life that a relaxation keeps to spare, for its rounding to use.
const MARGINS: [i32; 2] = [3, 9];
/// So many generated gangs are kept for the other attacks on a board.
const MAX_POOL: usize = 1000;
/// A dive gets this many budget units a column, for so many columns at most.
const DIVE_EFFORT: u64 = 16;
const MAX_DIVE_COLUMNS: usize = 300;

/// What the defender keeps low.
#[derive(Clone, Copy, Debug)]
pub(super) enum Objective {
    Score,
    /// For when the game is lost anyway.
    Damage,
}

/// What the defender is to achieve.
#[derive(Clone, Copy, Debug)]
pub(super) struct Goal {
    pub capacity: Load,
    /// Only blocks that cost at most this are of interest.
    pub limit: i64,
    /// A block that costs at most this ends the search.
    pub enough: i64,
}

/// The search, with its buffers. Its result is `incumbent`.
#[derive(Debug, Default)]
pub(super) struct ReplySearch {
    pub matchup: Matchup,
    pub incumbent: Incumbent,
    /// No block costs less than this, scaled.
    floor: i64,
    program: Program,
    simplex: Simplex,
    pricing: Pricing,
    gangs: GangSearch,
    greedy: Greedy,
    dive: Dive,
    /// For each task, the least priced cost of any gang, known or not.
    least: Vec<i64>,
    extended: Vec<Pick>,
    /// The program of the gangs within a gap.
    listed: Program,
    /// For each task, what the branch at hand asks of its gangs.
    terms: Vec<Terms>,
    /// One for each column, as far as branching has needed them.
    profiles: Vec<Profile>,
    /// The columns that there were before any branching.
    posed_columns: usize,
}

impl ReplySearch {
    /// Starts over on a board: see [`Matchup::prepare`].
    pub fn prepare(
        &mut self,
        model: &Model,
        objective: Objective,
        attacks: impl Fn(usize) -> bool,
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        let range = model.score_range();
        let (scoring, spread) = match objective {
            Objective::Score => (model.scoring(), range.end() - range.start()),
            Objective::Damage => (Scoring::DAMAGE, Scoring::DAMAGE.poison * model.load_magnitude()),
        };
        (self.program.spread, self.program.penalty) = (spread + 1, PENALTY * (spread + 1));
        self.program.load_magnitude = model.load_magnitude();
        self.matchup.prepare(model, scoring, attacks, budget)
    }

    /// Poses one attack, to be blocked at best unless a block is found that is good `enough`.
    pub fn pose_attack(&mut self, model: &Model, counts: &AttackSet, enough: i64) {
        let goal =
            Goal { capacity: counts.capacity(model), limit: *model.score_range().end(), enough };
        self.pose(tasks(model, counts), goal);
    }

    /// No block of the last search costs less than this.
    pub fn floor(&self) -> i64 {
        (self.floor + SCALE - 1).div_euclid(SCALE)
    }

    /// Sets the attackers to block and the goal, with the gangs known so far as columns.
    pub fn pose(&mut self, tasks: impl Iterator<Item = Task>, goal: Goal) {
        self.program.tasks.clear();
        self.program.tasks.extend(tasks.filter(|task| task.demand > 0));
        self.program.capacity = goal.capacity;
        self.incumbent.reset(goal.limit, goal.enough);
        self.floor = i64::MIN / 2;
        self.add_known_gangs();
    }

    fn add_known_gangs(&mut self) {
        self.add_empty_gangs();
        let (mut first_task, mut worst_load) = ([u8::MAX; MAX_CLASSES], Load::default());
        for (index, (task, unblocked)) in
            self.program.tasks.iter().zip(&self.program.columns).enumerate().rev()
        {
            first_task[task.class] = index as u8;
            worst_load = worst_load + unblocked.load * task.demand;
        }
        // If the defender would survive without a block, only gangs that lower the score matter.
        let is_at_ease = worst_load.fits(self.program.capacity);
        for choice in &self.matchup.pool {
            let class = choice.class();
            if is_at_ease && choice.score >= self.matchup.pairings[class].unblocked.score {
                continue;
            }
            let mut task = usize::from(first_task[class]);
            while self.program.tasks.get(task).is_some_and(|task| task.class == class) {
                self.program.add_column(task, choice);
                task += 1;
            }
        }
    }

    fn add_empty_gangs(&mut self) {
        self.program.clear_columns();
        for task in 0..self.program.tasks.len() {
            self.program
                .add_column(task, &self.matchup.pairings[self.program.tasks[task].class].unblocked);
        }
    }

    /// Finds the best block of the posed attack.
    pub fn solve(&mut self, model: &Model, budget: &mut Budget<'_>) -> Result<(), Exhausted> {
        if self.solve_unblockable() || self.approach(model, budget)? {
            return Ok(());
        }
        if self.single_out_large_attackers() && self.approach(model, budget)? {
            return Ok(());
        }
        if self.incumbent.gap(self.floor) > WIDE_GAP {
            self.search_known(budget)?;
        }
        self.profiles.clear();
        self.posed_columns = self.program.columns.len();
        self.branch(model, budget)
    }

    /// Solves a program in which nothing can be blocked, and says whether it was one.
    fn solve_unblockable(&mut self) -> bool {
        let is_safe = |task: &Task| self.matchup.pairings[task.class].contenders.is_empty();
        let is_unblockable = self.program.tasks.iter().all(is_safe);
        if is_unblockable {
            self.guess();
        }
        is_unblockable
    }

    /// Solves the relaxation over all gangs and rounds it. Says whether that settles the matter.
    pub fn approach(&mut self, model: &Model, budget: &mut Budget<'_>) -> Result<bool, Exhausted> {
        self.simplex.reset(&self.program, &self.matchup.roster);
        self.terms.clear();
        self.terms.resize(self.program.tasks.len(), Terms::ANY);
        self.generate_columns(model, budget)
    }

    /// The same from the basis and under the terms at hand.
    fn generate_columns(
        &mut self,
        model: &Model,
        budget: &mut Budget<'_>,
    ) -> Result<bool, Exhausted> {
        loop {
            let is_whole = self.relax(budget)?;
            if self.incumbent.is_enough() {
                return Ok(true);
            }
            self.pricing.update(&self.program, &self.matchup.roster, &self.simplex);
            if !is_whole
                && self.pricing.bound(&self.program) <= self.incumbent.enough.saturating_mul(SCALE)
            {
                // The known gangs may well be enough, and new ones are dear to look for.
                self.round_with_care(budget)?;
                if self.incumbent.is_enough() {
                    return Ok(true);
                }
            }
            let has_news = self.find_cheaper_gangs(model, budget)?;
            self.floor = self.floor.max(self.pricing.bound_with(&self.program, &self.least));
            if self.incumbent.gap(self.floor) < 0 {
                return Ok(true);
            }
            if !has_news {
                self.round_with_care(budget)?;
                return Ok(self.incumbent.gap(self.floor) < 0);
            }
        }
    }

    /// Finds a good block quickly, from the gangs known so far.
    pub fn sketch(&mut self, budget: &mut Budget<'_>) -> Result<(), Exhausted> {
        if self.solve_unblockable() {
            return Ok(());
        }
        self.simplex.reset(&self.program, &self.matchup.roster);
        if self.relax(budget)? || self.incumbent.is_enough() {
            return Ok(());
        }
        self.pricing.update(&self.program, &self.matchup.roster, &self.simplex);
        self.round_with_care(budget)
    }

    /// Solves the relaxation over the known gangs and offers a rounding of it. Says whether the
    /// solution was whole.
    fn relax(&mut self, budget: &mut Budget<'_>) -> Result<bool, Exhausted> {
        let (program, roster) = (&mut self.program, &self.matchup.roster);
        self.simplex.solve(program, roster, f64::INFINITY, budget)?;
        self.greedy.round_down(program, roster, &self.simplex);
        let is_whole = self.greedy.is_complete();
        self.greedy.finish(program, roster, &mut self.incumbent);
        Ok(is_whole)
    }

    /// Searches the known gangs for a good block for a while.
    fn search_known(&mut self, budget: &mut Budget<'_>) -> Result<(), Exhausted> {
        let size = self.program.tasks.len() * self.program.columns.len();
        let mut portion = budget.portion(KNOWN_EFFORT * size as u64);
        let (roster, simplex) = (&self.matchup.roster, self.simplex.clone());
        let _ =
            branch_and_cut(&mut self.program, roster, simplex, &mut self.incumbent, &mut portion);
        budget.spend(portion.spent())
    }

    /// Keeps the whole part of the relaxed solution, and searches a little for the rest. That solution
    /// often leaves no life to spare, so that none of its roundings survive. One with a margin follows.
    fn round_with_care(&mut self, budget: &mut Budget<'_>) -> Result<(), Exhausted> {
        self.greedy.round_down(&self.program, &self.matchup.roster, &self.simplex);
        self.dive(budget)?;
        for margin in MARGINS {
            if self.incumbent.cost.is_some()
                || self.pricing.prices.load[Load::LIFE] == 0
                || self.incumbent.gap(self.pricing.bound(&self.program)) < 0
            {
                break;
            }
            let (mut simplex, rows) = (self.simplex.clone(), self.program.side_rows.len());
            self.program.add_margin(Load::LIFE, margin);
            let status =
                simplex.solve(&mut self.program, &self.matchup.roster, f64::INFINITY, budget);
            self.program.side_rows.truncate(rows);
            status?;
            self.greedy.round_down(&self.program, &self.matchup.roster, &simplex);
            self.dive(budget)?;
        }
        Ok(())
    }

    fn dive(&mut self, budget: &mut Budget<'_>) -> Result<bool, Exhausted> {
        let effort = DIVE_EFFORT * self.program.columns.len().min(MAX_DIVE_COLUMNS) as u64;
        let priced = (&self.program, &self.matchup.roster, &self.pricing);
        self.dive.run(priced, &mut self.greedy, &mut self.incumbent, effort, budget)
    }

    /// Looks among all gangs for each task's cheapest. Says whether any was worth adding.
    fn find_cheaper_gangs(
        &mut self,
        model: &Model,
        budget: &mut Budget<'_>,
    ) -> Result<bool, Exhausted> {
        let known = self.program.columns.len();
        self.least.clone_from(&self.pricing.least);
        let prices = &self.pricing.prices;
        for (index, terms) in self.terms.iter().enumerate() {
            let (class, below) = (self.program.tasks[index].class, self.least[index]);
            let query = Query { class, prices, terms, below, wanted: Wanted::Cheapest };
            self.gangs.found.clear();
            self.least[index] = self.gangs.run(model, &mut self.matchup, query, budget)?;
            if self.least[index] < below - WORTHWHILE {
                for choice in self.gangs.found.iter().rev().take(GANGS_A_ROUND) {
                    self.program.add_column(index, choice);
                    if self.matchup.pool.len() < self.matchup.contenders.len() + MAX_POOL {
                        self.matchup.pool.push(*choice);
                    }
                }
            }
        }
        Ok(self.program.columns.len() > known)
    }

    /// The classes that lose by attacking, at the prices of the last relaxation.
    pub fn losers(&self) -> u64 {
        let tasks = self.program.tasks.iter().zip(&self.least);
        tasks.fold(0, |losers, (task, &least)| losers | u64::from(least < 0) << task.class)
    }

    /// The best block's picks, in the order of their use by ever larger attacks. Then come gangs of
    /// the idle blockers, for those of `all` that it has none for.
    pub fn extend_to(&mut self, all: &AttackSet) -> &[Pick] {
        let (picks, Matchup { pairings, pool, roster, .. }) = (&mut self.extended, &self.matchup);
        picks.clone_from(&self.incumbent.picks);
        sort_by_key(picks, |pick| pick.score + (i64::from(pick.optional) << 48));
        let (mut missing, free) = (*all, &mut self.greedy.free);
        free.clone_from(&roster.supply);
        let mut busy = 0;
        for pick in &*picks {
            missing[pick.class] -= pick.times as u16;
            busy |= roster.take(pick.gang, pick.times, free);
        }
        let gain = |choice: &Choice| {
            let unblocked = &pairings[choice.class()].unblocked;
            let saved = unblocked.score - choice.score;
            saved / i64::from(choice.gang.classes.count_ones())
        };
        let is_possible =
            |choice: &&Choice| choice.gang.classes & busy == 0 && missing[choice.class()] > 0;
        let mut ranking: Vec<_> = pool
            .iter()
            .filter(is_possible)
            .map(|choice| (gain(choice), choice))
            .filter(|&(gain, _)| gain > 0)
            .collect();
        sort_by_key(&mut ranking, |&(gain, _)| -gain);
        let unblocked = pairings.iter().map(|pairing| &pairing.unblocked);
        for choice @ &Choice { gang, score, load, .. } in
            ranking.into_iter().map(|(_, choice)| choice).chain(unblocked)
        {
            let class = choice.class();
            let times = roster.times(gang, free, missing[class].into());
            if times > 0 {
                roster.take(gang, times, free);
                missing[class] -= times as u16;
                picks.push(Pick { class, optional: true, gang, times, score, load });
            }
        }
        picks
    }

    /// The blocks of a plan. Within each class, the first creatures are the ones that fight.
    pub fn blocks(&self, model: &Model, attackers: &[AttackerId], picks: &[Pick]) -> Vec<Block> {
        let mut blocks = Vec::with_capacity(model.blockers().len());
        let (mut attackers_passed, mut blockers_used) =
            ([0_u16; MAX_CLASSES], [0_u16; MAX_CLASSES]);
        let next = |used: &mut u16| usize::from(std::mem::replace(used, *used + 1));
        let is_everyone = attackers.len() == model.attackers().len();
        for pick in picks.iter().filter(|pick| pick.gang.classes != 0) {
            let members = &model.attacker_classes()[pick.class].members;
            let fighters =
                std::iter::from_fn(|| members.get(next(&mut attackers_passed[pick.class])))
                    .map(|&position| AttackerId(position))
                    .filter(|id| is_everyone || attackers.binary_search(id).is_ok());
            for attacker in fighters.take(pick.times as usize) {
                self.matchup.roster.visit(pick.gang, |class, copies| {
                    for _ in 0..copies {
                        let blocker = BlockerId(
                            model.blocker_classes()[class].members[next(&mut blockers_used[class])],
                        );
                        blocks.push(Block { attacker, blocker });
                    }
                });
            }
        }
        blocks
    }
}

fn tasks(model: &Model, counts: &AttackSet) -> impl Iterator<Item = Task> {
    (0..model.attacker_classes().len()).map(|class| Task {
        class,
        demand: counts[class].into(),
        optional: false,
        earnings: 0,
    })
}
