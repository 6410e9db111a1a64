//! What the start of a turn does to foes.

use super::prelude::*;

pub(super) const ABILITIES: &[Ability] = &[
    family("Threaten", (START, 53), |d| {
        d.start().grant(chosen(d, foes(d.area())).modify(d.stats()));
    }),
    family("Threaten with two stats", (START, 114), |d| {
        let area = d.area();
        menace(d, area, foes(area));
    }),
    family("Menace", (START, 276), |d| {
        let range = d.range();
        menace(d, Within(range), nearest(range));
    }),
    single("Fiery Bolganone", (START, 125), &[0, -6, 0, 0, -6], &[12, 0, 0, 0, 1], 4, |d| {
        d.start()
            .when(at_least(Measure::Foes(Within(4)), 1))
            .grant(unit().status(Status::Dominance))
            .grant(nearest(4).stats(-6, 0, 0, -6));
    }),
    family("Frost Breath", (22, 125), |d| {
        let grant = nearest(d.range()).modify(d.stats());
        d.each_turn().grant(grant.clone());
        d.always().used(Refresh, grant);
    }),
    family("Staff of Rausten", (START_AND_COMBAT, 279), |d| {
        d.each_turn().grant(nearest(d.range()).changes(d.status_and_stats()));
        d.combat().boost(d.second_stats());
    }),
    single(
        "Baked Treats",
        (START_AND_COMBAT, 269),
        &[2, 0, -6, 0, -6],
        &[48, -1, -1, 20, 6],
        5,
        |d| {
            d.each_turn()
                .grant(nearest(5).spreading(2).stats(0, -6, 0, -6).status(Status::Sabotage));
            d.combat().with(Perk::IgnoreDenials).with(ignore_bonuses([Spd, Res]));
        },
    ),
    single("Partnership Bow", (START_AND_COMBAT, 269), &[2], &[49, 1, -1, 44, 3], 5, |d| {
        d.each_turn().grant(nearest(5).spreading(2).statuses([Status::Discord, Status::Panic]));
        d.combat()
            .with(inflict_by([Spd, Def], share(400, Measure::Statuses).of_other().at_most(16)))
            .when(foe(any([any_bonus(), HasPenalty])))
            .perks(&[Perk::IgnoreGuard, Perk::IgnoreDenials]);
    }),
    single(
        "Total War Tome",
        (START_AND_COMBAT, 269),
        &[2, -5, -5, -5, -5],
        &[48, 26, -1, 0, 2],
        5,
        |d| {
            d.each_turn()
                .grant(nearest(5).spreading(2).all(-5).statuses([Status::Sabotage, Status::Stall]));
            let worst = Measure::WorstPenalties { stats: Set::ALL, within: 2 };
            d.combat().with(Perk::FollowUp).when(foe(at_least(worst, 1))).with(Perk::IgnoreGuard);
        },
    ),
    family("Ploy", (START, 68), |d| {
        d.start().grant(chosen(d, foes(IN_LINE)).modify(d.stats()));
    }),
    family("Panic Ploy and Stall Ploy", (START, 69), |d| {
        d.start().grant(chosen(d, foes(IN_LINE)).changes(d.status_and_stats()));
    }),
    family("Mila's Turnwheel", (25, 215), |d| {
        // Its second effect is for Aether Raids.
        d.expect(d.second_is(0, 1));
        d.start().grant(chosen(d, foes(IN_LINE)).statuses(d.status(d.first(0))));
    }),
    family("Ploy 3", (67, 320), |d| {
        let grant = chosen(d, foes(d.area())).modify(d.stats()).statuses(d.second_statuses(3));
        d.each_phase(grant);
    }),
    single("Duskbloom Bow", (46, 320), &[0, 0, 0, -7, -7], &[0, -1, -1, 0, 4], 0, |d| {
        d.each_phase(chosen(d, foes(IN_LINE)).stats(0, 0, -7, -7).status(Status::Gravity));
        d.combat()
            .when(lead(Res, 1))
            .with(Perk::FollowUp)
            .when(lead(Res, 4))
            .with(Damage(Hits::Combat, of_stat(20, Res)))
            .when(lead(Res, 7))
            .when(Initiates)
            .with(Perk::IgnoreDenials)
            .with(cut(Hits::First, 30));
    }),
    single("Staff of the Saint", (START, 328), &[-1, 0, 0, 6, 6], &[29], 2, |d| {
        let foes = chosen(d, foes(IN_LINE));
        d.start().grant(allies(Within(2)).stats(0, 0, 6, 6)).grant(foes.status(Status::FalseStart));
    }),
    single("Severance", (START, 320), &[], &[41, 42, -1, 21, 2], 1, |d| {
        let area = d.area();
        d.start()
            .grant(foes(area).statuses([Status::Undefended, Status::Feud]))
            .when(at_least(Measure::Foes(area), 1))
            .grant(unit().change(Change::Cure).status(Status::Dodge));
    }),
    family("Chaos Named", (START, 141), |d| {
        d.expect_first(1, -15);
        d.start().grant(
            chosen(d, foes(Area::Columns(d.range()))).change(Change::HighestStat(fit(d.first(0)))),
        );
    }),
    family("Sabotage", (START, 111), |d| {
        sabotage(d, d.status_and_stats());
    }),
    family("Sabotage 3 with two stats", (START_AND_COMBAT, 111), |d| {
        let stats = changed(d.peek_stats());
        sabotage(d, d.status_and_stats());
        d.expect(
            stats_of_mask(d.second(0)) == stats
                && d.second_is(1, 100)
                && d.second_is(2, 2)
                && d.second_is(4, 1),
        );
        for stat in stats.iter() {
            let worst = Measure::WorstPenalties { stats: stat.into(), within: 2 };
            d.combat().with(inflict_by([stat], share(100, worst).of_other()));
        }
    }),
    family("Chill", (START, 89), |d| {
        let ((rank, stats), spread) = (d.ranking(), d.range());
        d.expect(spread == 0 || d.second_stats() == stats);
        d.start().grant(to([Targets::HighestFoes { stats: rank, spread }]).modify(stats));
    }),
    single("Breaker Lance", (START_AND_COMBAT, 89), &[-1, -6, 0, -6], &[1, -6, 0, -6], 2, |d| {
        d.each_turn().grant(
            to([Targets::HighestFoes { stats: [Atk, Def].into(), spread: 2 }])
                .stats(-6, 0, -6, 0)
                .status(Status::Panic),
        );
        d.combat().with(Perk::FollowUp);
    }),
    family("Chilling Seal", (START, 86), |d| {
        let (rank, stats) = d.ranking();
        let lowest = || to([Targets::LowestFoes(rank)]);
        d.start()
            .grant(lowest().modify(stats))
            .grant(lowest().spreading(d.range()).modify(d.second_stats()));
    }),
    single("Divine Whimsy", (START, 251), &[2], &[26, 38, -1, 0, 1], 2, |d| {
        d.each_turn()
            .grant(
                to([Targets::LowestFoes(Spd.into())])
                    .spreading(2)
                    .statuses([Status::Exposure, Status::Stall]),
            )
            .when(allies_within(2, 1))
            .grant(unit().count(-1));
    }),
    family("Pulse Tie", (START, 195), |d| {
        d.start().grant(
            chosen(d, foes(Area::Everywhere))
                .such_that(SpecialReady)
                .picking(Pick::Lowest(Measure::Hp))
                .count(d.first(2)),
        );
    }),
    family("Sinmara", (START, 51), |d| {
        d.start().grant(chosen(d, foes(d.area())).hp(d.first(0)));
    }),
    family("Skadi", (START, 92), |d| {
        d.start().grant(
            chosen(d, foes(Area::Columns(d.range()))).hp(d.first(0)).statuses(d.status(d.first(1))),
        );
    }),
    family("Upheaval", (START, 132), |d| {
        d.range();
        d.start().grant(foes(Area::Everywhere).hp(d.first(0)));
    }),
    single("Upheaval+", (START_AND_COMBAT, 132), &[-10, 1, 0, 0, 1], &[], 0, |d| {
        d.start().grant(foes(Area::Everywhere).hp(-10));
        d.combat().with(IgnoreFoeBonuses(Set::ALL));
    }),
];

/// With a foe in the area, the holder gains what some foes lose.
fn menace(d: &Draft<'_>, area: Area, foes: Grant) {
    let stats = d.stats();
    d.start()
        .when(at_least(Measure::Foes(area), 1))
        .grant(unit().modify(-stats))
        .grant(foes.modify(stats));
}

fn sabotage(d: &Draft<'_>, changes: Vec<Change>) {
    let huddled = chosen(d, foes(Area::Everywhere)).such_that(allies_within(1, 1));
    d.start().grant(huddled.changes(changes));
}
