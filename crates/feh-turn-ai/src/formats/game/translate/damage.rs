//! Abilities of the later timings, which add to the damage or mix a combat with what follows it.

use super::draft::{Draft, share_of_foe};
use super::parts::{recoil, target_and_around};
use super::rules_of_combat::{charge_and_guard, dodge, flow, reduce_by_lead};
use super::{limits, rare};
use crate::rules::CombatEffect::*;
use crate::rules::Condition::{self, AtLeast, Attacked, Defends, Initiates};
use crate::rules::{
    Amount, Area, Change, Effect, Grant, Hits, Measure, Perk, Stat, Status, Targets,
};

pub(super) fn ability(draft: &mut Draft<'_>) -> Option<()> {
    match (draft.row.timing_id, draft.row.ability_id) {
        // Wo Dao.
        (10 | 28, 54) => {
            let damage = Amount::flat(draft.first.number(0)?);
            if draft.second.is(0, 2) {
                draft.perks(&[Perk::IgnoreFoeCharge, Perk::IgnoreGuard])?;
            }
            draft.limited(Damage(Hits::Special, damage))
        }
        (10, 109) => draft.first.each().try_for_each(|(stat, percent)| {
            draft.limited(Damage(Hits::Special, share_of_foe(percent, Measure::Stat(stat))))
        }),
        (11, 96) => {
            draft.first.number(0).and_then(|it| draft.limited(Damage(Hits::All, Amount::flat(it))))
        }
        (11, 101) => damage_by_lead(draft),
        (21, 310) => {
            damage_by_lead(draft).and(draft.second.is(0, 1).then(|| draft.limited(Perk::Brave))?)
        }
        (12, 71) => draft.first.stats().map(|stats| draft.always(Effect::Phantom(stats))),
        (13, 72) => pulse(draft),
        (21, 149) => {
            let damage = Amount::flat(draft.first.number(4)?);
            charge_and_guard(draft).and(draft.limited(Damage(Hits::All, damage)))
        }
        (21, 170) => {
            recoil(draft).and(damage_by_stats(draft, |draft| draft.first.each().collect()))
        }
        (21, 206) => {
            // A first parameter of 2 changes nothing in the description.
            draft.first.is(0, 2);
            draft.boost().and(damage_by_stats(draft, |draft| draft.second.each().collect()))
        }
        (21, 268) => {
            let (percent, lead) = (draft.second.take(0), draft.second.number(1)?);
            draft.boost().and(damage_by_stats(draft, |_| vec![(Stat::Spd, percent)]))?;
            draft.limited_if(&[AtLeast(Measure::Lead(Stat::Spd), lead)], Perk::DenyCounter)
        }
        // Dragon Wall.
        (21, 186) => {
            let (stat, each) = (limits::stat(draft.first.take(0))?, draft.first.take(3));
            let effect = reduce_by_lead(stat, each, draft.first.number(4)?)?;
            if draft.second.is(4, 1) {
                draft.limited_if(&[Defends], Perk::FollowUp)?;
            }
            draft.limited(effect)
        }
        (15 | 28, 182) => dodge(draft),
        (15, 294) => flow(draft),
        _ => with_aftermath(draft),
    }
}

fn with_aftermath(draft: &mut Draft<'_>) -> Option<()> {
    match (draft.row.timing_id, draft.row.ability_id) {
        // Absorb.
        (15, 13) => {
            let (percent, hp) = (draft.first.number(0)?, draft.first.number(1)?);
            let allies = Targets::Allies(Area::Within(draft.range()));
            draft
                .limited(Drain(percent))
                .and(draft.after_combat(&[], Grant::new([allies], [Change::Hp(hp)])))
        }
        (15, 26) if draft.first.is(0, 1) => {
            let (stats, to) = (draft.first.stats()?, target_and_around(draft));
            draft.limited_if(&[Initiates], Boost(stats))?;
            draft.after_combat(&[], Grant::new(to, [Change::Status(Status::Gravity)]))
        }
        // Mystic Boost.
        (15, 108) => {
            if draft.first.is(4, 1) {
                let foes = draft.foe_filter();
                draft.limited_if(&foes, Perk::AlwaysCounter)?;
            }
            let heal = Grant::new([Targets::Unit], [Change::Hp(draft.first.number(0)?)]);
            draft
                .perks(&[Perk::IgnoreAdaptive, Perk::IgnoreWrathful])
                .and(draft.after_combat(&[], heal))
        }
        (15, 205) => {
            let (count, on_foe) = (draft.first.number(0)?, draft.second.stats()?);
            draft.boost().and(draft.boost_or_inflict(1, on_foe))?;
            draft.after_combat(&[Attacked], Grant::new([Targets::Unit], [Change::Cooldown(count)]))
        }
        (15, 219) => {
            if draft.second.is(4, 1) {
                draft.limited(Perk::IgnoreAdaptive)?;
            }
            let to = [Targets::Unit, Targets::Allies(Area::Within(draft.range()))];
            let heal = Grant::new(to, [Change::Hp(draft.first.number(0)?)]);
            draft.boost().and(draft.after_combat(&[], heal))
        }
        (15, 221) => {
            draft.first.each().try_for_each(|(stat, percent)| {
                let amount = share_of_foe(percent.checked_neg()?, Measure::Bonuses(stat.into()));
                draft.limited(InflictBy(stat.into(), amount))
            })?;
            let to = target_and_around(draft);
            draft.always(Effect::Afflictor);
            draft.after_combat(&[], Grant::new(to, [Change::Status(Status::Panic)]))
        }
        // Atrocity.
        (30, 240) => {
            let changes =
                [Change::Cooldown(draft.first.number(0)?), Change::Stats(draft.first.stats()?)];
            let to = target_and_around(draft);
            damage_by_stats(draft, |draft| draft.second.each().collect())?;
            draft.after_combat(&[], Grant::new(to, changes))
        }
        _ => rare::on_hits(draft),
    }
}

fn damage_by_stats(
    draft: &mut Draft<'_>,
    shares: impl Fn(&mut Draft<'_>) -> Vec<(Stat, i16)>,
) -> Option<()> {
    shares(draft).into_iter().try_for_each(|(stat, percent)| {
        draft.limited(Damage(Hits::All, Amount::share(percent, Measure::Stat(stat))))
    })
}

/// The most, and then a share of the lead in each stat.
fn damage_by_lead(draft: &mut Draft<'_>) -> Option<()> {
    let max = Some(draft.first.number(0)?);
    draft.first.each().try_for_each(|(stat, percent)| {
        draft.limited(Damage(
            Hits::All,
            Amount { max, ..Amount::share(percent, Measure::Lead(stat)) },
        ))
    })
}

/// Wrath (3) and Shield Pulse (4): the kind of special, a change to its count and to its damage,
/// and 1 if the count changes on every turn.
fn pulse(draft: &mut Draft<'_>) -> Option<()> {
    let (kind, count) = (draft.first.take(0), draft.first.number(1)?);
    let damage: i8 = draft.first.number(2)?;
    // Wrath looks at the HP as the special fires, not as the combat starts.
    let (special, firing, effect) = match kind {
        3 => (
            Condition::SpecialStrikes,
            Some(Condition::SpecialFiring),
            HitDamage(Amount::flat(damage)),
        ),
        4 => (Condition::SpecialShields, None, SpecialBlock(damage.unsigned_abs())),
        _ => return None,
    };
    let last = if draft.first.is(3, 1) { u8::MAX } else { 1 };
    let when = [special, Condition::Turns { first: 1, last, every: 1 }];
    draft.start_of_turn(&when, Grant::new([Targets::Unit], [Change::Cooldown(count)]))?;
    draft.limited_if(firing.as_slice(), effect)
}
