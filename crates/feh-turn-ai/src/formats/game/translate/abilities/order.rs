//! Abilities that change who counters, who strikes first, and who strikes twice.

use super::prelude::*;

pub(super) const ABILITIES: &[Ability] = &[
    family("Vantage", (COMBAT, 41), |d| {
        d.combat().with(Perk::Vantage);
    }),
    single("Spd Preempt 3", (COMBAT, 367), &[1, 1, 2, 1], &[], 0, |d| {
        d.combat()
            .when(Defends)
            .when(d.foe_filter())
            .when(faster(1))
            .when(!has(Status::Saving))
            .with(Perk::Vantage);
    }),
    family("Desperation", (COMBAT, 42), |d| {
        d.combat().with(Perk::Desperation);
    }),
    family("Dive-Bomb", (COMBAT, 176), |d| {
        d.combat().inflict(d.stats()).when(Initiates).with(Perk::Desperation);
    }),
    family("Mirage Feather", (COMBAT, 189), |d| {
        d.combat().boost(d.stats()).when(Initiates).with(Perk::Desperation);
    }),
    single("Desperation 4", (COMBAT, 424), &[1, 1, 99, 2], &[], 0, |d| {
        d.combat()
            .when(Initiates)
            .when(any([!HpAtLeast(100), at_least(Measure::SpacesMoved, 2)]))
            .with(Perk::Desperation);
    }),
    single("Flow Desperation", (COMBAT, 424), &[1, 1, 75, 2, 1], &[], 0, |d| {
        d.combat()
            .when(Initiates)
            .with(Perk::IgnoreDenials)
            .when(any([HpAtMost(75), at_least(Measure::SpacesMoved, 2)]))
            .with(Perk::Desperation);
    }),
    family("Hardy Bearing", (COMBAT, 79), |d| {
        d.combat().with(Perk::FixedOrder);
    }),
    single(
        "Studied Forblaze",
        (START_AND_COMBAT, 248),
        &[0, 6, 0, 0, 6],
        &[-1, 1, 25, 100, 1],
        0,
        |d| {
            d.on_turn(1).grant(unit().count(-1));
            d.combat().when(HpAtLeast(25)).with(boost(6, 0, 0, 6)).with(Perk::FixedOrder);
        },
    ),
    family("Distant Counter", (COMBAT, 44), |d| {
        d.combat().boost(d.stats()).with(Perk::CounterAnyRange);
    }),
    family("Close Ward", (COMBAT, 129), |d| {
        d.combat().boost(d.stats()).perks(&[Perk::CounterAnyRange, Perk::IgnoreAdaptive]);
    }),
    family("Kriemhild", (COMBAT, 150), |d| {
        let near = allies_within(d.range(), 1);
        d.after()
            .when(near.clone())
            .when(Attacked)
            .grant(to([Targets::NearestAllies]).hp(d.first(0)));
        d.combat().when(near).perks(&[Perk::CounterAnyRange, Perk::DenyFollowUp]);
    }),
    family("Firesweep", (COMBAT, 60), |d| {
        d.combat().perks(&[Perk::DenyCounter, Perk::NoCounter]);
    }),
    family("Dazzling Staff", (COMBAT, 64), |d| {
        d.combat().with(Perk::DenyCounter);
    }),
    family("Windsweep and Watersweep", (COMBAT, 57), |d| {
        d.combat()
            .with(Perk::NoFollowUp)
            .when(d.foe_filter())
            .when(faster(d.first(0)))
            .with(Perk::DenyCounter);
    }),
    family("Laws of Sacae II", (COMBAT, 295), |d| {
        d.combat()
            .when(d.foe_filter())
            .when(d.lead(d.first(0), d.first(1), Measure::Lead))
            .with(Perk::DenyCounter);
    }),
    single("Soothing Scent", (COMBAT_AND_AFTER, 295), &[2, 1, 0, 0, 2], &[-10], 2, |d| {
        d.combat().when(faster(1)).with(Perk::DenyCounter);
        d.after().grant(target(2).hp(-10));
    }),
    family("Survivalist Bow", (COMBAT, 238), |d| {
        d.expect(d.second_is(0, 1));
        d.combat()
            .boost(d.stats())
            .when(foe(hp_between(d.second(1), d.second(2))))
            .with(Perk::DenyCounter);
    }),
    single("Constant Dagger", (COMBAT_AND_AFTER, 194), &[0, 5, 5], &[1], 2, |d| {
        d.combat().with(boost(5, 5, 0, 0));
    }),
    family("Null C-Disrupt", (COMBAT, 126), |d| {
        d.combat().with(Perk::AlwaysCounter);
        first_hit_in_variant(d, 3);
    }),
    single("Nifl's Bite", (COMBAT_AND_AFTER, 126), &[0, 0, 0, 0, 1], &[7], 0, |d| {
        d.combat().with(Mend(7)).when(d.foe_filter()).with(Perk::AlwaysCounter);
    }),
    single("Brilliant Starlight", (39, 126), &[7, 18, 0, 0, 2], &[45, 0, 0, 6, 6], 2, |d| {
        d.start().grant(team(Within(2)).stats(0, 0, 6, 6).status(Status::AreaShield));
        d.combat().with(ignore_bonuses([Atk, Res])).with(Perk::AlwaysCounter).with(Mend(7));
    }),
    family("Brave", (COMBAT, 46), |d| {
        d.combat().with(Perk::Brave);
    }),
    family("Double Lion", (COMBAT, 91), |d| {
        recoil(d).with(Perk::Brave);
    }),
    family("Ragnell·Alondite", (COMBAT, 179), |d| {
        d.combat().perks(&[Perk::CounterAnyRange, Perk::Brave]);
    }),
    family("Ladyblade", (COMBAT, 288), |d| {
        d.combat().perks(&[Perk::Brave, Perk::Adaptive]);
    }),
    family("Meisterbogen", (COMBAT, 178), |d| {
        d.combat()
            .with(Perk::Brave)
            .when(OnTeam(Team::Player))
            .when(Initiates)
            .with(Perk::DenyFollowUp);
    }),
    family("Sweet Yule Log", (COMBAT, 321), |d| {
        let is_fast = faster(d.first(0));
        d.combat().when(Initiates).when(!is_fast.clone()).with(Perk::Desperation);
        d.combat().when(Initiates).when(is_fast).with(Perk::Brave);
    }),
    single("Laslow's Blade, refined", (COMBAT, 193), &[0, 3, 0, 3], &[], 0, |d| {
        d.combat().with(boost(3, 0, 3, 0)).with(Perk::Brave);
    }),
    single("Mermaid Bow", (COMBAT, 90), &[0, 0, 0, 0, 1], &[], 0, |d| {
        d.combat()
            .with(Perk::Adaptive)
            .when(Initiates)
            .when(faster(1))
            .when(Advantage)
            .with(Perk::Brave);
    }),
    single("Thunder's Mjölnir", (COMBAT, 163), &[0, 0, 1, 1, 3], &[10], 0, |d| {
        d.combat().perks(TEMPO).when(Initiates).when(faster(10)).with(Perk::Brave);
    }),
    single("Gullinkambi Egg", (COMBAT, 271), &[0, 6, 6], &[1], 0, |d| {
        d.combat()
            .with(boost(6, 6, 0, 0))
            .when(Initiates)
            .when(any([!FirstCombat, near(Area::Everywhere, 1, [!FirstCombat])]))
            .with(Perk::Brave);
    }),
    single("Asura Blades", (COMBAT, 356), &[0, 0, 0, 0, 7], &[1], 0, |d| {
        d.combat().with(Perk::Brave).with(IgnorePenalties(Set::ALL)).when(faster(1)).perks(CHARGE);
    }),
    single("Crimson Blades", (COMBAT, 356), &[0, 0, 0, 0, 3], &[20, 40, 40], 0, |d| {
        d.combat()
            .with(Perk::Brave)
            .when(HpAtLeast(20))
            .perks(CHARGE)
            .when(HpAtLeast(40))
            .with(cut(Hits::First, 40));
    }),
    single("Flamefrost Bow", (COMBAT, 356), &[0, 0, 0, 0, 5], &[70, 26], 2, |d| {
        let amounts =
            [share(70, Measure::Bonuses(Set::ALL)).of_other(), share(70, best_bonus(Set::ALL, 2))];
        d.combat()
            .with(Perk::Brave)
            .with_larger(amounts, |amount| boost_by([Atk, Def, Res], amount));
    }),
    single("Flowery Scroll", (COMBAT, 356), &[0, 0, 0, 0, 6], &[4, 1], 0, |d| {
        d.combat().with(Perk::Brave).when(Defends).when(lead(Res, 1)).with(Perk::Vantage);
    }),
    single("Frozen Delight", (COMBAT, 356), &[1, 4, 12], &[], 0, |d| {
        d.combat().when(Initiates).when(at_least(Measure::Edge, 12)).with(Perk::Brave);
    }),
    single("Rare Talent", (COMBAT, 356), &[0, 5, 4, 10, 9], &[1], 0, |d| {
        d.combat()
            .with(Perk::IgnoreAdaptive)
            .when(lead(Res, 1))
            .with(Perk::IgnoreGuard)
            .when(lead(Res, 10))
            .when(any([Initiates, foe(ranged())]))
            .with(Perk::Brave);
    }),
    single("Regal Sunshade", (COMBAT, 356), &[0, 1, 3, 31, 1], &[40], 0, |d| {
        let cross = Area::Cross(1);
        let others = |area, count| at_least(Measure::Foes(area), count);
        let in_cross =
            |count| any([others(cross, count), all([Reaches(cross), others(cross, count - 1)])]);
        let enough = |count, most| all([in_cross(count), !others(Area::Everywhere, most)]);
        d.combat()
            .with(cut(Hits::First, 40))
            .when(any([enough(1, 2), enough(2, 5), in_cross(3)]))
            .with(Perk::Brave);
    }),
    single("Surfer's Spire", (COMBAT, 356), &[0, 0, 0, 0, 4], &[2, 20], 0, |d| {
        d.combat().with(Perk::Brave).with(Damage(Hits::Combat, of_stat(20, Spd)));
    }),
    single("Unyielding Oar", (COMBAT, 356), &[0, 3, 2, 10], &[], 0, |d| {
        d.combat().when(any([foe(any_bonus()), faster(10)])).with(Perk::Brave);
    }),
    single("Heralding Horn", (COMBAT, 385), &[40], &[], 3, |d| {
        d.combat().when(allies_within(3, 1)).when(any([Advantage, Defends])).with(Perk::Brave);
        d.combat()
            .when(allies_within(3, 2))
            .with(cut(Hits::First, 40))
            .when(allies_within(3, 3))
            .with(Perk::DenyFollowUp);
    }),
    single("Divine Draught", (MOVE_AND_COMBAT, 416), &[2, 3, 0, 0, 1], &[15], 0, |d| {
        d.combat().when(Initiates).when(foe(HasPenalty)).with(Perk::Brave);
    }),
    single("Absolute Amiti", (COMBAT, 409), &[0, 6, 11, 2, 3], &[0, 0, 0, 0, 3], 0, |d| {
        d.combat().with(Perk::IgnoreGuard);
        d.combat().by_foes_special(11, 3, |amount| boost_by([Atk, Spd], amount));
    }),
];
