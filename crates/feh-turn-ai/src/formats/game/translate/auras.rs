//! Timings 2 and 20: abilities that work in the combats of other units.

use super::draft::Draft;
use super::limits::{self, Moment};
use super::parts::reduce;
use super::rules_of_combat::charge_perks;
use crate::rules::{Area, CombatEffect, Condition, Effect, Hits, Measure, Perk};

/// The limits that speak of the combat which an aura reaches. Others speak of its holder.
const OF_THE_COMBAT: [u16; 5] = [0, 1, 2, 20, 25];

pub(super) fn aura(draft: &mut Draft<'_>) -> Option<()> {
    let row = draft.row;
    if ![row.limit1_id, row.limit2_id].iter().all(|id| OF_THE_COMBAT.contains(id)) {
        return None;
    }
    let area = area(draft)?;
    let limits = draft.conditions(Moment::Combat)?;
    let mut when = [limits.clone(), draft.target_filter()].concat();
    let boost = |draft: &mut Draft| draft.first.stats().map(CombatEffect::Boost);
    let perks = |perks: &[Perk]| perks.iter().map(|&perk| perk.into()).collect::<Vec<_>>();
    let effects = match (row.timing_id, row.ability_id) {
        // Spurs, Drives, Goads, Wards and Guards.
        (2, 35) => vec![boost(draft)?],
        // Reins. Their limits see the combat from the holder's side.
        (2, 97) => {
            let seen_by_foe = limits.iter().cloned().map(Condition::of_other);
            let when: Vec<_> = seen_by_foe.chain(when.drain(limits.len()..)).collect();
            let effect = boost(draft)?;
            draft.add(when, Effect::Hinder(area, effect));
            return Some(());
        }
        (2, 76) => [perks(charge_perks(draft.first.take(0))?), vec![boost(draft)?]].concat(),
        // Infantry Rush and Flash.
        (2, 100) if draft.first.is(1, -1) => {
            when.push(limits::lead(draft.first.take(3), draft.first.take(4), Measure::Lead)?);
            perks(charge_perks(draft.first.take(0))?)
        }
        (2, 168) => vec![boost(draft)?, Perk::Adaptive.into()],
        (2, 227) => {
            let on_foes = CombatEffect::Boost(draft.second.stats()?);
            draft.always(Effect::Hinder(area, on_foes));
            vec![boost(draft)?]
        }
        // Joint Drives, which the holder shares while an ally is in range.
        (20, 143) => {
            let Area::Within(spaces) = area else { return None };
            let mut effects = vec![boost(draft)?];
            if draft.second.is(0, 3) {
                effects.push(reduce(Hits::First, draft.second.take(1))?);
            }
            let near = [Condition::allies_within(spaces, 1)];
            effects.iter().try_for_each(|&effect| draft.limited_if(&near, effect))?;
            effects
        }
        // Worldbreaker.
        (20, 250) => {
            draft.perks(charge_perks(0)?)?;
            perks(charge_perks(0)?)
        }
        _ => return None,
    };
    for effect in effects {
        draft.add(when.clone(), Effect::Support(area, effect));
    }
    Some(())
}

fn area(draft: &mut Draft<'_>) -> Option<Area> {
    Some(match (draft.shape(), draft.range()) {
        (0, spaces) => Area::Within(spaces),
        (2, size) if size / 10 == size % 10 => Area::Square(size % 10),
        (3, _) => Area::Cross(0),
        (4, spread) => Area::Columns(spread),
        (8, spread) => Area::Cross(spread),
        _ => return None,
    })
}
