//! Assists and specials.

use strum::VariantArray;

use super::draft::{Draft, share_of_foe, status};
use crate::rules::{
    Amount, Area, Assist, AssistFamily, Blast, Change, CombatEffect, Condition, Effect, Grant,
    Heal, Measure, Perk, Rider, Shift, Special, Stat, Stats, Status, Strike, Targets,
};

pub(super) fn assist(draft: &mut Draft<'_>) -> Option<()> {
    let first = &mut draft.first;
    let shift = |shift| Assist::Move { shift, again: false };
    let assist = match draft.row.ability_id {
        17 if first.is(0, 1) => shift(Shift::Shove),
        17 if first.is(0, 2) => shift(Shift::Smite),
        // Variant 1 is Future Vision.
        18 => Assist::Move { shift: Shift::Swap, again: first.is(4, 1) },
        19 => shift(Shift::DrawBack),
        20 => Assist::Move { shift: Shift::Reposition, again: draft.row.skill_params.0[4] == 2 },
        21 => shift(Shift::Pivot),
        22 => Assist::Heal(heal(draft)?),
        23 => Assist::Rally { bonus: first.stats()?, spread: draft.range() },
        27 if first.is(0, -1) => Assist::Sacrifice { cure: !first.is(1, 1) && first.is(1, 2) },
        27 => Assist::Donate(first.number(0)?),
        28 => Assist::SwapHp,
        29 => Assist::HarshCommand { cure: first.is(0, 1) },
        30 => Assist::Refresh,
        _ => return None,
    };
    draft.always(assist);
    let family =
        if assist == Assist::Refresh { AssistFamily::Refresh } else { AssistFamily::Movement };
    for grant in riders(draft)? {
        draft.always(Effect::AfterAssist { family, or_targeted: false, grant });
    }
    Some(())
}

/// What the variants of Dance and of Reposition do besides.
fn riders(draft: &mut Draft<'_>) -> Option<Vec<Grant>> {
    let (ability, first) = (draft.row.ability_id, &mut draft.first);
    Some(match ability {
        // To Change Fate!
        20 if first.is(4, 2) => {
            let changes =
                [Change::Stats(Stats::new(6, 0, 0, 0)), Change::Status(Status::Isolation)];
            vec![Grant::new([Targets::Unit], changes)]
        }
        // Gray Waves.
        30 if first.is(4, 1) => {
            let grant = Grant::new([Targets::Other], [Change::Status(Status::ExtraMove)]);
            vec![grant.only(draft.target_filter())]
        }
        // Frightful Dream.
        30 if first.is(4, 3) => {
            let (status, penalty) = (status(first.take(0))?, first.number(1)?);
            let changes = [
                Change::Status(status),
                Change::Stats(Stats::new(penalty, penalty, penalty, penalty)),
            ];
            vec![Grant::new(
                [Targets::Foes(Area::Cross(0)), Targets::FoesNearOther(Area::Cross(0))],
                changes,
            )]
        }
        // Whimsical Dream.
        30 if first.is(4, 5) => {
            let (spread, bonus, penalty) = (first.number(0)?, first.number(1)?, first.number(2)?);
            let atk = |change| [Change::Stats(Stats::new(change, 0, 0, 0))];
            vec![
                Grant::new(
                    [Targets::Other, Targets::AlliesNearOther(Area::Within(spread))],
                    atk(bonus),
                ),
                Grant::new(
                    [Targets::FoesNearestOther { within: draft.range(), spread }],
                    atk(penalty),
                ),
            ]
        }
        _ => Vec::new(),
    })
}

/// The least, what the user regains, the kind, a share of Atk and a fixed part.
fn heal(draft: &mut Draft<'_>) -> Option<Heal> {
    let first = &mut draft.first;
    let minimum: u8 = first.number(0)?;
    let rider = match (first.is(1, minimum.into()), first.take(2)) {
        (true, 0) => Some(Rider::Mutual),
        (false, 0) => None,
        (false, 1) => Some(Rider::Martyr),
        (false, 2) => Some(Rider::Rehabilitate),
        (false, 3) => Some(Rider::Cure),
        (false, 4) => Some(Rider::Shift(Shift::DrawBack)),
        (false, 5) => Some(Rider::Shift(Shift::Reposition)),
        (false, 6) if draft.second.is(0, 1) => Some(Rider::Shift(Shift::Shove)),
        _ => return None,
    };
    let (atk_percent, plus) = (first.number(3)?, first.number(4)?);
    let flat = if atk_percent == 0 { minimum.try_into().ok()? } else { plus };
    let mut heal =
        Heal { atk_percent, minimum, distant: draft.row.range == 2, rider, ..Heal::new(flat) };
    // Chart F: the plain heals of under 10 are used as soon as they are not wasted.
    if atk_percent == 0 && matches!(rider, None | Some(Rider::Mutual)) {
        heal.threshold = heal.threshold.min(minimum);
    }
    Some(heal)
}

pub(super) fn special(draft: &mut Draft<'_>) -> Option<()> {
    let (count, first) = (draft.row.cooldown_count.try_into().ok()?, &mut draft.first);
    let on_heal = |to, change| Special::OnHeal(Grant::new([to], [change]));
    let allies = Targets::Allies(Area::Everywhere);
    let effect = match (draft.row.timing_id, draft.row.ability_id) {
        (3, _) => Special::Strike(strike(draft)?),
        (4, 9) => Special::Shield { range: Some(1), percent: first.number(0)? },
        (4, 10 | 228) => shield(draft)?,
        (4, 11) => Special::Miracle,
        (5, 12) => Special::Area { percent: first.number(0)?, blast: blast(first.take(1))? },
        (6, 30) => Special::Galeforce,
        (7, 14) => on_heal(Targets::Other, Change::Hp(first.number(0)?)),
        (7, 15) => on_heal(allies, Change::Hp(first.number(0)?)),
        (7, 16) => on_heal(allies, Change::Stats(first.stats()?)),
        _ => return None,
    };
    if matches!(effect, Special::Area { .. } | Special::Galeforce) {
        // That the holder initiates is part of what these are.
        draft.take_limit(1);
    }
    draft.always(Effect::Special { count, effect });
    Some(())
}

/// Aegis and the Ice Mirrors (10), and Negating Fang (228).
fn shield(draft: &mut Draft<'_>) -> Option<Special> {
    let (is_ranged, percent) = (draft.row.ability_id == 10, draft.first.number(0)?);
    if is_ranged && draft.first.is(1, 100) {
        draft.always(Perk::Reflect);
    }
    for (stat, share) in if is_ranged { draft.second.each() } else { draft.first.each() } {
        draft.always(CombatEffect::Retort(Amount::share(share, Measure::Stat(stat))));
    }
    Some(Special::Shield { range: is_ranged.then_some(2), percent })
}

fn strike(draft: &mut Draft<'_>) -> Option<Strike> {
    let (plain, size) = (Strike::default(), draft.first.take(0));
    let percent = u8::try_from(size).ok()?;
    let boost = |of| Strike { boost: Amount::share(size, of), ..plain };
    Some(match draft.row.ability_id {
        1 => Strike { pierce: percent, drain: percent, ..plain },
        2 => Strike { multiply: percent, ..plain },
        3 => Strike { drain: percent, ..plain },
        4 => Strike { pierce: percent, ..plain },
        5 => boost(Measure::MissingHp),
        6 => boost(Measure::Stat(Stat::Atk)),
        7 => boost(Measure::Stat(Stat::Def)),
        8 => boost(Measure::Stat(Stat::Res)),
        81 => boost(Measure::Stat(Stat::Spd)),
        // Sirius.
        165 => Strike { drain: draft.first.number(1)?, ..boost(Measure::Stat(Stat::Spd)) },
        // Fire Emblem.
        103 => {
            let to = [Targets::Unit, Targets::Allies(Area::Everywhere)];
            let grant = Grant::new(to, [Change::Stats(draft.first.stats()?)]);
            draft.add([Condition::SpecialFired], Effect::AfterCombat(grant));
            boost(Measure::Stat(Stat::Spd))
        }
        // Blue Flame.
        112 => {
            let (near, larger) =
                (Condition::allies_within(1, 1), Amount::flat(draft.first.number(1)?));
            draft.add(
                [!near.clone()],
                CombatEffect::SpecialBoost(Amount::flat(size.try_into().ok()?)),
            );
            draft.add([near], CombatEffect::SpecialBoost(larger));
            plain
        }
        // Ruptured Sky.
        161 => {
            let boost = |percent| {
                CombatEffect::SpecialBoost(share_of_foe(percent, Measure::Stat(Stat::Atk)))
            };
            let (is_prey, larger) = (Condition::All(draft.foe_filter()), draft.first.take(1));
            draft.add([!is_prey.clone()], boost(size));
            draft.add([is_prey], boost(larger));
            plain
        }
        // Twin Blades.
        180 => {
            draft.always(Perk::SpecialPierces);
            boost(Measure::Stat(Stat::Res))
        }
        // The Shells.
        244 => {
            let pulse = Grant::new([Targets::Unit], [Change::Cooldown(draft.second.number(0)?)]);
            draft.start_of_turn(&[], pulse)?;
            match draft.first.take(4) {
                1 => draft.always(Perk::SpecialAdapts),
                2 => {}
                _ => return None,
            }
            Strike {
                boost: Amount::flat(size.try_into().ok()?),
                pierce: draft.first.number(3)?,
                ..plain
            }
        }
        // Deadeye.
        231 => {
            draft.always(Perk::SpecialPierces);
            Strike { multiply: percent, ..plain }
        }
        _ => return None,
    })
}

/// The game numbers the shapes from 1, in our order.
fn blast(number: i16) -> Option<Blast> {
    Blast::VARIANTS.get(usize::try_from(number).ok()?.checked_sub(1)?).copied()
}
