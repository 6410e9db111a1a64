//! The best attack on a small board.
//!
//! A reply to one attack, with gangs of the idle blockers for those that stayed home, bounds every
//! attack that it survives. The attack with the highest bound is answered next, until none is left.

use std::array::from_fn;

use arrayvec::ArrayVec;
use tiebreak_core::Budget;

use super::lists::{Listed, Lists};
use super::packer::Packing;
use super::{MAX_ATTACKERS, MAX_BLOCKERS, SubsetSearch};
use crate::analysis::Decision;
use crate::rules::{Keyword, Load, Model, bits};

/// An attack's merit is its score in such units, less one for each attacker.
const POINT: i32 = MAX_ATTACKERS as i32 + 1;
/// Above any merit. Of the attacks that no known block survives, the largest is answered first.
const UNREFUTED: i32 = 1 << 30;
const ENTRIES_A_UNIT: usize = 8;

/// The figures of the four sets that differ only in the first two creatures.
type Lanes = [i32; 4];

/// Figures for each set of the creatures that may attack or stay home.
#[derive(Debug, Default)]
pub(super) struct Ceilings {
    merits: Vec<Lanes>,
    /// Buffers for what one refutation gives.
    sums: [Vec<Lanes>; 2],
}

impl SubsetSearch {
    /// The best attack. Short of a win it has the fewest attackers, and a win needs each of them.
    pub fn attack(&mut self, model: &Model, budget: &mut Budget<'_>) -> Option<Decision> {
        if model.blockers().len() > MAX_BLOCKERS {
            return None;
        }
        let mut able = Vec::with_capacity(model.attackers().len());
        able.extend(model.attackers().filter(|&id| model.attacker_body(id).can_attack()));
        self.lists.fill(model, &able, budget)?;
        let (mut forced, mut sure) = (0, 0);
        for (index, &id) in able.iter().enumerate() {
            forced |= u64::from(model.attacker_body(id).has(Keyword::MustAttack)) << index;
            let pays = |gang: &Listed| gang.score > 0 && Load::default().fits(gang.load);
            sure |= u64::from(self.lists.of(index).iter().all(pays)) << index;
        }
        let mut best = self.best_attack(sure | forced, budget)?;
        for attacker in
            bits(if self.lists.survives(best.load) { 0 } else { best.attackers & !forced })
        {
            if !self.lists.survives(best.load - self.lists.gangs[best.gang(attacker)].load) {
                let fewer = best.attackers ^ 1 << attacker;
                let reply = self.packer.solve(&self.lists, fewer, i32::MAX, budget)?;
                best = if self.lists.survives(reply.load) { best } else { reply };
            }
        }
        able.clear();
        able.extend(bits(best.attackers).map(|index| self.lists.attackers[index].0));
        Some(self.decide(able, &best))
    }

    /// The best reply to a best attack with all of `sure`.
    fn best_attack(&mut self, sure: u64, budget: &mut Budget<'_>) -> Option<Packing> {
        let (lists, ceilings) = (&self.lists, &mut self.ceilings);
        let undecided: ArrayVec<_, MAX_ATTACKERS> = bits(lists.everyone() ^ sure).collect();
        add_up(&mut ceilings.merits, (0, &undecided), |_| 1);
        ceilings.merits.as_flattened_mut().iter_mut().for_each(|size| *size += UNREFUTED);
        let (mut reply, mut best, mut bar) = (Packing::default(), Packing::default(), -UNREFUTED);
        loop {
            budget
                .spend((lists.gangs.len() + ceilings.merits.len()).div_ceil(ENTRIES_A_UNIT) as u64)
                .ok()?;
            for attacker in bits(lists.everyone() ^ reply.attackers) {
                reply.add_cheapest(lists, attacker, |gang| gang.score);
            }
            let highest = ceilings.lower(lists, &reply, (sure, &undecided));
            if highest <= bar {
                return Some(best);
            }
            let set = ceilings.merits.as_flattened().iter().position(|&merit| merit == highest)?;
            let attackers = bits(set as u64).fold(sure, |all, index| all | 1 << undecided[index]);
            let size = bits(attackers).count() as i32;
            let enough = (bar + size).div_euclid(POINT);
            reply = self.packer.solve(lists, attackers, enough, budget)?;
            let merit = reply.score * POINT - size;
            if !lists.survives(reply.load) || merit == highest {
                return Some(reply);
            } else if merit > bar {
                (best, bar) = (reply, merit);
            }
        }
    }
}

impl Ceilings {
    /// Takes in a block of all creatures, and returns the highest ceiling that is left.
    fn lower(&mut self, lists: &Lists, block: &Packing, creatures: (u64, &[usize])) -> i32 {
        let gang = |attacker: usize| &lists.gangs[block.gang(attacker)];
        let [merits, loads] = &mut self.sums;
        add_up(merits, creatures, |attacker| gang(attacker).score * POINT - 1);
        for kind in bits(lists.fatal_kinds) {
            add_up(loads, creatures, |attacker| gang(attacker).load.0[kind]);
            let room = lists.capacity.0[kind];
            for (merits, loads) in merits.iter_mut().zip(&*loads) {
                *merits = from_fn(|lane| if loads[lane] > room { i32::MAX } else { merits[lane] });
            }
        }
        let mut highest = [i32::MIN; 4];
        for (ceilings, merits) in self.merits.iter_mut().zip(&*merits) {
            *ceilings = from_fn(|lane| ceilings[lane].min(merits[lane]));
            highest = from_fn(|lane| highest[lane].max(ceilings[lane]));
        }
        highest.into_iter().fold(i32::MIN, i32::max)
    }
}

/// Adds up a figure over the `sure` attackers and each set of the `undecided`. With fewer than two
/// of those, the later lanes repeat the earlier.
#[inline]
fn add_up(
    sums: &mut Vec<Lanes>,
    (sure, undecided): (u64, &[usize]),
    figure: impl Fn(usize) -> i32,
) {
    let [first, second] =
        [0, 1].map(|index| undecided.get(index).map_or(0, |&attacker| figure(attacker)));
    let base: i32 = bits(sure).map(&figure).sum();
    sums.clear();
    sums.push([base, base + first, base + second, base + first + second]);
    for &attacker in undecided.iter().skip(2) {
        let figure = figure(attacker);
        for without in 0..sums.len() {
            sums.push(sums[without].map(|sum| sum + figure));
        }
    }
}
