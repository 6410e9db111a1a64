//! Abilities of timing 1 that change the order, the charge or the damage of a combat.

use super::draft::Draft;
use super::parts::{recoil, reduce};
use super::{limits, rare};
use crate::rules::CombatEffect::{self, *};
use crate::rules::Condition::{self, AtLeast, Initiates};
use crate::rules::{Amount, Change, Effect, Grant, Hits, Measure, Perk, Set, Shift, Stat, Targets};

/// Timing 1: follow-ups, counters, order, the triangle and special charge.
pub(super) fn rule(draft: &mut Draft<'_>) -> Option<()> {
    match draft.row.ability_id {
        36 => draft.first.number(0).and_then(|percent| draft.limited(Triangle(percent))),
        // Raven tomes. Their target is every colourless weapon.
        37 => {
            draft.target();
            draft.limited(Perk::BeatsColorless)
        }
        70 => cancel_affinity(draft),
        41 => draft.limited(Perk::Vantage),
        42 => draft.limited(Perk::Desperation),
        79 => draft.limited(Perk::FixedOrder),
        176 => draft.inflict().and(draft.limited_if(&[Initiates], Perk::Desperation)),
        189 => draft.boost().and(draft.limited_if(&[Initiates], Perk::Desperation)),
        // Quick Riposte and Brash Assault.
        43 => draft.boost().and(draft.limited(Perk::FollowUpIfCountered)),
        140 => draft.boost_by_mode().and(draft.limited(Perk::FollowUp)),
        // Breakers and Wary Fighter.
        48 | 332 => follow_ups(draft),
        127 => {
            if draft.second.is(0, 1) {
                let near = Condition::allies_within(draft.second.number(1)?, 1);
                draft.limited_if(&[near], Perk::Guard)?;
            }
            draft.boost().and(draft.limited(Perk::DenyFollowUp))
        }
        137 => draft.inflict().and(draft.limited(Perk::DenyFollowUp)),
        199 => {
            draft.inflict()?;
            draft.limited(IgnorePenalties(Set::ALL)).and(draft.limited(Perk::DenyFollowUp))
        }
        113 => null_follow_up(draft),
        163 => draft.flagged_perks(&[
            Perk::IgnoreFoeGuarantees,
            Perk::IgnoreDenials,
            Perk::IgnoreFoeCharge,
            Perk::IgnoreGuard,
        ]),
        181 => {
            let perks = [Perk::IgnoreFoeGuarantees, Perk::IgnoreDenials];
            let (mask, on_foe) = (draft.first.number::<u8>(0)?, draft.second.stats()?);
            draft.boost().and(draft.boost_or_inflict(1, on_foe))?;
            draft.perks(match mask {
                1 => &perks[..1],
                2 => &perks[1..],
                3 => &perks,
                _ => return None,
            })
        }
        294 => flow(draft),
        44 => draft.boost().and(draft.limited(Perk::CounterAnyRange)),
        60 => draft.perks(&[Perk::DenyCounter, Perk::NoCounter]),
        64 => draft.limited(Perk::DenyCounter),
        126 => draft.limited(Perk::AlwaysCounter).and(first_hit_if(draft, 3)),
        // Windsweep and Watersweep.
        57 => {
            let lead = AtLeast(Measure::Lead(Stat::Spd), draft.first.number(0)?);
            let when = [draft.foe_filter(), vec![lead]].concat();
            draft.limited(Perk::NoFollowUp).and(draft.limited_if(&when, Perk::DenyCounter))
        }
        295 => {
            let lead = limits::lead(draft.first.take(0), draft.first.take(1), Measure::Lead)?;
            let when = [draft.foe_filter(), vec![lead]].concat();
            draft.limited_if(&when, Perk::DenyCounter)
        }
        46 => draft.limited(Perk::Brave),
        91 => draft.limited(Perk::Brave).and(recoil(draft)),
        321 => {
            let lead = AtLeast(Measure::Lead(Stat::Spd), draft.first.number(0)?);
            draft.limited_if(&[Initiates, !lead.clone()], Perk::Desperation)?;
            draft.limited_if(&[Initiates, lead], Perk::Brave)
        }
        _ => charge_and_damage(draft),
    }
}

fn charge_and_damage(draft: &mut Draft<'_>) -> Option<()> {
    match draft.row.ability_id {
        // Heavy Blade, Guard and Special Fighter.
        59 => charge_and_guard(draft).and(first_hit_if(draft, 8)),
        // Bold and Vengeful Fighter.
        84 => {
            let perks = [(3, 1, Perk::FollowUp), (4, -1, Perk::DenyFollowUp)];
            charge_and_guard(draft)?;
            perks.into_iter().try_for_each(|(index, value, perk)| {
                if draft.first.is(index, value) { draft.limited(perk) } else { Some(()) }
            })
        }
        // Breaths.
        76 => draft.boost().and(charge_perks(draft.first.take(0)).and_then(|it| draft.perks(it))),
        116 => draft.boost().and(draft.limited(Perk::Guard)),
        66 => draft.limited(Perk::Wrathful),
        90 => draft.limited(Perk::Adaptive),
        115 => {
            let allies = Measure::Allies { within: draft.range(), class: draft.target() };
            draft.limited_if(&[AtLeast(allies, 1)], Perk::Adaptive)
        }
        // Pushes.
        62 => draft.boost().and(recoil(draft)),
        13 => draft.first.number(0).and_then(|percent| draft.limited(Drain(percent))),
        22 | 210 => {
            let hp = draft.first.number(0)?;
            draft.inflict().and(draft.limited(HealPerHit(hp)))
        }
        // Deflects.
        77 => reduce(Hits::Consecutive, draft.first.take(0)).and_then(|it| draft.limited(it)),
        82 => first_hit(draft),
        230 => {
            let effect = reduce(Hits::FirstBeforeFollowUp, draft.second.take(0))?;
            draft.boost_by_mode().and(draft.limited(effect))
        }
        182 => dodge(draft),
        _ => rare::in_combat(draft),
    }
}

/// The game's number for the hits that charge a special faster.
pub(super) fn charge_perks(number: i16) -> Option<&'static [Perk]> {
    match number {
        0 => Some(&[Perk::ChargeDealing, Perk::ChargeTaking]),
        1 => Some(&[Perk::ChargeDealing]),
        2 => Some(&[Perk::ChargeTaking]),
        _ => None,
    }
}

/// Which hits charge faster, -1 if any do, and 1 if the foe's charge slower.
pub(super) fn charge_and_guard(draft: &mut Draft<'_>) -> Option<()> {
    if draft.first.is(1, -1) {
        let perks = charge_perks(draft.first.take(0))?;
        draft.perks(perks)?;
    }
    if draft.first.is(2, 1) { draft.limited(Perk::Guard) } else { Some(()) }
}

fn cancel_affinity(draft: &mut Draft<'_>) -> Option<()> {
    let on_foe = match draft.first.take(1) {
        1 => Perk::CancelFoeTriangle,
        2 => Perk::CancelFoeAdvantage,
        3 => Perk::ReverseFoeAdvantage,
        _ => return None,
    };
    draft.flagged_perks(&[Perk::CancelOwnTriangle]).and(draft.limited(on_foe))
}

/// 1 for a guarantee and -1 for a denial, of the unit's follow-up and then of the foe's.
fn follow_ups(draft: &mut Draft<'_>) -> Option<()> {
    let foes = draft.foe_filter();
    let is_old = draft.row.ability_id == 48;
    let perks = [
        (draft.first.is(0, 1), Perk::FollowUp),
        (draft.first.is(0, -1), Perk::NoFollowUp),
        (draft.first.is(1, -1), Perk::DenyFollowUp),
        (is_old && draft.first.is(2, 1), Perk::DenyCounter),
        (is_old && draft.first.is(3, 1), Perk::Desperation),
        (is_old && draft.second.is(1, 1), Perk::IgnoreDenials),
    ];
    for (index, effect) in [(0, IgnorePenalties(Set::ALL)), (2, IgnoreFoeBonuses(Set::ALL))] {
        if is_old && draft.second.is(index, 1) {
            draft.limited_if(&foes, effect)?;
        }
    }
    perks.into_iter().filter(|it| it.0).try_for_each(|(_, perk)| draft.limited_if(&foes, perk))?;
    if is_old { Some(()) } else { first_hit_if(draft, 15) }
}

fn null_follow_up(draft: &mut Draft<'_>) -> Option<()> {
    // Savvy Fighter.
    if draft.first.is(4, 5) {
        let lead = AtLeast(Measure::Lead(Stat::Spd), draft.second.number(0)?);
        let effect = reduce(Hits::First, draft.second.take(1))?;
        draft.limited_if(&[lead], effect)?;
    }
    draft.flagged_perks(&[Perk::IgnoreFoeGuarantees, Perk::IgnoreDenials])
}

pub(super) fn flow(draft: &mut Draft<'_>) -> Option<()> {
    draft.limited(Perk::IgnoreDenials)?;
    match draft.first.take(4) {
        1 => {
            let heal = Grant::new([Targets::Unit], [Change::Hp(draft.second.number(0)?)]);
            draft.after_combat(&[], heal)
        }
        2 => draft.limited(Perk::Guard),
        4 => {
            let stats = draft.second.each().map(|(stat, _)| stat).collect();
            draft.limited(IgnorePenalties(stats))
        }
        _ => None,
    }
}

/// In one variant of an ability, the second parameters start with a cut of the first hit.
fn first_hit_if(draft: &mut Draft<'_>, variant: i16) -> Option<()> {
    if !draft.first.is(4, variant) {
        return Some(());
    }
    reduce(Hits::First, draft.second.take(0)).and_then(|effect| draft.limited(effect))
}

fn first_hit(draft: &mut Draft<'_>) -> Option<()> {
    let (effect, stats) = (reduce(Hits::First, draft.first.take(0))?, draft.second.stats()?);
    // Dragon's Wrath.
    if draft.first.is(4, 2) {
        let amount = Amount::share(draft.first.take(3), Measure::AtkOver(Stat::Res));
        draft.limited(Damage(Hits::First, amount))?;
    }
    draft.limited(effect).and(draft.boost_or_inflict(0, stats))
}

pub(super) fn reduce_by_lead(stat: Stat, each: i16, max: u8) -> Option<CombatEffect> {
    let amount = Amount::share(each.checked_mul(100)?, Measure::Lead(stat));
    Some(Reduce(Hits::All, Amount { max: Some(max), ..amount }))
}

/// Close Call and its kind, which differ in what they do besides.
pub(super) fn dodge(draft: &mut Draft<'_>) -> Option<()> {
    let effect = reduce_by_lead(Stat::Spd, draft.first.take(0), draft.first.number(1)?)?;
    draft.limited(effect)?;
    match draft.first.take(4) {
        0 => Some(()),
        1 => draft.limited(Effect::Displace(Shift::Retreat)),
        2 if draft.first.is(3, 1) => draft.limited(Effect::Displace(Shift::Shove)),
        3 => {
            let low = limits::hp(0, draft.second.take(0))?;
            let damage = Amount::flat(draft.second.number(1)?);
            draft.limited_if(&[low, Condition::SpecialFiring], HitDamage(damage))
        }
        4 => {
            let (whom, stats) = (draft.second.take(0), draft.second.stats()?);
            draft.boost_or_inflict(whom, stats)
        }
        7 => limits::hp(0, draft.second.take(0))
            .and_then(|low| draft.limited_if(&[low, Initiates], Perk::Desperation)),
        9 => draft.limited(Perk::IgnoreGuard),
        _ => None,
    }
}
