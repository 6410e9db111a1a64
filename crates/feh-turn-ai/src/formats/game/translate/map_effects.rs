//! Abilities outside combat: at the start of a turn, after a combat or an assist, and on the move.

use super::draft::{Draft, changed, status};
use super::limits::{self, Moment};
use super::parts::target_and_around;
use crate::formats::game::rows::{WEAPON, class};
use crate::rules::Targets::{self, Allies, AlliesNearOther, Foes, FoesNearOther, Other, Unit};
use crate::rules::{
    Area, AssistFamily, Change, Class, Condition, Effect, Grant, Measure, Modifiers, Perk, Set,
    Shift, Status, WeaponType,
};

/// Its row and its column.
const CARDINAL: Area = Area::Cross(0);

/// Timing 8.
pub(super) fn start_of_turn(draft: &mut Draft<'_>) -> Option<()> {
    // Here limit 9 only repeats that the target masks pick the units.
    draft.take_limit(9);
    let (range, class) = (draft.range(), class(draft.row.target_wep, draft.row.target_mov));
    let only = [draft.target_filter(), filters(draft)?].concat();
    let (near, everywhere) = (Area::Within(range), Area::Everywhere);
    let ally_is_near = Condition::AtLeast(Measure::Allies { within: range, class }, 1);
    let foe_is_near = Condition::AtLeast(Measure::Foes(near), 1);
    let first = &mut draft.first;
    // What the holder gets, what others get, and when.
    let (own, others, when): (Vec<Change>, Option<(Targets, Vec<Change>)>, _) =
        match draft.row.ability_id {
            // Renewal.
            22 => (vec![Change::Hp(first.number(0)?)], None, None),
            // Waves, Oaths, Rouse and Defiant.
            23 => both(Allies(near), vec![Change::Stats(first.stats()?)], None),
            98 => both(Allies(near), vec![Change::Stats(first.stats()?)], Some(ally_is_near)),
            50 => {
                let cure = draft.second.is(0, 1).then_some(Change::Cure);
                just(Allies(near), cure.into_iter().chain([Change::Hp(first.number(0)?)]).collect())
            }
            51 => just(Foes(near), vec![Change::Hp(first.number(0)?)]),
            122 => just(Targets::MostHurtAllies, vec![Change::Hp(first.number(0)?)]),
            132 => just(Foes(everywhere), vec![Change::Hp(first.number(0)?)]),
            // Hones, Fortifies and Tactics.
            52 => just(Allies(near), vec![Change::Stats(first.stats()?)]),
            // Threatens, Ploys and Sabotages.
            53 => just(Foes(near), vec![Change::Stats(first.stats()?)]),
            68 => just(Foes(CARDINAL), vec![Change::Stats(first.stats()?)]),
            69 => just(Foes(CARDINAL), status_and_stats(draft)?),
            111 => return sabotage(draft, only),
            92 => just(
                Foes(Area::Columns(range)),
                vec![Change::Hp(first.number(0)?), Change::Status(status(first.take(1))?)],
            ),
            // Pulses.
            67 => (vec![Change::Cooldown(first.number(0)?)], None, None),
            73 => just(Allies(everywhere), vec![Change::Cooldown(first.number(0)?)]),
            105 => return pulse_for_each(draft, class),
            // Armor March, Tempests and Orders.
            74 => both(Allies(near), status_and_stats(draft)?, Some(ally_is_near)),
            88 => (status_and_stats(draft)?, None, None),
            118 => just(Allies(near), status_and_stats(draft)?),
            // Chills, and Openings.
            86 | 89 | 123 => by_rank(draft, range)?,
            // Threaten with two stats, and Menace.
            114 | 276 => {
                let (stats, is_menace) = (first.stats()?, draft.row.ability_id == 276);
                let foes = if is_menace { Targets::NearestFoes(range) } else { Foes(near) };
                (
                    vec![Change::Stats(-stats)],
                    Some((foes, vec![Change::Stats(stats)])),
                    Some(foe_is_near),
                )
            }
            _ => return None,
        };
    if !own.is_empty() {
        draft.start_of_turn(when.as_slice(), Grant::new([Unit], own))?;
    }
    let grant = others.map(|(to, changes)| Grant::new([to], changes).only(only));
    grant.map_or(Some(()), |grant| draft.start_of_turn(when.as_slice(), grant))
}

/// What the holder gets, what some others get, and a further condition.
type Shares = (Vec<Change>, Option<(Targets, Vec<Change>)>, Option<Condition>);

fn just(to: Targets, changes: Vec<Change>) -> Shares {
    (Vec::new(), Some((to, changes)), None)
}

fn both(to: Targets, changes: Vec<Change>, when: Option<Condition>) -> Shares {
    (changes.clone(), Some((to, changes)), when)
}

/// The limits that pick among the targets: a lead of the holder, and a rare move type.
fn filters(draft: &mut Draft<'_>) -> Option<Vec<Condition>> {
    let mut filters = Vec::new();
    if let Some([stat, by]) = draft.take_limit(7) {
        filters.push(limits::lead(stat, by, Measure::VisibleLead)?.of_other());
    }
    if let Some([_, most]) = draft.take_limit(10) {
        filters.push(!Condition::AtLeast(
            Measure::MoveTypeOnTeam,
            i8::try_from(most).ok()?.checked_add(1)?,
        ));
    }
    Some(filters)
}

/// A status, or -1 for none, and stats.
fn status_and_stats(draft: &mut Draft<'_>) -> Option<Vec<Change>> {
    let (number, stats) = (draft.first.take(0), draft.first.stats()?);
    let status = if number == -1 { None } else { Some(Change::Status(status(number)?)) };
    Some(status.into_iter().chain((!stats.is_none()).then_some(Change::Stats(stats))).collect())
}

fn sabotage(draft: &mut Draft<'_>, mut only: Vec<Condition>) -> Option<()> {
    only.push(Condition::allies_within(1, 1));
    let grant = Grant::new([Foes(Area::Everywhere)], status_and_stats(draft)?).only(only);
    draft.start_of_turn(&[], grant)
}

/// Lowers the count by 1 for each unit of a class on the team, the holder too.
fn pulse_for_each(draft: &mut Draft<'_>, class: Class) -> Option<()> {
    let allies =
        (1..=5).map(|count| Condition::AtLeast(Measure::Allies { within: u8::MAX, class }, count));
    allies.chain([Condition::Is(class)]).try_for_each(|counts| {
        draft.start_of_turn(&[counts], Grant::new([Unit], [Change::Cooldown(-1)]))
    })
}

/// The units that rank first or last in a stat, or for -1 in the sum of those that change.
fn by_rank(draft: &mut Draft<'_>, spread: u8) -> Option<Shares> {
    let (number, change) = (draft.first.take(0), draft.first.stats()?);
    let stats: Set<_> = if number == -1 { changed(change) } else { limits::stat(number)?.into() };
    let to = match draft.row.ability_id {
        86 if spread == 0 => Targets::LowestFoes(stats),
        89 if spread == 0 || draft.second.stats()? == change => {
            Targets::HighestFoes { stats, spread }
        }
        123 if spread == 0 => Targets::HighestAllies(stats),
        _ => return None,
    };
    Some(just(to, vec![Change::Stats(change)]))
}

/// Timing 6.
pub(super) fn after_combat(draft: &mut Draft<'_>) -> Option<()> {
    // Here limit 3 is about the HP after the combat.
    if draft.has_limit(3) {
        return None;
    }
    let near = Area::Within(draft.row.skill_range);
    let (ability, around) = (draft.row.ability_id, target_and_around(draft));
    let first = &mut draft.first;
    let (to, change): (&[Targets], _) = match ability {
        17 if first.is(0, 1) => return draft.limited(Effect::Displace(Shift::Shove)),
        18 => return draft.limited(Effect::Displace(Shift::Swap)),
        19 => return draft.limited(Effect::Displace(Shift::DrawBack)),
        58 => return draft.limited(Effect::Displace(Shift::Retreat)),
        // Melancholy.
        110 => {
            let changes =
                [Change::Cooldown(first.number(0)?), Change::Status(status(first.take(1))?)];
            draft.always(Effect::Afflictor);
            return draft.after_combat(&[], Grant::new(around, changes));
        }
        // Seals, Fear and Rogue Dagger.
        24 | 25 => return seal(draft, around, near),
        23 => (&[Unit, Allies(near)], Change::Stats(first.stats()?)),
        52 => (&[Allies(near)], Change::Stats(first.stats()?)),
        // Smokes.
        53 => (&around[1..], Change::Stats(first.stats()?)),
        26 => (&around, Change::Status(Status::Gravity)),
        33 => (&around, Change::Status(Status::Panic)),
        65 => (&around, Change::Status(Status::NoCounter)),
        102 => (&around, Change::Status(Status::TriangleAdept)),
        // Poison Strike and Pain, Savage Blow, Fury, Breath of Life.
        31 => (&around, Change::Hp(first.number(0)?)),
        51 => (&around[1..], Change::Hp(first.number(0)?)),
        32 => (&[Unit], Change::Hp(first.number(0)?)),
        50 => (&[Allies(near)], Change::Hp(first.number(0)?)),
        // Special Spiral, and Pulse Smoke.
        67 => (&[Unit], Change::Cooldown(first.number(0)?)),
        153 => (&around, Change::Cooldown(first.number(0)?)),
        _ => return None,
    };
    let is_defence_smoke = ability == 53
        && draft.row.category != WEAPON
        && matches!(change, Change::Stats(Modifiers { def: ..0, res: ..0, .. }));
    if is_defence_smoke || matches!(ability, 31 | 33 | 65 | 102) {
        let when = draft.after_combat_conditions()?;
        draft.add(when, Effect::Afflictor);
    }
    draft.after_combat(&[], Grant::new(to, [change]))
}

/// Damage and penalties for the target; ability 25 also gives the unit as much in bonuses.
fn seal(draft: &mut Draft<'_>, to: [Targets; 2], near: Area) -> Option<()> {
    let (hp, penalty) = (draft.first.number(0)?, draft.first.stats()?);
    let (foes, row) = (draft.foe_filter(), draft.row);
    draft.after_combat(&foes, Grant::new(to, [Change::Hp(hp), Change::Stats(penalty)]))?;
    if row.ability_id == 25 {
        draft.after_combat(&foes, Grant::new([Unit, Allies(near)], [Change::Stats(-penalty)]))?;
    }
    if hp < 0 {
        draft.add(foes.clone(), Effect::Afflictor);
    }
    let upper_tier =
        row.ability_id == 25 && class(row.wep_equip, 0).weapons.contains(WeaponType::Staff);
    if penalty.def.min(penalty.res) < 0
        && (upper_tier || (row.skill_range == 0 && !draft.is_refined))
    {
        draft.add(foes, Effect::Debuffer { penalty, upper_tier });
    }
    Some(())
}

/// Timings 7, 14, 16, 17 and 23.
pub(super) fn after_assist(draft: &mut Draft<'_>) -> Option<()> {
    let near = Area::Within(draft.range());
    let only = draft.target_filter();
    let stats = |draft: &mut Draft| Some(vec![Change::Stats(draft.first.stats()?)]);
    let in_line = vec![Foes(CARDINAL), FoesNearOther(CARDINAL)];
    let (family, or_targeted, to, changes) = match (draft.row.timing_id, draft.row.ability_id) {
        // Live to Serve.
        (7, 49) => return draft.first.number(0).map(|it| draft.always(Effect::ShareHealing(it))),
        // Dances.
        (14, 23) => {
            (AssistFamily::Refresh, false, vec![Other, AlliesNearOther(near)], stats(draft)?)
        }
        // Feints and Ruses.
        (16, 68) => (AssistFamily::Rally, true, vec![Foes(CARDINAL)], stats(draft)?),
        (16, 160) => (AssistFamily::Rally, true, in_line, status_and_stats(draft)?),
        (23, 197) => {
            draft.always(Perk::Adaptive);
            (AssistFamily::Rally, false, vec![Other], vec![Change::Status(Status::ExtraMove)])
        }
        // Links, and Snags.
        (17, 99) => (AssistFamily::Movement, true, vec![Unit, Other], stats(draft)?),
        (17, 52) => (
            AssistFamily::Movement,
            true,
            vec![Other, Allies(near), AlliesNearOther(near)],
            stats(draft)?,
        ),
        (17, 53) => {
            (AssistFamily::Movement, true, vec![Foes(near), FoesNearOther(near)], stats(draft)?)
        }
        (17, 125) => {
            let range = draft.row.skill_range;
            let nearest = vec![
                Targets::NearestFoes(range),
                Targets::FoesNearestOther { within: range, spread: 0 },
            ];
            (AssistFamily::Movement, true, nearest, stats(draft)?)
        }
        _ => return None,
    };
    let (when, grant) =
        (draft.conditions(Moment::StartOfTurn)?, Grant::new(to, changes).only(only));
    draft.add(when, Effect::AfterAssist { family, or_targeted, grant });
    Some(())
}

/// Timings 9 and 24.
pub(super) fn movement(draft: &mut Draft<'_>) -> Option<()> {
    let within = Some(draft.range());
    let ally = draft.foe_filter();
    match (draft.row.timing_id, draft.row.ability_id) {
        (9, 38) => draft.limited(Effect::Pass),
        (9, 39) if draft.first.is(0, -1) && draft.first.is(1, -1) => {
            draft.limited(Effect::Obstruct)
        }
        // Wings of Mercy and Escape Route.
        (9, 40) => {
            let hurt = limits::hp(0, draft.first.take(0))?.of_other();
            draft.limited_if(&[hurt], Effect::Warp { within: None })
        }
        (9, 75) => draft.limited_if(&ally, Effect::Guide { within }),
        (9, 80) => draft.limited_if(&ally, Effect::Warp { within }),
        // The limits are only for the stats.
        (24, 80) => {
            draft.add(ally, Effect::Warp { within });
            let stats = draft.second.stats()?;
            draft.boost_or_inflict(0, stats)
        }
        _ => None,
    }
}
