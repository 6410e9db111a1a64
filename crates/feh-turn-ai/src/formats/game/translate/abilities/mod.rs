//! What each of the game's abilities does, by the family of its effects.
//!
//! An ability is a timing and an id. An entry of a [`family`](entry::family) reads its sizes from a
//! skill's parameters. The newer ids each serve several weapons that have little in common, so a
//! [`single`](entry::single) entry is only for the very parameters that it lists, and is named after the
//! first skill that has them. The limits, the fixed changes to stats and Canto are read alike for all.
//!
//! No skill has a support partner here, so what needs one is left out.

mod aftermath;
mod assists;
mod auras;
mod banes;
mod boons;
mod buttons;
mod charge;
mod damage;
mod entry;
mod follow_ups;
mod movement;
mod order;
mod prelude;
mod reactions;
mod reduction;
mod shared;
mod specials;
mod stats;

use super::draft::Draft;
use crate::formats::game::rows::SkillRow;

const TABLES: [&[entry::Ability]; 15] = [
    aftermath::ABILITIES,
    assists::ABILITIES,
    auras::ABILITIES,
    banes::ABILITIES,
    boons::ABILITIES,
    buttons::ABILITIES,
    charge::ABILITIES,
    damage::ABILITIES,
    follow_ups::ABILITIES,
    movement::ABILITIES,
    order::ABILITIES,
    reactions::ABILITIES,
    reduction::ABILITIES,
    specials::ABILITIES,
    stats::ABILITIES,
];

/// The name of a row's ability, if it is known.
pub(super) fn name(row: &SkillRow) -> Option<&'static str> {
    entry::find(&TABLES, row).map(|ability| ability.name)
}

pub(super) fn translate(draft: &Draft<'_>) {
    match entry::find(&TABLES, draft.row) {
        Some(ability) => ability.translate(draft),
        None if entry::is_outside_battle(draft.row) => draft.discard_parameters(),
        None => draft.expect((draft.row.timing_id, draft.row.ability_id) == (0, 0)),
    }
}
