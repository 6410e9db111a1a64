//! The best set of blockers to kill with so much damage.

use smallvec::SmallVec;
use tiebreak_core::Budget;

use super::{Foe, Strength};

/// The searches over kills are exponential, so they give up after this many steps.
pub(super) const MAX_STEPS: u32 = 500;
/// A knapsack of this many blockers, and less than so much damage, is tabulated.
const MIN_GANG_FOR_TABLE: usize = 5;
const MAX_TABULATED: i32 = 256;

/// The most value that so much damage can kill. Damage stays marked, so the damage of two steps
/// can be pooled.
pub(super) fn most_value(
    gang: &[Foe],
    total: &Strength,
    damage: i32,
    budget: &mut Budget<'_>,
) -> Option<i32> {
    most_value_of_few(gang, total, damage)
        .or_else(|| highest_prize(gang, damage, |foe| foe.value, budget))
}

/// The same, if there is little to choose from.
#[inline(always)]
pub(super) fn most_value_of_few(gang: &[Foe], total: &Strength, damage: i32) -> Option<i32> {
    let value = |foe: &Foe| if foe.tally.kill <= damage { foe.tally.value } else { 0 };
    let pair = |a: &Foe, b: &Foe| {
        if a.tally.kill + b.tally.kill <= damage {
            a.tally.value + b.tally.value
        } else {
            value(a).max(value(b))
        }
    };
    match gang {
        _ if total.kill <= damage => Some(total.value),
        [_] => Some(0),
        [first, second] => Some(value(first).max(value(second))),
        [first, second, third] => {
            Some(pair(first, second).max(pair(first, third)).max(pair(second, third)))
        }
        _ => None,
    }
}

/// The highest prize for a set of kills. It is charged for, but never refused: a quick block needs
/// its fights.
pub(super) fn highest_prize(
    gang: &[Foe],
    damage: i32,
    prize: fn(&Strength) -> i32,
    budget: &mut Budget<'_>,
) -> Option<i32> {
    if gang.len() < MIN_GANG_FOR_TABLE || damage >= MAX_TABULATED {
        let mut steps = MAX_STEPS;
        let best = search(gang, damage, prize, &mut steps);
        let _ = budget.spend(u64::from(MAX_STEPS - steps) / 2);
        return best;
    }
    let _ = budget.spend((gang.len() * (4 + damage as usize) / 16) as u64);
    let mut best = SmallVec::<[i32; 64]>::from_elem(0, damage as usize + 1);
    let best = &mut best[..];
    for foe in gang.iter().map(|foe| &foe.tally).filter(|foe| foe.immune == 0) {
        let (kill, prize) = (foe.kill as usize, prize(foe));
        for spent in (kill..best.len()).rev() {
            best[spent] = best[spent].max(best[spent - kill] + prize);
        }
    }
    best.last().copied()
}

fn search(gang: &[Foe], damage: i32, prize: fn(&Strength) -> i32, steps: &mut u32) -> Option<i32> {
    *steps = steps.checked_sub(1)?;
    let mut best = 0;
    for (foe, rest) in distinct(gang) {
        if foe.kill <= damage && foe.immune == 0 && prize(foe) > 0 {
            best = best.max(prize(foe) + search(rest, damage - foe.kill, prize, steps)?);
        }
    }
    Some(best)
}

/// The first of each run of equal foes, with the foes after it.
#[inline]
pub(super) fn distinct(gang: &[Foe]) -> impl Iterator<Item = (&Strength, &[Foe])> {
    let firsts = (0..gang.len()).filter(|&i| i == 0 || gang[i].class != gang[i - 1].class);
    firsts.map(|i| (&gang[i].tally, &gang[i + 1..]))
}
