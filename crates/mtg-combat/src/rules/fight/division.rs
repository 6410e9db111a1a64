//! The best division of an attacker's damage over both steps, for any fight.
//!
//! A table takes the blockers one by one. Divisions that leave the same power and the same danger
//! are merged, so the work grows with the attacker's figures, not with the number of divisions.

use std::cmp::Reverse;

use tiebreak_core::{Budget, Exhausted};

use super::{Fight, Foe, Strength, Striker, knapsack};
use crate::rules::{Body, Keyword, Load, Model, Scoring};

/// Caps the table's memory at about 20 MB.
const MAX_ENTRIES: usize = 400_000;
/// Budget units for one entry, which is sorted as well as made.
const ENTRY_COST: u64 = 4;

/// The damage that an attacker assigns to each of its blockers. In each step, the rest of its
/// power goes to the player if it may, and otherwise onto one blocker as overkill.
#[derive(Debug)]
pub(super) struct Division {
    pub early: Vec<i32>,
    pub late: Vec<i32>,
}

/// A division, and what comes of it.
pub(super) struct BestDivision {
    pub division: Division,
    merit: i64,
    dies: bool,
}

#[cold]
pub(super) fn fight(
    striker: &Striker,
    model: &Model,
    gang: &[Foe],
    total: &Strength,
    budget: &mut Budget<'_>,
) -> Result<Fight, Exhausted> {
    let best = best_division(striker, model, gang, budget)?;
    let (early, late) = (striker.early, striker.late_against(total));
    let tramples = striker.body.has(Keyword::Trample);
    let leaks = tramples && early + late > total.lethal;
    let mut most = |can_vary: bool, scoring| {
        let striker = striker.scored_by(scoring);
        can_vary.then(|| Ok(best_division(&striker, model, gang, budget)?.merit as i32)).transpose()
    };
    let life = most(leaks || total.late_gain > 0, Scoring { life: 1, ..Scoring::NOTHING })?;
    let poison = most(leaks && striker.hit(1).1 > 0, Scoring { poison: 1, ..Scoring::NOTHING })?;
    let through_early = if tramples { (early - total.lethal).max(0) } else { 0 };
    let early_life = striker.hit(through_early).0 - total.early_gain;

    let value = knapsack::most_value(gang, total, early + late, budget).unwrap_or(0);
    let gains = striker.body.has(Keyword::Lifelink) && total.protected < total.size;
    let first_blow = if early > 0 { early } else { late };
    let gained = if gains { first_blow } else { 0 };
    Ok(Fight {
        score: best.merit,
        load: Load([life.unwrap_or(-total.early_gain), early_life, poison.unwrap_or(0), 0]),
        secured: striker.scoring.creature * i64::from(value)
            + striker.scoring.lifelink * i64::from(gained),
        harm: total.harm(),
        dies: best.dies,
        leaks,
    })
}

/// Where power that is left over in a step can go without changing any blocker's fate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Sink {
    Nowhere,
    /// Onto a protected blocker, for no lifelink.
    Prevented,
    Dealt,
}

/// How one step stands after some of the blockers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Spending {
    left: i32,
    /// The attacker tramples, and every blocker so far has lethal damage.
    is_open: bool,
    sink: Sink,
}

impl Spending {
    fn after(self, damage: i32, lethal: i32, sink: Sink) -> Self {
        Self {
            left: self.left - damage,
            is_open: self.is_open && damage >= lethal,
            sink: self.sink.max(sink),
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct PartialDivision {
    steps: [Spending; 2],
    /// Harm to the attacker, up to what kills it.
    harm: i32,
    merit: i64,
    /// The entry for the blockers before this one, and this one's damage in each step.
    parent: usize,
    damage: [i32; 2],
}

/// A division with the highest merit by the striker's scoring, against at least one blocker.
pub(super) fn best_division(
    striker: &Striker,
    model: &Model,
    gang: &[Foe],
    budget: &mut Budget<'_>,
) -> Result<BestDivision, Exhausted> {
    let total = Strength::of(gang);
    let table = DivisionTable::new(striker, &total);
    let mut entries = vec![table.start(&total)];
    let mut layer = 0..1;
    for foe in gang {
        let blocker = &model.blocker_classes()[foe.class].body;
        let mut next = Vec::new();
        for parent in layer {
            let before = next.len();
            table.extend(&entries[parent], parent, &foe.tally, blocker, &mut next);
            budget.spend(ENTRY_COST * (next.len() - before) as u64)?;
            if entries.len() + next.len() > MAX_ENTRIES {
                return Err(Exhausted);
            }
        }
        // Of entries with equal steps, one with more harm needs more merit to be worth keeping.
        next.sort_unstable_by_key(|entry| {
            (entry.steps, entry.harm, Reverse(entry.merit), entry.parent, entry.damage)
        });
        next.dedup_by(|entry, kept| entry.steps == kept.steps && entry.merit <= kept.merit);
        layer = entries.len()..entries.len() + next.len();
        entries.append(&mut next);
    }

    let finished = layer.filter_map(|index| Some((table.finish(&entries[index])?, index)));
    // Giving all to one blocker always finishes, so there is a best.
    let (merit, mut index) =
        finished.max_by_key(|&(merit, index)| (merit, Reverse(index))).ok_or(Exhausted)?;
    let dies = entries[index].harm >= striker.health;
    let [leftover, _] = entries[index].steps;
    let (mut early, mut late) = (vec![0; gang.len()], vec![0; gang.len()]);
    for blocker in (0..gang.len()).rev() {
        [early[blocker], late[blocker]] = entries[index].damage;
        index = entries[index].parent;
    }
    // Spelled out, since wounding another blocker instead could cost a target for lifelink.
    if let Some(protected) = gang.iter().position(|foe| foe.tally.protected > 0)
        && leftover.sink == Sink::Prevented
        && !leftover.is_open
    {
        early[protected] += leftover.left;
    }
    Ok(BestDivision { division: Division { early, late }, merit, dies })
}

struct DivisionTable<'a> {
    striker: &'a Striker,
    late: i32,
    /// The attacker lives to see the regular step.
    has_late_step: bool,
    in_danger: bool,
    /// Early damage that kills nothing can still change the regular step.
    wounds_matter: bool,
    /// The merit of one point of damage dealt.
    lifelink: i64,
}

impl<'a> DivisionTable<'a> {
    fn new(striker: &'a Striker, total: &Strength) -> Self {
        let late = striker.late_against(total);
        let has_late_step = total.early_harm < striker.health;
        Self {
            striker,
            late,
            has_late_step,
            in_danger: total.harm() >= striker.health,
            wounds_matter: has_late_step && (late > 0 || striker.body.withers()),
            lifelink: if striker.body.has(Keyword::Lifelink) {
                striker.scoring.lifelink
            } else {
                0
            },
        }
    }

    fn start(&self, total: &Strength) -> PartialDivision {
        let Striker { body, scoring, early, health, .. } = self.striker;
        let step =
            |left| Spending { left, is_open: body.has(Keyword::Trample), sink: Sink::Nowhere };
        let merit = -(scoring.life + scoring.early_life) * i64::from(total.early_gain);
        PartialDivision {
            steps: [step(*early), step(self.late)],
            harm: total.early_harm.min(*health),
            merit,
            parent: 0,
            damage: [0; 2],
        }
    }

    /// Adds an entry for each amount of early damage to this blocker that could matter.
    fn extend(
        &self,
        entry: &PartialDivision,
        parent: usize,
        foe: &Strength,
        blocker: &Body,
        out: &mut Vec<PartialDivision>,
    ) {
        let is_protected = foe.protected > 0;
        // More early damage than this changes nothing.
        let enough = if foe.immune > 0 { blocker.toughness - blocker.damage } else { foe.kill };
        let left = entry.steps[0].left;
        let mut assign = |damage: i32| {
            let sink = if is_protected {
                Sink::Prevented
            } else if damage >= enough || !self.wounds_matter {
                Sink::Dealt
            } else {
                Sink::Nowhere
            };
            let dealt = if is_protected { 0 } else { damage };
            let mut next = PartialDivision { parent, damage: [damage, 0], ..*entry };
            next.steps[0] = next.steps[0].after(damage, foe.lethal, sink);
            next.merit += self.lifelink * i64::from(dealt);
            if foe.immune == 0 && dealt >= foe.kill {
                next.merit += self.striker.scoring.creature * i64::from(foe.value);
                out.push(next);
            } else if self.has_late_step {
                self.extend_late(next, dealt, foe, blocker, out);
            } else {
                out.push(next);
            }
        };
        if self.wounds_matter && !is_protected {
            (0..=enough.min(left)).for_each(assign);
        } else {
            thresholds(left, foe.lethal, foe.kill).for_each(&mut assign);
        }
    }

    /// The regular step, for a blocker that survived `wounds` early damage.
    fn extend_late(
        &self,
        mut entry: PartialDivision,
        wounds: i32,
        foe: &Strength,
        blocker: &Body,
        out: &mut Vec<PartialDivision>,
    ) {
        let striker = self.striker;
        let power = (blocker.late_power() - if striker.body.withers() { wounds } else { 0 }).max(0);
        if self.in_danger {
            entry.harm = (entry.harm + striker.harm_from(blocker, power)).min(striker.health);
        }
        if blocker.has(Keyword::Lifelink) {
            entry.merit -= striker.scoring.life * i64::from(power);
        }
        let lethal = striker.lethal_to((blocker.toughness - blocker.damage - wounds).max(0));
        let kill = if foe.immune > 0 { 0 } else { foe.kill - wounds };
        let sink =
            if foe.protected == 0 && self.lifelink > 0 { Sink::Dealt } else { Sink::Nowhere };
        for damage in thresholds(entry.steps[1].left, lethal, kill) {
            let mut next = entry;
            next.damage[1] = damage;
            next.steps[1] = next.steps[1].after(damage, lethal, sink);
            if foe.protected == 0 {
                next.merit += self.lifelink * i64::from(damage);
            }
            if foe.immune == 0 && damage >= kill {
                next.merit += striker.scoring.creature * i64::from(foe.value);
            }
            out.push(next);
        }
    }

    /// The merit once the leftover power is placed; `None` if the early leftover has no place.
    fn finish(&self, entry: &PartialDivision) -> Option<i64> {
        let [early, late] = entry.steps;
        if early.left > 0 && !early.is_open && early.sink == Sink::Nowhere {
            return None;
        }
        let scoring = self.striker.scoring;
        let leftover = |step: Spending, life_weight: i64| {
            let (life, poison) = self.striker.hit(if step.is_open { step.left } else { 0 });
            let dealt = if step.is_open || step.sink == Sink::Dealt { step.left } else { 0 };
            life_weight * i64::from(life)
                + self.striker.bounty(if step.is_open { step.left } else { 0 })
                + scoring.poison * i64::from(poison)
                + self.lifelink * i64::from(dealt)
        };
        let death = if entry.harm >= self.striker.health { self.striker.worth() } else { 0 };
        Some(
            entry.merit
                + leftover(early, scoring.life + scoring.early_life)
                + leftover(late, scoring.life)
                - death,
        )
    }
}

/// Nothing, lethal damage and a kill, as far as they differ and can be paid.
fn thresholds(left: i32, lethal: i32, kill: i32) -> impl Iterator<Item = i32> {
    let amounts = [Some(0), (lethal > 0).then_some(lethal), (kill > lethal).then_some(kill)];
    amounts.into_iter().flatten().filter(move |&damage| damage <= left)
}
