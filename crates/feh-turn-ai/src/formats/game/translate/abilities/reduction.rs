//! Abilities that reduce the damage taken, or let a unit survive it.

use super::prelude::*;

pub(super) const ABILITIES: &[Ability] = &[
    family("Deflect", (COMBAT, 77), |d| {
        d.combat().with(cut(Hits::Consecutive, d.first(0)));
    }),
    single("Gift of Magic", (COMBAT, 77), &[80, 0, 0, 0, 1], &[], 0, |d| {
        d.combat().with(Perk::FollowUp).with(cut(Hits::Consecutive, 80));
        d.always().when(foe(ranged())).with(Perk::FoeDesperation);
    }),
    family("Guard Bearing and Dragon's Wrath", (COMBAT, 82), |d| {
        d.combat().with(cut(Hits::First, d.first(0))).boost(d.second_stats());
        if d.first_is(4, 2) {
            d.combat().with(Damage(Hits::First, share(d.first(3), Measure::AtkOver(Res))));
        }
    }),
    single("Binding Reginleif", (COMBAT, 82), &[30, 0, 0, 0, 1], &[], 0, |d| {
        d.combat().with(cut(Hits::First, 30)).when(Initiates).with(Perk::IgnoreDenials);
    }),
    single("Geirdriful", (COMBAT, 82), &[40, 0, 0, 200, 4], &[], 0, |d| {
        d.combat()
            .with(BoostBy(Set::ALL, share(200, Measure::GoodStatuses)))
            .with(BoostBy(Set::ALL, share(200, Measure::BadStatuses)))
            .with(cut(Hits::First, 40))
            .when(any_bonus())
            .perks(CHARGE);
    }),
    single("Queenslance", (COMBAT, 82), &[40, 30, 100, 0, 6], &[], 99, |d| {
        d.take_limit(limits::PARTNER);
        d.combat()
            .with_each(each_stat(100), |stat, percent| boost_by([stat], bonus(percent, stat)))
            .with(cut(Hits::First, 40))
            .when(any_bonus())
            .with(Perk::DenyFollowUp);
    }),
    family("Urvan, refined", (COMBAT, 173), |d| {
        d.combat().with(cut(Hits::First, d.first(0))).with(Perk::FoeDesperation);
    }),
    family("Loyalist Axe", (COMBAT, 230), |d| {
        by_mode(d).with(cut(Hits::FirstBeforeFollowUp, d.second(0)));
    }),
    single(
        "Sparkling Sun",
        (COMBAT_AND_AFTER, 372),
        &[75, 0, 75, 0, 3],
        &[10, 18, 30, 12],
        0,
        |d| {
            d.combat()
                .with(inflict_by([Atk, Res], share(30, Measure::Hp).at_most(12)))
                .with(Perk::FollowUp)
                .with(cut(Hits::Area, 75))
                .with(cut(Hits::FirstBeforeFollowUp, 75))
                .with(Mend(10));
        },
    ),
    family("Lilac-Jade Breath", (COMBAT, 229), |d| {
        d.combat()
            .boost(d.stats())
            .with(cut(Hits::All, d.second(0)))
            .with_if(d.second_is(4, 1), Perk::FollowUp);
    }),
    family("Blood Tome", (DAMAGE_AND_COMBAT, 175), |d| {
        d.combat()
            .with(Perk::BeatsColorless)
            .with(cut(Hits::Area, d.first(0)))
            .with(cut(Hits::Combat, d.second(0)));
    }),
    single("Black Eagle Rule", (COMBAT, 223), &[80, 0, 1, 1], &[], 0, |d| {
        d.combat().with(Perk::FollowUp).when(Defends).with(cut(Hits::FollowUp, 80));
    }),
    single("Ravager", (COMBAT, 223), &[80, 0, 1, 0, 2], &[], 0, |d| {
        d.combat().with(Perk::Guard).when(has(Status::Transformed)).perks(CHARGE);
        d.combat().when(Defends).with(cut(Hits::FollowUp, 80));
    }),
    single("Hallowed Tyrfing", (COMBAT, 280), &[0, 5, 5, 5, 5], &[40], 0, |d| {
        d.combat()
            .with(boost(5, 5, 5, 5))
            .with(Perk::FollowUp)
            .when(any([Initiates, foe(ranged())]))
            .with(cut(Hits::First, 40));
    }),
    single("Phantasm Tome", (COMBAT, 303), &[70, 0, 0, 0, 1], &[0, 0, 1, 0, 1], 0, |d| {
        d.combat().with(ignore_bonuses([Spd, Res])).when(Initiates).with(cut(Hits::First, 70));
    }),
    single("Prescience", (COMBAT, 303), &[30, 0, 0, 0, 2], &[30], 0, |d| {
        d.combat().when(any([Initiates, foe(ranged())])).with(cut(Hits::First, 30));
    }),
    family("Dodge", (COMBAT, 182), dodge),
    family("Close Call and Repel", (COMBAT_AND_AFTER, 182), dodge),
    family("Spurn", (SPECIAL_AND_COMBAT, 182), dodge),
    single("Bushido II", (DAMAGE_AND_COMBAT, 182), &[4, 40, 0, 0, 5], &[7], 0, |d| {
        d.combat().with(cut_by_lead(Spd, 4, 40)).with(Damage(Hits::All, flat(7)));
    }),
    single("Close Call 4", (53, 182), &[5, 50, 7, 0, 1], &[], 0, |d| {
        fourth_dodge(d).with(Effect::Displace(Shift::Retreat));
    }),
    single("Repel 4", (53, 182), &[5, 50, 7, 1, 2], &[], 0, |d| {
        fourth_dodge(d).with(Effect::Displace(Shift::Shove));
    }),
    single("Spurn 4", (60, 182), &[5, 50, 7, 0, 3], &[75, 5, 5], 0, |d| {
        fourth_dodge(d).when(HpAtMost(75)).when(SpecialFiring).with(HitDamage(flat(5)));
        d.combat().when(SpecialShields).with(Retort(flat(5)));
    }),
    single(
        "Libération",
        (START_AND_COMBAT, 182),
        &[4, 40, 0, 0, 10],
        &[37, 2, 12, 4, 4],
        3,
        |d| {
            d.take_limit(limits::PARTNERS);
            d.start().grant(unit().status(Status::Charge));
            d.combat()
                .with(inflict_by(
                    [Spd, Def],
                    Amount { flat: 4, ..share(400, Measure::AllyTitles(3)).at_most(12) },
                ))
                .with(cut_by_lead(Spd, 4, 40));
        },
    ),
    family("Dragon Wall", (DAMAGE_AND_COMBAT, 186), |d| {
        d.combat()
            .with(cut_by_lead(d.stat(d.first(0)), d.first(3), d.first(4)))
            .when(Defends)
            .with_if(d.second_is(4, 1), Perk::FollowUp);
    }),
    single("New Divinity", (COMBAT, 186), &[4, 0, 0, 4, 40], &[40, 100, 0, 0, 3], 0, |d| {
        d.combat().with(cut_by_lead(Res, 4, 40));
        d.always().when(HpAtLeast(40)).with(Perk::DenyFollowUp);
    }),
    single(
        "Arch-Sage Tome",
        (START_AND_COMBAT, 186),
        &[4, 0, 0, 4, 40],
        &[30, 36, 50, 3, 8],
        2,
        |d| {
            let sturdiest = allies(Within(2)).picking(Pick::Highest(Measure::VisibleStat(Def)));
            d.each_turn().grant(sturdiest.all(6).status(Status::AssignDecoy));
            d.combat()
                .with_each(each_stat(100), |stat, percent| {
                    boost_by([stat], share(percent, best_bonus([stat], 3)))
                })
                .with(cut_by_lead(Res, 4, 40));
        },
    ),
    single("Assured Rebirth", (COMBAT, 349), &[4, 4, 40, 20, 60], &[], 3, |d| {
        let kin = Measure::Allies { within: 3, class: d.target() };
        let by_lead = |kin| Amount {
            flat: fit(20 * kin),
            ..share(400, Measure::Lead(Res)).at_most(fit(60.min(40 + 20 * kin)))
        };
        d.combat()
            .by_count(kin, 0..=3, |kin| Reduce(Hits::All, by_lead(kin)))
            .when(lead(Res, 1))
            .with(Perk::FollowUp);
    }),
    single("True Dragon Wall", (39, 350), &[4, 6, 60, 4, 40], &[7], 99, |d| {
        let has_kin = at_least(d.allies_of_class(), 1);
        d.each_turn().when(has_kin.clone()).grant(unit().hp(7));
        d.combat().when(has_kin).with(Mend(7));
        d.combat().when(FirstCombat).with(cut_by_lead(Res, 6, 60));
        d.combat().when(!FirstCombat).with(cut_by_lead(Res, 4, 40));
    }),
    single("Guard Bearing 4", (COMBAT, 401), &[1, 0, 60, 30], &[], 0, |d| {
        let is_first = || all([Defends, FirstCombat]);
        d.combat().when(is_first()).with(cut(Hits::All, 60));
        d.combat().when(!is_first()).with(cut(Hits::All, 30));
    }),
    single("Chivalry", (COMBAT, 357), &[50, 50], &[1, -5, -5, -5], 0, |d| {
        d.combat()
            .with(Reduce(Hits::All, share(50, Measure::HpPercent).of_other()))
            .when(foe(HpAtLeast(50)))
            .with(inflict(-5, -5, -5, 0));
    }),
    single("Dream Horn", (COMBAT, 237), &[30, 0, 0, 0, 3], &[1, 10, 50], 3, |d| {
        d.combat()
            .with(inflict_by([Atk, Def], share(50, best_bonus_with_own(Set::ALL, 3))))
            .with(Perk::FollowUp)
            .with(cut(Hits::All, 30));
    }),
    single("Gambit 4", (COMBAT, 431), &[5, 5, -10, 10], &[], 0, |d| {
        let damage = Amount { flat: -10, ..share(500, Measure::FullCount).at_most(15) };
        d.combat()
            .when(any([SpecialStrikes, SpecialShields]))
            .with(Damage(Hits::Combat, damage))
            .with(Reduce(Hits::All, share(1000, Measure::FullCount).at_most(50)));
    }),
    single("Deliverer's Brand", (COMBAT, 432), &[40, 3], &[], 0, |d| {
        d.combat()
            .with(cut(Hits::First, 40))
            .perks(TEMPO)
            .when(at_least(Measure::FullCount, 3))
            .with(Perk::SpecialPierces);
        d.combat().when(SpecialBoostsBy(Def)).with(Perk::SpecialAdapts);
    }),
    single("Dragon's Fist", (COMBAT, 426), &[2, 40, 0, 40, 2], &[2, 30, 3, 4], 3, |d| {
        d.combat()
            .with(InflictBy(
                Set::ALL,
                Amount { flat: 4, ..share(300, Measure::AllyTitles(3)).at_most(10) },
            ))
            .with(cut(Hits::Area, 40))
            .with(cut(Hits::FirstAttack, 40));
    }),
    single("Frelian Lance", (START_AND_COMBAT, 369), &[3, 20, 10, 0, 4], &[20, 40], 2, |d| {
        d.each_turn().grant(allies(Within(2)).such_that(d.filter()).status(Status::FlierShield));
        d.combat().with(inflict_by([Atk, Def], of_stat(20, Def))).with(cut(Hits::First, 40));
    }),
    single("Ice-Bound Brand", (COMBAT, 369), &[2, 20, 6, 0, 7], &[-5], 0, |d| {
        d.always().when(d.foe_filter()).with(Perk::AlwaysCounter);
        d.combat()
            .with(inflict_by([Atk, Spd], of_stat(20, Spd)))
            .with(Perk::Guard)
            .when(!SpecialIsMiracle)
            .with(SpecialBlock(5));
    }),
    single(
        "Illuminating Horn",
        (COMBAT_AND_AFTER, 335),
        &[0, 0, 0, 20],
        &[7, 0, 0, 0, 2],
        2,
        |d| {
            by_own_stat(d, Def).with(Perk::FollowUp);
        },
    ),
    single("Radiant Aureola", (COMBAT, 335), &[0, 0, 0, 0, 20], &[0, 0, 0, 0, 6], 0, |d| {
        by_own_stat(d, Res).perks(&[Perk::Guard, Perk::IgnoreAdaptive]);
    }),
    single("Realms United", (COMBAT, 429), &[0, -1, 7], &[], 0, |d| {
        d.combat().with(Block(Hits::FirstAttack, flat(7)));
    }),
    single("Divine Recreation", (COMBAT, 297), &[30, 100, 1, 1], &[], 0, |d| {
        d.combat().with(cut(Hits::First, 30)).with(Perk::ReflectFirst);
    }),
    single("Ginnungagap", (COMBAT, 297), &[40, 100, 1, 2], &[], 0, |d| {
        d.combat()
            .when(any([Initiates, d.foe_filter()]))
            .with(cut(Hits::First, 40))
            .with(Perk::ReflectFirst);
    }),
    single("Fruit of Life", (COMBAT_AND_AFTER, 297), &[40, 100, 1, 1, 2], &[1], 1, |d| {
        d.combat()
            .with(cut(Hits::First, 40))
            .with(Perk::ReflectFirst)
            .when(!allies_within(1, 2))
            .with(Perk::IgnoreGuard);
        d.after().when(!allies_within(1, 2)).grant(target(1).status(Status::Gravity));
    }),
    single("Brightwind Fans", (COMBAT, 422), &[0, 2, 20], &[0, 6, 50, 24, 4], 0, |d| {
        d.combat()
            .with(boost_by([Atk, Spd], of_stat(20, Spd)))
            .with(Perk::IgnoreGuard)
            .when(Initiates)
            .with(cut(Hits::First, 50))
            .with(Perk::ReflectFirst);
    }),
    single("Brash Assault 4", (COMBAT, 413), &[30, 30, 0, 0, 1], &[], 0, |d| {
        d.combat().with(cut(Hits::First, 30)).with(Perk::FollowUp).with(Rebound(30));
    }),
    single("Counter Roar 4", (COMBAT_AND_AFTER, 413), &[30, 30, 0, 0, 2], &[7], 0, |d| {
        d.combat().with(cut(Hits::FirstAttack, 30)).with(Rebound(30)).with(Mend(7));
    }),
    family("Fallen Star", (COMBAT_AND_AFTER, 266), |d| {
        d.combat().with(cut(Hits::First, d.first(0)));
        d.after()
            .grant(unit().status(Status::FallenStar))
            .grant(target(d.range()).status(Status::Gravity));
    }),
    single("Deep Star", (COMBAT_AND_AFTER, 433), &[80, 30], &[0, 52, 1], 0, |d| {
        d.combat().when(Initiates).with(cut(Hits::FirstAttack, 80));
        d.combat().when(Defends).with(cut(Hits::FirstAttack, 30));
        d.after()
            .when(Initiates)
            .grant(unit().status(Status::DeepStar))
            .grant(target(1).status(Status::Gravity));
    }),
    family("Hel's Reaper", (COMBAT, 130), |d| {
        d.combat().with(Perk::TargetsRes).with(HitEndure);
    }),
];

fn fourth_dodge<'d>(d: &'d Draft<'_>) -> Scope<'d> {
    d.always().with(Effect::Phantom(Modifiers::new(0, 7, 0, 0)));
    d.combat().with(cut_by_lead(Spd, 5, 50))
}

/// Each hit of its own deals a fifth of a stat more, and each hit on it as much less.
fn by_own_stat<'d>(d: &'d Draft<'_>, stat: Stat) -> Scope<'d> {
    d.combat()
        .with(Damage(Hits::Combat, of_stat(20, stat)))
        .with(Block(Hits::Combat, of_stat(20, stat)))
}

/// The last parameter says what it does besides.
fn dodge(d: &Draft<'_>) {
    let dodge = d.combat().with(cut_by_lead(Spd, d.first(0), d.first(1)));
    match d.first(4) {
        0 => dodge,
        1 => dodge.with(Effect::Displace(Shift::Retreat)),
        2 if d.first_is(3, 1) => dodge.with(Effect::Displace(Shift::Shove)),
        3 => dodge
            .when(hp_between(0, d.second(0)))
            .when(SpecialFiring)
            .with(HitDamage(flat(d.second(1)))),
        4 => dodge.by_mode(d.second(0), d.second_stats()),
        7 => dodge.when(hp_between(0, d.second(0))).when(Initiates).with(Perk::Desperation),
        9 => dodge.with(Perk::IgnoreGuard),
        _ => d.unknown().always(),
    };
}
