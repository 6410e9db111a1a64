//! Abilities that are mainly about the stats in a combat.

use super::prelude::*;

pub(super) const ABILITIES: &[Ability] = &[
    family("Blow, Stance, Solo and other boosts", (COMBAT, 35), |d| {
        // A few have the limit of having attacked, which their descriptions do not bear out.
        d.take_limit(limits::ATTACKED);
        d.combat().boost(d.stats());
    }),
    family("Trace and other penalties", (COMBAT, 97), |d| {
        // The Books count as working whenever the AI weighs a chase, as the guide says.
        let books = d.take_limit_if(limits::ALLIES_NEAR, [1, 1]);
        let when = if books { any([Chasing, allies_within(1, 1)]) } else { all([]) };
        d.combat().when(when).inflict(d.stats());
    }),
    family("Blade tome", (COMBAT, 47), |d| {
        d.combat().with(boost_by([Atk], share(100, Measure::Bonuses(Set::ALL))));
    }),
    family("Blizzard", (COMBAT, 85), |d| {
        d.target();
        d.combat().with(foes_penalties_as_atk());
    }),
    single("Blizzard, refined", (COMBAT, 85), &[1, 75, 100], &[1, 0, -4, 0, -4], 0, |d| {
        d.combat()
            .with(foes_penalties_as_atk())
            .when(foe(HpAtLeast(75)))
            .with(inflict(0, -4, 0, -4));
    }),
    family("Bond, Form and owl tome", (COMBAT, 63), |d| {
        by_allies(d);
    }),
    family("Bond 4", (COMBAT, 171), |d| {
        let stats = changed(d.peek_stats());
        by_allies(d).with(IgnorePenalties(stats));
    }),
    family("Formation", (COMBAT, 117), |d| {
        let near = at_least(d.allies_of_class(), d.first(0));
        d.combat().when(near).boost(d.stats()).when(Initiates).with(Perk::Brave);
    }),
    family("Taguel Fang", (COMBAT, 136), |d| {
        d.combat().when(!at_least(d.allies_of_class(), 1)).boost(d.stats());
    }),
    family("Brutal Breath", (COMBAT, 151), |d| {
        let within = d.range();
        let loss = share(-100 * d.first(0), Measure::Allies { within, class: Class::ANY });
        d.combat()
            .with_each(d.shares(), |stat, most| {
                boost_by([stat], Amount { flat: fit(most), ..loss })
            })
            .when(!allies_within(within, 2))
            .with_if(d.second_is(0, 1), Perk::Guard)
            .with_if(d.second_is(0, 2), IgnoreFoeBonuses(Set::ALL));
    }),
    single("Divine Breath", (COMBAT, 154), &[3, 3, 3, 3, 3], &[], 2, |d| {
        let dragons = Class::wielding(WeaponType::BREATHS);
        for count in 1..=3 {
            d.combat()
                .when(near(Within(2), count, [any([Is(dragons), Slays(dragons)])]))
                .with(boost(3, 3, 3, 3));
        }
    }),
    family("Hunting Blade", (COMBAT, 167), |d| {
        let within = d.range();
        for (stat, size) in d.shares() {
            d.combat()
                .when(at_least(Measure::AllyLead { stat, within }, 1))
                .with(boost_by([stat], flat(size)));
        }
    }),
    single("Jokers Wild", (COMBAT, 233), &[], &[], 2, |d| {
        for &stat in Stat::VARIANTS {
            d.combat()
                .with(boost_by([stat], share(100, Measure::AllyLead { stat, within: 2 })))
                .with(WeakenBy(
                    stat.into(),
                    share(100, Measure::LeadOverAllies { stat, within: 2 }),
                ));
        }
    }),
    family("Dull", (COMBAT, 78), |d| {
        d.combat().with(IgnoreFoeBonuses(Set::ALL));
    }),
    family("Distant Def 4", (COMBAT, 142), |d| {
        d.combat().boost(d.stats()).with(IgnoreFoeBonuses(Set::ALL));
    }),
    family("Divine Naga", (COMBAT, 128), |d| {
        d.combat().with(IgnoreFoeBonuses(Set::ALL)).with(Perk::IgnoreAdaptive);
    }),
    family("Lull", (COMBAT, 162), |d| {
        let stats = d.stats();
        d.combat().inflict(stats).with(IgnoreFoeBonuses(changed(stats)));
    }),
    family("Lull 4", (COMBAT, 323), |d| {
        let stats = changed(d.stats());
        d.expect(d.second_is(0, -1) && d.second_is(4, 8));
        let amount = share(100, Measure::GoodStatuses).of_other().at_most(fit(d.second(1)));
        d.combat().with(InflictBy(stats, amount)).with(IgnoreFoeBonuses(stats));
    }),
    single("Blade of Jehanna", (COMBAT, 323), &[0, 0, 1, 1], &[0, 0, 1, 15, 1], 0, |d| {
        d.combat().with(ignore_bonuses([Spd, Def])).when(Reaches(IN_LINE)).with(Perk::DenyCounter);
        d.combat().when(!Reaches(IN_LINE)).with(Damage(Hits::Combat, of_stat(15, Atk).of_other()));
    }),
    family("Light and Dark", (COMBAT, 172), |d| {
        d.combat().inflict(d.stats()).with(IgnoreFoeBonuses(Set::ALL)).with(Perk::IgnoreAdaptive);
    }),
    family("Balmung", (COMBAT, 138), |d| {
        d.combat().boost(d.stats()).with(IgnorePenalties(Set::ALL));
    }),
    family("Blade of Shadow", (COMBAT, 196), |d| {
        d.combat().inflict(d.stats()).with(IgnorePenalties(Set::ALL));
    }),
    family("Springy weapon", (COMBAT, 222), |d| {
        let stats = d.stats();
        d.combat().boost(stats).with(IgnorePenalties(changed(stats)));
    }),
    single("Leiptr, refined", (COMBAT, 296), &[1, 1, 1, 1, 1], &[0, 0, 0, 4, 4], 0, |d| {
        d.combat().with(IgnorePenalties(Set::ALL)).when(Defends).with(boost(0, 0, 4, 4));
    }),
    single("Arcane Darkbow", (COMBAT, 296), &[6, 1, 1, 1, 1], &[], 0, |d| {
        d.combat()
            .with(IgnorePenalties(Set::ALL))
            .with(Perk::IgnoreDenials)
            .when(Initiates)
            .with(Perk::Desperation);
    }),
    single("Knightly Devotion", (COMBAT_AND_AFTER, 296), &[4, 1, 1, 1, 1], &[7], 0, |d| {
        d.combat().with(IgnorePenalties(Set::ALL)).with(Mend(7));
    }),
    family("The Cleaner", (COMBAT, 93), |d| {
        d.combat().with_each(d.shares(), |stat, percent| {
            boost_by([stat], share(percent, Measure::Bonuses(Set::ALL)).of_other())
        });
    }),
    single("Flame of Múspell", (COMBAT, 93), &[0, 50, 50, 50, 50], &[2, 12, 10], 0, |d| {
        d.combat()
            .with(BoostBy(Set::ALL, share(50, Measure::BothBonuses).at_most(12)))
            .when(at_least(Measure::BothBonuses, 10))
            .with(Perk::IgnoreDenials);
    }),
    family("Bonus Doubler", (COMBAT, 104), |d| {
        // This limit, of the refined Exalted Falchion, is only for its fixed boost.
        let scope = if d.has_limit(limits::BONUS_OR_HP) { d.always() } else { d.combat() };
        scope.with_each(d.shares(), doubled).boost(d.second_stats());
    }),
    family("Warrior's Sword", (COMBAT, 371), |d| {
        d.expect(d.second_is(4, 1));
        d.combat().with_each(d.shares(), doubled).with(Perk::Guard);
    }),
    family("Light of Dawn", (COMBAT, 157), |d| {
        d.combat().with_each(d.shares(), |stat, percent| {
            boost_by([stat], penalty(percent, stat).of_other())
        });
    }),
    family("Unity", (COMBAT, 212), |d| {
        by_mode(d)
            .with_if(d.second_is(0, 1), Perk::FollowUp)
            .with_each(d.second_shares(), |stat, percent| boost_by([stat], penalty(percent, stat)));
    }),
    family("Binding Necklace", (COMBAT, 243), |d| {
        by_mode(d);
        for (stat, percent) in d.second_shares() {
            let amount = bonus(percent, stat).of_other();
            d.combat().with(boost_by([stat], amount)).with(inflict_by([stat], amount));
        }
    }),
    family("Plegian weapon", (COMBAT, 255), |d| {
        by_mode(d).with_each(d.second_shares(), |stat, percent| {
            inflict_by([stat], penalty(percent.abs(), stat).of_other())
        });
    }),
    family("Sparking Tome", (COMBAT, 264), |d| {
        by_mode(d).with_each(d.second_shares(), |stat, percent| {
            inflict_by([stat], bonus(percent.abs(), stat).of_other())
        });
    }),
    family("Frostfire Breath", (COMBAT, 234), |d| {
        let shares: Vec<_> = d.second_shares().collect();
        let of = Measure::Bonuses(shares.iter().map(|it| it.0).collect());
        let percent = d.known(shares.first()).map_or(0, |it| it.1);
        d.combat().boost(d.stats()).with(boost_by([Atk], share(percent, of)));
    }),
    single("Sieglinde, refined", (COMBAT, 95), &[0, 1, 1, 1, 1], &[], 2, |d| {
        for &stat in Stat::VARIANTS {
            d.combat().with(boost_by([stat], share(100, best_bonus([stat], 2))));
        }
    }),
    single("Order's Sentence", (COMBAT, 287), &[0, 5, 5, 5, 5], &[0, 100, 100, 100, 100], 2, |d| {
        d.combat()
            .with(boost(5, 5, 5, 5))
            .with(boost_by([Atk], share(100, best_bonus(Set::ALL, 2))));
    }),
    single(
        "Blazing Polearms",
        (COMBAT, 333),
        &[0, 100, 100, 100, 100],
        &[6, 50, 50, 50, 50],
        0,
        |d| {
            d.combat().with(InflictBy(Set::ALL, share(50, Measure::Bonuses(Set::ALL)).at_most(6)));
        },
    ),
    family("Pegasus Flight", (COMBAT, 144), |d| {
        let gap = by_gap(d);
        d.combat().with_each(d.shares(), |stat, percent| inflict_by([stat], gap(percent)));
    }),
    family("Foxkit Fang", (COMBAT, 135), |d| {
        let gap = by_gap(d);
        d.combat().with_each(d.shares(), |stat, percent| boost_by([stat], gap(percent)));
    }),
    single("Spirit Forest Writ", (COMBAT, 144), &[124, 80, 0, 0, 80], &[2], 0, |d| {
        d.combat()
            .perks(&[Perk::FollowUp, Perk::IgnoreAdaptive])
            .with(inflict_by([Atk, Res], share(80, Measure::VisibleLead(Res)).at_most(12)));
    }),
    family("Guardian's Bow", (COMBAT, 187), |d| {
        let [stat, by] =
            d.known(d.take_limit(limits::LEAD_BEFORE_OR_IN_COMBAT)).unwrap_or_default();
        let leads = [Measure::VisibleLead, Measure::Lead].map(|measure| d.lead(stat, by, measure));
        d.combat().when(any(leads)).with(InflictLast(d.stats()));
    }),
    family("Session", (COMBAT, 188), session),
    family("Hades", (COMBAT, 198), |d| {
        // The hundreds are added while the special is ready.
        for (stat, size) in d.shares() {
            d.combat()
                .with(boost_by([stat], flat(size % 100)))
                .when(SpecialReady)
                .with(boost_by([stat], flat(size / 100)));
        }
    }),
    family("Catch", (COMBAT, 267), |d| {
        one_or_both(d, [foe(HpAtLeast(fit(d.first(0)))), foe(HasPenalty)]);
    }),
    family("Ideal", (COMBAT, 272), |d| {
        one_or_both(d, [HpAtLeast(fit(d.first(0))), any_bonus()]);
    }),
    family("Clash", (COMBAT, 364), clash),
    single("Enclosing Claw", (COMBAT, 163), &[0, 0, 0, 1, 5], &[14, 3, 3, 2], 1, |d| {
        let crowd = Area::Cross(1);
        let in_cross = |count| {
            any([near_foes(crowd, count), all([Reaches(crowd), near_foes(crowd, count - 1)])])
        };
        d.combat()
            .with(Perk::IgnoreGuard)
            .when(in_cross(2))
            .perks(&[Perk::IgnoreFoeGuarantees, Perk::Guard]);
        for count in 1..=3 {
            d.combat().when(in_cross(count)).with(inflict(-3, -3, -3, 0));
        }
    }),
    single("Enclosing Dark", (COMBAT, 374), &[2, 0, 4, 0, 4], &[0, 0, 0, 0, 1], 2, |d| {
        d.combat()
            .with(Perk::IgnoreDenials)
            .when(foe(allies_within(2, 1)))
            .with(inflict(0, -4, 0, -4))
            .when(foe(allies_within(2, 2)))
            .with(inflict(0, -4, 0, -4))
            .with(Perk::DenyCounter);
        d.always().when(Initiates).with(Perk::Desperation);
    }),
    single(
        "Seashell Bowl+",
        (COMBAT_AND_AFTER, 419),
        &[0, 25, 10, 1, 20],
        &[10, 0, 0, 0, 1],
        0,
        |d| {
            d.combat()
                .with(inflict_by([Spd, Res], share(25, Measure::Hp).at_most(10)))
                .with(Mend(10));
        },
    ),
    single("Atk/Spd Prime 4", (COMBAT, 420), &[1, 2, 6, 0, 6], &[4, 0, 0, 0, 4], 0, |d| {
        d.combat()
            .with(boost_by([Atk, Spd], share(200, Measure::GoodStatuses).at_most(6)))
            .when(at_least(Measure::GoodStatuses, 4))
            .with(Perk::CounterAnyRange);
    }),
    single("Get Behind Me!", (COMBAT, 422), &[1, 3, 30], &[1, 8, 0, 0, 1], 0, |d| {
        d.combat().with(inflict_by([Def], of_stat(30, Def).of_other())).with(Perk::IgnoreGuard);
    }),
    single("Icy Maltet", (START_AND_COMBAT, 274), &[0, 4, 4, 4, 4], &[1, 1, 10106, 5, 4], 0, |d| {
        let flowers = |count| at_least(Measure::Dragonflowers, count);
        d.each_turn().when(flowers(10)).grant(unit().stats(6, 0, 6, 0));
        d.combat()
            .with(boost(4, 4, 4, 4))
            .when(flowers(1))
            .with(boost(1, 1, 1, 1))
            .when(flowers(5))
            .with(Perk::Guard);
    }),
    family("Impenetrable Dark", (COMBAT, 201), |d| {
        d.combat().with(IgnoreAuras(Class::ANY));
    }),
    family("Feud", (COMBAT, 314), |d| {
        let class = d.target();
        d.expect_first(0, 1);
        d.combat()
            .with(IgnoreAuras(class))
            .when(foe(Is(class)))
            .with(IgnoreAuras(Class::ANY))
            .inflict(d.stats());
    }),
    family("Phantom", (12, 71), |d| {
        d.always().with(Effect::Phantom(d.stats()));
    }),
    family("Triangle Adept", (COMBAT, 36), |d| {
        d.combat().with(Triangle(fit(d.first(0))));
    }),
    family("Raven tome", (COMBAT, 37), |d| {
        // Its target is every colourless weapon.
        d.target();
        d.combat().with(Perk::BeatsColorless);
    }),
    family("Cancel Affinity", (COMBAT, 70), |d| {
        let kinds = [Perk::CancelFoeTriangle, Perk::CancelFoeAdvantage, Perk::ReverseFoeAdvantage];
        d.combat()
            .with_if(d.first_is(0, 1), Perk::CancelOwnTriangle)
            .perks(d.known(nth(&kinds, d.first(1) - 1)).as_slice());
    }),
    single("Duality", (COMBAT, 375), &[1, 0, 0, 0, 1], &[25, 100], 0, |d| {
        d.combat()
            .perks(&[Perk::BeatsColors, Perk::CancelOwnTriangle, Perk::CancelFoeTriangle])
            .when(HpAtLeast(25))
            .with(Perk::FollowUp);
    }),
    single("Swift Slice", (COMBAT, 383), &[5, 20], &[], 0, |d| {
        let is_apart = d.foe_filter();
        let needed = any([faster(20), all([is_apart, faster(5)])]);
        d.always().when(Initiates).when(needed).with(Effective(Class::wielding(Set::ALL)));
    }),
];

fn foes_penalties_as_atk() -> CombatEffect {
    boost_by([Atk], share(100, Measure::Penalties(Set::ALL)).of_other())
}

fn doubled(stat: Stat, percent: i32) -> CombatEffect {
    boost_by([stat], bonus(percent, stat))
}

fn near_foes(area: Area, count: i32) -> Condition {
    at_least(Measure::Foes(area), count)
}

/// A boost for each ally in range. Of the first parameter, the units are the most allies that
/// count, and the hundreds are added once.
fn by_allies<'d>(d: &'d Draft<'_>) -> Scope<'d> {
    let (code, allies) = (d.first(0), d.allies_of_class());
    let (most, once) = (code % 100, code / 100);
    d.combat().when(at_least(allies, 1)).with_each(d.shares(), |stat, each| {
        let max = (most > 0).then(|| fit(each * most + once));
        boost_by([stat], Amount { flat: fit(once), max, ..share(100 * each, allies) })
    })
}

/// A share of a visible lead. Of the first parameter, the units name the stat that is compared,
/// and the rest is the most.
fn by_gap(d: &Draft<'_>) -> impl Fn(i32) -> Amount + use<> {
    let code = d.first(0);
    let lead = Measure::VisibleLead(d.stat(code % 10));
    move |percent| share(percent, lead).at_most(fit(code / 10))
}

/// Blade Session grows with the allies that have acted, and Shield Session shrinks with the foes.
/// Of the first parameter, the tens are the most units that count, and the rest is the least.
fn session(d: &Draft<'_>) {
    let code = d.first(0);
    d.range();
    for (stat, each) in d.shares() {
        let span = each * (code / 10);
        let amount = if d.has_limit(limits::DEFENDS) {
            Amount { flat: fit(span), ..share(-100 * each, Measure::ActedAllies).of_other() }
        } else {
            share(100 * each, Measure::ActedAllies).at_most(fit(span))
        };
        d.combat().with(boost_by([stat], flat(code % 10))).with(boost_by([stat], amount));
    }
}

/// The first stats if one of two conditions holds, and the second too if both do.
fn one_or_both(d: &Draft<'_>, conditions: [Condition; 2]) {
    d.combat().when(any(conditions.clone())).boost(d.stats());
    d.combat().when(all(conditions)).boost(d.second_stats());
}

/// Stats that grow with the spaces moved: the most spaces, a mask of stats, a fixed part and a
/// percentage. Negative numbers are for the foe.
fn clash(d: &Draft<'_>) {
    let (spaces, stats, fixed) = (d.first(0), stats_of_mask(d.first(1)), d.first(2).abs());
    let growing = share(d.first(3).abs(), Measure::SpacesMoved).at_most(fit(spaces + fixed));
    let amount = Amount { flat: fit(fixed), ..growing };
    let effect = if d.first_is(4, 1) { InflictBy(stats, amount) } else { BoostBy(stats, amount) };
    let far = d.combat().with(effect).when(at_least(Measure::SpacesMoved, d.second(0)));
    match d.second(4) {
        0 => {}
        1 => _ = far.with(IgnorePenalties(stats)),
        7 => _ = far.with(cut(Hits::First, d.second(1))),
        _ => _ = d.unknown(),
    }
}
