//! The gangs of an attacker that takes many blockers to stop.
//!
//! The defender picks a gang and the attacker then solves a knapsack in it: knapsack interdiction.
//! In a `duel` the blockers come one by one instead, and the attacker settles each one's fate before
//! it sees the next. That can only cost the attacker, so the value of this game, which a table holds,
//! is a lower bound. The search sharpens it with hindsight on the blockers chosen so far.

use std::ops::Range;

use tiebreak_core::Exhausted;

use super::duel::{Duel, FORBIDDEN, Recruit, Stance};
use super::{Hunt, PROHIBITIVE, Wanted};
use crate::analysis::growth::Contender;
use crate::rules::fight::{Foe, Strength, Striker};
use crate::rules::{Keyword, sort_by_key};

/// Caps the table's memory at 20 MB, and the depth of the search.
const MAX_CELLS: u64 = 5_000_000;
const MAX_BLOCKERS: i32 = 200;
const CELLS_A_UNIT: u64 = 32;
/// What a row costs besides its cells.
const ROW_COST: usize = 20;
/// The units that a short search takes besides its table.
const SEARCH_COST: u64 = 1000;
/// Hindsight follows so many lines of the attacker's play.
const MAX_STANCES: usize = 48;

fn cells(striker: &Striker, blockers: usize) -> u64 {
    let sides = [striker.early, striker.late, striker.health, blockers as i32];
    sides.iter().fold(2, |cells: u64, &side| cells.saturating_mul(side as u64 + 1))
}

/// About what a search costs, in units of the budget.
pub(super) fn cost(striker: &Striker, blockers: usize) -> u64 {
    SEARCH_COST + cells(striker, blockers).min(MAX_CELLS) / CELLS_A_UNIT
}

/// Whether the table is small enough, and each blocker absorbs its lethal damage and no more.
pub(super) fn suits(striker: &Striker, contenders: &[Contender]) -> bool {
    let blockers: i32 = contenders.iter().map(|contender| contender.copies).sum();
    let touches_twice =
        striker.early > 0 && striker.late > 0 && striker.body.has(Keyword::Deathtouch);
    let is_odd = |Contender { foe: Foe { tally, .. }, .. }: &Contender| {
        tally.protected + tally.counters > 0 || touches_twice && tally.immune > 0
    };
    blockers <= MAX_BLOCKERS
        && striker.health.max(striker.early + striker.late) < u16::MAX.into()
        && cells(striker, blockers as usize) <= MAX_CELLS
        && striker.body.takes_gangs()
        && !contenders.iter().any(is_odd)
}

/// Buffers for the table and its search.
#[derive(Debug, Default)]
pub(super) struct Interdiction {
    duel: Duel,
    /// For each blocker and stance, the value of the rest of the game.
    values: Vec<i32>,
    /// For each level of the search, stances that the attacker can reach.
    reached: Vec<Reached>,
    /// For each row, its place in the newest level of `reached`.
    places: Vec<usize>,
    /// What the search may spend once it has found a cheaper gang.
    patience: u64,
    deadline: u64,
}

#[derive(Clone, Copy, Debug)]
struct Reached {
    stance: Stance,
    gained: i32,
    /// That and the value of the rest of the game, when the stance was reached.
    promise: i32,
}

impl Interdiction {
    /// Under [`Wanted::Cheapest`], no gang costs less than what this returns.
    pub fn run(
        &mut self,
        hunt: &mut Hunt<'_, '_>,
        contenders: &[Contender],
    ) -> Result<i64, Exhausted> {
        let mut floor = PROHIBITIVE;
        for kills_early in [true, false] {
            if !self.duel.pose(hunt, contenders, kills_early) {
                continue;
            }
            let units = self.fill(hunt);
            hunt.budget.spend(units)?;
            self.reached.clear();
            self.reached.push(Reached { stance: self.duel.start, gained: 0, promise: 0 });
            (self.patience, self.deadline) = (units, u64::MAX);
            hunt.members.clear();
            let bound = self.bound(0, 0..1);
            if self.is_of_interest(hunt, bound) {
                self.search(hunt, 0, 0..1, &Strength::default())?;
            }
            let is_cut_short = hunt.budget.spent() > self.deadline;
            floor = floor.min(if is_cut_short {
                bound
            } else {
                bound.max(hunt.query.below - self.duel.rounding())
            });
        }
        Ok(floor.min(hunt.query.below))
    }

    fn is_of_interest(&self, hunt: &Hunt<'_, '_>, bound: i64) -> bool {
        // Rounding would make every gang that ties with the cheapest look cheaper.
        let doubt = if hunt.query.wanted == Wanted::Cheapest { self.duel.rounding() } else { 0 };
        bound < hunt.query.below - doubt
    }

    /// Solves the game from the last blocker to the first, and returns the units that this took.
    fn fill(&mut self, hunt: &Hunt<'_, '_>) -> u64 {
        let (duel, count) = (&self.duel, self.duel.recruits.len());
        let (width, layer) = (usize::from(duel.start.health) + 1, duel.cell(1, Stance::default()));
        self.values.resize(self.values.len().max((count + 1) * layer), 0);
        self.places.resize(self.places.len().max(layer / width), 0);
        let mut spent: usize = duel.recruits.iter().map(|recruit| recruit.lethal as usize).sum();
        duel.for_each_row(spent, |stance| {
            let [dead, alive] = duel.outcome(hunt, stance);
            let row = &mut self.values[duel.cell(count, stance)..][..width];
            row.fill(alive);
            row[0] = dead;
        });
        let mut rows = 0;
        for (index, recruit) in duel.recruits.iter().enumerate().rev() {
            spent -= recruit.lethal as usize;
            let (level, next) = self.values[index * layer..].split_at_mut(layer);
            let row = |stance: Stance| &next[duel.cell(0, stance)..][..width];
            duel.for_each_row(spent, |stance| {
                let values = &mut level[duel.cell(0, stance)..][..width];
                values.fill(i32::MIN);
                duel.answer(recruit, stance, |prize, harm, after| {
                    let (dead, alive) = values.split_at_mut(usize::from(harm).min(width));
                    let rests = row(after);
                    dead.iter_mut().for_each(|value| *value = (*value).max(prize + rests[0]));
                    alive
                        .iter_mut()
                        .zip(rests)
                        .for_each(|(value, rest)| *value = (*value).max(prize + rest));
                });
                if values[0] == i32::MIN {
                    values.fill(FORBIDDEN);
                }
                values
                    .iter_mut()
                    .zip(row(stance))
                    .for_each(|(value, &absent)| *value = absent.min(*value));
                rows += 1;
            });
        }
        4 * count as u64 + (rows * (ROW_COST + width)) as u64 / CELLS_A_UNIT
    }

    /// No gang costs less that has reached these stances, and may add the blockers from `next` on.
    fn bound(&self, next: usize, stances: Range<usize>) -> i64 {
        let value =
            |reached: &Reached| reached.gained + self.values[self.duel.cell(next, reached.stance)];
        let most = self.reached[stances].iter().map(value).max();
        most.filter(|&value| value < FORBIDDEN / 2)
            .map_or(PROHIBITIVE, |value| self.duel.cost(value))
    }

    /// The most promising stances after one more blocker, one for each row.
    fn advance(&mut self, index: usize, stances: Range<usize>) -> Range<usize> {
        let (duel, start) = (&self.duel, self.reached.len());
        for at in stances {
            let old = self.reached[at];
            duel.answer(&duel.recruits[index], old.stance, |prize, harm, after| {
                let stance = after.hurt(harm);
                let gained = old.gained + prize;
                let new = Reached {
                    stance,
                    gained,
                    promise: gained + self.values[duel.cell(index + 1, stance)],
                };
                let place = &mut self.places[duel.row(stance)];
                let is_rival = |rival: &&mut Reached| {
                    *place >= start && duel.row(rival.stance) == duel.row(stance)
                };
                match self.reached.get_mut(*place).filter(is_rival) {
                    Some(rival)
                        if (new.promise, stance.health) > (rival.promise, rival.stance.health) =>
                    {
                        *rival = new;
                    }
                    Some(_) => {}
                    None => {
                        *place = self.reached.len();
                        self.reached.push(new);
                    }
                }
            });
        }
        if self.reached.len() > start + MAX_STANCES {
            sort_by_key(&mut self.reached[start..], |reached| -i64::from(reached.promise));
            self.reached.truncate(start + MAX_STANCES);
        }
        start..self.reached.len()
    }

    /// Decides on the blocker at `index`, the more promising way first.
    fn search(
        &mut self,
        hunt: &mut Hunt<'_, '_>,
        index: usize,
        stances: Range<usize>,
        total: &Strength,
    ) -> Result<(), Exhausted> {
        let Some(&Recruit { foe, .. }) = self.duel.recruits.get(index) else {
            return self.conclude(hunt, total);
        };
        hunt.budget.spend(2 + 3 * stances.len() as u64 / 2)?;
        // Leaving out one copy leaves out the rest.
        let copies =
            self.duel.recruits[index..].iter().take_while(|other| other.foe.class == foe.class);
        let (next_class, mark) = (index + copies.count(), self.reached.len());
        let larger = if self.duel.can_use(hunt.striker, total, &foe.tally) {
            self.advance(index, stances.clone())
        } else {
            mark..mark
        };
        let (with, without) =
            (self.bound(index + 1, larger.clone()), self.bound(next_class, stances.clone()));
        for joins in [with < without, with >= without] {
            if hunt.budget.spent() > self.deadline {
                break;
            } else if joins && self.is_of_interest(hunt, with) {
                hunt.members.push(foe);
                self.search(hunt, index + 1, larger.clone(), &(*total + foe.tally))?;
                hunt.members.pop();
            } else if !joins && self.is_of_interest(hunt, without) {
                self.search(hunt, next_class, stances.clone(), total)?;
            }
        }
        self.reached.truncate(mark);
        Ok(())
    }

    fn conclude(&mut self, hunt: &mut Hunt<'_, '_>, total: &Strength) -> Result<(), Exhausted> {
        if total.size == 0 {
            return Ok(());
        }
        let fight = hunt.striker.fight(hunt.model, hunt.members, total, hunt.budget)?;
        let price = hunt.members.iter().map(|foe| hunt.query.prices.blockers[foe.class]).sum();
        let known = hunt.found.len();
        hunt.consider(total, &fight, price)?;
        if hunt.query.wanted == Wanted::Cheapest && hunt.found.len() > known {
            self.deadline = self.deadline.min(hunt.budget.spent() + self.patience);
        }
        Ok(())
    }
}
