//! The game's skills, translated by their timing, ability and limit ids.
//!
//! The ids have no public names: the skills' English descriptions say what they mean. A
//! translation *takes* each parameter that it understands, and a skill with an unknown id, or with
//! a parameter left over, is marked as unmodelled. What was understood of it still works.

mod abilities;
mod draft;
mod fields;
mod limits;
mod scope;
mod words;

use draft::Draft;

use super::rows::{HIDDEN, SkillRow};
use crate::rules::{Skill, Status};

/// `by_tag` finds the further skills that a refined weapon, a beast's weapon or a button includes.
pub(super) fn skill<'a>(
    name: &str,
    row: &'a SkillRow,
    by_tag: impl Fn(&str) -> Option<&'a SkillRow>,
) -> Skill {
    let mut skill = Skill::new(name);
    let part = |tag: &Option<String>| tag.as_deref().map(&by_tag);
    let transformed = (row.category != HIDDEN).then(|| words::has(Status::Transformed));
    let parts = [
        (Some(Some(row)), None),
        (part(&row.refine_id), None),
        (part(&row.beast_effect_id), transformed),
    ];
    for (part, condition) in parts {
        let Some(part) = part else { continue };
        let Some(part) = part else {
            skill.unmodelled = true;
            continue;
        };
        let draft = Draft::new(part, row.refine_base.is_some());
        abilities::translate(&draft);
        fields::translate(&draft);
        let (mut clauses, is_whole) = draft.finish();
        clauses.iter_mut().for_each(|clause| clause.when.extend(condition.clone()));
        skill.effects.append(&mut clauses);
        skill.unmodelled |= !is_whole;
    }
    skill
}

/// The name of a row's ability, if it is known.
pub(super) fn ability_name(row: &SkillRow) -> Option<&'static str> {
    abilities::name(row)
}
