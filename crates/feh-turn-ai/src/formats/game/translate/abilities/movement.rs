//! Abilities that change where units can go.

use super::prelude::*;

pub(super) const ABILITIES: &[Ability] = &[
    family("Pass", (MOVE, 38), |d| {
        d.combat().with(Effect::Pass);
    }),
    family("Obstruct", (MOVE, 39), |d| {
        d.expect(d.first_is(0, -1) && d.first_is(1, -1));
        d.combat().with(Effect::Obstruct);
    }),
    family("Bulwark", (26, 39), |d| {
        d.expect_first(4, 2);
        d.always().with(Effect::Bulwark).with(Mend(fit(d.first(0))));
    }),
    single("Detailed Report", (MOVE, 39), &[0, 0, 0, 0, 1], &[], 4, |d| {
        d.always().with(Effect::Bulwark).with(Effect::WarpBubble(4));
    }),
    family("Fujin Yumi", (MOVE, 83), |d| {
        d.combat().with(Effect::Unhindered);
    }),
    family("Wings of Mercy and Escape Route", (MOVE, 40), |d| {
        d.combat().when(foe(hp_between(0, d.first(0)))).with(Effect::Warp { within: None });
    }),
    single("Wings of Mercy 4", (MOVE, 395), &[2, 0, 0, 60], &[1, 3, 0, 99], 0, |d| {
        d.always().when(foe(!HpAtLeast(100))).with(Effect::Warp { within: Some(3) });
        d.always().when(foe(HpAtMost(60))).with(Effect::WideWarp { within: None });
    }),
    family("Guidance", (MOVE, 75), |d| {
        d.combat().when(d.foe_filter()).with(Effect::Guide { within: Some(d.range()) });
    }),
    single("Guidance 4", (54, 75), &[2, 0, 0, 0, 1], &[0, 3, 3], 2, |d| {
        let led = d.filter();
        d.always().when(foe(led.clone())).with(Effect::WideGuide { within: Some(2) });
        d.support(Within(2))
            .when(led)
            .with(boost(3, 3, 0, 0))
            .when(faster(1))
            .with(Perk::IgnoreDenials);
    }),
    single("Opening Retainer", (33, 143), &[0, 4], &[5, 2], 2, |d| {
        d.always()
            .with(Effect::WideGuide { within: Some(2) })
            .when(allies_within(2, 1))
            .with(boost(4, 0, 0, 0));
        d.support(Within(2)).with(boost(4, 0, 0, 0));
    }),
    single("New-Height Bow", (42, 170), &[0, 0, 15], &[2, 2, 60, 1, 3], 99, |d| {
        d.always()
            .with(Effect::WideGuide { within: Some(2) })
            .when(HpAtMost(60))
            .with(Effect::Guide { within: None });
        d.combat().with(deals(Spd, 15));
    }),
    family("Flier Formation and Aerobatics", (MOVE, 80), |d| {
        d.combat().when(d.foe_filter()).with(Effect::Warp { within: Some(d.range()) });
    }),
    family("Apotheosis Spear and Grimoire", (MOVE_AND_COMBAT, 80), |d| {
        // The limits are only for the stats.
        let within = Some(d.range());
        let warp =
            if d.first_is(0, 2) { Effect::WideWarp { within } } else { Effect::Warp { within } };
        d.always().when(d.foe_filter()).with(warp);
        d.combat().boost(d.second_stats());
    }),
    single("Aerial Maneuvers", (MOVE_AND_COMBAT, 80), &[2, 0, 0, 0, 5], &[], 2, |d| {
        d.always().with(WIDE_WARP);
        d.combat().when(Initiates).with(Perk::Desperation);
    }),
    single("Magic Rabbits", (36, 80), &[2, 0, 3, -2, 3], &[], 2, |d| {
        d.always().with(WIDE_WARP);
        d.on_turn(1).grant(unit().count(-2));
        d.combat().with(boost_by([Atk], share(300, Measure::FullCount)));
    }),
    single(
        "Soaring Wings",
        (MOVE_AND_COMBAT, 364),
        &[4, 12, -4, -100, 1],
        &[2, 2, 0, 0, 5],
        0,
        |d| {
            d.always().with(WIDE_WARP);
            d.combat().with(inflict_by(
                [Spd, Def],
                Amount { flat: 4, ..share(100, Measure::SpacesMoved).at_most(8) },
            ));
        },
    ),
    single("Dazzling Shift", (MOVE_AND_COMBAT, 40), &[0, 2, 0, 0, 1], &[], 0, |d| {
        d.always().with(Effect::Warp { within: Some(2) }).with(Perk::DenyCounter);
    }),
    family("Canto Control", (38, 339), |d| {
        d.always().with(Effect::CantoControl(d.range()));
    }),
    family("Beast Trace", (NONE, 379), |d| {
        d.always().with(Effect::AlwaysTransform);
    }),
];

const WIDE_WARP: Effect = Effect::WideWarp { within: Some(2) };
