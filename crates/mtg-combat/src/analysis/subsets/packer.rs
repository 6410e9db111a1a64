//! The best block that survives, from the lists.
//!
//! The table for the score alone mostly gives one. If not, a table for the danger says whether any
//! block survives, and one that puts a price on danger bounds the search for the best that does.

use arrayvec::ArrayVec;
use tiebreak_core::Budget;

use super::MAX_ATTACKERS;
use super::lists::{Listed, Lists, MAX_EXACT};
use super::table::{Measure, SubsetTable};
use crate::rules::{Load, bits};

/// So many prices are tried, each with a short search, before a long one.
const MAX_PRICES: usize = 5;
const LAST_PATIENCE: usize = 30;
/// Sets updated in a table, and gangs looked at in a search, for one unit of the budget.
const SETS_A_UNIT: usize = 80;
const STEPS_A_UNIT: usize = 8;

/// A gang for each of some attackers.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Packing {
    pub attackers: u64,
    pub blockers: u8,
    pub score: i32,
    pub load: Load,
    gangs: [u16; MAX_ATTACKERS],
}

impl Packing {
    /// An attacker's gang, as an index of the lists.
    #[inline]
    pub fn gang(&self, attacker: usize) -> usize {
        self.gangs[attacker].into()
    }

    /// Gives an attacker the gang at this place in its list.
    #[inline]
    pub fn add(&mut self, lists: &Lists, attacker: usize, place: usize) {
        let index = lists.attackers[attacker].1.start + place;
        let gang = &lists.gangs[index];
        self.attackers |= 1 << attacker;
        self.blockers |= gang.blockers;
        (self.score, self.load) = (self.score + gang.score, self.load + gang.load);
        self.gangs[attacker] = index as u16;
    }

    /// Gives an attacker the first of the cheapest gangs that are free.
    #[inline(always)]
    pub fn add_cheapest(&mut self, lists: &Lists, attacker: usize, cost: impl Fn(&Listed) -> i32) {
        let (mut best, mut least) = (0, i32::MAX);
        for (place, gang) in lists.of(attacker).iter().enumerate() {
            if gang.blockers & self.blockers == 0 && cost(gang) < least {
                (best, least) = (place, cost(gang));
            }
        }
        self.add(lists, attacker, best);
    }

    /// Sends home the blockers that a surviving block is no worse without.
    fn tidy(&mut self, lists: &Lists) {
        for attacker in bits(self.attackers) {
            let old = &lists.gangs[self.gang(attacker)];
            let (blockers, load) = (self.blockers ^ old.blockers, self.load - old.load);
            let will_do = |part: &Listed| {
                part.blockers & !old.blockers == 0
                    && part.score <= old.score
                    && lists.survives(load + part.load)
            };
            if let Some(place) = lists.of(attacker).iter().position(will_do) {
                (self.blockers, self.score, self.load) = (blockers, self.score - old.score, load);
                self.add(lists, attacker, place);
            }
        }
    }
}

/// The lists, the attackers that have a choice of gangs, and the fights of the others.
type Posed<'a> = (&'a Lists, &'a [usize], &'a Packing);

/// Buffers: the tables for the score, for the danger, and for a mix of the two.
#[derive(Debug, Default)]
pub(super) struct Packer {
    tables: [SubsetTable; 3],
}

impl Packer {
    /// The best block against a set of attackers, or one that survives for at most `enough`. If
    /// none survives, it is the least dangerous. `None` if the search is too long.
    pub fn solve(
        &mut self,
        lists: &Lists,
        attackers: u64,
        enough: i32,
        budget: &mut Budget<'_>,
    ) -> Option<Packing> {
        let (mut start, mut order) = (Packing::default(), ArrayVec::<_, MAX_ATTACKERS>::new());
        let mut longest = (0, 0);
        for attacker in bits(attackers) {
            match lists.attackers[attacker].1.len() {
                1 => start.add(lists, attacker, 0),
                length => {
                    longest = longest.max((length, order.len()));
                    order.push(attacker);
                }
            }
        }
        let Some(last) = order.len().checked_sub(1) else { return Some(start) };
        // The last attacker needs no level in a table.
        order.swap(longest.1, last);
        if enough == i32::MAX {
            let safest = self.pack_by(1, Measure::DANGER, (lists, &order, &start), budget)?;
            if lists.survives(safest.load) || safest.load.danger() > lists.capacity.danger() {
                return Some(safest);
            }
        }
        let cheap = self.pack(0, Measure::SCORE, (lists, &order, &start), budget)?;
        if lists.survives(cheap.load) {
            return Some(cheap);
        }
        self.solve_in_danger(cheap, (lists, &order, &start), enough, budget)
    }

    /// The best block by a measure, survival aside.
    #[inline(always)]
    fn pack(
        &mut self,
        table: usize,
        measure: Measure,
        (lists, order, start): Posed<'_>,
        budget: &mut Budget<'_>,
    ) -> Option<Packing> {
        let table = &mut self.tables[table];
        let work = table.fill(lists, &order[..order.len() - 1], measure);
        budget.spend((order.len() + work / SETS_A_UNIT) as u64).ok()?;
        let mut packing = *start;
        for (level, &attacker) in order.iter().enumerate().rev() {
            let (free, least) = (lists.blockers ^ packing.blockers, table.least(level));
            packing.add_cheapest(lists, attacker, |gang| {
                measure.of(gang) + least(free ^ gang.blockers)
            });
        }
        Some(packing)
    }

    #[inline(never)]
    fn pack_by(
        &mut self,
        table: usize,
        measure: Measure,
        posed: Posed<'_>,
        budget: &mut Budget<'_>,
    ) -> Option<Packing> {
        self.pack(table, measure, posed, budget)
    }

    fn solve_in_danger(
        &mut self,
        mut cheap: Packing,
        posed @ (lists, order, start): Posed<'_>,
        enough: i32,
        budget: &mut Budget<'_>,
    ) -> Option<Packing> {
        let before = budget.spent();
        let safest = self.pack_by(1, Measure::DANGER, posed, budget)?;
        let patience = STEPS_A_UNIT * (16 + budget.spent() - before) as usize;
        let capacity = lists.capacity;
        let is_safe = |packing: &Packing| packing.load.danger() <= capacity.danger();
        if !is_safe(&safest) {
            return Some(safest);
        }
        let (mut safe, mut best, mut tables) = (safest, None, 2);
        for round in 0..=MAX_PRICES {
            let price = price(&cheap, &safe, lists).filter(|_| round < MAX_PRICES);
            let steps = if price.is_some() { patience } else { LAST_PATIENCE * patience };
            let tables_so_far = &self.tables[..tables];
            let mut search = PackingSearch { lists, tables: tables_so_far, enough, best, steps };
            search.offer(&safe);
            let is_finished = search.visit(order, start).is_some() || search.is_enough();
            budget.spend(((steps - search.steps) / STEPS_A_UNIT) as u64).ok()?;
            best = search.best;
            if is_finished {
                best.iter_mut().for_each(|best| best.tidy(lists));
                return Some(best.unwrap_or(safest));
            }
            let (measure, between) = (price?, self.pack_by(2, price?, posed, budget)?);
            let cost = |packing: &Packing| measure.weigh(packing.score, packing.load.danger());
            if cost(&between) >= cost(&cheap).min(cost(&safe)) {
                // No price does better than this one.
                cheap = safe;
            } else {
                *(if is_safe(&between) { &mut safe } else { &mut cheap }) = between;
            }
            tables = 3;
        }
        None
    }
}

/// The measure by which two blocks cost the same, if it is one that a table can hold.
fn price(cheap: &Packing, safe: &Packing, lists: &Lists) -> Option<Measure> {
    let (score, danger) = (cheap.load.danger() - safe.load.danger(), safe.score - cheap.score);
    let size = i64::from(score) * lists.magnitudes[0] + i64::from(danger) * lists.magnitudes[1];
    (score > 0 && danger >= 0 && size < MAX_EXACT).then_some(Measure { score, danger })
}

/// Depth-first search, within the bound of every table.
struct PackingSearch<'a> {
    lists: &'a Lists,
    tables: &'a [SubsetTable],
    enough: i32,
    best: Option<Packing>,
    steps: usize,
}

impl PackingSearch<'_> {
    fn is_enough(&self) -> bool {
        self.best.is_some_and(|best| best.score <= self.enough)
    }

    fn offer(&mut self, packing: &Packing) {
        if self.lists.survives(packing.load)
            && self.best.is_none_or(|best| packing.score < best.score)
        {
            self.best = Some(*packing);
        }
    }

    /// `None` if it stops early.
    fn visit(&mut self, order: &[usize], packing: &Packing) -> Option<()> {
        let Some((&attacker, others)) = order.split_last() else {
            self.offer(packing);
            return Some(());
        };
        let gangs = self.lists.of(attacker);
        self.steps = self.steps.checked_sub(8 + gangs.len()).filter(|_| !self.is_enough())?;
        let free = self.lists.blockers ^ packing.blockers;
        let spare = (self.lists.capacity - packing.load).danger();
        let bounds: ArrayVec<_, 3> = self
            .tables
            .iter()
            .rev()
            .map(|table| (table.measure, table.least(others.len())))
            .collect();
        for (place, gang) in gangs.iter().enumerate().filter(|(_, gang)| gang.blockers & !free == 0)
        {
            let most =
                self.best.as_ref().map_or(self.lists.magnitudes[0] as i32, |best| best.score - 1);
            let (score, danger) = (most - packing.score - gang.score, spare - gang.load.danger());
            if bounds
                .iter()
                .all(|(measure, least)| least(free ^ gang.blockers) <= measure.weigh(score, danger))
            {
                let mut larger = *packing;
                larger.add(self.lists, attacker, place);
                self.visit(others, &larger)?;
            }
        }
        Some(())
    }
}
