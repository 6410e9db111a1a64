//! Abilities that change how specials charge.

use super::prelude::*;

pub(super) const ABILITIES: &[Ability] = &[
    family("Heavy Blade, Guard and Special Fighter", (COMBAT, 59), |d| {
        charge_and_guard(d);
        first_hit_in_variant(d, 8);
    }),
    single("Dragonbind, refined", (COMBAT, 59), &[0, -1, 0, 0, 3], &[], 0, |d| {
        d.combat().perks(CHARGE).with(Perk::IgnoreGuard);
    }),
    single("Special Fighter 4", (COMBAT, 59), &[0, -1, 1, 0, 7], &[30, 50], 0, |d| {
        d.combat().perks(CHARGE).perks(&[Perk::Guard, Perk::HalfHealing]);
        d.combat().when(SpecialFiring).with(HitDrain(30));
    }),
    single("Revealing Breath", (COMBAT, 59), &[0, 0, 1, 0, 11], &[0, 4, 30], 0, |d| {
        d.combat()
            .perks(&[Perk::FollowUp, Perk::Guard])
            .with(Block(Hits::FollowUp, of_stat(30, Res)));
    }),
    single("Valiant War Axe", (COMBAT, 59), &[0, 0, 1, 0, 10], &[124, 30], 0, |d| {
        d.combat().with(Perk::Guard).with(cut(Hits::Combat, 30));
        let near = d.combat().when(allies_within(3, 1));
        near.by_foes_special(12, 4, |amount| inflict_by([Atk], amount));
    }),
    family("Bold and Vengeful Fighter", (COMBAT, 84), |d| {
        charge_and_guard(d)
            .with_if(d.first_is(3, 1), Perk::FollowUp)
            .with_if(d.first_is(4, -1), Perk::DenyFollowUp);
    }),
    family("Flashing Blade 4", (DAMAGE_AND_COMBAT, 149), |d| {
        charge_and_guard(d).with(Damage(Hits::All, flat(d.first(4))));
    }),
    single(
        "Kaze's Needle, refined",
        (DAMAGE_AND_COMBAT, 149),
        &[1, -1, 0, 0, 5],
        &[1, 2, 1],
        0,
        |d| {
            d.combat().when(faster(1)).with(Perk::ChargeDealing).with(Damage(Hits::All, flat(5)));
        },
    ),
    family("Breath", (COMBAT, 76), |d| {
        d.combat().boost(d.stats()).perks(d.charge_perks());
    }),
    family("Deadly Balance", (COMBAT, 190), |d| {
        d.combat().inflict(d.stats()).perks(d.charge_perks());
    }),
    family("Stance 4", (COMBAT, 116), |d| {
        d.combat().boost(d.stats()).with(Perk::Guard);
    }),
    family("Beruka's Axe, refined", (COMBAT, 169), |d| {
        d.combat().inflict(d.stats()).with(Perk::Guard);
    }),
    family("Tempo", (COMBAT, 163), |d| {
        d.combat().perks(&d.flagged(&[NULL_FOLLOW_UP, TEMPO].concat()));
    }),
    single("Fireman's Hook", (COMBAT, 163), &[0, 0, 0, 1, 2], &[1], 0, |d| {
        d.combat().perks(&[Perk::IgnoreGuard, Perk::ChargeDealing]);
    }),
    single("Solar Brace II", (COMBAT_AND_AFTER, 163), &[0, 0, 0, 1, 1], &[10], 0, |d| {
        d.combat().with(Perk::IgnoreGuard).with(Mend(10));
    }),
    single("Lioness Blade", (SPECIAL_AND_COMBAT, 318), &[0, 1, 0, 0, 1], &[0, 75, 100], 0, |d| {
        d.combat().with(Perk::SpecialPierces).when(foe(HpAtLeast(75))).perks(CHARGE);
    }),
    single("Boost 3", (COMBAT, 417), &[0, 0, 1, 1, 250], &[], 0, |d| {
        d.combat().when(near(Within(2), 1, [HpAtLeast(50)])).with(Perk::Guard);
    }),
    single("Flash Sparrow", (COMBAT, 417), &[0, -1, 0, 2, -5], &[], 0, |d| {
        d.combat().when(faster(-5)).perks(CHARGE);
    }),
    family("Wrath and Shield Pulse", (13, 72), pulse),
    single("Hardy Fighter 3", (31, 72), &[4, -2, -5, 0, 1], &[], 0, |d| {
        d.on_turn(1).when(SpecialShields).grant(unit().count(-2));
        d.combat()
            .perks(&[Perk::IgnoreFoeGuarantees, Perk::DoubleShield])
            .when(!SpecialIsMiracle)
            .with(SpecialBlock(5));
    }),
    family("Scowl", (COMBAT, 376), |d| {
        d.expect(d.first_is(1, 1) && d.first_is(2, 1));
        scowl(d, d.first(3));
    }),
    single("Awoken Breath", (COMBAT, 376), &[0, 1, 1, 5, 1], &[], 0, |d| {
        d.combat().perks(CHARGE).with(IgnoreFoeBonuses(Set::ALL));
        scowl(d, 5);
    }),
    single("Ghostly Lanterns", (COMBAT, 332), &[0, -1, 0, 0, 10], &[5], 0, |d| {
        d.combat().perks(&[Perk::IgnoreFoeGuarantees, Perk::DenyFollowUp]);
        scowl(d, 5);
    }),
    single("Remote Breath", (COMBAT, 332), &[1, 0, 0, 0, 6], &[5], 0, |d| {
        d.combat().with(Perk::FollowUp).when(SpecialStrikes).with(Hasten(flat(1)));
        scowl(d, 5);
    }),
    single("Dawnsweet Box", (COMBAT, 390), &[-4, 2, 6, 3, 4], &[-4, 0, 4, 30, 7], 2, |d| {
        let is_strong = || [visible_lead(Atk, -4)];
        d.combat()
            .with(inflict(-4, -4, 0, 0))
            .when(near(Within(2), 1, is_strong()))
            .with(inflict(-3, -3, 0, 0))
            .when(near(Within(2), 2, is_strong()))
            .with(inflict(-3, -3, 0, 0));
        d.combat()
            .when(faster(-4))
            .with(cut(Hits::First, 30))
            .when(faster(0))
            .with(HealPerHit(7))
            .when(faster(4))
            .when(foe(SpecialStrikes))
            .when(Advantage)
            .with(Delay(1));
    }),
    single("Sturdy War Sword", (COMBAT, 342), &[1, 2, 3], &[10, 50], 4, |d| {
        d.combat()
            .when(SpecialStrikes)
            .when(allies_within(4, 1))
            .with(Hasten(share(50, Measure::FullCount)))
            .when(allies_within(4, 2))
            .with(Reduce(Hits::First, share(1000, Measure::FullCount)))
            .when(allies_within(4, 3))
            .perks(NULL_FOLLOW_UP);
    }),
    single("Vassal-Saint Steel", (39, 409), &[1, 12, 11, 2, 3], &[40, 5, 0, 0, 1], 0, |d| {
        d.start().grant(pulse_if_full(unit()));
        d.combat().with(cut(Hits::First, 40)).when(faster(5)).with(Perk::IgnoreGuard);
        d.combat().by_foes_special(11, 3, |amount| inflict_by([Spd, Def], amount));
        d.after().when(afterwards(SpecialUncharged)).grant(unit().count(-1));
    }),
    family("Time's Pulse 4", (27, 67), |d| {
        let count = d.first(0);
        d.expect(d.take_limit(limits::UNCHARGED).is_some());
        d.start().when(SpecialUncharged).grant(unit().count(count));
        d.after().when(afterwards(SpecialUncharged)).grant(unit().count(count));
    }),
    single("Special Spiral 4", (48, 54), &[5], &[5, 1, -2], 0, |d| {
        d.always().with(Damage(Hits::Special, flat(5))).with(Perk::SpecialPierces);
        d.after().grant(unit().count(-2));
    }),
];

/// Which hits charge faster, -1 if any do, and 1 if the foe's charge slower.
fn charge_and_guard<'d>(d: &'d Draft<'_>) -> Scope<'d> {
    let perks = if d.first_is(1, -1) { d.charge_perks() } else { &[] };
    d.combat().perks(perks).with_if(d.first_is(2, 1), Perk::Guard)
}

fn scowl(d: &Draft<'_>, res_lead: i32) {
    d.combat().when(foe(SpecialStrikes)).when(lead(Res, res_lead)).with(Delay(1));
}

/// The kind of special, a change to its count and to its damage, and 1 if the count changes on
/// every turn.
fn pulse(d: &Draft<'_>) {
    let (count, damage) = (d.first(1), d.first(2));
    let special = if d.first_is(0, 3) {
        // Wrath looks at the HP as the special fires, not as the combat starts.
        d.combat().when(SpecialFiring).with(HitDamage(flat(damage)));
        SpecialStrikes
    } else {
        d.expect_first(0, 4);
        d.combat().with(SpecialBlock(fit(-damage)));
        SpecialShields
    };
    let last = if d.first_is(3, 1) { u8::MAX } else { 1 };
    d.start().when(special).when(Turns { first: 1, last, every: 1 }).grant(unit().count(count));
}
