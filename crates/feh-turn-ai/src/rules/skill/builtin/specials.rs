//! The built-in specials.

use super::each;
use crate::rules::{
    Amount, Area, Blast, Change, Effect, Grant, Measure, Skill, Special, Stat, Strike, Targets,
};

pub(super) fn table() -> Vec<Skill> {
    let plain = Strike::default();
    let pierce = |pierce| Special::Strike(Strike { pierce, ..plain });
    let drain = |drain| Special::Strike(Strike { drain, ..plain });
    let multiply = |multiply| Special::Strike(Strike { multiply, ..plain });
    let boost =
        |percent, of| Special::Strike(Strike { boost: Amount::share(percent, of), ..plain });
    let shield = |range, percent| Special::Shield { range: Some(range), percent };
    let on_heal = |to, change| Special::OnHeal(Grant::new([to], [change]));
    let all_allies = Targets::Allies(Area::Everywhere);
    let balm = |stat| on_heal(all_allies, Change::Stats(each(&[stat], 4)));
    let [atk, def, res] = [Stat::Atk, Stat::Def, Stat::Res].map(Measure::Stat);
    let specials = [
        ("New Moon", 3, pierce(30)),
        ("Moonbow", 2, pierce(30)),
        ("Luna", 3, pierce(50)),
        ("Aether", 5, Special::Strike(Strike { pierce: 50, drain: 50, ..plain })),
        ("Daylight", 3, drain(30)),
        ("Noontime", 2, drain(30)),
        ("Sol", 3, drain(50)),
        ("Night Sky", 3, multiply(50)),
        ("Glimmer", 2, multiply(50)),
        ("Astra", 4, multiply(150)),
        ("Dragon Gaze", 4, boost(30, atk)),
        ("Draconic Aura", 3, boost(30, atk)),
        ("Dragon Fang", 4, boost(50, atk)),
        ("Glowing Ember", 4, boost(50, def)),
        ("Bonfire", 3, boost(50, def)),
        ("Ignis", 4, boost(80, def)),
        ("Chilling Wind", 4, boost(50, res)),
        ("Iceberg", 3, boost(50, res)),
        ("Glacies", 4, boost(80, res)),
        ("Retribution", 3, boost(30, Measure::MissingHp)),
        ("Reprisal", 2, boost(30, Measure::MissingHp)),
        ("Vengeance", 3, boost(50, Measure::MissingHp)),
        ("Buckler", 3, shield(1, 30)),
        ("Escutcheon", 2, shield(1, 30)),
        ("Pavise", 3, shield(1, 50)),
        ("Holy Vestments", 3, shield(2, 30)),
        ("Sacred Cowl", 2, shield(2, 30)),
        ("Aegis", 3, shield(2, 50)),
        ("Miracle", 5, Special::Miracle),
        ("Galeforce", 5, Special::Galeforce),
        ("Imbue", 1, on_heal(Targets::Other, Change::Hp(10))),
        ("Heavenly Light", 2, on_heal(Targets::AlliesNearOther(Area::Everywhere), Change::Hp(10))),
        ("Kindled-Fire Balm", 1, balm(Stat::Atk)),
        ("Swift-Winds Balm", 1, balm(Stat::Spd)),
        ("Solid-Earth Balm", 1, balm(Stat::Def)),
        ("Still-Water Balm", 1, balm(Stat::Res)),
    ];
    let specials = specials.map(|(name, count, effect)| special(name, count, effect));
    specials.into_iter().chain(area_specials()).collect()
}

fn area_specials() -> impl Iterator<Item = Skill> {
    let elements = [
        ("Flame", Blast::Flame, Blast::GrowingFlame),
        ("Wind", Blast::Wind, Blast::GrowingWind),
        ("Thunder", Blast::Thunder, Blast::GrowingThunder),
        ("Light", Blast::Light, Blast::GrowingLight),
    ];
    elements.into_iter().flat_map(|(element, near, wide)| {
        [("Rising", 100, near), ("Blazing", 150, near), ("Growing", 100, wide)].map(
            |(kind, percent, blast)| {
                special(&format!("{kind} {element}"), 4, Special::Area { percent, blast })
            },
        )
    })
}

fn special(name: &str, count: u8, effect: Special) -> Skill {
    Skill::new(name).with([], Effect::Special { count, effect })
}
