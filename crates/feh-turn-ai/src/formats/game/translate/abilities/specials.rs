//! Specials.

use super::prelude::*;

pub(super) const ABILITIES: &[Ability] = &[
    family("Aether", (STRIKE, 1), |d| {
        let percent = fit(d.first(0));
        strike(d, Strike { pierce: percent, drain: percent, ..Strike::default() });
    }),
    family("Glimmer", (STRIKE, 2), |d| {
        strike(d, Strike { multiply: fit(d.first(0)), ..Strike::default() });
    }),
    family("Sol", (STRIKE, 3), |d| {
        strike(d, Strike { drain: fit(d.first(0)), ..Strike::default() });
    }),
    family("Luna", (STRIKE, 4), |d| {
        strike(d, Strike { pierce: fit(d.first(0)), ..Strike::default() });
    }),
    family("Vengeance", (STRIKE, 5), |d| {
        strike(d, Strike { boost: share(d.first(0), Measure::MissingHp), ..Strike::default() });
    }),
    family("Draconic Aura", (STRIKE, 6), |d| {
        strike(d, by(d.first(0), Atk));
    }),
    family("Bonfire", (STRIKE, 7), |d| {
        strike(d, by(d.first(0), Def));
    }),
    family("Iceberg", (STRIKE, 8), |d| {
        strike(d, by(d.first(0), Res));
    }),
    single("Circlet of Balance", (STRIKE, 8), &[40], &[1], 0, |d| {
        let unused = !has(Status::UsedOnMap);
        strike(d, by(40, Res))
            .when(unused)
            .when(either_special())
            .when(any([Initiates, foe(ranged())]))
            .with(HitEndure);
        d.always().when(Endured).grant(unit().status(Status::UsedOnMap));
    }),
    family("Regnal Astra", (STRIKE, 81), |d| {
        strike(d, by(d.first(0), Spd));
    }),
    single("Supreme Astra", (STRIKE, 81), &[40, 0, 0, 0, 1], &[-1, -1], 0, |d| {
        strike(d, by(40, Spd));
        d.each_turn().grant(pulse_if_full(unit()));
        d.always()
            .when(SpecialFired)
            .when(!has(Status::UsedThisTurn))
            .grant(unit().count(-1).status(Status::UsedThisTurn));
    }),
    family("Fire Emblem", (STRIKE, 103), |d| {
        strike(d, by(d.first(0), Spd));
        d.always().when(SpecialFired).grant(team(Area::Everywhere).modify(d.stats()));
    }),
    single("Shining Emblem", (STRIKE, 103), &[35, 6, 6, 6, 6], &[1, 6], 0, |d| {
        strike(d, by(35, Spd));
        d.start().grant(unit().all(6)).grant(allies(Within(2)).stats(6, 0, 0, 0));
        d.always().when(SpecialFired).grant(team(Area::Everywhere).all(6));
    }),
    family("Blue Flame", (STRIKE, 112), |d| {
        strike(d, Strike::default())
            .when(!allies_within(1, 1))
            .with(SpecialBoost(flat(d.first(0))));
        d.always().when(allies_within(1, 1)).with(SpecialBoost(flat(d.first(1))));
    }),
    family("Ruptured Sky", (STRIKE, 161), |d| {
        by_prey(d, |percent| of_stat(percent, Atk).of_other());
    }),
    family("Sublime Heaven", (STRIKE, 293), |d| {
        by_prey(d, |percent| of_stat(percent, Atk)).with(Perk::SpecialPierces);
    }),
    family("Sirius", (STRIKE, 165), |d| {
        strike(d, Strike { drain: fit(d.first(1)), ..by(d.first(0), Spd) });
    }),
    family("Open the Future", (STRIKE, 185), |d| {
        strike(d, Strike { drain: fit(d.first(1)), ..by(d.first(0), Def) });
    }),
    family("Twin Blades", (STRIKE, 180), |d| {
        strike(d, by(d.first(0), Res)).with(Perk::SpecialPierces);
    }),
    family("Deadeye", (STRIKE, 231), |d| {
        strike(d, Strike { multiply: fit(d.first(0)), ..Strike::default() })
            .with(Perk::SpecialPierces);
    }),
    family("Lethality", (STRIKE, 312), |d| {
        strike(d, Strike { pierce: fit(d.first(0)), ..Strike::default() })
            .with(Perk::SpecialPierces);
    }),
    family("Shell", (STRIKE, 244), |d| {
        d.start().grant(unit().count(d.second(0)));
        strike(d, Strike { boost: flat(d.first(0)), pierce: fit(d.first(3)), ..Strike::default() });
        if d.first_is(4, 1) {
            d.always().with(Perk::SpecialAdapts);
        } else {
            d.expect_first(4, 2);
        }
    }),
    single("Holy-Knight Aura", (STRIKE, 281), &[0, 25], &[0, 6], 99, |d| {
        strike(d, by(25, Atk));
        d.each_turn().grant(unit().status(Status::ExtraMove));
        d.always()
            .when(SpecialFired)
            .grant(team(Area::Everywhere).stats(6, 0, 0, 0).status(Status::ExtraMove));
    }),
    single("Vital Astra", (STRIKE, 340), &[30, 3, 30], &[], 0, |d| {
        strike(d, by(30, Spd)).when(SpecialReady).with(cut_by_lead(Spd, 3, 30));
    }),
    single("Divine Pulse", (STRIKE, 366), &[25, 75, 20], &[], 0, |d| {
        strike(d, Strike { shield: 75, ..by(25, Spd) }).with(Retort(of_stat(20, Spd)));
    }),
    single("Enclosure", (STRIKE, 378), &[25], &[], 0, |d| {
        strike(d, by(25, Atk)).perks(&[Perk::SpecialPierces, Perk::IgnoreGuard]);
    }),
    single("Holy Panic", (STRIKE, 389), &[1, 25], &[1, -6, -6], 2, |d| {
        staff_strike(d, target(2).stats(-6, -6, 0, 0).status(Status::Panic));
    }),
    single("Light's Restraint", (STRIKE, 389), &[1, 25, 0, 1, 1], &[5], 2, |d| {
        staff_strike(d, target(2).count(1).status(Status::Guard));
    }),
    single("Armored Beacon", (STRIKE, 399), &[40, 1, 2], &[1, 0, 3, 40], 0, |d| {
        strike(d, by(40, Def)).when(foe(ranged())).when(either_special()).with(HitShield(40));
    }),
    single("Armored Floe", (STRIKE, 399), &[40, 1, 2], &[1, 0, 4, 40], 0, |d| {
        strike(d, by(40, Res)).when(foe(ranged())).when(either_special()).with(HitShield(40));
    }),
    single("Dragon Blast", (STRIKE, 399), &[40, 2, 3, 0, 1], &[1, 0, 2, 50], 99, |d| {
        strike(d, by(50, Spd));
    }),
    single("Flare", (STRIKE, 430), &[60, 40, 30, 70], &[], 0, |d| {
        strike(d, Strike::default());
        let firing = || d.always().when(SpecialFiring);
        firing().when(HpAtLeast(70)).with(HitDamage(of_stat(60, Res).of_other()));
        firing()
            .when(!HpAtLeast(70))
            .with(HitDamage(of_stat(40, Res).of_other()))
            .with(HitHealing(share(30, Measure::MaxHp)));
    }),
    family("Pavise", (SHIELD, 9), |d| {
        special(d, Special::Shield { range: Some(1), percent: fit(d.first(0)) });
    }),
    family("Aegis and the Ice Mirrors", (SHIELD, 10), |d| {
        special(d, Special::Shield { range: Some(2), percent: fit(d.first(0)) })
            .with_if(d.first_is(1, 100), Perk::Reflect)
            .with_each(d.second_shares(), |stat, percent| Retort(of_stat(percent, stat)));
    }),
    family("Negating Fang", (SHIELD, 228), |d| {
        special(d, Special::Shield { range: None, percent: fit(d.first(0)) })
            .with_each(d.shares(), |stat, percent| Retort(of_stat(percent, stat)));
    }),
    single("Frostbite Mirror", (SHIELD, 418), &[10, 30, 100], &[], 0, |d| {
        special(d, Special::Shield { range: None, percent: 10 })
            .with(Perk::Reflect)
            .when(foe(ranged()))
            .with(SpecialShield(30));
        d.combat().with(Perk::CounterAnyRange);
    }),
    family("Miracle", (SHIELD, 11), |d| {
        special(d, Special::Miracle);
    }),
    single("Life Unending", (SHIELD, 309), &[99], &[-5], 0, |d| {
        special(d, Special::Miracle);
        d.on_turn(1).grant(unit().count(-5));
        d.always()
            .when(SpecialFired)
            .when(!has(Status::UsedOnMap))
            .grant(unit().hp(99).status(Status::UsedOnMap));
    }),
    family("Area special", (AREA, 12), |d| {
        let (percent, shape) = (fit(d.first(0)), nth(Blast::VARIANTS, d.first(1) - 1));
        after_initiating(
            d,
            Special::Area { percent, blast: d.known(shape).unwrap_or(Blast::Flame) },
        );
    }),
    family("Galeforce", (AFTER_COMBAT, 30), |d| {
        after_initiating(d, Special::Galeforce);
    }),
    single("Njörun's Zeal", (AFTER_COMBAT, 30), &[0, 0, 0, 0, 1], &[], 0, |d| {
        after_initiating(d, encore(unit()));
    }),
    single("Njörun's Zeal II", (27, 30), &[0, 0, 0, 0, 2], &[], 0, |d| {
        after_initiating(d, encore(unit()));
        d.on_turn(1).grant(unit().count(-1));
    }),
    single("Requiem Dance", (AFTER_COMBAT, 302), &[0, 0, 0, 0, 1], &[], 2, |d| {
        after_initiating(d, encore(freshest_spent(allies(Within(2)))));
    }),
    family("Imbue", (ON_HEAL, 14), |d| {
        special(d, Special::OnHeal(other().hp(d.first(0))));
    }),
    family("Heavenly Light", (ON_HEAL, 15), |d| {
        special(
            d,
            Special::OnHeal(to([Targets::AlliesNearOther(Area::Everywhere)]).hp(d.first(0))),
        );
    }),
    family("Balm", (ON_HEAL, 16), |d| {
        special(d, Special::OnHeal(allies(Area::Everywhere).modify(d.stats())));
    }),
];

fn special<'d>(d: &'d Draft<'_>, effect: Special) -> Scope<'d> {
    d.always().with(Effect::Special { count: fit(d.row.cooldown_count.into()), effect })
}

fn strike<'d>(d: &'d Draft<'_>, strike: Strike) -> Scope<'d> {
    special(d, Special::Strike(strike))
}

/// That the holder initiates is part of what these specials are.
fn after_initiating(d: &Draft<'_>, effect: Special) {
    d.take_limit(limits::INITIATES);
    special(d, effect);
}

fn by(percent: i32, stat: Stat) -> Strike {
    Strike { boost: of_stat(percent, stat), ..Strike::default() }
}

/// One percentage, and a larger one against the target class.
fn by_prey<'d>(d: &'d Draft<'_>, amount: fn(i32) -> Amount) -> Scope<'d> {
    let is_prey = d.foe_filter();
    d.always().when(!is_prey.clone()).with(SpecialBoost(amount(d.first(0))));
    d.always().when(is_prey).with(SpecialBoost(amount(d.first(1))));
    strike(d, Strike::default())
}

fn staff_strike(d: &Draft<'_>, grant: Grant) {
    strike(d, Strike { boost: of_stat(25, Res).of_other(), ..Strike::default() })
        .with(Effect::NoChargeByHealing);
    d.always().when(SpecialFired).grant(grant);
}

fn encore(grant: Grant) -> Special {
    Special::Encore(grant.change(Change::Refresh).status(Status::Gravity))
}

fn either_special() -> Condition {
    any([SpecialReady, SpecialFired, foe(SpecialReady), foe(SpecialFired)])
}
