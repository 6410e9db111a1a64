//! The names that a board may use, for a program that completes them.

use std::collections::BTreeSet;

use serde::Serialize;

use super::GameData;
use super::rows::{ASSIST, SEAL, SPECIAL, WEAPON};
use crate::rules::Skill;

/// Names, by the key of a unit that takes them.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Catalogue {
    /// For `hero`.
    pub heroes: BTreeSet<String>,
    /// For `weapon_skill`.
    pub weapons: BTreeSet<String>,
    /// For `assist`.
    pub assists: BTreeSet<String>,
    /// For `special`.
    pub specials: BTreeSet<String>,
    /// For `skills`.
    pub skills: BTreeSet<String>,
}

impl GameData {
    /// The names of this data, and of the built-in skills.
    ///
    /// ```
    /// let built_in = feh_turn_ai::GameData::default().catalogue();
    /// assert!(built_in.assists.contains("Dance") && built_in.specials.contains("Moonbow"));
    /// assert!(built_in.skills.contains("Vantage 3") && built_in.heroes.is_empty());
    /// ```
    pub fn catalogue(&self) -> Catalogue {
        let heroes = self.heroes.iter().map(|row| self.hero_full_name(&row.id_tag)).collect();
        let mut names = Catalogue { heroes, ..Catalogue::default() };
        for row in self.skills.iter().filter(|row| row.category <= SEAL) {
            let list = match row.category {
                WEAPON => &mut names.weapons,
                ASSIST => &mut names.assists,
                SPECIAL => &mut names.specials,
                _ => &mut names.skills,
            };
            list.insert(self.skill_name(row).to_string());
        }
        for skill in Skill::builtins() {
            let list = match (skill.is_assist(), skill.is_special()) {
                (true, _) => &mut names.assists,
                (_, true) => &mut names.specials,
                _ => &mut names.skills,
            };
            list.insert(skill.name);
        }
        names
    }
}
