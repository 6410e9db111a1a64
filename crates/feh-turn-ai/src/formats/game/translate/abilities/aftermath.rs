//! Abilities that work after a combat.

use super::prelude::*;

pub(super) const ABILITIES: &[Ability] = &[
    family("Knock Back", (AFTER_COMBAT, 17), |d| {
        d.expect_first(0, 1);
        d.combat().with(Effect::Displace(Shift::Shove));
    }),
    family("Lunge", (AFTER_COMBAT, 18), |d| {
        d.combat().with(Effect::Displace(Shift::Swap));
    }),
    family("Drag Back", (AFTER_COMBAT, 19), |d| {
        d.combat().with(Effect::Displace(Shift::DrawBack));
    }),
    family("Hit and Run", (AFTER_COMBAT, 58), |d| {
        d.combat().with(Effect::Displace(Shift::Retreat));
    }),
    family("Peshkatz", (AFTER_COMBAT, 23), |d| {
        d.after().grant(team(d.area()).modify(d.stats()));
    }),
    single("Peshkatz, refined", (AFTER_COMBAT, 289), &[-1, 1], &[], 2, |d| {
        d.after().grant(target(2).count(1)).grant(team(Within(2)).count(-1));
    }),
    family("Light Breath", (AFTER_COMBAT, 52), |d| {
        d.after().grant(allies(d.area()).modify(d.stats()));
    }),
    family("Seal", (AFTER_COMBAT, 24), |d| {
        seal(d, false);
    }),
    family("Rogue Dagger and Hliðskjálf", (AFTER_COMBAT, 25), |d| {
        seal(d, true);
    }),
    family("Seal 4", (COMBAT_AND_AFTER, 24), |d| {
        d.expect(d.second_is(4, 1));
        let stats = d.peek_stats();
        for stat in changed(stats).iter() {
            let rest =
                Amount { flat: fit(-i32::from(stats[stat])), ..penalty(-100, stat).of_other() };
            d.combat().when(foe(!IgnoresPenalty(stat))).with(inflict_by([stat], rest));
            d.combat().when(foe(at_least(Measure::Penalties(stat.into()), 1))).with(Perk::Guard);
        }
        seal(d, false);
    }),
    family("Smoke", (AFTER_COMBAT, 53), |d| {
        let stats = d.stats();
        let afflicts = d.row.category != WEAPON && stats.def < 0 && stats.res < 0;
        d.after()
            .grant(to([Targets::FoesNearOther(d.area())]).modify(stats))
            .with_if(afflicts, Effect::Afflictor);
    }),
    family("Smoke 4", (AFTER_COMBAT, 351), |d| {
        let (stats, sharing) = (d.stats(), Within(fit(d.first(0))));
        d.after()
            .grant(target(d.range()).modify(stats))
            .grant(unit().statuses(d.status(d.second(0))))
            .grant(team(sharing).modify(d.second_stats()))
            .with_if(stats.def < 0 && stats.res < 0, Effect::Afflictor);
    }),
    family("Gravity", (AFTER_COMBAT, 26), |d| {
        d.after().grant(target(d.range()).status(Status::Gravity));
    }),
    family("Sanngriðr", (COMBAT_AND_AFTER, 26), |d| {
        d.expect_first(0, 1);
        d.combat().when(Initiates).boost(d.stats());
        d.after().grant(target(d.range()).status(Status::Gravity));
    }),
    family("Panic", (AFTER_COMBAT, 33), |d| {
        afflict(d, Status::Panic);
    }),
    single("Panic Smoke 4", (AFTER_COMBAT, 33), &[0, 0, 0, 0, 1], &[40, -3, -3, -3, -3], 2, |d| {
        d.after().grant(target(2).all(-3)).grant(team(IN_LINE).status(Status::FoePenaltyDoubler));
        afflict(d, Status::Panic);
    }),
    family("Sneering Axe", (COMBAT_AND_AFTER, 221), |d| {
        d.combat().with_each(d.shares(), |stat, percent| {
            inflict_by([stat], bonus(-percent, stat).of_other())
        });
        afflict(d, Status::Panic);
    }),
    family("Candlelight and Flash", (AFTER_COMBAT, 65), |d| {
        afflict(d, Status::NoCounter);
    }),
    family("Trilemma", (AFTER_COMBAT, 102), |d| {
        afflict(d, Status::TriangleAdept);
    }),
    family("Punishment Staff", (COMBAT_AND_AFTER, 102), |d| {
        d.combat().when(Initiates).boost(d.second_stats());
        d.after().grant(target(d.range()).status(Status::TriangleAdept));
    }),
    single("Fatal Smoke", (COMBAT_AND_AFTER, 261), &[17], &[0, 0, 0, 0, 1], 2, |d| {
        d.combat().with(Perk::DenyHealing);
        afflict(d, Status::DeepWounds);
    }),
    family("Melancholy", (AFTER_COMBAT, 110), |d| {
        d.after()
            .grant(target(d.range()).count(d.first(0)).statuses(d.status(d.first(1))))
            .with(Effect::Afflictor);
    }),
    family("Poison Strike and Pain", (AFTER_COMBAT, 31), |d| {
        d.after().grant(target(d.range()).hp(d.first(0))).with(Effect::Afflictor);
    }),
    family("Savage Blow", (AFTER_COMBAT, 51), |d| {
        d.after().grant(to([Targets::FoesNearOther(d.area())]).hp(d.first(0)));
    }),
    family("Fury", (AFTER_COMBAT, 32), |d| {
        d.after().grant(unit().hp(d.first(0)));
    }),
    family("Breath of Life", (AFTER_COMBAT, 50), |d| {
        d.after().grant(allies(d.area()).hp(d.first(0)));
    }),
    family("Mystic Boost", (COMBAT_AND_AFTER, 108), |d| {
        d.combat().perks(&[Perk::IgnoreAdaptive, Perk::IgnoreWrathful]).with(Mend(fit(d.first(0))));
        if d.first_is(4, 1) {
            d.combat().when(d.foe_filter()).with(Perk::AlwaysCounter);
        }
    }),
    family("Aureola", (COMBAT_AND_AFTER, 219), |d| {
        d.after().grant(team(d.area()).hp(d.first(0)));
        d.combat().boost(d.stats()).with_if(d.second_is(4, 1), Perk::IgnoreAdaptive);
    }),
    family("Staff of Tribute", (AFTER_COMBAT, 270), tribute),
    family("Ivaldi, refined", (COMBAT_AND_AFTER, 270), tribute),
    single("Lyfjaberg's healing", (COMBAT_AND_AFTER, 270), &[], &[7, 0, 18, 20, 1], 2, |d| {
        d.combat().with(boost_by([Atk, Res], share(20, Measure::Hp)));
        d.after().grant(team(Within(2)).hp(7));
    }),
    family("Special Spiral", (AFTER_COMBAT, 67), |d| {
        // Here this limit is about the HP after the combat.
        let hurt =
            d.take_limit(limits::HP).map(|[least, most]| afterwards(hp_between(least, most)));
        d.after().when(all(hurt)).grant(unit().count(d.first(0)));
    }),
    family("Pulse Smoke", (AFTER_COMBAT, 153), |d| {
        d.after().grant(target(d.range()).count(d.first(0)));
    }),
    family("Spendthrift Bow", (COMBAT_AND_AFTER, 205), |d| {
        d.after().when(Attacked).grant(unit().count(d.first(0)));
        d.combat().boost(d.stats()).inflict(d.second_stats());
    }),
    family("Atrocity", (30, 240), |d| {
        d.after().grant(target(d.range()).count(d.first(0)).modify(d.stats()));
        d.combat().with_each(d.second_shares(), deals);
    }),
];

fn afflict(d: &Draft<'_>, status: Status) {
    d.after().grant(target(d.range()).status(status)).with(Effect::Afflictor);
}

fn tribute(d: &Draft<'_>) {
    by_mode(d);
    d.after().grant(team(d.area()).hp(d.second(0)));
}

/// Damage and penalties for the target, and perhaps as much in bonuses for the holder's side.
fn seal(d: &Draft<'_>, gains: bool) {
    let (hp, penalty, range, prey) = (d.first(0), d.stats(), d.range(), d.foe_filter());
    let after = d.after().when(prey.clone()).grant(target(range).hp(hp).modify(penalty));
    if gains {
        after.grant(team(Within(range)).modify(-penalty));
    }
    let upper_tier = gains && class(d.row.wep_equip, 0).weapons.contains(WeaponType::Staff);
    let debuffs = penalty.def.min(penalty.res) < 0 && (upper_tier || (range == 0 && !d.is_refined));
    d.always()
        .when(prey)
        .with_if(hp < 0, Effect::Afflictor)
        .with_if(debuffs, Effect::Debuffer { penalty, upper_tier });
}
