//! Abilities of timing 1 that are mainly about the stats in a combat.

use super::draft::{Draft, share_of_foe};
use super::limits;
use crate::rules::CombatEffect::{
    self, Boost, BoostBy, IgnoreFoeBonuses, IgnorePenalties, InflictBy, Reduce,
};
use crate::rules::{Amount, Condition, Hits, Measure, Perk, Set, Stat};

/// `None` for an ability that is not one of these, before anything is taken.
pub(super) fn stats(draft: &mut Draft<'_>) -> Option<()> {
    match draft.row.ability_id {
        // Blows, stances, Brazen, Solo and many more.
        35 => {
            // A few have the limit of having attacked, which their descriptions do not bear out.
            draft.take_limit(6);
            draft.boost().map(drop)
        }
        97 => draft.inflict().map(drop),
        // Blade tomes, and Blizzard.
        47 => {
            draft.limited(BoostBy(Stat::Atk.into(), Amount::share(100, Measure::Bonuses(Set::ALL))))
        }
        85 => draft
            .limited(BoostBy(Stat::Atk.into(), share_of_foe(100, Measure::Penalties(Set::ALL)))),
        // Bonds, Forms and owl tomes.
        63 => by_allies(draft).map(drop),
        171 => {
            let (near, stats) = by_allies(draft)?;
            draft.limited_if(&[near], IgnorePenalties(stats))
        }
        117 => formation(draft),
        78 => draft.limited(IgnoreFoeBonuses(Set::ALL)),
        142 => draft.boost().and(draft.limited(IgnoreFoeBonuses(Set::ALL))),
        // Lulls.
        162 => draft.inflict().and_then(|stats| draft.limited(IgnoreFoeBonuses(stats))),
        172 => {
            draft.inflict()?;
            draft.limited(IgnoreFoeBonuses(Set::ALL)).and(draft.limited(Perk::IgnoreAdaptive))
        }
        138 => draft.boost().and(draft.limited(IgnorePenalties(Set::ALL))),
        196 => draft.inflict().and(draft.limited(IgnorePenalties(Set::ALL))),
        222 => draft.boost().and_then(|stats| draft.limited(IgnorePenalties(stats))),
        93 => draft.first.each().try_for_each(|(stat, percent)| {
            draft.limited(BoostBy(stat.into(), share_of_foe(percent, Measure::Bonuses(Set::ALL))))
        }),
        104 | 371 => bonus_doubler(draft),
        157 => draft.first.each().try_for_each(|(stat, percent)| {
            draft.limited(BoostBy(
                stat.into(),
                share_of_foe(percent, Measure::Penalties(stat.into())),
            ))
        }),
        212 | 243 | 255 | 264 => by_modifiers(draft),
        144 => flight(draft),
        188 => session(draft),
        // The hundreds are added while the special is ready.
        198 => draft.first.each().try_for_each(|(stat, value)| {
            let flat =
                |value: i16| Some(BoostBy(stat.into(), Amount::flat(value.try_into().ok()?)));
            draft.limited(flat(value % 100)?)?;
            draft.limited_if(&[Condition::SpecialReady], flat(value / 100)?)
        }),
        // Catch, and Ideal.
        267 => {
            let hp = limits::hp(draft.first.take(0), 100)?;
            one_or_both(draft, &[hp.of_other(), Condition::HasPenalty.of_other()])
        }
        272 => {
            let hp = limits::hp(draft.first.take(0), 100)?;
            one_or_both(draft, &[hp, limits::any_bonus()])
        }
        364 => clash(draft),
        _ => None,
    }
}

/// A boost for each ally in range. Of the first parameter, the units are the most allies that
/// count, and the hundreds are added once. Gives the condition that there is one, and the stats.
fn by_allies(draft: &mut Draft<'_>) -> Option<(Condition, Set<Stat>)> {
    let code = draft.first.take(0);
    let (most, once) = (code % 100, code / 100);
    let allies = Measure::Allies { within: draft.range(), class: draft.target() };
    let near = Condition::AtLeast(allies, 1);
    let mut stats = Set::EMPTY;
    for (stat, each) in draft.first.each() {
        let max = (most > 0).then(|| u8::try_from(each.checked_mul(most)?.checked_add(once)?).ok());
        let amount = Amount {
            flat: once.try_into().ok()?,
            max: max.map_or(Some(None), |max| max.map(Some))?,
            ..Amount::share(each.checked_mul(100)?, allies)
        };
        draft.limited_if(std::slice::from_ref(&near), BoostBy(stat.into(), amount))?;
        stats = stats | stat;
    }
    Some((near, stats))
}

/// With enough allies of a class in range: a boost, and two hits when initiating.
fn formation(draft: &mut Draft<'_>) -> Option<()> {
    let allies = Measure::Allies { within: draft.range(), class: draft.target() };
    let near = Condition::AtLeast(allies, draft.first.number(0)?);
    let stats = draft.first.stats()?;
    draft.limited_if(std::slice::from_ref(&near), Boost(stats))?;
    draft.limited_if(&[near, Condition::Initiates], Perk::Brave)
}

fn bonus_doubler(draft: &mut Draft<'_>) -> Option<()> {
    // Where ability 104 comes with `combat_buffs`, the limits are only for those.
    let is_unlimited = draft.row.ability_id == 104 && draft.row.combat_buffs.0 != [0; 5];
    for (stat, percent) in draft.first.each() {
        let effect = BoostBy(stat.into(), Amount::share(percent, Measure::Bonuses(stat.into())));
        if is_unlimited { draft.always(effect) } else { draft.limited(effect)? }
    }
    if draft.row.ability_id == 371 {
        return draft.second.is(4, 1).then(|| draft.limited(Perk::Guard))?;
    }
    let stats = draft.second.stats()?;
    draft.boost_or_inflict(0, stats)
}

/// Fixed changes, and then shares of bonuses or penalties, stat by stat.
fn by_modifiers(draft: &mut Draft<'_>) -> Option<()> {
    draft.boost_by_mode()?;
    let ability = draft.row.ability_id;
    if ability == 212 && draft.second.is(0, 1) {
        draft.limited(Perk::FollowUp)?;
    }
    draft.second.each().try_for_each(|(stat, percent)| {
        let (stat, percent) = (stat.into(), percent.checked_abs()?);
        let foes_bonus = share_of_foe(percent, Measure::Bonuses(stat));
        match ability {
            // Unity.
            212 => draft.limited(BoostBy(stat, Amount::share(percent, Measure::Penalties(stat)))),
            243 => draft
                .limited(BoostBy(stat, foes_bonus))
                .and(draft.limited(InflictBy(stat, foes_bonus))),
            255 => draft.limited(InflictBy(stat, share_of_foe(percent, Measure::Penalties(stat)))),
            _ => draft.limited(InflictBy(stat, foes_bonus)),
        }
    })
}

/// Lowers the foe's stats by a share of a lead. Of the first parameter, the units name the stat
/// that is compared, and the rest is the most.
fn flight(draft: &mut Draft<'_>) -> Option<()> {
    let code = draft.first.take(0);
    let (lead, max) =
        (Measure::VisibleLead(limits::stat(code % 10)?), u8::try_from(code / 10).ok()?);
    draft.first.each().try_for_each(|(stat, percent)| {
        draft.limited(InflictBy(
            stat.into(),
            Amount { max: Some(max), ..Amount::share(percent, lead) },
        ))
    })
}

/// Blade Session grows with the allies that have acted, and Shield Session shrinks with the foes.
/// Of the first parameter, the tens are the most units that count, and the rest is the least.
fn session(draft: &mut Draft<'_>) -> Option<()> {
    let code = draft.first.take(0);
    let (most, least) = (code / 10, Amount::flat((code % 10) as i8));
    let shrinks = draft.has_limit(2);
    draft.range();
    draft.first.each().try_for_each(|(stat, each)| {
        let (percent, span) = (each.checked_mul(100)?, each.checked_mul(most)?);
        let amount = if shrinks {
            Amount {
                flat: span.try_into().ok()?,
                ..share_of_foe(percent.checked_neg()?, Measure::ActedAllies)
            }
        } else {
            Amount {
                max: Some(span.try_into().ok()?),
                ..Amount::share(percent, Measure::ActedAllies)
            }
        };
        draft.limited(BoostBy(stat.into(), least)).and(draft.limited(BoostBy(stat.into(), amount)))
    })
}

/// The first stats if one of two conditions holds, and the second too if both do.
fn one_or_both(draft: &mut Draft<'_>, conditions: &[Condition; 2]) -> Option<()> {
    let (first, second) = (draft.first.stats()?, draft.second.stats()?);
    draft.limited_if(&[Condition::Any(conditions.to_vec())], Boost(first))?;
    if second.is_none() { Some(()) } else { draft.limited_if(conditions, Boost(second)) }
}

/// Stats that grow with the spaces moved: the most spaces, a mask of stats, a fixed part and a
/// percentage. Negative numbers are for the foe.
fn clash(draft: &mut Draft<'_>) -> Option<()> {
    let (spaces, mask) = (draft.first.number::<u8>(0)?, draft.first.number::<u32>(1)?);
    let (flat, percent) = (draft.first.number::<i8>(2)?, draft.first.take(3));
    let stats = Set::wrap(enumset::EnumSet::from_u32_truncated(mask >> 1));
    let amount = Amount {
        flat: flat.checked_abs()?,
        max: Some(spaces.checked_add(flat.unsigned_abs())?),
        ..Amount::share(percent.checked_abs()?, Measure::SpacesMoved)
    };
    let on_foe = draft.first.is(4, 1);
    draft.limited(if on_foe { InflictBy(stats, amount) } else { BoostBy(stats, amount) })?;
    let far = [Condition::AtLeast(Measure::SpacesMoved, draft.second.number(0)?)];
    let extra: CombatEffect = match draft.second.take(4) {
        0 => return Some(()),
        1 => IgnorePenalties(stats),
        7 => Reduce(Hits::First, Amount::flat(draft.second.number(1)?)),
        _ => return None,
    };
    draft.limited_if(&far, extra)
}
