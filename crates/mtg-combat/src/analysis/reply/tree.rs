//! Branch and price, for the gaps that hold too many gangs to list.
//!
//! A branch sets terms for some attackers' gangs. Columns that break them stay in the relaxation at
//! a penalty, so every branch starts from the basis of the last.

use smallvec::SmallVec;
use tiebreak_core::{Budget, Exhausted};

use super::ReplySearch;
use super::gap::Obstacle;
use crate::analysis::gangs::{Profile, Terms};
use crate::analysis::packing::{SCALE, Task};
use crate::rules::fight::Strength;
use crate::rules::{Load, MAX_CLASSES, Model, bits};

/// A share this close to none or all is no reason to branch.
const WHOLE: f64 = 1e-3;
/// Listing a task's gangs may take so many units for each pair of blockers.
const LISTING_EFFORT: u64 = 100;
/// Questions on the task with too many gangs count so much more, and those on one blocker so much less.
const CROWDED_WEIGHT: f64 = 4.0;
const BLOCKER_WEIGHT: f64 = 0.01;
const MAX_SINGLED_OUT: i32 = 4;
/// When branches have added so many columns, most of them go.
const MAX_COLUMNS: usize = 3000;

/// A question on which the relaxed solution is undecided.
#[derive(Clone, Copy, Debug)]
enum Question {
    Dooms,
    AbsorbsMoreThan(i32),
    /// Whether the only blocker of this class is kept for the task, or kept from it.
    Keeps(usize),
}

#[derive(Clone, Copy, Debug)]
struct Fork {
    task: usize,
    question: Question,
    /// How far the relaxed solution says yes.
    share: f64,
    stake: f64,
}

impl Fork {
    fn apply(&self, yes: bool, terms: &mut [Terms]) {
        let own = &mut terms[self.task];
        match self.question {
            Question::Dooms => own.dooms = Some(yes),
            Question::AbsorbsMoreThan(damage) if yes => own.least_absorbed = damage + 1,
            Question::AbsorbsMoreThan(damage) => own.most_absorbed = damage,
            Question::Keeps(class) => {
                for (task, terms) in terms.iter_mut().enumerate() {
                    terms.barred |= u64::from((task == self.task) != yes) << class;
                }
            }
        }
    }
}

impl ReplySearch {
    /// Gives each of a few equal attackers with many gangs a task of its own, since most questions
    /// concern one attacker. Says whether there were any.
    pub(super) fn single_out_large_attackers(&mut self) -> bool {
        let tasks = &mut self.program.tasks;
        let before = tasks.len();
        for index in (0..before).rev() {
            let task = tasks[index];
            if self.matchup.pairings[task.class].is_large
                && task.demand <= MAX_SINGLED_OUT
                && tasks.len() < MAX_CLASSES
            {
                tasks.splice(
                    index..=index,
                    std::iter::repeat_n(Task { demand: 1, ..task }, task.demand as usize),
                );
            }
        }
        let has_changed = tasks.len() > before;
        if has_changed {
            self.add_known_gangs();
        }
        has_changed
    }

    /// Finds the best block that keeps to `terms`, whose relaxation has just been solved.
    pub(super) fn branch(
        &mut self,
        model: &Model,
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        let units = LISTING_EFFORT * (self.matchup.roster.supply.len() as u64).max(10).pow(2);
        let crowded = match self.close_gap(model, units, budget) {
            Ok(()) => return Ok(()),
            Err(Obstacle::Budget) => return Err(Exhausted),
            Err(Obstacle::Crowd(task)) => task,
        };
        self.pricing.update(&self.program, &self.matchup.roster, &self.simplex);
        self.profile_columns(model, budget);
        let Some(fork) = self.best_fork(crowded) else {
            return self.close_gap(model, u64::MAX, budget).map_err(|_| Exhausted);
        };
        let (floor, terms) = (self.floor, self.terms.clone());
        for yes in [fork.share >= 0.5, fork.share < 0.5] {
            if self.incumbent.gap(floor) < 0 {
                break;
            }
            fork.apply(yes, &mut self.terms);
            let status = self.explore(model, budget);
            self.floor = floor;
            self.terms.clone_from(&terms);
            status?;
        }
        Ok(())
    }

    fn explore(&mut self, model: &Model, budget: &mut Budget<'_>) -> Result<(), Exhausted> {
        let is_crowded = self.program.columns.len() > self.posed_columns + MAX_COLUMNS;
        if is_crowded {
            self.program.drop_columns(self.posed_columns..self.posed_columns + MAX_COLUMNS * 3 / 4);
            self.profiles.truncate(self.posed_columns);
            self.simplex.reset(&self.program, &self.matchup.roster);
        }
        self.profile_columns(model, budget);
        for (index, &profile) in self.profiles.iter().enumerate() {
            let terms = &self.terms[self.program.columns[index].task];
            self.program.set_barred(index, !terms.allows(profile));
        }
        self.simplex.take_new_costs(&self.program);
        budget.spend(self.profiles.len() as u64)?;
        if self.generate_columns(model, budget)? {
            return Ok(());
        }
        self.branch(model, budget)
    }

    fn profile_columns(&mut self, model: &Model, budget: &mut Budget<'_>) {
        for column in &self.program.columns[self.profiles.len()..] {
            let striker = &self.matchup.pairings[self.program.tasks[column.task].class].striker;
            let mut gang = SmallVec::<[_; 8]>::new();
            for class in bits(column.gang.classes) {
                let foe = striker.face(class, &model.blocker_classes()[class].body);
                (0..self.matchup.roster.copies(column.gang, class)).for_each(|_| gang.push(foe));
            }
            self.profiles.push(Profile::of(striker, &gang, &Strength::of(&gang), budget));
        }
    }

    /// The open question with the most at stake.
    fn best_fork(&self, crowded: Option<usize>) -> Option<Fork> {
        let columns = &self.program.columns;
        let used: Vec<_> =
            self.simplex.uses().filter(|&(index, _)| !columns[index].is_barred).collect();
        let life = (SCALE + self.pricing.prices.load[Load::LIFE]) as f64 / SCALE as f64;
        let mut best: Option<Fork> = None;
        for (task, posed) in self.program.tasks.iter().enumerate() {
            let striker = &self.matchup.pairings[posed.class].striker;
            let own = || used.iter().filter(move |&&(index, _)| columns[index].task == task);
            let mut ask =
                |question, weight: f64, holds: &dyn Fn(&Profile) -> bool, against: Option<f64>| {
                    let share_if = |answer| -> f64 {
                        own()
                            .filter(|&&(index, _)| holds(&self.profiles[index]) == answer)
                            .map(|used| used.1)
                            .sum()
                    };
                    let weight =
                        if Some(task) == crowded { weight * CROWDED_WEIGHT } else { weight };
                    let share = share_if(true);
                    let doubt = share.min(against.unwrap_or_else(|| share_if(false)));
                    if doubt > WHOLE && best.is_none_or(|best| doubt * weight > best.stake) {
                        best = Some(Fork { task, question, share, stake: doubt * weight });
                    }
                };
            if posed.demand == 1 {
                // Pricing cannot tell which gangs a first striker survives, unless it kills them all.
                if striker.early == 0 || self.terms[task].most_absorbed < i32::MAX {
                    ask(Question::Dooms, 1.0 + striker.worth() as f64, &|gang| gang.dooms, None);
                }
                for &(index, _) in own() {
                    let damage = self.profiles[index].absorbed;
                    let above = own().filter(|used| self.profiles[used.0].absorbed > damage);
                    let Some(&(next, _)) = above.min_by_key(|used| self.profiles[used.0].absorbed)
                    else {
                        continue;
                    };
                    let rise = (columns[index].load - columns[next].load).danger().max(1);
                    let middle = (damage + self.profiles[next].absorbed - 1) / 2;
                    ask(
                        Question::AbsorbsMoreThan(middle),
                        life * f64::from(rise),
                        &|gang| gang.absorbed > damage,
                        None,
                    );
                }
            }
            for class in bits(own().fold(0, |all, used| all | columns[used.0].gang.classes)) {
                let has = |gang: &Profile| gang.classes >> class & 1 == 1;
                let elsewhere = used
                    .iter()
                    .filter(|used| columns[used.0].task != task && has(&self.profiles[used.0]));
                if self.matchup.roster.supply[class] == 1 {
                    let price = self.pricing.prices.blockers[class] as f64 / SCALE as f64;
                    ask(
                        Question::Keeps(class),
                        (1.0 + price) * BLOCKER_WEIGHT,
                        &has,
                        Some(elsewhere.map(|used| used.1).sum()),
                    );
                }
            }
        }
        best
    }
}
