//! Abilities that work in the combats of other units.

use super::prelude::*;

pub(super) const ABILITIES: &[Ability] = &[
    family("Spur, Drive, Goad and Ward", (AURA, 35), |d| {
        support(d).boost(d.stats());
    }),
    family("Rein", (AURA, 97), |d| {
        // Its limits see the combat from the holder's side.
        let limits = foe(all(aura_limits(d)));
        d.hinder(d.area()).when(limits).when(d.filter()).boost(d.stats());
    }),
    family("Infantry Breath", (AURA, 76), |d| {
        support(d).perks(d.charge_perks()).boost(d.stats());
    }),
    family("Infantry Rush and Flash", (AURA, 100), |d| {
        d.expect_first(1, -1);
        support(d).when(d.lead(d.first(3), d.first(4), Measure::Lead)).perks(d.charge_perks());
    }),
    family("Infantry Hexblade", (AURA, 168), |d| {
        support(d).boost(d.stats()).with(Perk::AdaptiveHits);
    }),
    family("Tannenbaton", (AURA, 116), |d| {
        support(d).boost(d.stats()).with(Perk::Guard);
    }),
    family("Daniel-Made Bow", (AURA, 227), |d| {
        let area = d.area();
        d.support(area).boost(d.stats());
        d.hinder(area).boost(d.second_stats());
    }),
    family("Kitsune Fang", (AURA, 134), |d| {
        support(d).with_each(each_stat(100), |stat, percent| {
            boost_by([stat], share(percent, Measure::HolderBonuses(stat.into())))
        });
    }),
    single("Caduceus Staff", (AURA, 237), &[30], &[], 2, |d| {
        support(d).with(cut(Hits::Combat, 30));
    }),
    single("Holy Ground", (AURA, 237), &[30, 0, 0, 0, 1], &[0, 0, 0, 4, 4], 2, |d| {
        support(d).with(cut(Hits::Combat, 30)).with(boost(0, 0, 4, 4));
    }),
    single("Wings of Light", (AURA, 257), &[0, 2, 2, 2, 2], &[0, 100, 100, 100, 100], 99, |d| {
        d.take_limit(limits::FEW_MYTHICS);
        let few = holder(any([
            !near(Area::Everywhere, 3, [Mythic]),
            all([!Mythic, !near(Area::Everywhere, 4, [Mythic])]),
        ]));
        d.support(Area::Everywhere)
            .when(all(d.conditions(Moment::Combat)))
            .when(Mythic)
            .when(few)
            .with(BoostBy(Set::ALL, Amount { flat: 2, ..share(100, Measure::Turn) }));
    }),
    family("Joint Drive and Domain", (SELF_AND_AURA, 143), joint_drive),
    single("All Together!", (SELF_AND_AURA, 143), &[0, 4, 4, 4, 4], &[7, 40, 20, 2], 2, |d| {
        let crowd = Measure::Allies { within: 2, class: Class::ANY };
        d.support(Within(2)).with(boost(4, 4, 4, 4));
        d.combat()
            .when(allies_within(2, 1))
            .with(boost(4, 4, 4, 4))
            .with(Reduce(Hits::Area, share(4000, crowd).at_most(80)))
            .with(Reduce(Hits::First, share(2000, crowd).at_most(40)));
    }),
    family("Worldbreaker", (SELF_AND_AURA, 250), |d| {
        d.combat().perks(CHARGE);
        support(d).perks(CHARGE);
    }),
    single("Professorial Guide", (SELF_AND_AURA, 163), &[0, 0, 1, 1], &[], 2, |d| {
        d.combat().perks(TEMPO);
        d.support(Within(2)).perks(TEMPO);
    }),
    single("Professorial Text", (SELF_AND_AURA, 292), &[1, 0, 0, 1, 1], &[], 2, |d| {
        d.combat().when(faster(1)).perks(NULL_FOLLOW_UP);
        d.support(Within(2)).when(faster(1)).perks(NULL_FOLLOW_UP);
    }),
    single("Freikugel", (SELF_AND_AURA, 166), &[3, 406, 406], &[], 2, |d| {
        d.support(Within(2)).when(holder(visible_lead_of_other(Def))).with(boost(4, 4, 0, 0));
        d.combat().when(!near(Within(2), 1, [visible_lead(Def, 1)])).with(boost(6, 6, 0, 0));
    }),
    single(
        "Fuming Freikugel",
        (SELF_AND_AURA, 166),
        &[3, 306, 306, 300, 300],
        &[40, 20, 20, 1, 2],
        2,
        |d| {
            d.support(Within(2))
                .when(holder(any([visible_lead_of_other(Def), FirstCombat])))
                .with(boost(3, 3, 3, 3))
                .with(cut(Hits::First, 20));
            let is_alone = any([!near(Within(2), 1, [visible_lead(Def, 1)]), !allies_within(1, 1)]);
            d.combat()
                .when(is_alone)
                .with(boost(6, 6, 0, 0))
                .with(cut(Hits::First, 40))
                .when(SpecialFiring)
                .when(Attacked)
                .by_count(Measure::FullCount, 1..=6, |count| {
                    HitDamage(of_stat(20 + 10 * count, Spd))
                });
        },
    ),
    single("Sunshade Staff", (SELF_AND_AURA, 291), &[0, 6, 6], &[0, 6], 2, |d| {
        d.support(Within(2)).with(boost(6, 0, 0, 0)).with(Perk::ChargeTaking);
        d.combat().when(!allies_within(1, 1)).with(boost(6, 6, 0, 0));
    }),
    single("Charging Horn", (SELF_AND_AURA, 300), &[3, 2, 0, 0, 2], &[1, 5, 5], 1, |d| {
        let area = d.area();
        d.support(area).with(boost(5, 5, 0, 0));
        for count in 1..=3 {
            d.combat()
                .when(near(area, count, []))
                .with(inflict(-2, 0, 0, -2))
                .with_if(count == 3, Perk::DenyFollowUp);
        }
    }),
    single("Achimenes Furl", (SELF_AND_AURA, 330), &[0, -5, 0, -5, -5], &[5, 30], 3, |d| {
        let types = |count| at_least(Measure::AllyMoveTypes, count);
        d.hinder(Within(3)).when(holder(types(1))).with(boost(-5, 0, -5, -5));
        d.support(Within(3)).when(holder(types(3))).with(HealPerHit(5));
        d.combat().when(types(2)).with(cut(Hits::First, 30)).when(types(3)).with(HealPerHit(5));
    }),
    single("Sparkling Boost+", (35, 122), &[20, 0, 0, 0, 1], &[50, 0, 0, 0, 5], 99, |d| {
        d.each_turn().grant(to([Targets::MostHurtAllies]).hp(20));
        d.support(Area::Everywhere).when(HpAtLeast(50)).with(boost(0, 0, 0, 5));
    }),
    single("Bern's New Way", (59, 415), &[7, 1, 0, 0, 1], &[], 3, |d| {
        d.support(Within(3)).with(Mend(7));
        d.combat().perks(CHARGE).with(Mend(7));
    }),
    single("Heart of Crimea", (68, 408), &[0, -4, -4, -4, -4], &[2, 27, 2, 2, 2], 4, |d| {
        d.always().with(Effect::WideGuide { within: Some(2) });
        d.hinder(Within(4)).with(boost(-4, -4, -4, -4));
        d.start().grant(team(Within(2)).status(Status::NullFollowUp));
    }),
    single("Rallying Cry", (35, 408), &[0, 0, -5, -5, -5], &[2, 34, 37, 0, 1], 1, |d| {
        let fliers = allies(Within(2)).such_that(moving(MoveType::Flier));
        d.start()
            .grant(team(Within(2)).status(Status::SpecialCharge))
            .grant(unit().status(Status::Charge))
            .grant(fliers.status(Status::Charge));
        d.hinder(d.area()).when(d.filter()).with(boost(0, -5, -5, -5));
    }),
    family("Save", (SELF_AND_AURA, 259), |d| {
        d.combat().when(d.foe_filter()).with(Effect::Savior { within: Some(d.range()) });
        d.always().when(has(Status::Saving)).boost(d.stats());
    }),
    single("Woeful Upheaval", (32, 259), &[], &[2, -7, 3, 30], 2, |d| {
        d.on_turn(1).grant(foes(Area::Everywhere).hp(-7));
        d.always().when(d.foe_filter()).with(Effect::Savior { within: Some(2) });
        d.combat().with(Reduce(Hits::First, share(300, Measure::AtkLeadAndWounds).at_most(30)));
    }),
];

/// The limits of an aura, which speak of the combat that it reaches. Where the skill also changes
/// its holder's stats, they are for that alone.
fn aura_limits(d: &Draft<'_>) -> Vec<Condition> {
    if d.row.combat_buffs != Five::default() {
        return Vec::new();
    }
    d.expect([d.row.limit1_id, d.row.limit2_id].iter().all(|id| limits::OF_AN_AURA.contains(id)));
    d.conditions(Moment::Combat)
}

fn support<'d>(d: &'d Draft<'_>) -> Scope<'d> {
    d.support(d.area()).when(all(aura_limits(d))).when(d.filter())
}

fn visible_lead_of_other(stat: Stat) -> Condition {
    foe(visible_lead(stat, 1))
}

/// An aura that the holder shares while an ally that it reaches is in range.
fn joint_drive(d: &Draft<'_>) {
    let (within, class, stats) = (d.range(), d.target(), d.stats());
    let (variant, size) = (d.second(0), d.second(1));
    let own = d.combat().when(at_least(Measure::Allies { within, class }, 1));
    for scope in [own, d.support(Within(within)).when(all(aura_limits(d))).when(Is(class))] {
        let scope = scope.boost(stats);
        match variant {
            0 if size == 0 => scope,
            3 => scope.with(cut(Hits::First, size)),
            4 => scope.with(Damage(Hits::First, share(size, Measure::AtkOver(Res)))),
            6 => scope.when(HpAtLeast(fit(size))).with(HitEndure),
            _ => d.unknown().always(),
        };
    }
}
