//! Step VI: who attacks whom.

use tiebreak_core::{Tiebreak, Trace};

use super::forecast::{Debuff, Prospect};
use super::threats::Survey;
use crate::rules::{Action, Attack, CombatModel, Deed, UnitId};

#[derive(Clone, Copy, Debug)]
struct Candidate {
    prospect: Prospect,
    debuff: Debuff,
    afflicts: bool,
}

pub(super) fn choose<M: CombatModel>(
    survey: &Survey<'_, M>,
    trace: &mut impl Trace,
) -> Option<Action> {
    let board = survey.board;
    let attacker = |it: &Candidate| it.prospect.attack.attacker;
    let candidates =
        survey.attackers().iter().filter_map(|unit| best_target(survey, unit, &mut ()));
    let best = Tiebreak::<Candidate>::new("VI.D")
        .highest("combat result", |it| it.prospect.result)
        .highest("debuffs its target", |it| it.debuff)
        .prefer("afflicts its target", |it| it.afflicts)
        .highest("damage ratio", |it| it.prospect.damage_ratio)
        .highest("movement range", |it| board.movement(attacker(it)))
        .prefer("target's special charge increased", |it| it.prospect.forecast.target.special_fired)
        .highest("slot", |it| board.at(attacker(it)).slot)
        .against_every_rival()
        .named(|it| board.title(attacker(it)))
        .best(candidates, trace)?;
    let Attack { attacker: unit, from, target } = best.prospect.attack;
    if trace.is_on() {
        explain(survey, unit, target, trace);
    }
    Some(Action { unit, to: from, deed: Deed::Attack(target) })
}

fn best_target<M: CombatModel>(
    survey: &Survey<'_, M>,
    unit: UnitId,
    trace: &mut impl Trace,
) -> Option<Candidate> {
    let (board, spots) = (survey.board, survey.spots(unit));
    let candidates = survey.targets(unit, &spots).filter_map(|target| {
        let prospect = survey.forecast_for_attack(unit, &spots, target, &mut ())?;
        let (debuff, afflicts) = survey.hindrance(&prospect);
        Some(Candidate { prospect, debuff, afflicts })
    });
    let (mut all, is_on) = (Vec::new(), trace.is_on());
    let candidates = candidates.inspect(|it| {
        if is_on {
            all.push(it.prospect);
        }
    });
    let best = Tiebreak::<Candidate>::new("VI.C")
        .highest("combat result", |it| it.prospect.result)
        .highest("debuffs the target", |it| it.debuff)
        .highest("damage ratio", |it| it.prospect.damage_ratio)
        .prefer("special charge increased", |it| it.prospect.forecast.target.special_fired)
        .highest("slot", |it| board.at(it.prospect.attack.target).slot)
        .named(|it| board.title(it.prospect.attack.target))
        .best(candidates, trace);
    all.iter().for_each(|it| it.note("VI.C", board.title(it.attack.target), trace));
    best
}

/// Repeats the winner's own choices aloud, and accounts for the units that did not compete.
#[cold]
fn explain<M: CombatModel>(
    survey: &Survey<'_, M>,
    unit: UnitId,
    target: UnitId,
    trace: &mut impl Trace,
) {
    best_target(survey, unit, trace);
    let spots = survey.spots(unit);
    if let Some(target) = survey.targets(unit, &spots).find(|&(foe, _)| foe == target) {
        survey.forecast_for_attack(unit, &spots, target, trace);
        for tile in target.1.iter().filter(|_| target.1.len() > 1) {
            let prospect =
                survey.forecast_for_attack(unit, &spots, (target.0, tile.into()), &mut ());
            prospect.iter().for_each(|it| it.note("V.C", tile, trace));
        }
    }
    for rival in survey.attackers().iter() {
        let best = best_target(survey, rival, &mut ());
        best.iter().for_each(|it| it.prospect.note("VI.D", survey.board.title(rival), trace));
    }
    let idle = survey.ready.filter(|other| !survey.can_attack(other));
    survey.note_each(idle, "V.B", "can attack nobody, and attacks come first", trace);
}
