//! What the start of a turn gives to the holder and its allies.

use super::prelude::*;

pub(super) const ABILITIES: &[Ability] = &[
    family("Renewal", (START, 22), |d| {
        d.start().grant(team(d.area()).hp(d.first(0)));
    }),
    family("Wave, Oath, Rouse and Defiant", (START, 23), |d| {
        let (stats, allies) = (d.stats(), chosen(d, allies(d.area())));
        d.start().grant(unit().modify(stats)).grant(allies.modify(stats));
    }),
    family("With Everyone!", (START, 98), |d| {
        together(d, vec![Change::Stats(d.stats())]);
    }),
    family("Armor March", (START, 74), |d| {
        together(d, d.status_and_stats());
    }),
    family("Recovery", (START, 50), |d| {
        let cure = d.second_is(0, 1).then_some(Change::Cure);
        d.start().grant(chosen(d, allies(d.area())).changes(cure).hp(d.first(0)));
    }),
    family("Sparkling Boost", (START, 122), |d| {
        d.range();
        d.start().grant(to([Targets::MostHurtAllies]).hp(d.first(0)));
    }),
    family("Hone, Fortify and Tactic", (START, 52), |d| {
        d.start().grant(chosen(d, allies(d.area())).modify(d.stats()));
    }),
    single("Ostia's Pulse II", (START, 16), &[0, 0, 0, 6, 6], &[1, -1], 99, |d| {
        let rare = chosen(d, team(Area::Everywhere));
        d.start().grant(rare.clone().stats(0, 0, 6, 6)).grant(pulse_if_full(rare));
    }),
    single("Inf. Spd Tactic", (START, 362), &[2, 0, 6], &[27, -1, -1], 2, |d| {
        let rare = || allies(Within(2)).such_that(!at_least(Measure::MoveTypeOnTeam, 3));
        d.start()
            .grant(rare().stats(0, 6, 0, 0))
            .grant(rare().such_that(d.filter()).status(Status::NullFollowUp));
    }),
    family("Orders", (START, 118), |d| {
        d.start().grant(chosen(d, allies(d.area())).changes(d.status_and_stats()));
    }),
    family("Tempest, Rouse 4 and Oath 4", (START, 88), |d| {
        d.target();
        d.start().grant(unit().changes(d.status_and_stats()));
    }),
    family("Opening and Gap", (START, 123), |d| {
        let (rank, stats) = d.ranking();
        d.start().grant(to([Targets::HighestAllies(rank)]).modify(stats));
    }),
    single("Inborn Idealism", (START, 123), &[1, 6, 6, 6], &[9, 24, 0, 1, 1], 0, |d| {
        d.start().grant(
            to([Targets::Unit, Targets::HighestAllies(Atk.into())])
                .stats(6, 6, 6, 0)
                .statuses([Status::BonusDoubler, Status::NullPanic]),
        );
    }),
    single("Ardent Durandal", (START, 159), &[1, 9], &[], 0, |d| {
        d.start().grant(to([Targets::HighestAllies(Atk.into())]).status(Status::BonusDoubler));
    }),
    single("Rapid-Crier Bow", (START_AND_COMBAT, 324), &[0, 100, 100], &[0, -1, 6, 6, 1], 3, |d| {
        d.each_turn().grant(to([Targets::HighestAllies([Atk, Spd].into())]).stats(6, 6, 0, 0));
        d.combat().with(boost_by([Atk], share(100, best_bonus([Atk, Spd], 3))));
    }),
    single("Kia Staff", (START, 252), &[0, 6, 6], &[], 4, |d| {
        let weakest = || {
            allies(Within(4))
                .picking(Pick::Lowest(Measure::Hp))
                .stats(6, 6, 0, 0)
                .change(Change::Cure)
        };
        d.start()
            .grant(weakest().such_that(HasPenalty))
            .when(!near(Within(4), 1, [HasPenalty]))
            .grant(weakest());
    }),
    family("Quickened Pulse", (START, 67), |d| {
        d.start().grant(unit().count(d.first(0)).hp(d.first(1)));
    }),
    family("Infantry Pulse", (START, 73), |d| {
        d.start().grant(chosen(d, allies(Area::Everywhere)).count(d.first(0)));
    }),
    single("Infantry Pulse 4", (START, 435), &[0, -1, 1, 1], &[], 99, |d| {
        let allies = chosen(d, allies(Area::Everywhere));
        d.start().grant(pulse_if_full(unit())).grant(pulse_if_full(allies));
    }),
    family("Missiletainn", (START, 105), |d| {
        // The count falls by 1 for each unit of a class on the team, the holder too.
        d.take_limit(limits::FOE_CLASS);
        let class = d.target();
        let allies =
            (1..=5).map(|count| at_least(Measure::Allies { within: u8::MAX, class }, count));
        for counts in allies.chain([Is(class)]) {
            d.start().when(counts).grant(unit().count(-1));
        }
    }),
    family("Tome of Reglay", (START_AND_COMBAT, 273), |d| {
        d.expect_first(4, 1);
        d.each_turn().grant(
            team(d.area()).such_that(d.filter()).such_that(SpecialUncharged).count(d.first(0)),
        );
        d.combat().boost(d.second_stats());
    }),
    family("Flower Hauteclere", (START_AND_COMBAT, 224), |d| {
        d.start().grant(unit().statuses(d.status(d.first(0))).statuses(d.status(d.first(1))));
        d.combat().by_mode(d.second(0), d.second_stats());
    }),
    single("Wedding-Bell Axe", (START_AND_COMBAT, 285), &[23, 6], &[0, 6, 6], 2, |d| {
        d.each_turn()
            .when(allies_within(2, 1))
            .grant(team(Within(2)).statuses([Status::Orders, Status::TriangleAttack]));
        d.combat().with(boost(6, 6, 0, 0));
    }),
    single("Order's Restraint", (START, 286), &[3, 6, 0, 0, 6], &[24, -1], 2, |d| {
        let boon = |grant: Grant| grant.stats(6, 0, 0, 6).status(Status::NullPanic);
        d.start().grant(boon(allies(Within(2)))).when(allies_within(2, 3)).grant(boon(unit()));
    }),
    single("Punishment Staff, refined", (START, 299), &[25, 6], &[], 2, |d| {
        together(
            d,
            vec![Change::Stats(Modifiers::new(6, 0, 0, 0)), Change::Status(Status::CancelAffinity)],
        );
    }),
    single("Faith in Humanity", (START_AND_COMBAT, 299), &[-1, 6, 6], &[1, 99, 10, 2], 3, |d| {
        let humans = Is(d.peek_target());
        together(d, vec![Change::Stats(Modifiers::new(6, 6, 0, 0))]);
        d.combat()
            .when(near(Area::Everywhere, 2, [humans, at_least(Measure::Bonuses(Set::ALL), 10)]))
            .perks(TEMPO);
    }),
    single("Human Virtue II", (START_AND_COMBAT, 299), &[-1, 6, 6], &[2, 40], 2, |d| {
        let class = d.peek_target();
        together(d, vec![Change::Stats(Modifiers::new(6, 6, 0, 0))]);
        let best = |stat: Stat| Measure::BestBonuses {
            stats: stat.into(),
            within: 2,
            count: 1,
            itself: false,
            class,
        };
        d.combat()
            .with_each(each_stat(100), |stat, percent| boost_by([stat], share(percent, best(stat))))
            .with(Reduce(Hits::First, share(100, best_bonuses(3, 2, class)).at_most(40)));
    }),
    family("Statuses for the holder", (START, 313), |d| {
        d.start().grant(unit().modify(d.stats()).statuses(d.second_statuses(3)));
    }),
    single("Child's Compass", (51, 313), &[], &[3, 44, -1, 50, 4], 0, |d| {
        d.start().grant(unit().statuses([Status::ExtraMove, Status::Unhindered]));
        d.combat().with(boost_by([Atk, Spd], share(400, Measure::GoodStatuses).at_most(16)));
        d.combat().when(SpecialStrikes).when(Attacked).when(SpecialFired).with(HitShield(50));
    }),
    single("Ebon Bölverk", (27, 313), &[], &[27, 34, -1, 7, 1], 0, |d| {
        d.start().grant(unit().statuses([Status::NullFollowUp, Status::SpecialCharge]));
        d.combat().with(Mend(7));
    }),
    single("Inner Wellspring", (27, 313), &[], &[27, -1, -1, 0, 2], 0, |d| {
        d.start().grant(unit().status(Status::NullFollowUp)).grant(pulse_if_full(unit()));
        d.after().when(SpecialFired).grant(unit().count(-1));
    }),
    single("Fetters of Dromi", (55, 313), &[], &[3, -1, -1, -4, 7], 2, |d| {
        d.start().when(!has(Status::Stall)).grant(unit().status(Status::ExtraMove));
        d.hinder(Within(2)).with(boost(-4, -4, -4, -4));
    }),
    family("Statuses for allies", (START, 347), |d| {
        d.start().grant(
            allies(d.area()).such_that(d.filter()).modify(d.stats()).statuses(d.second_statuses(3)),
        );
    }),
    single("Saintly Seraphim, refined", (START, 347), &[1], &[34, -1, -1, -1, 1], 0, |d| {
        d.start().grant(unit().status(Status::SpecialCharge)).grant(pulse_if_full(unit()));
    }),
    single("Opened Domain", (START, 347), &[1], &[13, 15, -1, -1, 1], 2, |d| {
        d.start()
            .grant(team(Within(2)).statuses([Status::ResonanceBlades, Status::ResonanceShields]))
            .grant(pulse_if_full(team(Within(2))));
    }),
    single("Crimean Scepter", (START_AND_COMBAT, 347), &[1, 6, 6], &[22, -1, -1, 150, 5], 2, |d| {
        d.start().grant(team(Within(2)).stats(6, 6, 0, 0).status(Status::FollowUp));
        for stat in [Atk, Spd] {
            d.combat().with(boost_by([stat], share(150, best_bonus_with_own([stat], 2))));
        }
    }),
    single("Inseverable Spear", (START_AND_COMBAT, 347), &[1], &[43, 6, -1, 0, 3], 2, |d| {
        d.start().grant(team(Within(2)).statuses([Status::Orders, Status::DualStrike]));
        d.combat().perks(CHARGE);
    }),
    single("Tip the Scales!", (64, 347), &[1], &[51, -1, -1, 51, 8], 2, |d| {
        d.start().grant(team(Within(2)).status(Status::RallySpectrum));
        d.always().when(foe(has(Status::RallySpectrum))).with(Effect::Warp { within: Some(5) });
    }),
];

/// For the holder and its allies of a class in range, if there is one.
fn together(d: &Draft<'_>, changes: Vec<Change>) {
    let (within, class) = (d.range(), d.peek_target());
    let allies = chosen(d, allies(Within(within)));
    d.start()
        .when(at_least(Measure::Allies { within, class }, 1))
        .grant(unit().changes(changes.clone()))
        .grant(allies.changes(changes));
}
