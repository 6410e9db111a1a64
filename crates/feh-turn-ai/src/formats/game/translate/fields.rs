//! What a skill's fields besides the ability say.

use super::draft::Draft;
use super::limits;
use super::words::{fit, foe, target};
use crate::formats::game::rows::{SPECIAL, WEAPON, class};
use crate::rules::{Canto, Class, Condition, Effect, Perk, WeaponType};

pub(super) fn translate(d: &Draft<'_>) {
    let (row, always) = (d.row, || d.always());
    let given = |weapons, moves| Some(class(weapons, moves)).filter(|&it| it != Class::ANY);
    always()
        .with_if(
            row.category != SPECIAL && row.cooldown_count != 0,
            Effect::FullCount(row.cooldown_count),
        )
        .with_if(row.pathfinder_range == 1, Effect::Pathfinder);
    d.expect(matches!(row.pathfinder_range, 0 | 1));
    if let Some(class) = given(row.wep_effective, row.mov_effective) {
        always().with(Effect::Effective(class));
    }
    if let Some(class) = given(row.wep_shield, row.mov_shield) {
        always().with(Effect::Shield(class));
    }
    if let Some(class) = given(row.wep_adaptive, row.mov_adaptive) {
        always().when(foe(Condition::Is(class))).when(foe(Condition::Armed)).with(Perk::Adaptive);
    }
    if let Some(class) = given(row.wep_weakness, row.mov_weakness) {
        always().when(foe(Condition::Is(class))).with(Perk::Vulnerable);
    }
    if let Some(class) = given(row.wep_eff_weakness, row.mov_eff_weakness) {
        always().when(foe(Condition::Slays(class))).with(Perk::Vulnerable);
    }
    // Its bits are a counter at any range, and two hits when it initiates and when it defends.
    let flags = row.distant_counter;
    always().with_if(flags & 1 != 0, Perk::CounterAnyRange);
    always().when(Condition::Initiates).with_if(flags & 2 != 0, Perk::Brave);
    always().when(Condition::Defends).with_if(flags & 4 != 0, Perk::Brave);
    d.expect((0..8).contains(&flags));
    if let [whose, stats @ ..] = row.combat_buffs.0
        && stats != [0; 4]
    {
        d.expect((0..=2).contains(&whose));
        d.combat().by_mode(whose.into(), d.modifiers(stats));
    }
    weapon_class(d);
    canto(d);
}

/// `class_params`, which each kind of weapon reads in its own way.
fn weapon_class(d: &Draft<'_>) {
    let (wielders, always) = (class(d.row.wep_equip, 0).weapons, d.always());
    match d.row.class_params.0 {
        [0, 0, 0, 0, 0] => always,
        _ if d.row.category != WEAPON => d.unknown().always(),
        [spread, stats @ ..] if wielders.intersects(WeaponType::DAGGERS) => always
            .when(Condition::Attacked)
            .grant(target(fit(spread.into())).modify(d.modifiers(stats))),
        [1, 0, 0, 0, 0] if wielders.contains(WeaponType::Staff) => always.with(Perk::Wrathful),
        [2, 0, 0, 0, 0] if wielders.contains(WeaponType::Staff) => always.with(Perk::DenyCounter),
        // It repeats `wep_adaptive`.
        [1, 0, 0, 0, 0] if wielders.intersects(WeaponType::BREATHS) => always,
        [1, atk, 0, 0, 0] if wielders.intersects(WeaponType::BEASTS) => {
            always.with(Effect::Transform(fit(atk.into())))
        }
        _ => d.unknown().always(),
    };
}

/// `canto_range`, whose condition is the third limit.
fn canto(d: &Draft<'_>) {
    let canto = match d.row.canto_range {
        0 => return d.expect(d.row.limit3_id == 0),
        -2 => Canto::Remaining(1),
        -1 => Canto::Remaining(0),
        spaces @ 1..10 => Canto::Fixed(spaces as u8),
        100 => Canto::Recall,
        101 => Canto::Ally(2),
        103 => Canto::Distance(1, 4),
        104 => Canto::Distance(0, 3),
        _ => return d.expect(false),
    };
    let limit = match d.row.limit3_id {
        0 => Some(Condition::All(Vec::new())),
        id => limits::condition(id, d.row.limit3_params),
    };
    if let Some(limit) = d.known(limit) {
        d.always().when(limit).with(Effect::Canto(canto));
    }
}
