//! Abilities that guarantee, deny or protect a follow-up.

use super::prelude::*;

pub(super) const ABILITIES: &[Ability] = &[
    family("Quick Riposte and Brash Assault", (COMBAT, 43), |d| {
        d.combat().boost(d.stats()).with(Perk::FollowUpIfCountered);
    }),
    family("Chaos Manifest", (COMBAT, 140), |d| {
        by_mode(d).with(Perk::FollowUp);
    }),
    family("Breaker and Fighter", (COMBAT, 48), |d| {
        guarantees(d)
            .with_if(d.first_is(2, 1), Perk::DenyCounter)
            .with_if(d.first_is(3, 1), Perk::Desperation)
            .with_if(d.second_is(0, 1), IgnorePenalties(Set::ALL))
            .with_if(d.second_is(1, 1), Perk::IgnoreDenials)
            .with_if(d.second_is(2, 1), IgnoreFoeBonuses(Set::ALL));
    }),
    single("War-God Mjölnir", (COMBAT, 48), &[1, 0, 0, 0, 1], &[], 0, |d| {
        d.combat().with(Perk::FollowUp).when(!allies_within(1, 1)).with(IgnoreFoeBonuses(Set::ALL));
    }),
    family("Quick Riposte 4", (COMBAT, 332), |d| {
        guarantees(d);
        first_hit_in_variant(d, 15);
    }),
    single("Flower of Joy, refined", (COMBAT_AND_AFTER, 332), &[1, 0, 0, 0, 18], &[7], 0, |d| {
        d.combat().with(Perk::FollowUp);
        d.after().grant(team(IN_LINE).hp(7));
    }),
    single("Arcane Downfall", (COMBAT, 332), &[0, -1, 0, 0, 13], &[7], 0, |d| {
        d.combat().with(Perk::DenyFollowUp).perks(CHARGE).with(HealPerHit(7));
    }),
    single("Arcane Eclipse", (START_AND_COMBAT, 332), &[1, 0, 0, 0, 16], &[-1, 2], 0, |d| {
        d.on_turn(1).grant(unit().count(-1));
        d.combat().with(Perk::FollowUp).with(IgnorePenalties(Atk.into()));
    }),
    single("Arcane Grima", (COMBAT_AND_AFTER, 332), &[1, 0, 0, 0, 12], &[0, 1, 15, 7], 0, |d| {
        d.combat().with(Perk::FollowUp).with(Damage(Hits::All, of_stat(15, Atk))).with(Mend(7));
    }),
    single("Arcane Náströnd", (COMBAT, 332), &[1, 0, 0, 0, 19], &[124, 30], 0, |d| {
        d.combat().with(Perk::FollowUp).with(cut(Hits::First, 30));
        d.combat().by_foes_special(12, 4, |amount| boost_by([Atk], amount));
    }),
    single("Arcane Qiang", (COMBAT, 332), &[1, -1, 0, 0, 17], &[1, 1], 0, |d| {
        d.combat()
            .perks(&[Perk::FollowUp, Perk::DenyFollowUp])
            .when(at_least(Measure::SpacesMoved, 1))
            .perks(CHARGE);
    }),
    single("Breath of Flame", (START_AND_COMBAT, 332), &[1, 0, 0, 0, 8], &[50], 0, |d| {
        d.each_turn().grant(pulse_if_full(unit()));
        d.combat().perks(&[Perk::FollowUp, Perk::HalvesReduction]);
    }),
    single("Everliving Breath", (43, 332), &[1, 0, 0, 0, 5], &[10], 2, |d| {
        let relief = || {
            to([
                Targets::Unit,
                Targets::Other,
                Targets::Allies(Within(2)),
                Targets::AlliesNearOther(Within(2)),
            ])
            .hp(10)
            .change(Change::Cure)
        };
        d.always().either_way(Rally, relief()).either_way(Movement, relief());
        d.combat().with(Perk::FollowUp);
    }),
    single("Lyfjaberg, refined", (COMBAT, 332), &[0, -1, 0, 2, 2], &[], 0, |d| {
        d.combat().when(any([Initiates, faster(1)])).perks(&[Perk::DenyFollowUp, Perk::Guard]);
    }),
    single("Ruinous Frost", (COMBAT, 332), &[-1, -1, 0, 0, 4], &[40], 0, |d| {
        d.combat()
            .perks(&[Perk::NoFollowUp, Perk::DenyFollowUp])
            .with(Damage(Hits::First, of_stat(40, Res).of_other()));
    }),
    single(
        "Shadow Breath",
        (START_AND_COMBAT, 332),
        &[0, -1, 0, 0, 3],
        &[33, 6, 0, 0, 6],
        2,
        |d| {
            d.each_turn().grant(team(Within(2)).stats(6, 0, 0, 6).status(Status::EnGarde));
            d.combat().with(Perk::DenyFollowUp);
        },
    ),
    family("Impact", (COMBAT, 127), |d| {
        d.combat().boost(d.stats()).with(Perk::DenyFollowUp);
        if d.second_is(0, 1) {
            d.combat().when(allies_within(fit(d.second(1)), 1)).with(Perk::Guard);
        }
    }),
    family("Aymr", (COMBAT, 137), |d| {
        d.combat().inflict(d.stats()).with(Perk::DenyFollowUp);
    }),
    family("Zephyr Breath", (COMBAT, 199), |d| {
        d.combat().inflict(d.stats()).with(IgnorePenalties(Set::ALL)).with(Perk::DenyFollowUp);
    }),
    family("Lyfjaberg", (COMBAT, 121), |d| {
        recoil(d).boost(d.stats()).when(Initiates).with(Perk::DenyFollowUp);
    }),
    family("Sökkvabekkr", (COMBAT, 119), |d| {
        d.after().when(Attacked).grant(to([Targets::NearestAllies]).hp(d.first(0)));
        d.combat().boost(d.stats()).with(Perk::FollowUp);
    }),
    family("Ífingr", (COMBAT, 120), |d| {
        d.after().when(Attacked).grant(to([Targets::NearestAllies]).all(d.first(0)));
        d.combat().boost(d.stats()).with(Perk::IgnoreFoeGuarantees);
    }),
    family("Aurora Breath", (COMBAT, 258), |d| {
        d.combat().when(Initiates).boost(d.stats()).with(Perk::FollowUp);
        d.combat().when(Defends).boost(d.second_stats()).with(Perk::DenyFollowUp);
    }),
    family("Witch Breath", (COMBAT, 305), |d| {
        d.expect(d.second_is(0, 1));
        d.combat().when(foe(HpAtLeast(50))).boost(d.stats()).with(Perk::FollowUp);
        d.combat().when(HpAtLeast(50)).inflict(d.second_stats()).with(Perk::DenyFollowUp);
    }),
    family("Dark Spikes T", (COMBAT, 226), |d| {
        d.combat().when(foe(HpAtLeast(fit(d.second(0))))).boost(d.stats());
        d.combat()
            .when(Initiates)
            .when(hp_between(0, d.second(2)))
            .perks(&[Perk::FollowUp, Perk::Desperation]);
    }),
    single("Void Tome", (COMBAT, 202), &[0, 50, 35, 26, 5], &[], 0, |d| {
        let strong =
            |stat, least| foe(any([at_least(Measure::VisibleStat(stat), least), HasPenalty]));
        d.combat().when(strong(Atk, 50)).with(boost(5, 0, 5, 5));
        d.combat().when(strong(Spd, 35)).with(Perk::FollowUp);
    }),
    single("Axe of Despair", (COMBAT, 242), &[1, -6, 0, -6], &[4, 10, 5, 15], 0, |d| {
        despair(d).with(inflict(-6, 0, -6, 0));
    }),
    single("Tome of Despair", (COMBAT, 242), &[1, -6, 0, 0, -6], &[4, 10, 5, 15], 0, |d| {
        despair(d).with(inflict(-6, 0, 0, -6));
    }),
    single("Tiger-Roar Axe", (COMBAT, 242), &[0, 5, 5, 5, 5], &[1, 100, 100], 0, |d| {
        d.combat().with(boost(5, 5, 5, 5)).when(foe(HpAtLeast(100))).with(Perk::FollowUp);
    }),
    single("New Dawn", (COMBAT, 304), &[1, 0, 0, 0, 1], &[0, 50], 0, |d| {
        d.combat().with(Perk::FollowUp);
        d.always().when(Initiates).when(HpAtMost(50)).with(Perk::Desperation);
    }),
    single("Horn of Opening", (COMBAT, 315), &[], &[], 3, |d| {
        d.combat()
            .when(allies_within(3, 2))
            .with(Perk::FollowUp)
            .when(allies_within(3, 3))
            .with(Perk::DenyFollowUp);
    }),
    single("Adroit War Tome", (COMBAT, 343), &[1, 5, 10], &[50], 0, |d| {
        d.combat()
            .when(lead(Res, 1))
            .with(Perk::FollowUp)
            .when(lead(Res, 10))
            .with(Perk::HalvesReduction);
        d.combat().when(lead(Res, 5)).when(d.foe_filter()).with(Perk::DenyCounter);
    }),
    family("Null Follow-Up and Savvy Fighter", (COMBAT, 113), |d| {
        d.combat().perks(&d.flagged(NULL_FOLLOW_UP));
        if d.first_is(4, 5) {
            d.combat().when(faster(d.second(0))).with(cut(Hits::First, d.second(1)));
        }
    }),
    family("Mareeta's Sword", (COMBAT, 181), |d| {
        let perks = [&NULL_FOLLOW_UP[..1], &NULL_FOLLOW_UP[1..], NULL_FOLLOW_UP];
        let perks = d.known(nth(&perks, d.first(0) - 1)).unwrap_or_default();
        d.combat().boost(d.stats()).inflict(d.second_stats()).perks(perks);
    }),
    family("Soul of Zofia", (COMBAT, 184), |d| {
        d.combat()
            .perks(&d.flagged(NULL_FOLLOW_UP))
            .boost(d.second_stats())
            .when(Initiates)
            .when(hp_between(0, d.first(3)))
            .with(Perk::Desperation);
    }),
    single("Soul of Zofia II", (COMBAT, 113), &[1, 1, 0, 0, 20], &[25, 4, -5, 50], 0, |d| {
        d.combat().perks(NULL_FOLLOW_UP).when(Initiates).with(Perk::Desperation);
        d.combat().when(HpAtLeast(25)).with(inflict(0, -5, 0, 0)).with(Perk::HalvesReduction);
    }),
    single("Null Follow 4", (COMBAT, 113), &[1, 1, 0, 0, 23], &[50], 0, |d| {
        d.combat().perks(NULL_FOLLOW_UP).with(Perk::HalvesReduction);
    }),
    single("Agnea's Arrow", (COMBAT, 113), &[0, 1, 0, 0, 2], &[0, 2, 3, 0, 1], 0, |d| {
        d.combat().with(Perk::IgnoreDenials).when(odd_turn()).with(ignore_bonuses([Spd, Res]));
        d.combat().when(!odd_turn()).with(IgnorePenalties([Atk, Spd].into()));
    }),
    single("Ascending Blade", (39, 113), &[1, 1, 0, 0, 7], &[-1], 0, |d| {
        d.on_turn(1).grant(unit().count(-1));
        d.combat().perks(NULL_FOLLOW_UP);
        d.after().grant(unit().count(-1));
    }),
    single("Chilled Breath", (COMBAT, 113), &[1, 1, 0, 0, 11], &[2, 5], 0, |d| {
        d.combat().perks(NULL_FOLLOW_UP).when(faster(5)).with(Perk::DenyCounter);
    }),
    single("Crossbones Claw", (COMBAT, 113), &[0, 1, 0, 0, 1], &[], 0, |d| {
        d.combat()
            .with(Perk::IgnoreDenials)
            .when(Initiates)
            .when(has(Status::Transformed))
            .with(Perk::Desperation);
    }),
    single("Faithful Loyalty", (COMBAT_AND_AFTER, 113), &[0, 1, 0, 0, 6], &[], 0, |d| {
        d.combat().with(Perk::IgnoreDenials).when(Defends).when(d.foe_filter()).with(Perk::Vantage);
        d.after().grant(unit().status(Status::Vantage));
    }),
    single("Fiery War Sword", (COMBAT, 113), &[1, 1, 0, 0, 22], &[30, 3, 12, 40], 0, |d| {
        d.combat()
            .perks(NULL_FOLLOW_UP)
            .with(cut(Hits::First, 40))
            .with(BoostBy(Set::ALL, share(300, Measure::GoodStatuses).at_most(12)));
    }),
    single(
        "Horn of the Land",
        (COMBAT, 113),
        &[1, 1, 0, 0, 19],
        &[0, 200, 200, 200, 200],
        0,
        |d| {
            d.combat()
                .perks(NULL_FOLLOW_UP)
                .perks(CHARGE)
                .with(BoostBy(Set::ALL, share(200, Measure::FullCount)));
        },
    ),
    single("Kindling Taiko", (START_AND_COMBAT, 113), &[0, 1, 0, 0, 12], &[39, 1, 20], 2, |d| {
        d.each_turn().grant(team(Within(2)).status(Status::Canto));
        d.combat()
            .with(Perk::IgnoreDenials)
            .when(Initiates)
            .when(d.foe_filter())
            .with(boost_by([Atk], of_stat(20, Atk)))
            .with(inflict_by([Atk], of_stat(20, Atk).of_other()));
    }),
    single("Lands Sword", (COMBAT_AND_AFTER, 113), &[0, 1, 0, 0, 8], &[7, 100, 1], 0, |d| {
        d.combat().perks(&[Perk::IgnoreDenials, Perk::Pierces, Perk::DenyShield]).with(Mend(7));
    }),
    single("Whirling Grace", (COMBAT, 113), &[1, 1, 0, 0, 3], &[], 0, |d| {
        d.combat().perks(NULL_FOLLOW_UP).when(faster(1)).with(Perk::IgnoreGuard);
    }),
    single("Ymir, Everliving", (COMBAT, 113), &[0, 1, 0, 0, 14], &[25, 40, 20, 1], 0, |d| {
        d.combat()
            .with(Perk::IgnoreDenials)
            .with(boost_by([Atk], share(40, Measure::SecondLowestAllyHp).at_most(20)))
            .when(HpAtLeast(25))
            .with(HitEndure);
    }),
    single("Arcane Devourer", (COMBAT, 387), &[3, 0, 2, 1, 3], &[40], 0, |d| {
        d.combat().perks(CHARGE).with(cut(Hits::First, 40)).when(faster(1)).perks(NULL_FOLLOW_UP);
    }),
    single("Genesis Falchion", (COMBAT, 301), &[10, 25, 60, 0, 5], &[0, 5], 99, |d| {
        let best_three = |least| at_least(best_bonuses(3, u8::MAX, Class::ANY), least);
        d.combat()
            .when(best_three(10))
            .perks(NULL_FOLLOW_UP)
            .when(best_three(25))
            .with(boost(5, 0, 0, 0))
            .with(HealPerHit(5))
            .when(best_three(60))
            .when(Defends)
            .with(Perk::Vantage);
    }),
    single("Solemn Axe", (COMBAT, 382), &[20, 40, 60, 0, 40], &[6, 1, 25, -8, 10], 0, |d| {
        let sapping = Amount { flat: -8, ..of_stat(25, Atk).of_other().at_most(10) };
        d.combat()
            .when(SpecialStrikes)
            .when(foe(HpAtLeast(20)))
            .with(cut(Hits::First, 40))
            .when(foe(HpAtLeast(40)))
            .with(inflict_by([Atk, Spd], sapping))
            .when(foe(HpAtLeast(60)))
            .perks(NULL_FOLLOW_UP);
    }),
    family("Flow", (COMBAT, 294), flow),
    family("Flow Refresh", (COMBAT_AND_AFTER, 294), flow),
    single("Flow Flight 3", (COMBAT, 294), &[2, -10, 0, 0, 3], &[3, 70, 7], 0, |d| {
        let gap = share(70, Measure::Lead(Def)).at_most(7);
        d.combat()
            .with(Perk::IgnoreDenials)
            .when(faster(-10))
            .with(Damage(Hits::Combat, gap))
            .with(Block(Hits::Combat, gap));
    }),
    single("Disarm Trap 4", (65, 139), &[0, -10, 0, 0, 1], &[], 0, |d| {
        d.combat().when(Initiates).with(Perk::IgnoreDenials);
    }),
    single("Beast Agility 3", (COMBAT, 379), &[0, 0, 0, 0, 1], &[1], 0, |d| {
        d.always().with(Effect::AlwaysTransform).when(faster(1)).with(Perk::IgnoreDenials);
    }),
    single("Beast Follow-Up 3", (COMBAT, 379), &[0, 0, 0, 0, 2], &[], 0, |d| {
        d.always().with(Effect::AlwaysTransform).with(Perk::FollowUp);
    }),
    family("Raging Storm", (COMBAT_AND_AFTER, 211), |d| {
        d.combat()
            .with(Effect::ActAgain)
            .when(foe(wielding(WeaponType::BREATHS | WeaponType::BEASTS)))
            .with(Perk::FollowUp);
    }),
];

/// 1 for a guarantee and -1 for a denial, of the unit's follow-up and then of the foe's.
fn guarantees<'d>(d: &'d Draft<'_>) -> Scope<'d> {
    d.combat()
        .when(d.foe_filter())
        .with_if(d.first_is(0, 1), Perk::FollowUp)
        .with_if(d.first_is(0, -1), Perk::NoFollowUp)
        .with_if(d.first_is(1, -1), Perk::DenyFollowUp)
}

fn despair<'d>(d: &'d Draft<'_>) -> Scope<'d> {
    for (edge, perk) in [(5, Perk::DenyFollowUp), (10, Perk::FollowUp), (15, Perk::Guard)] {
        d.combat().when(at_least(Measure::Edge, edge)).with(perk);
    }
    d.combat()
}

fn flow(d: &Draft<'_>) {
    let flow = d.combat().with(Perk::IgnoreDenials);
    match d.first(4) {
        0 => {}
        1 => _ = flow.with(Mend(fit(d.second(0)))),
        2 => _ = flow.with(Perk::Guard),
        4 => _ = flow.with(IgnorePenalties(changed(d.second_stats()))),
        _ => _ = d.unknown(),
    }
}
