//! Abilities that only a few skills have, mostly one hero's weapon.

use super::draft::{Draft, changed, share_of_foe, status};
use super::limits::{self, Moment};
use super::parts::{recoil, reduce, target_and_around};
use crate::rules::CombatEffect::*;
use crate::rules::Condition::{self, AtLeast, Attacked, Defends, Initiates, SpecialFiring};
use crate::rules::{
    Amount, Area, AssistFamily, Change, Class, Effect, Grant, Hits, Measure, Perk, Set, Stat,
    Stats, Status, Targets, WeaponType,
};

/// The abilities of timing 1.
pub(super) fn in_combat(draft: &mut Draft<'_>) -> Option<()> {
    match draft.row.ability_id {
        // Ífingr.
        120 => {
            let penalty = draft.first.number(0)?;
            let change = Change::Stats(Stats::new(penalty, penalty, penalty, penalty));
            draft.boost().and(draft.limited(Perk::IgnoreFoeGuarantees))?;
            draft.after_combat(&[Attacked], Grant::new([Targets::NearestAllies], [change]))
        }
        // Lyfjaberg.
        121 => {
            draft.boost().and(recoil(draft))?;
            draft.limited_if(&[Initiates], Perk::DenyFollowUp)?;
            let penalty = Change::Stats(Stats::new(0, 0, -7, -7));
            let to = [Targets::Other, Targets::FoesNearOther(Area::Within(2))];
            draft.add([Attacked], Effect::AfterCombat(Grant::new(to, [penalty])));
            Some(())
        }
        128 => draft.limited(IgnoreFoeBonuses(Set::ALL)).and(draft.limited(Perk::IgnoreAdaptive)),
        // Taguel Fang: its target is the allies that must not be near.
        136 => {
            let allies = Measure::Allies { within: draft.range(), class: draft.target() };
            let stats = draft.first.stats()?;
            draft.limited_if(&[!AtLeast(allies, 1)], Boost(stats))
        }
        // Kriemhild.
        150 => {
            let near = Condition::allies_within(draft.range(), 1);
            let harm = Grant::new([Targets::NearestAllies], [Change::Hp(draft.first.number(0)?)]);
            draft.limited_if(std::slice::from_ref(&near), Perk::CounterAnyRange)?;
            draft.limited_if(std::slice::from_ref(&near), Perk::DenyFollowUp)?;
            draft.after_combat(&[near, Attacked], harm)
        }
        // Brutal Breath: each ally in range takes from the boost.
        151 => {
            let (within, each) = (draft.range(), draft.first.take(0).checked_mul(-100)?);
            let crowded =
                Condition::allies_within(within, draft.second.number::<i8>(0)?.checked_add(1)?);
            let share = Amount::share(each, Measure::Allies { within, class: Class::ANY });
            draft.limited_if(&[!crowded], Perk::Guard)?;
            draft.first.each().try_for_each(|(stat, flat)| {
                draft.limited(BoostBy(stat.into(), Amount { flat: flat.try_into().ok()?, ..share }))
            })
        }
        // Hunting Blade.
        167 => {
            let within = draft.range();
            draft.first.each().try_for_each(|(stat, flat)| {
                let boost = BoostBy(stat.into(), Amount::flat(flat.try_into().ok()?));
                draft.limited_if(&[AtLeast(Measure::AllyLead { stat, within }, 1)], boost)
            })
        }
        // The refine of Urvan.
        173 => {
            let effect = reduce(Hits::First, draft.first.take(0))?;
            draft.limited(effect).and(draft.limited(Perk::FoeDesperation))
        }
        179 => draft.perks(&[Perk::CounterAnyRange, Perk::Brave]),
        288 => draft.perks(&[Perk::Brave, Perk::Adaptive]),
        // Soul of Zofia.
        184 => {
            let (low, stats) = (limits::hp(0, draft.first.take(3))?, draft.second.stats()?);
            draft.flagged_perks(&[Perk::IgnoreFoeGuarantees, Perk::IgnoreDenials])?;
            draft
                .boost_or_inflict(0, stats)
                .and(draft.limited_if(&[Initiates, low], Perk::Desperation))
        }
        // Impenetrable Dark, and the Feuds.
        201 => draft.limited(IgnoreAuras(Class::ANY)),
        314 if draft.first.is(0, 1) => {
            let (class, stats) = (draft.target(), draft.first.stats()?);
            let foe = [Condition::Is(class).of_other()];
            draft.limited(IgnoreAuras(class))?;
            draft
                .limited_if(&foe, IgnoreAuras(Class::ANY))
                .and(draft.limited_if(&foe, Inflict(stats)))
        }
        _ => in_two_parts(draft),
    }
}

/// The abilities of timing 1 whose second parameters are for a second effect.
fn in_two_parts(draft: &mut Draft<'_>) -> Option<()> {
    match draft.row.ability_id {
        // Dark Spikes T.
        226 => {
            let foe = limits::hp(draft.second.take(0), 100)?.of_other();
            let (hurt, stats) =
                ([Initiates, limits::hp(0, draft.second.take(2))?], draft.first.stats()?);
            draft.limited_if(&[foe], Boost(stats))?;
            draft.limited_if(&hurt, Perk::FollowUp).and(draft.limited_if(&hurt, Perk::Desperation))
        }
        229 => draft
            .boost()
            .and(reduce(Hits::All, draft.second.take(0)).and_then(|it| draft.limited(it))),
        // Frostfire Breath.
        234 => {
            let shares: Vec<_> = draft.second.each().collect();
            let percent = shares.first()?.1;
            let of = Measure::Bonuses(shares.iter().map(|&(stat, _)| stat).collect());
            draft.boost().and(draft.limited(BoostBy(Stat::Atk.into(), Amount::share(percent, of))))
        }
        // Survivalist Bow.
        238 if draft.second.is(0, 1) => {
            let foe = limits::hp(draft.second.take(1), draft.second.take(2))?.of_other();
            draft.boost().and(draft.limited_if(&[foe], Perk::DenyCounter))
        }
        // Aurora Breath.
        258 => {
            let (first, second) = (draft.first.stats()?, draft.second.stats()?);
            draft
                .limited_if(&[Initiates], Boost(first))
                .and(draft.limited_if(&[Initiates], Perk::FollowUp))?;
            draft
                .limited_if(&[Defends], Boost(second))
                .and(draft.limited_if(&[Defends], Perk::DenyFollowUp))
        }
        // Witch Breath.
        305 if draft.second.is(0, 1) => {
            let (own, foes) = ([Condition::HpAtLeast(50)], [Condition::HpAtLeast(50).of_other()]);
            let (first, second) = (draft.first.stats()?, draft.second.stats()?);
            draft.limited_if(&foes, Boost(first)).and(draft.limited_if(&foes, Perk::FollowUp))?;
            draft.limited_if(&own, Inflict(second)).and(draft.limited_if(&own, Perk::DenyFollowUp))
        }
        // The fourth Lulls.
        323 if draft.second.is(0, -1) && draft.second.is(4, 8) => {
            let stats = changed(draft.first.stats()?);
            let amount = Amount {
                max: Some(draft.second.number(1)?),
                ..share_of_foe(100, Measure::GoodStatuses)
            };
            draft.limited(InflictBy(stats, amount)).and(draft.limited(IgnoreFoeBonuses(stats)))
        }
        _ => None,
    }
}

/// The abilities of later timings that work within a combat.
pub(super) fn on_hits(draft: &mut Draft<'_>) -> Option<()> {
    match (draft.row.timing_id, draft.row.ability_id) {
        // Solar Brace.
        (10, 94) => {
            draft.first.number(0).and_then(|it| draft.limited_if(&[SpecialFiring], HitDrain(it)))
        }
        (11, 147) => draft.first.each().try_for_each(|(stat, percent)| {
            draft.limited(Damage(Hits::All, share_of_foe(percent, Measure::Stat(stat))))
        }),
        // Finish. An area special comes before the unit has attacked.
        (11, 365) => {
            let when =
                [Attacked, Condition::Any(vec![Condition::SpecialReady, Condition::SpecialFired])];
            let (damage, hp) = (draft.first.number(0)?, draft.first.number(1)?);
            draft.limited_if(&when, HitDamage(Amount::flat(damage)))?;
            draft.limited_if(&when, HitHealing(Amount::flat(hp)))
        }
        // Ethereal Breath, and Blood Tome.
        (21, 175) => {
            let (area, hits) = (draft.first.take(0), draft.second.take(0));
            draft.limited(Perk::BeatsColorless).and(draft.limited(reduce(Hits::Area, area)?))?;
            draft.limited(reduce(Hits::First, hits)?).and(draft.limited(reduce(Hits::Later, hits)?))
        }
        // Surges: a share of the full HP, and more for each point of the special's full count.
        (28, 225) => {
            let (least, each) = (draft.second.take(1), draft.second.take(2));
            draft.boost()?;
            (1..=6).try_for_each(|count: i8| {
                let percent = least.saturating_add(each.saturating_mul(count.into())).min(100);
                let from = |count| AtLeast(Measure::FullCount, count);
                let when = [SpecialFiring, from(count), !from(count + 1)];
                draft.limited_if(&when, HitHealing(Amount::share(percent, Measure::MaxHp)))
            })
        }
        // Raging Storm.
        (15, 211) => {
            let prey = Condition::Is(Class::wielding(WeaponType::BREATHS | WeaponType::BEASTS));
            draft
                .limited_if(&[prey.of_other()], Perk::FollowUp)
                .and(draft.limited(Effect::ActAgain))
        }
        // Fallen Star.
        (15, 266) => {
            let (effect, to) =
                (reduce(Hits::First, draft.first.take(0))?, target_and_around(draft));
            draft.after_combat(
                &[],
                Grant::new([Targets::Unit], [Change::Status(Status::FallenStar)]),
            )?;
            draft
                .limited(effect)
                .and(draft.after_combat(&[], Grant::new(to, [Change::Status(Status::Gravity)])))
        }
        _ => with_start_of_turn(draft),
    }
}

/// Abilities with a part at the start of the turn. Their limits are for the part in combat,
/// where they have one.
fn with_start_of_turn(draft: &mut Draft<'_>) -> Option<()> {
    let every_turn = |draft: &mut Draft<'_>, grant| draft.always(Effect::StartOfTurn(grant));
    match (draft.row.timing_id, draft.row.ability_id) {
        // Frost Breath.
        (22, 125) => {
            let grant = Grant::new(
                [Targets::NearestFoes(draft.range())],
                [Change::Stats(draft.first.stats()?)],
            );
            every_turn(draft, grant.clone());
            draft.always(Effect::AfterAssist {
                family: AssistFamily::Refresh,
                or_targeted: false,
                grant,
            });
            Some(())
        }
        // Mila's Turnwheel. Its second effect is for Aether Raids.
        (25, 215) if draft.second.is(0, 1) => {
            let [stat, by] = draft.take_limit(7)?;
            let only = [limits::lead(stat, by, Measure::VisibleLead)?.of_other()];
            let change = Change::Status(status(draft.first.take(0))?);
            every_turn(draft, Grant::new([Targets::Foes(Area::Cross(0))], [change]).only(only));
            Some(())
        }
        // Flower Hauteclere.
        (29, 224) => {
            let statuses = [status(draft.first.take(0))?, status(draft.first.take(1))?];
            draft.start_of_turn(&[], Grant::new([Targets::Unit], statuses.map(Change::Status)))?;
            let (whom, stats) = (draft.second.take(0), draft.second.stats()?);
            draft.boost_or_inflict(whom, stats)
        }
        // Tome of Reglay.
        (29, 273) if draft.first.is(4, 1) => {
            let to = [Targets::Unit, Targets::Allies(Area::Within(draft.range()))];
            let only = [draft.target_filter(), vec![Condition::SpecialUncharged]].concat();
            let grant = Grant::new(to, [Change::Cooldown(draft.first.number(0)?)]).only(only);
            every_turn(draft, grant);
            draft.second.stats().and_then(|stats| draft.boost_or_inflict(0, stats))
        }
        // Staff of Rausten.
        (29, 279) => {
            let changes =
                [Change::Status(status(draft.first.take(0))?), Change::Stats(draft.first.stats()?)];
            let grant = Grant::new([Targets::NearestFoes(draft.range())], changes);
            every_turn(draft, grant);
            draft.second.stats().and_then(|stats| draft.boost_or_inflict(0, stats))
        }
        _ => None,
    }
}

/// Saves: their target is the foes against which they step in.
pub(super) fn savior(draft: &mut Draft<'_>) -> Option<()> {
    let (within, stats) = (Some(draft.range()), draft.first.stats()?);
    let when = [draft.conditions(Moment::Combat)?, draft.foe_filter()].concat();
    draft.add(when, Effect::Savior { within });
    draft.add([Condition::HasStatus(Status::Saving.into())], Boost(stats));
    Some(())
}
