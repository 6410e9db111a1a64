//! The best kills of a first or double striker among many blockers, by dynamic programming.

use tiebreak_core::Budget;

use super::division::Division;
use super::first_strike::SMALL_GANG;
use super::{Foe, Strength, Striker, shortcut};
use crate::rules::Keyword;

/// Caps the table's memory at 12 MB.
const MAX_CELLS: usize = 1_500_000;
const IMPOSSIBLE: i64 = i64::MIN / 2;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Lot {
    KilledEarly,
    KilledLate,
    Spared,
}

/// What the attacker has left when it comes to a blocker.
#[derive(Clone, Copy)]
struct Means {
    early: usize,
    /// The toughness that it still has to spare, since its two blows do not kill everything.
    surplus: usize,
    /// The harm that it can still take.
    room: usize,
}

/// For each blocker and all means, the most that killing it and those after it can gain.
pub(super) struct KillTable<'a> {
    striker: &'a Striker,
    gang: &'a [Foe],
    start: Means,
    strikes_again: bool,
    must_live: bool,
    merits: Vec<i64>,
}

impl<'a> KillTable<'a> {
    /// The table of the best choice, and whether the attacker dies by it. It must outlive the first
    /// step, and not wither.
    pub fn best(
        striker: &'a Striker,
        gang: &'a [Foe],
        total: &Strength,
        budget: &mut Budget<'_>,
    ) -> Option<(Self, bool)> {
        let reckless = Self::new(striker, gang, total, false, budget)?;
        let in_danger = total.harm() >= striker.health;
        if !in_danger || striker.least_harm(gang, total, budget)? >= striker.health {
            return Some((reckless, in_danger));
        }
        let careful = Self::new(striker, gang, total, true, budget)?;
        let dies = reckless.merit() - striker.worth() > careful.merit();
        Some((if dies { reckless } else { careful }, dies))
    }

    fn new(
        striker: &'a Striker,
        gang: &'a [Foe],
        total: &Strength,
        must_live: bool,
        budget: &mut Budget<'_>,
    ) -> Option<Self> {
        let strikes_again = striker.late_against(total) > 0;
        let surplus = if strikes_again { total.kill - striker.power_against(total) } else { 0 };
        let room = if must_live { striker.health - 1 - total.early_harm } else { 0 };
        let [early, surplus, room] = [striker.early, surplus, room].map(|n| n.max(0) as usize);
        let sides = [gang.len(), early, surplus, room];
        let cells = sides.iter().fold(1_usize, |cells, side| cells.saturating_mul(side + 1));
        if cells > MAX_CELLS {
            return None;
        }
        let _ = budget.spend(cells as u64 / 6);
        let (start, merits) = (Means { early, surplus, room }, vec![IMPOSSIBLE; cells]);
        let mut table = Self { striker, gang, start, strikes_again, must_live, merits };
        let end = table.index(gang.len(), Means { early: 0, surplus: 0, room: 0 });
        table.merits[end..][..(early + 1) * (room + 1)].fill(0);
        (0..gang.len()).rev().for_each(|blocker| table.fill(blocker));
        Some(table)
    }

    /// The value killed and the lifelink denied.
    pub fn merit(&self) -> i64 {
        self.merits[self.index(0, self.start)]
    }

    fn index(&self, blocker: usize, means: Means) -> usize {
        let Means { early, surplus, room } = self.start;
        ((blocker * (surplus + 1) + means.surplus) * (room + 1) + means.room) * (early + 1)
            + means.early
    }

    /// Each possible fate of a blocker, with its prize and the means that it leaves.
    fn fates(
        &self,
        blocker: usize,
        means: Means,
    ) -> impl Iterator<Item = (Lot, i64, Means)> + use<> {
        let (foe, scoring) = (&self.gang[blocker].tally, self.striker.scoring);
        let (kill, value) = (foe.kill as usize, scoring.creature * i64::from(foe.value));
        let denied = scoring.life * i64::from(foe.late_gain);
        let room = means.room.checked_sub(if self.must_live { foe.late_harm as usize } else { 0 });
        let early = means.early.checked_sub(kill).filter(|_| foe.immune == 0);
        let late = room.filter(|_| self.strikes_again && foe.immune == 0);
        let surplus = means.surplus.saturating_sub(kill);
        let fates = [
            early.map(|early| (Lot::KilledEarly, value + denied, Means { early, ..means })),
            late.map(|room| (Lot::KilledLate, value, Means { room, ..means })),
            room.map(|room| (Lot::Spared, 0, Means { surplus, room, ..means })),
        ];
        fates.into_iter().flatten()
    }

    /// Fills a blocker's cells from the next one's, a row of early damage at a time.
    fn fill(&mut self, blocker: usize) {
        for surplus in 0..=self.start.surplus {
            for room in 0..=self.start.room {
                let means = Means { surplus, room, ..self.start };
                for (_, prize, left) in self.fates(blocker, means) {
                    let (row, next) = (self.index(blocker, means), self.index(blocker + 1, left));
                    let (merits, later) = self.merits.split_at_mut(row + 1);
                    let later = &later[next - row - 1 - left.early..next - row];
                    for (merit, rest) in merits[row - left.early..].iter_mut().zip(later) {
                        *merit = (*merit).max(prize + rest);
                    }
                }
            }
        }
    }

    /// A best division for a double striker against a large gang, where whole kills decide it.
    pub fn division(striker: &Striker, gang: &[Foe], budget: &mut Budget<'_>) -> Option<Division> {
        let total = Strength::of(gang);
        let strikes_twice = striker.early > 0 && striker.late_against(&total) > 0;
        if gang.len() <= SMALL_GANG
            || !strikes_twice
            || striker.body.withers()
            || !shortcut::applies(striker, &total)
        {
            return None;
        }
        let (table, _) = KillTable::best(striker, gang, &total, budget)?;
        let tramples_over =
            striker.body.has(Keyword::Trample) && striker.power_against(&total) > total.lethal;
        let (mut means, mut early, mut late) = (table.start, Vec::new(), Vec::new());
        for (blocker, Foe { tally, .. }) in gang.iter().enumerate() {
            let merit = |&(_, prize, left): &(Lot, i64, Means)| {
                prize + table.merits[table.index(blocker + 1, left)]
            };
            let (fate, _, left) = table.fates(blocker, means).max_by_key(merit)?;
            let needed = if tramples_over || fate != Lot::Spared { tally.lethal } else { 0 };
            early.push(if fate == Lot::KilledEarly { needed } else { 0 });
            late.push(needed - early[blocker]);
            means = left;
        }
        // What is left of the first blow starts on the victims of the second.
        for (early, late) in early.iter_mut().zip(&mut late) {
            let advance = (*late).min(means.early as i32);
            (*early, *late) = (*early + advance, *late - advance);
            means.early -= advance as usize;
        }
        Some(Division { early, late })
    }
}
