//! Fights in which only whole kills matter: nearly all of them.

use tiebreak_core::Budget;

use super::first_strike::{self, Kills};
use super::knapsack::{most_value, most_value_of_few};
use super::{Fight, Foe, Strength, Striker};
use crate::rules::{Keyword, Load};

/// The fight of an ordinary attacker with nothing to weigh: four in five of all.
#[inline(always)]
pub(super) fn quick_fight(striker: &Striker, gang: &[Foe], total: &Strength) -> Option<Fight> {
    if !striker.is_plain || total.counters | total.protected != 0 {
        return None;
    }
    let power = striker.early + if total.early_harm < striker.health { striker.late } else { 0 };
    let retort = retort(striker, total)?;
    let kills = Kills::plain(striker, most_value_of_few(gang, total, power)?, retort);
    Some(settle::<true>(striker, total, power, &kills))
}

#[inline(always)]
pub(super) fn unblocked(striker: &Striker) -> Fight {
    let (nobody, power) = (Strength::default(), striker.early + striker.late);
    settle::<false>(striker, &nobody, power, &Kills::default())
}

/// The fight, unless it needs the general table.
pub(super) fn fight(
    striker: &Striker,
    gang: &[Foe],
    total: &Strength,
    budget: &mut Budget<'_>,
) -> Option<Fight> {
    if !applies(striker, total) {
        return None;
    }
    let power = striker.power_against(total);
    let kills = match retort(striker, total) {
        Some(retort) => Kills::plain(striker, most_value(gang, total, power, budget)?, retort),
        None => first_strike::best_kills(striker, gang, total, budget)?,
    };
    Some(settle::<false>(striker, total, power, &kills))
}

/// The gang's harm and late lifelink, unless whom the attacker kills makes a difference to them.
#[inline(always)]
fn retort(striker: &Striker, total: &Strength) -> Option<(i32, i32)> {
    let strikes_first = striker.early > 0;
    let wipes_out = strikes_first && total.kill <= striker.early && total.immune == 0;
    if wipes_out || total.early_harm >= striker.health {
        return Some((total.early_harm, 0));
    }
    let has_choice = strikes_first
        && (total.size > 1 || striker.body.withers())
        && (total.harm() >= striker.health || total.late_gain > 0);
    (!has_choice).then_some((total.harm(), total.late_gain))
}

impl Kills {
    #[inline(always)]
    fn plain(striker: &Striker, value: i32, (harm, late_gain): (i32, i32)) -> Self {
        let dies = harm >= striker.health;
        let lost = if dies { striker.body.value } else { 0 };
        let score = striker.scoring.creature * i64::from(value - lost)
            - striker.scoring.life * i64::from(late_gain);
        Self { score, dies, value, harm, least_late_gain: late_gain }
    }
}

/// Adds to the kills what reaches the players.
#[inline(always)]
fn settle<const IS_PLAIN: bool>(
    striker: &Striker,
    total: &Strength,
    power: i32,
    kills: &Kills,
) -> Fight {
    let (early, scoring) = (striker.early, &striker.scoring);
    let is_open = striker.body.has(Keyword::Trample) || total.size == 0;
    let (mut early_life, mut life, mut poison) = (0, 0, 0);
    let (mut score, mut secured) = (kills.score, scoring.creature * i64::from(kills.value));
    let leaks = is_open && power > total.lethal;
    if leaks {
        (early_life, life) = ((early - total.lethal).max(0), power - total.lethal);
        if !IS_PLAIN {
            let steps = [early_life, life - early_life];
            let [first, second] = steps.map(|damage| striker.hit(damage));
            (early_life, life, poison) = (first.0, first.0 + second.0, first.1 + second.1);
            score += striker.bounty(steps[0]) + striker.bounty(steps[1]);
            score += scoring.poison * i64::from(poison);
        }
    }
    if striker.body.has(Keyword::Lifelink) && (IS_PLAIN || total.protected < total.size.max(1)) {
        score += scoring.lifelink * i64::from(power);
        let first_blow = if early > 0 { early } else { power };
        secured += scoring.lifelink * i64::from(if total.size > 0 { first_blow } else { 0 });
    }
    let (early_life, life) = (early_life - total.early_gain, life - total.early_gain);
    Fight {
        score: score + scoring.life * i64::from(life),
        load: Load([life - kills.least_late_gain, early_life, poison, 0]),
        secured,
        harm: kills.harm,
        dies: kills.dies,
        leaks,
    }
}

/// False where damage to the player competes with a kill or with lifelink, and where lifelink in
/// the second step depends on leaving a blocker alive in the first.
#[inline]
pub(super) fn applies(striker: &Striker, total: &Strength) -> bool {
    let has = |keyword| striker.body.has(keyword);
    let strikes_twice = striker.early > 0 && striker.late_against(total) > 0;
    if has(Keyword::Trample) && striker.power_against(total) > total.lethal {
        let absorbs_twice = total.protected > 0 || total.immune > 0 && has(Keyword::Deathtouch);
        total.stubborn == 0
            && !(strikes_twice && absorbs_twice)
            && !(has(Keyword::Lifelink) && total.protected > 0)
    } else {
        let has_survivor = total.protected == 0 && (total.kill > striker.early || total.immune > 0);
        !(has(Keyword::Lifelink) && strikes_twice) || total.size == 0 || has_survivor
    }
}

#[cfg(test)]
mod tests {
    use tiebreak_core::{Chance, Seeded};

    use super::super::division;
    use super::*;
    use crate::rules::{AttackerId, Board, Creature, Player, Setup};

    fn creature(dice: &mut Seeded, size: u32, density: u32) -> Creature {
        let [power, toughness] = [(); 2].map(|()| dice.below("figure", size) as i32);
        let mut creature = Creature::new(power, 1 + toughness).worth(dice.below("value", 12));
        let keywords = Keyword::ALL[..6].iter().filter(|_| dice.percent("keyword", density));
        creature.keywords.extend(keywords.copied());
        creature
    }

    /// Brute force cannot check gangs as large as these.
    #[test]
    fn whole_kills_agree_with_the_general_table() {
        let (mut dice, budget) = (Seeded::new(1), &mut Budget::unlimited());
        for case in 0..600 {
            let attacker = Player::new(20, [creature(&mut dice, 16, 35)]);
            let blockers = (0..4 + case % 6).map(|_| creature(&mut dice, 4, 12));
            let board = Board::new(Setup::new(attacker, Player::new(20, blockers))).unwrap();
            let model = board.model();
            let (striker, gang) = model.line_up(AttackerId(0), model.blockers());
            let total = Strength::of(&gang);
            if let Some(quick) = fight(&striker, &gang, &total, budget) {
                let plain = division::fight(&striker, model, &gang, &total, budget).unwrap();
                assert_eq!(
                    (quick.score, quick.load),
                    (plain.score, plain.load),
                    "{:?}",
                    board.setup()
                );
            }
        }
    }
}
