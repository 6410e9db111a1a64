//! An entry of the tables of abilities, and finding the one for a skill.

use crate::formats::game::rows::{self, SkillRow};
use crate::formats::game::translate::draft::Draft;

/// The game's timings: the moments at which an ability works. Those that have no name here are
/// mixtures that one or two abilities have.
pub(super) mod timing {
    pub const NONE: u16 = 0;
    pub const COMBAT: u16 = 1;
    pub const AURA: u16 = 2;
    pub const STRIKE: u16 = 3;
    pub const SHIELD: u16 = 4;
    pub const AREA: u16 = 5;
    pub const AFTER_COMBAT: u16 = 6;
    pub const ON_HEAL: u16 = 7;
    pub const START: u16 = 8;
    pub const MOVE: u16 = 9;
    pub const ON_SPECIAL: u16 = 10;
    pub const DAMAGE: u16 = 11;
    pub const AFTER_DANCE: u16 = 14;
    pub const COMBAT_AND_AFTER: u16 = 15;
    pub const AFTER_RALLY: u16 = 16;
    pub const AFTER_SHIFT: u16 = 17;
    pub const SELF_AND_AURA: u16 = 20;
    pub const DAMAGE_AND_COMBAT: u16 = 21;
    pub const MOVE_AND_COMBAT: u16 = 24;
    pub const SPECIAL_AND_COMBAT: u16 = 28;
    pub const START_AND_COMBAT: u16 = 29;
    /// The game gives assists and buttons no timing, so these two are ours.
    pub const ASSIST: u16 = u16::MAX;
    pub const BUTTON: u16 = u16::MAX - 1;
}

/// The timings and ids of what only matters to experience, rewards, Aether Raids and Arena scores.
const OUTSIDE_BATTLE: [(u16, u16); 6] =
    [(0, 55), (0, 56), (1, 145), (1, 146), (18, 107), (19, 139)];

pub(super) struct Ability {
    pub name: &'static str,
    /// The timing and the id.
    key: (u16, u16),
    exact: Option<Exact>,
    translate: fn(&Draft<'_>),
}

/// A skill's two lists of parameters, without the zeros at their ends, and its range.
struct Exact(&'static [i16], &'static [i16], u8);

/// An ability that reads a skill's parameters.
pub(super) const fn family(
    name: &'static str,
    key: (u16, u16),
    translate: fn(&Draft<'_>),
) -> Ability {
    Ability { name, key, exact: None, translate }
}

/// An ability for just these parameters and this range.
pub(super) const fn single(
    name: &'static str,
    key: (u16, u16),
    first: &'static [i16],
    second: &'static [i16],
    range: u8,
    translate: fn(&Draft<'_>),
) -> Ability {
    Ability { name, key, exact: Some(Exact(first, second, range)), translate }
}

impl Ability {
    pub fn translate(&self, draft: &Draft<'_>) {
        (self.translate)(draft);
        if self.exact.is_some() {
            draft.discard_parameters();
        }
    }
}

/// A single entry goes before the family of its id.
pub(super) fn find(tables: &[&'static [Ability]], row: &SkillRow) -> Option<&'static Ability> {
    let timing = match (row.category, row.timing_id) {
        (rows::ASSIST, timing::NONE) => timing::ASSIST,
        (rows::HIDDEN, timing::NONE) => timing::BUTTON,
        (_, timing) => timing,
    };
    let equal =
        |listed: &[i16], all: [i16; 5]| listed.iter().chain(&[0; 5]).zip(all).all(|(&a, b)| a == b);
    let fits = |&Exact(first, second, range): &Exact| {
        equal(first, row.skill_params.0)
            && equal(second, row.skill_params2.0)
            && range == row.skill_range
    };
    let entries = tables.iter().copied().flatten().filter(|it| it.key == (timing, row.ability_id));
    entries.filter(|it| it.exact.as_ref().is_none_or(fits)).max_by_key(|it| it.exact.is_some())
}

pub(super) fn is_outside_battle(row: &SkillRow) -> bool {
    OUTSIDE_BATTLE.contains(&(row.timing_id, row.ability_id))
}
