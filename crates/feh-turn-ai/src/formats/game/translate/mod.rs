//! The game's skills, translated by their timing, ability and limit ids.
//!
//! The ids have no public names: the skills' English descriptions say what they mean. A
//! translation *takes* each parameter that it understands, and a skill with an unknown id, or with
//! a parameter left over, is marked as unmodelled. What was understood of it still works.

mod actions;
mod auras;
mod combat;
mod damage;
mod draft;
mod limits;
mod map_effects;
mod parts;
mod rare;
mod rules_of_combat;

use draft::Draft;

use super::rows::{ASSIST, SPECIAL, SkillRow, WEAPON, class};
use crate::rules::{
    Area, Canto, Change, Class, Condition, Effect, Grant, Perk, Skill, Status, Targets, WeaponType,
};

pub(super) fn skill<'a>(
    name: &str,
    row: &'a SkillRow,
    by_tag: impl Fn(&str) -> Option<&'a SkillRow>,
) -> Skill {
    let mut skill = Skill::new(name);
    let transformed = Condition::HasStatus(Status::Transformed.into());
    let part = |tag: &Option<String>| tag.as_deref().map(&by_tag);
    let parts = [
        (Some(Some(row)), None),
        (part(&row.refine_id), None),
        (part(&row.beast_effect_id), Some(transformed)),
    ];
    for (part, condition) in parts {
        let Some(part) = part else { continue };
        let Some(part) = part else {
            skill.unmodelled = true;
            continue;
        };
        let mut draft = Draft::new(part, row.refine_base.is_some());
        let results = [lasting(&mut draft), in_combat_extras(&mut draft), ability(&mut draft)];
        skill.unmodelled |= results.contains(&None) || !draft.is_used_up();
        for mut clause in draft.into_clauses() {
            clause.when.extend(condition.clone());
            skill.effects.push(clause);
        }
    }
    skill
}

/// What the timing and ability ids stand for.
fn ability(draft: &mut Draft<'_>) -> Option<()> {
    let SkillRow { category, timing_id, ability_id, .. } = *draft.row;
    match (timing_id, ability_id) {
        (0, 0) => Some(()),
        // Experience, rewards, Aether Raids and Arena scores.
        (0, 55 | 56) | (1, 145 | 146) | (18, 107) | (19, 139) => draft.discard_parameters(),
        _ if category == ASSIST => actions::assist(draft),
        _ if category == SPECIAL => actions::special(draft),
        (1, _) => combat::stats(draft).or_else(|| rules_of_combat::rule(draft)),
        (20, 259) => rare::savior(draft),
        (2 | 20, _) => auras::aura(draft),
        (6, _) => map_effects::after_combat(draft),
        (8, _) => map_effects::start_of_turn(draft),
        (9 | 24, _) => map_effects::movement(draft),
        (7 | 14 | 16 | 17 | 23, _) => map_effects::after_assist(draft),
        _ => damage::ability(draft),
    }
}

/// What the fields besides the ability say, whatever the limits.
fn lasting(draft: &mut Draft<'_>) -> Option<()> {
    let row = draft.row;
    if row.category != SPECIAL && row.cooldown_count != 0 {
        draft.always(Effect::FullCount(row.cooldown_count));
    }
    let given = |weapons, moves| Some(class(weapons, moves)).filter(|&it| it != Class::ANY);
    if let Some(class) = given(row.wep_effective, row.mov_effective) {
        draft.always(Effect::Effective(class));
    }
    if let Some(class) = given(row.wep_shield, row.mov_shield) {
        draft.always(Effect::Shield(class));
    }
    if let Some(class) = given(row.wep_adaptive, row.mov_adaptive) {
        let foe = [Condition::Is(class).of_other(), Condition::Armed.of_other()];
        draft.add(foe, Perk::Adaptive);
    }
    if row.distant_counter != 0 {
        draft.always(Perk::CounterAnyRange);
    }
    let results = [weapon_class(draft), canto(draft)];
    let weaknesses =
        row.wep_weakness | row.mov_weakness | row.wep_eff_weakness | row.mov_eff_weakness;
    (!results.contains(&None) && weaknesses == 0 && row.pathfinder_range == 0).then_some(())
}

/// `class_params`, which each kind of weapon reads in its own way.
fn weapon_class(draft: &mut Draft<'_>) -> Option<()> {
    let (row, parameters) = (draft.row, draft.row.class_params.0);
    let wielders = class(row.wep_equip, 0).weapons;
    match parameters {
        [0, 0, 0, 0, 0] => {}
        _ if row.category != WEAPON => return None,
        [spread, atk, spd, def, res] if wielders.intersects(WeaponType::DAGGERS) => {
            let near = Targets::FoesNearOther(Area::Within(spread.try_into().ok()?));
            let penalty = Change::Stats(draft::modifiers([atk, spd, def, res])?);
            let grant = Grant::new([Targets::Other, near], [penalty]);
            draft.add([Condition::Attacked], Effect::AfterCombat(grant));
        }
        [1, 0, 0, 0, 0] if wielders.contains(WeaponType::Staff) => draft.always(Perk::Wrathful),
        [2, 0, 0, 0, 0] if wielders.contains(WeaponType::Staff) => draft.always(Perk::DenyCounter),
        // It repeats `wep_adaptive`.
        [1, 0, 0, 0, 0] if wielders.intersects(WeaponType::BREATHS) => {}
        [1, atk, 0, 0, 0] if wielders.intersects(WeaponType::BEASTS) => {
            draft.always(Effect::Transform(atk.try_into().ok()?));
        }
        _ => return None,
    }
    Some(())
}

/// `canto_range`, whose condition is the third limit.
fn canto(draft: &mut Draft<'_>) -> Option<()> {
    let SkillRow { canto_range, limit3_id, limit3_params, .. } = *draft.row;
    let canto = match canto_range {
        0 => return (limit3_id == 0).then_some(()),
        -2 => Canto::Remaining(1),
        -1 => Canto::Remaining(0),
        spaces @ 1..10 => Canto::Fixed(spaces as u8),
        _ => return None,
    };
    let limit = (limit3_id != 0).then(|| limits::condition(limit3_id, limit3_params));
    let when: Option<Vec<_>> = limit.into_iter().collect();
    draft.add(when?, Effect::Canto(canto));
    Some(())
}

/// `combat_buffs`, whose first number says whom the other four change.
fn in_combat_extras(draft: &mut Draft<'_>) -> Option<()> {
    let [whom, stats @ ..] = draft.row.combat_buffs.0;
    draft.boost_or_inflict(whom, draft::modifiers(stats)?)
}
