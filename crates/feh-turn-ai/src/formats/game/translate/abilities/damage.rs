//! Abilities that add to the damage of hits, or heal with them.

use super::prelude::*;

pub(super) const ABILITIES: &[Ability] = &[
    family("Wrathful Staff", (COMBAT, 66), |d| {
        d.combat().with(Perk::Wrathful);
    }),
    family("Felicia's Plate", (COMBAT, 90), |d| {
        d.combat().with(Perk::Adaptive);
    }),
    family("Sorcery Blade", (COMBAT, 115), |d| {
        d.combat().when(at_least(d.allies_of_class(), 1)).with(Perk::AdaptiveHits);
    }),
    single("Shadowy Quill", (COMBAT, 90), &[0, 0, 0, 0, 2], &[], 0, |d| {
        let mut scope = d.combat().with(Perk::Adaptive);
        for &stat in Stat::VARIANTS {
            scope = scope.with_larger([bonus(100, stat), penalty(100, stat).of_other()], |it| {
                Damage(Hits::Combat, it)
            });
        }
    }),
    family("Push", (COMBAT, 62), |d| {
        recoil(d).boost(d.stats());
    }),
    family("Absorb", (COMBAT, 13), |d| {
        d.combat().with(Drain(fit(d.first(0))));
    }),
    family("Absorb+", (COMBAT_AND_AFTER, 13), |d| {
        d.combat().with(Drain(fit(d.first(0))));
        d.after().grant(allies(d.area()).hp(d.first(1)));
    }),
    family("Sol Lance", (COMBAT, 22), heal_per_hit),
    family("Virtuous Tyrfing", (COMBAT, 210), heal_per_hit),
    family("Ostia's Heart", (COMBAT, 397), |d| {
        d.combat().with(HealPerHit(fit(d.first(0))));
    }),
    family("Garm", (COMBAT, 220), |d| {
        d.combat().with(HealPerHit(fit(d.first(0)))).boost(d.stats());
    }),
    single("Blade of Renais", (COMBAT, 277), &[0, 5, 5, 5, 5], &[320, 320, 1], 0, |d| {
        let fifth = of_stat(20, Def).of_other();
        d.combat()
            .with(boost(5, 5, 5, 5))
            .when(any([any_bonus(), HasPenalty]))
            .with(Damage(Hits::Combat, fifth))
            .with(HealPerHitBy(fifth));
    }),
    family("Wo Dao", (ON_SPECIAL, 54), wo_dao),
    family("Beast infantry", (SPECIAL_AND_COMBAT, 54), wo_dao),
    family("Lunar Brace", (ON_SPECIAL, 109), |d| {
        d.combat().with_each(d.shares(), |stat, percent| {
            Damage(Hits::Special, of_stat(percent, stat).of_other())
        });
    }),
    single(
        "Moonlight Bangle",
        (SPECIAL_AND_COMBAT, 109),
        &[0, 0, 0, 20],
        &[10, 0, 0, 0, 1],
        0,
        |d| {
            d.combat().with(Perk::IgnoreGuard);
            by_full_count(d, |percent| Damage(Hits::Special, of_stat(percent, Def).of_other()));
        },
    ),
    single("Dryblade Lance", (13, 327), &[0, 0, 20], &[10, 0, 0, -2, 1], 0, |d| {
        d.on_turn(1).grant(unit().count(-2));
        by_full_count(d, special_by_spd);
    }),
    single("Heired Forseti", (31, 327), &[0, 0, 20], &[10, 66, -1, 30, 4], 0, |d| {
        d.start().grant(unit().stats(6, 6, 0, 0).count(-1));
        d.combat().with(cut(Hits::First, 30));
        by_full_count(d, special_by_spd);
    }),
    single("Sisterly War Axe", (13, 327), &[0, 0, 20], &[10, 0, 0, -2, 2], 0, |d| {
        d.each_turn().when(odd_turn()).grant(unit().count(-2));
        d.combat().perks(&[Perk::SpecialPierces, Perk::SpecialDeniesShield]);
        by_full_count(d, special_by_spd);
    }),
    family("Solar Brace", (ON_SPECIAL, 94), |d| {
        d.combat().when(SpecialFiring).with(HitDrain(fit(d.first(0))));
    }),
    family("Surge", (SPECIAL_AND_COMBAT, 225), |d| {
        let (least, each) = (d.second(1), d.second(2));
        let healing =
            |count: i32| HitHealing(share((least + each * count).min(100), Measure::MaxHp));
        by_mode(d).when(SpecialFiring).by_count(Measure::FullCount, 1..=6, healing);
    }),
    family("Shining Bow", (DAMAGE, 96), |d| {
        d.combat().with(Damage(Hits::All, flat(d.first(0))));
    }),
    family("Vassal's Blade", (DAMAGE, 101), |d| {
        by_lead(d);
    }),
    family("Ninja weapon", (DAMAGE_AND_COMBAT, 310), |d| {
        d.expect(d.second_is(0, 1));
        by_lead(d).with(Perk::Brave);
    }),
    family("Saintly Seraphim", (DAMAGE, 147), |d| {
        d.combat().with_each(d.shares(), |stat, percent| {
            Damage(Hits::All, of_stat(percent, stat).of_other())
        });
    }),
    single("Meisterbogen, refined", (DAMAGE_AND_COMBAT, 147), &[0, 10], &[0, 0, 0, 0, 2], 0, |d| {
        d.combat().with(Perk::IgnoreGuard).with(Damage(Hits::All, of_stat(10, Atk).of_other()));
    }),
    single("Mila's Testament", (DAMAGE_AND_COMBAT, 147), &[0, 10], &[25, 0, 0, 0, 2], 0, |d| {
        d.combat()
            .with(Perk::IgnoreGuard)
            .with(Damage(Hits::All, of_stat(10, Atk).of_other()))
            .when(HpAtLeast(25))
            .with(HitEndure);
    }),
    single("Poetic Justice", (DAMAGE_AND_COMBAT, 147), &[0, 15], &[0, 0, 0, 0, 5], 0, |d| {
        d.combat().with(Perk::Wrathful).with(Damage(Hits::All, of_stat(15, Atk).of_other()));
    }),
    single("Ancient Codex", (DAMAGE, 326), &[0, 0, 0, 0, 20], &[], 0, |d| {
        d.combat().with_larger([of_stat(20, Res), of_stat(20, Res).of_other()], |it| {
            Damage(Hits::All, it)
        });
    }),
    family("Finish", (DAMAGE, 365), |d| {
        // An area special comes before the unit has attacked.
        d.combat()
            .when(Attacked)
            .when(any([SpecialReady, SpecialFired]))
            .with(HitDamage(flat(d.first(0))))
            .with(HitHealing(flat(d.first(1))));
    }),
    family("Scendscale", (DAMAGE_AND_COMBAT, 170), |d| {
        recoil(d).with_each(d.shares(), deals);
    }),
    family("Giga Excalibur", (DAMAGE_AND_COMBAT, 206), |d| {
        // A first parameter of 2 changes nothing in the description.
        d.first_is(0, 2);
        d.combat().boost(d.stats()).with_each(d.second_shares(), deals);
    }),
    family("Lúin", (DAMAGE_AND_COMBAT, 268), |d| {
        d.combat()
            .boost(d.stats())
            .with(deals(Spd, d.second(0)))
            .when(faster(d.second(1)))
            .with(Perk::DenyCounter);
    }),
    single("Abyssal Blade", (DAMAGE_AND_COMBAT, 170), &[0, 0, 20], &[30, 0, 1, 0, 4], 0, |d| {
        d.combat().with(deals(Spd, 20)).with(Perk::IgnoreDenials).with(cut(Hits::First, 30));
    }),
    single("Arcane Euphoria", (DAMAGE_AND_COMBAT, 170), &[0, 15], &[30, 0, 0, 0, 19], 0, |d| {
        d.combat().with(deals(Atk, 15)).with(Perk::FollowUp).with(cut(Hits::First, 30));
    }),
    single("Arcane Lúin", (DAMAGE_AND_COMBAT, 170), &[0, 0, 20], &[12, 0, 0, 0, 10], 0, |d| {
        d.combat()
            .with(deals(Spd, 20))
            .with(ignore_bonuses([Spd, Def]))
            .when(faster(1))
            .perks(NULL_FOLLOW_UP);
    }),
    single("Celestial Globe", (47, 170), &[0, 0, 20], &[27, 44, -1, 50, 9], 2, |d| {
        d.start().grant(team(Within(2)).statuses([Status::Unhindered, Status::NullFollowUp]));
        d.combat().with(deals(Spd, 20)).with(Perk::HalvesReduction);
    }),
    single("Fujin-Raijin Yumi", (DAMAGE_AND_COMBAT, 170), &[0, 0, 20], &[2, 1, 0, 0, 15], 0, |d| {
        d.combat()
            .with(deals(Spd, 20))
            .with(Perk::IgnoreDenials)
            .when(any([Advantage, faster(1)]))
            .with(Perk::DenyCounter);
    }),
    single("Hoðr's Zeal", (DAMAGE_AND_COMBAT, 170), &[0, 20], &[0, 0, 0, 0, 1], 0, |d| {
        d.combat().with(deals(Atk, 20)).when(Initiates).with(Perk::Desperation);
    }),
    single("Rite of Souls", (47, 170), &[0, 0, 0, 0, 20], &[5, 0, 0, 0, 6], 1, |d| {
        d.start().grant(foes(d.area()).such_that(d.outmatched()).status(Status::Guard));
        d.combat().with(deals(Res, 20)).with(Perk::DenyFollowUp);
    }),
    single("Seiðr", (47, 170), &[0, 0, 0, 0, 20], &[19, 0, 0, 0, 8], 2, |d| {
        d.start().grant(team(Within(2)).status(Status::DenyFollowUp));
        d.combat().with(deals(Res, 20)).with(Perk::FollowUp);
    }),
    single("True-Love Roses", (41, 170), &[0, 0, 0, 0, 10], &[-1, 0, 0, 0, 2], 0, |d| {
        d.on_turn(1).grant(unit().count(-1));
        d.combat().with(deals(Res, 10));
    }),
    single("The Cycle's Turn", (COMBAT, 421), &[0, 2, 20, 0, 3], &[1, 1, 6, 2, 10], 0, |d| {
        d.combat()
            .with(boost_by([Atk, Spd], share(200, Measure::Turn).at_most(10)))
            .with(deals(Spd, 20))
            .perks(NULL_FOLLOW_UP);
    }),
    single("Teatime's Edge", (COMBAT, 422), &[1, 1, 25, -8, 10], &[0, 6, 2, 20, 2], 0, |d| {
        let amount = Amount { flat: -8, ..of_stat(25, Atk).of_other().at_most(10) };
        d.combat()
            .with(boost_by([Atk, Spd], amount))
            .with(Damage(Hits::Combat, of_stat(20, Spd)))
            .with(Perk::IgnoreGuard);
    }),
    single("Carrot-Tip Bow+", (COMBAT, 337), &[1, 100, 0, 100], &[], 0, |d| {
        d.combat().with(Damage(
            Hits::First,
            share(100, Measure::Penalties([Atk, Def].into())).of_other(),
        ));
    }),
    single("Large War Axe", (COMBAT, 344), &[0, 5, 5], &[15], 0, |d| {
        d.combat()
            .when(odd_turn())
            .with(boost(5, 5, 0, 0))
            .with(IgnorePenalties([Atk, Spd].into()))
            .with(Damage(Hits::First, of_stat(15, Atk)));
    }),
    single("Holytide Tyrfing", (COMBAT, 363), &[4, 0, 1, 3, 10], &[25, 100, 0, 0, 1], 0, |d| {
        d.combat()
            .by_count(Measure::SpacesMoved, 1..=4, |spaces| {
                Damage(Hits::Combat, of_stat(10 * spaces, Def).of_other())
            })
            .when(HpAtStart(25))
            .with(HitEndure);
    }),
    single("Fang of Finality", (COMBAT, 386), &[2, 10, 10, 20, 20], &[], 3, |d| {
        let crowd = Measure::Allies { within: 3, class: Class::ANY };
        d.combat().with(Perk::IgnoreDenials).with(Reduce(
            Hits::All,
            Amount { flat: 20, ..share(2000, crowd).of_other().at_most(60) },
        ));
        for others in 0..=2 {
            let exactly = [
                foe(at_least(crowd, others)),
                foe(!at_least(crowd, if others < 2 { others + 1 } else { 99 })),
            ];
            d.combat()
                .when(all(exactly))
                .with(Damage(Hits::Combat, of_stat(10 * (others + 1), Spd)));
        }
    }),
    single("Mastermind", (START_AND_COMBAT, 425), &[1, 30, 80, 80, 1], &[-1], 2, |d| {
        let worst = Measure::WorstPenalties { stats: Set::ALL, within: 2 };
        d.each_turn().grant(unit().hp(-1));
        d.combat()
            .with(Damage(Hits::Combat, share(80, best_bonus_with_own(Set::ALL, 2))))
            .with(Damage(Hits::Combat, share(80, worst).of_other()));
    }),
];

fn heal_per_hit(d: &Draft<'_>) {
    d.combat().with(HealPerHit(fit(d.first(0)))).inflict(d.stats());
}

fn wo_dao(d: &Draft<'_>) {
    let perks = if d.second_is(0, 2) { TEMPO } else { &[] };
    d.combat().perks(perks).with(Damage(Hits::Special, flat(d.first(0))));
}

/// The most, and then a share of the lead in each stat.
fn by_lead<'d>(d: &'d Draft<'_>) -> Scope<'d> {
    let most = fit(d.first(0));
    d.combat().with_each(d.shares(), |stat, percent| {
        Damage(Hits::All, share(percent, Measure::Lead(stat)).at_most(most))
    })
}

fn special_by_spd(percent: i32) -> CombatEffect {
    Damage(Hits::Special, of_stat(percent, Spd))
}
