//! The table of built-in skills.

mod assists;
mod passives;
mod specials;
mod statuses;

use tiebreak_support::names;

use super::{Area, Change, Condition, Effect, Grant, Perk, Skill, Targets};
use crate::rules::{Class, Modifiers, MoveType, NameError, Stat, Stats, WeaponType};

impl Skill {
    /// A built-in skill, whatever the case and spacing of its English name. This makes the whole
    /// table; for many look-ups, keep [`builtins`](Self::builtins).
    ///
    /// # Errors
    ///
    /// Offers the nearest names for an unknown one.
    pub fn builtin(name: &str) -> Result<Self, NameError> {
        let table = Self::builtins();
        names::find("skill", name, &Vec::from_iter(&table), |skill| &skill.name).cloned()
    }

    /// All the built-in assists, specials and passive skills.
    pub fn builtins() -> Vec<Self> {
        [assists::table(), specials::table(), passives::table()].into_iter().flatten().collect()
    }
}

/// What any weapon of a type does. No answer names it.
pub(super) fn plain_weapon(weapon: WeaponType) -> Skill {
    let skill = Skill::new("");
    if WeaponType::BOWS.contains(weapon) {
        skill.with([], Effect::Effective(Class::moving(MoveType::Flier)))
    } else if WeaponType::BREATHS.contains(weapon) {
        let ranged = Condition::Is(Class::wielding(WeaponType::RANGED));
        skill.with([ranged.of_other(), Condition::Armed.of_other()], Perk::Adaptive)
    } else if WeaponType::DAGGERS.contains(weapon) {
        let to = [Targets::Other, Targets::FoesNearOther(Area::Within(2))];
        let grant = Grant::new(to, [Change::Stats(Stats::new(0, 0, -7, -7))]);
        skill.with([Condition::Attacked], Effect::AfterCombat(grant))
    } else {
        skill
    }
}

pub(super) fn brave() -> Skill {
    Skill::new("brave").with([Condition::Initiates], Perk::Brave)
}

/// The stats, with their short and long names in the names of skills.
const STATS: [(Stat, &str, &str); 4] = [
    (Stat::Atk, "Atk", "Attack"),
    (Stat::Spd, "Spd", "Speed"),
    (Stat::Def, "Def", "Defense"),
    (Stat::Res, "Res", "Resistance"),
];

/// Each two stats, with their name, such as `Atk/Spd`.
fn stat_pairs() -> impl Iterator<Item = ([Stat; 2], String)> {
    let after = |(a, first, _): (Stat, &'static str, _)| {
        let later = STATS.into_iter().filter(move |&(b, ..)| b > a);
        later.map(move |(b, second, _)| ([a, b], format!("{first}/{second}")))
    };
    STATS.into_iter().flat_map(after)
}

/// `amount` for each of these stats.
fn each(stats: &[Stat], amount: i8) -> Modifiers {
    let mut modifiers = Modifiers::NONE;
    stats.iter().for_each(|&stat| modifiers[stat] = amount);
    modifiers
}
