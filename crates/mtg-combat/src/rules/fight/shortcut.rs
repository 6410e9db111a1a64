//! Fights in which only whole kills matter: nearly all of them.

use smallvec::SmallVec;

use super::{Fight, Foe, Strength, Striker};
use crate::rules::{Keyword, Load};

/// The searches here are exponential, so past this many steps the general table takes over.
const MAX_STEPS: u32 = 500;
/// A knapsack of this many blockers, and less than so much damage, is tabulated.
const MIN_GANG_FOR_TABLE: usize = 5;
const MAX_TABULATED: i32 = 128;

/// A fight of one step with no lifelink or poison: four in five of all.
#[inline(always)]
pub(super) fn plain_fight(striker: &Striker, gang: &[Foe], total: &Strength) -> Option<Fight> {
    let secured = striker.scoring.creature * i64::from(most_value(gang, total, striker.late)?);
    let is_open = total.size == 0 || striker.body.has(Keyword::Trample);
    let through = if is_open { (striker.late - total.lethal).max(0) } else { 0 };
    let dies = total.late_harm >= striker.health;
    let score = secured + striker.scoring.life * i64::from(through)
        - if dies { striker.worth() } else { 0 };
    Some(Fight {
        score,
        load: Load([through, 0, 0, 0]),
        secured,
        harm: total.late_harm,
        dies,
        leaks: through > 0,
    })
}

/// The fight, unless it needs the general table.
pub(super) fn fight(striker: &Striker, gang: &[Foe], total: &Strength) -> Option<Fight> {
    let (early, late) = (striker.early, striker.late_against(total));
    let power = early + late;
    let strikes_twice = early > 0 && late > 0;
    let tramples = striker.body.has(Keyword::Trample);
    let lifelinks = striker.body.has(Keyword::Lifelink);
    // In these, damage to the player competes with a kill or with lifelink.
    if tramples
        && (total.stubborn > 0
            || strikes_twice && total.immune > 0
            || lifelinks && total.protected > 0)
        || lifelinks && strikes_twice && total.size > 0
    {
        return None;
    }

    let dies_early = total.early_harm >= striker.health;
    let in_danger = total.harm() >= striker.health;
    let kills = if early == 0 || dies_early || !in_danger && total.late_gain == 0 {
        // Nothing that the attacker does changes what the gang does.
        let value = most_value(gang, total, power)?;
        let late_gain = if dies_early { 0 } else { total.late_gain };
        let score = striker.scoring.creature * i64::from(value)
            - striker.scoring.life * i64::from(late_gain)
            - if in_danger { striker.worth() } else { 0 };
        let harm =
            if total.kill <= early && total.immune == 0 { total.early_harm } else { total.harm() };
        Kills { score, dies: in_danger, value, harm, least_late_gain: late_gain }
    } else {
        first_strikes(striker, gang, total, late)?
    };

    let is_open = tramples || total.size == 0;
    let through = |power: i32| if is_open { (power - total.lethal).max(0) } else { 0 };
    let (early_life, early_poison) = striker.hit(through(early));
    let (late_life, late_poison) = striker.hit(through(power) - through(early));
    let (early_life, poison) = (early_life - total.early_gain, early_poison + late_poison);
    let gained =
        if lifelinks && (total.size == 0 || total.protected < total.size) { power } else { 0 };
    let scoring = striker.scoring;
    let lifelink = scoring.lifelink * i64::from(gained);
    Some(Fight {
        score: kills.score
            + lifelink
            + striker.bounty(through(early))
            + striker.bounty(through(power) - through(early))
            + scoring.life * i64::from(early_life + late_life)
            + scoring.poison * i64::from(poison),
        load: Load([early_life + late_life - kills.least_late_gain, early_life, poison, 0]),
        secured: scoring.creature * i64::from(kills.value)
            + if total.size > 0 { lifelink } else { 0 },
        harm: kills.harm,
        dies: kills.dies,
        leaks: through(power) > 0,
    })
}

/// The most value that so much damage can kill: a knapsack. Damage stays marked, so the damage of
/// two steps can be pooled.
#[inline(always)]
pub(super) fn most_value(gang: &[Foe], total: &Strength, damage: i32) -> Option<i32> {
    let value = |foe: &Foe| if foe.tally.kill <= damage { foe.tally.value } else { 0 };
    match gang {
        _ if total.kill <= damage => Some(total.value),
        [_] => Some(0),
        [first, second] => Some(value(first).max(value(second))),
        [first, second, third] => {
            let pair = |a: &Foe, b: &Foe| {
                if a.tally.kill + b.tally.kill <= damage {
                    a.tally.value + b.tally.value
                } else {
                    value(a).max(value(b))
                }
            };
            Some(pair(first, second).max(pair(first, third)).max(pair(second, third)))
        }
        _ => knapsack(gang, damage, |foe| foe.value),
    }
}

/// The highest prize for a set of kills.
fn knapsack(gang: &[Foe], damage: i32, prize: impl Fn(&Strength) -> i32 + Copy) -> Option<i32> {
    if gang.len() < MIN_GANG_FOR_TABLE || damage >= MAX_TABULATED {
        return search_kills(gang, damage, prize, &mut { MAX_STEPS });
    }
    let mut best = SmallVec::<[i32; 64]>::from_elem(0, damage as usize + 1);
    for foe in gang.iter().map(|foe| &foe.tally).filter(|foe| foe.immune == 0) {
        for spent in (foe.kill as usize..best.len()).rev() {
            best[spent] = best[spent].max(best[spent - foe.kill as usize] + prize(foe));
        }
    }
    best.last().copied()
}

fn search_kills(
    gang: &[Foe],
    damage: i32,
    prize: impl Fn(&Strength) -> i32 + Copy,
    steps: &mut u32,
) -> Option<i32> {
    *steps = steps.checked_sub(1)?;
    let mut best = 0;
    for (foe, rest) in distinct(gang) {
        if foe.kill <= damage && foe.immune == 0 && prize(foe) > 0 {
            best = best.max(prize(foe) + search_kills(rest, damage - foe.kill, prize, steps)?);
        }
    }
    Some(best)
}

/// The first of each run of equal foes, with the foes after it.
#[inline]
fn distinct(gang: &[Foe]) -> impl Iterator<Item = (&Strength, &[Foe])> {
    let firsts = (0..gang.len()).filter(|&i| i == 0 || gang[i].class != gang[i - 1].class);
    firsts.map(|i| (&gang[i].tally, &gang[i + 1..]))
}

/// The best of each kind over the attacker's choices of whom to kill.
struct Kills {
    /// Kills, less the attacker's death and the gang's late lifelink.
    score: i64,
    dies: bool,
    /// The value killed and the harm taken for that score.
    value: i32,
    harm: i32,
    least_late_gain: i32,
}

/// One choice of whom to kill, as it grows.
#[derive(Clone, Copy)]
struct Choice {
    early_left: i32,
    all_left: i32,
    value: i32,
    harm: i32,
    late_gain: i32,
}

/// Tries every set of kills for an attacker whose early kills spare it damage.
fn first_strikes(striker: &Striker, gang: &[Foe], total: &Strength, late: i32) -> Option<Kills> {
    if total.late_gain == 0 && !striker.body.withers() {
        // Mostly the attacker dies whatever it does, or can both live and kill them all.
        let spared = knapsack(gang, striker.early, |foe| foe.late_harm)?;
        let dies = total.harm() - spared >= striker.health;
        if dies || total.kill <= striker.early + late {
            let value = most_value(gang, total, striker.early + late)?;
            let score = striker.scoring.creature * i64::from(value)
                - if dies { striker.worth() } else { 0 };
            let harm = total.harm() - if total.kill <= striker.early + late { spared } else { 0 };
            return Some(Kills { score, dies, value, harm, least_late_gain: 0 });
        }
    }
    let mut search = FirstStrikes {
        striker,
        ideal: striker.scoring.creature * i64::from(most_value(gang, total, striker.early + late)?),
        strikes_again: late > 0,
        steps: MAX_STEPS,
        best: Kills { score: i64::MIN, dies: false, value: 0, harm: 0, least_late_gain: i32::MAX },
    };
    let nobody = Choice {
        early_left: striker.early,
        all_left: striker.early + late,
        value: 0,
        harm: total.harm(),
        late_gain: total.late_gain,
    };
    search.grow(nobody, gang)?;
    // Wither also weakens what it does not kill, which matters unless all has gone well without.
    (search.is_ideal() || !striker.body.withers()).then_some(search.best)
}

struct FirstStrikes<'a> {
    striker: &'a Striker,
    /// The score of the most kills, with no harm done.
    ideal: i64,
    strikes_again: bool,
    steps: u32,
    best: Kills,
}

impl FirstStrikes<'_> {
    fn grow(&mut self, choice: Choice, gang: &[Foe]) -> Option<()> {
        self.steps = self.steps.checked_sub(1)?;
        self.consider(choice);
        for (foe, rest) in distinct(gang) {
            if self.is_ideal() {
                break;
            } else if foe.immune > 0 || foe.kill > choice.all_left {
                continue;
            }
            let late_kill = Choice {
                all_left: choice.all_left - foe.kill,
                value: choice.value + foe.value,
                ..choice
            };
            if foe.kill <= choice.early_left {
                let early_kill = Choice {
                    early_left: choice.early_left - foe.kill,
                    harm: choice.harm - foe.late_harm,
                    late_gain: choice.late_gain - foe.late_gain,
                    ..late_kill
                };
                self.grow(early_kill, rest)?;
            }
            if self.strikes_again {
                self.grow(late_kill, rest)?;
            }
        }
        Some(())
    }

    fn is_ideal(&self) -> bool {
        self.best.score == self.ideal && self.best.least_late_gain == 0 && !self.best.dies
    }

    fn consider(&mut self, choice: Choice) {
        let (scoring, best) = (self.striker.scoring, &mut self.best);
        let dies = choice.harm >= self.striker.health;
        let score = scoring.creature * i64::from(choice.value)
            - scoring.life * i64::from(choice.late_gain)
            - if dies { self.striker.worth() } else { 0 };
        if (score, dies) > (best.score, best.dies) {
            *best = Kills { score, dies, value: choice.value, harm: choice.harm, ..*best };
        }
        best.least_late_gain = best.least_late_gain.min(choice.late_gain);
    }
}
