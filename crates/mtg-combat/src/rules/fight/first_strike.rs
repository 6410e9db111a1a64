//! Whom to kill, for an attacker whose early kills spare it damage and deny lifelink.

use tiebreak_core::Budget;

use super::kill_table::KillTable;
use super::knapsack::{MAX_STEPS, distinct, highest_prize, most_value};
use super::{Foe, Strength, Striker};

/// Up to so many blockers, trying every set of kills is quickest.
pub(super) const SMALL_GANG: usize = 5;

/// The best of each kind over the attacker's choices of whom to kill.
#[derive(Default)]
pub(super) struct Kills {
    /// Kills, less the attacker's death and the gang's late lifelink.
    pub score: i64,
    pub dies: bool,
    /// Some value that it can kill, and the most harm that it takes for that.
    pub value: i32,
    pub harm: i32,
    pub least_late_gain: i32,
}

/// `None` if the choice is too large, or is not one of whole kills.
pub(super) fn best_kills(
    striker: &Striker,
    gang: &[Foe],
    total: &Strength,
    budget: &mut Budget<'_>,
) -> Option<Kills> {
    let late = striker.late_against(total);
    let value = most_value(gang, total, striker.early + late, budget)?;
    if gang.len() > SMALL_GANG
        && !striker.body.withers()
        && let Some(kills) = by_tables(striker, gang, total, value, budget)
    {
        return Some(kills);
    }
    let mut search = KillSearch {
        striker,
        ideal: striker.scoring.creature * i64::from(value),
        strikes_again: late > 0,
        steps: MAX_STEPS,
        best: Kills { score: i64::MIN, dies: false, value: 0, harm: 0, least_late_gain: i32::MAX },
    };
    let nobody = KillSet {
        early_left: striker.early,
        all_left: striker.early + late,
        surplus: total.kill - striker.early - late,
        value: 0,
        harm: total.harm(),
        late_gain: total.late_gain,
    };
    let status = search.grow(nobody, gang);
    let _ = budget.spend(u64::from(MAX_STEPS - search.steps) / 2);
    // Wither also weakens what it does not kill, which matters unless all has gone well without.
    status.filter(|()| search.is_ideal() || !striker.body.withers()).map(|()| search.best)
}

/// `value` is the most that the attacker can kill.
fn by_tables(
    striker: &Striker,
    gang: &[Foe],
    total: &Strength,
    value: i32,
    budget: &mut Budget<'_>,
) -> Option<Kills> {
    let harm = striker.least_harm(gang, total, budget)?;
    let (dies, kills_all) = (harm >= striker.health, total.kill <= striker.power_against(total));
    let scoring = striker.scoring;
    if total.late_gain == 0 && (dies || kills_all) {
        let score = scoring.creature * i64::from(value) - if dies { striker.worth() } else { 0 };
        let harm = if dies { total.harm() } else { harm };
        return Some(Kills { score, dies, value, harm, least_late_gain: 0 });
    }
    let denied = highest_prize(gang, striker.early, |foe| foe.late_gain, budget)?;
    let (table, dies) = KillTable::best(striker, gang, total, budget)?;
    Some(Kills {
        score: table.merit()
            - scoring.life * i64::from(total.late_gain)
            - if dies { striker.worth() } else { 0 },
        dies,
        value,
        harm: total.harm(),
        least_late_gain: total.late_gain - denied,
    })
}

/// One choice of whom to kill, as it grows.
#[derive(Clone, Copy)]
struct KillSet {
    early_left: i32,
    all_left: i32,
    /// The toughness that a double striker still has to spare.
    surplus: i32,
    value: i32,
    harm: i32,
    late_gain: i32,
}

struct KillSearch<'a> {
    striker: &'a Striker,
    /// The score of the most kills, with no harm done.
    ideal: i64,
    strikes_again: bool,
    steps: u32,
    best: Kills,
}

impl KillSearch<'_> {
    fn grow(&mut self, mut kills: KillSet, gang: &[Foe]) -> Option<()> {
        self.steps = self.steps.checked_sub(1)?;
        self.consider(kills);
        for (foe, rest) in distinct(gang) {
            if self.is_ideal() {
                break;
            } else if foe.immune > 0 || foe.kill > kills.all_left {
                continue;
            }
            let late_kill = KillSet {
                all_left: kills.all_left - foe.kill,
                value: kills.value + foe.value,
                ..kills
            };
            if foe.kill <= kills.early_left {
                let early_kill = KillSet {
                    early_left: kills.early_left - foe.kill,
                    harm: kills.harm - foe.late_harm,
                    late_gain: kills.late_gain - foe.late_gain,
                    ..late_kill
                };
                self.grow(early_kill, rest)?;
            }
            if self.strikes_again {
                self.grow(late_kill, rest)?;
                if kills.surplus <= 0 {
                    break;
                }
                kills.surplus -= foe.kill;
            }
        }
        Some(())
    }

    fn is_ideal(&self) -> bool {
        self.best.score == self.ideal && self.best.least_late_gain == 0 && !self.best.dies
    }

    fn consider(&mut self, kills: KillSet) {
        let (scoring, best) = (self.striker.scoring, &mut self.best);
        let dies = kills.harm >= self.striker.health;
        let score = scoring.creature * i64::from(kills.value)
            - scoring.life * i64::from(kills.late_gain)
            - if dies { self.striker.worth() } else { 0 };
        if (score, dies) > (best.score, best.dies) {
            *best = Kills { score, dies, value: kills.value, harm: kills.harm, ..*best };
        }
        best.least_late_gain = best.least_late_gain.min(kills.late_gain);
    }
}
