//! Completing a typed unit from the game's heroes and skills.

use std::ops::RangeInclusive;

use tiebreak_core::ReadError;
use tiebreak_support::json::OrObject;
use tiebreak_support::names;

use super::GameData;
use super::growth::Build;
use super::rows::{ASSIST, HeroRow, SEAL, SPECIAL, SkillRow, WEAPON, class};
use crate::formats::board::{SkillKey, SkillRef, UnitFile};
use crate::rules::{Skill, Team};

/// Where a hero's row of skills for one rarity has its weapon: the one that it starts with, and
/// the one that it learns.
const WEAPON_ENTRIES: [usize; 2] = [0, 6];

/// The words for a refine, and the ends of their tags. Any other tag is an `effect`.
const REFINES: [(&str, &str); 6] = [
    ("atk", "_ATK"),
    ("spd", "_AGI"),
    ("def", "_DEF"),
    ("res", "_RES"),
    ("wrathful", "_神"),
    ("dazzling", "_幻"),
];

/// The look-ups for one unit.
pub(super) struct Outfit<'a> {
    data: &'a GameData,
    hero: Option<&'a HeroRow>,
    /// The board's own skills, which go before the game's.
    own: &'a [Skill],
    /// The game's skills that the unit has named.
    worn: Vec<&'a SkillRow>,
}

impl<'a> Outfit<'a> {
    /// Replaces the names that the data knows, and fills in what the hero supplies.
    pub fn complete(
        data: &'a GameData,
        unit: &mut UnitFile,
        own: &'a [Skill],
    ) -> Result<(), ReadError> {
        let hero = unit
            .hero
            .take()
            .map(|name| data.find_hero(&name).map_err(|it| ReadError::at("hero", it)));
        let mut outfit = Self { data, hero: hero.transpose()?, own, worn: Vec::new() };
        let build = outfit.hero.map(|_| Build::take(unit)).transpose()?;
        if unit.weapon_skill.is_none() && !unit.unarmed && unit.atk.is_none() {
            let own = outfit.hero.zip(build).map(|(hero, build)| own_weapon(hero, build.rarity));
            unit.unarmed = own == Some(None);
            unit.weapon_skill = own.flatten().map(|tag| OrObject::Name(tag.to_owned()));
        }
        let refine = unit.refine.take();
        if let Some(weapon) = &mut unit.weapon_skill {
            outfit.wear(weapon, SkillKey::Weapon, refine.as_deref())?;
        }
        match outfit.worn.first() {
            Some(weapon) if outfit.hero.is_none() => {
                let types: Vec<_> = class(weapon.wep_equip, 0).weapons.iter().collect();
                unit.weapon = unit.weapon.or(types.first().copied().filter(|_| types.len() == 1));
            }
            None if refine.is_some() => {
                return Err(ReadError::at(
                    "refine",
                    "this needs one of the game's weapons under `weapon_skill`",
                ));
            }
            _ => {}
        }
        let named = [(&mut unit.assist, SkillKey::Assist), (&mut unit.special, SkillKey::Special)];
        let named = named.into_iter().filter_map(|(skill, place)| Some((skill.as_mut()?, place)));
        for (skill, place) in named.chain(unit.skills.iter_mut().zip((0..).map(SkillKey::Passive)))
        {
            outfit.wear(skill, place, None)?;
        }
        match (outfit.hero.zip(build), unit.hero_key()) {
            (Some((hero, build)), _) => outfit.supply(unit, hero, build),
            (None, Some(key)) => Err(ReadError::at(key, "this key needs a `hero`")),
            (None, None) => Ok(()),
        }
    }

    fn supply(&self, unit: &mut UnitFile, hero: &HeroRow, build: Build) -> Result<(), ReadError> {
        let bare = self.data.hero_stats(hero, build)?;
        let [hp, atk, spd, def, res] = self.data.with_skills(bare, &self.worn);
        unit.label.get_or_insert_with(|| self.data.hero_name(&hero.id_tag).to_owned());
        let duo_skill =
            self.data.duo_skill(&hero.id_tag).filter(|_| unit.team == Some(Team::Player));
        unit.skills.extend(duo_skill.map(OrObject::Object));
        (unit.origins, unit.mythic) = (hero.origins, hero.is_mythic());
        unit.weapon.get_or_insert(hero.weapon_type);
        unit.move_type.get_or_insert(hero.move_type);
        let max_hp = *unit.max_hp.get_or_insert(hp.max(unit.hp.unwrap_or(0)));
        let typed = [&mut unit.hp, &mut unit.atk, &mut unit.spd, &mut unit.def, &mut unit.res];
        for (stat, value) in typed.into_iter().zip([max_hp, atk, spd, def, res]) {
            stat.get_or_insert(value);
        }
        Ok(())
    }

    /// Leaves a name that only the board or the built-in table knows.
    fn wear(
        &mut self,
        skill: &mut SkillRef,
        place: SkillKey,
        refine: Option<&str>,
    ) -> Result<(), ReadError> {
        let OrObject::Name(name) = &*skill else { return Ok(()) };
        if self.own.iter().any(|skill| names::same(&skill.name, name)) {
            return Ok(());
        }
        let Some(mut row) = self.find_skill(name, place).map_err(|error| place.fault(error))?
        else {
            return Ok(());
        };
        if let Some(refine) = refine {
            row = self.refined(row, refine).map_err(|error| ReadError::at("refine", error))?;
        }
        self.worn.push(row);
        *skill = OrObject::Object(self.data.translated(row));
        Ok(())
    }

    fn find_skill(&self, name: &str, place: SkillKey) -> Result<Option<&'a SkillRow>, String> {
        let data = self.data;
        let fits = |row: &&SkillRow| categories(place).contains(&row.category);
        if let Some(row) = data.skill_row(name).filter(fits) {
            return Ok(Some(row));
        }
        let fitting = || data.skills.iter().filter(fits).filter(|row| row.refine_base.is_none());
        let mut found: Vec<_> =
            fitting().filter(|row| names::same(data.skill_name(row), name)).collect();
        let is_exact = |row: &&SkillRow| data.skill_name(row) == name;
        if found.iter().any(is_exact) {
            found.retain(is_exact);
        }
        let Some(&first) = found.first() else {
            return Skill::builtin(name).map(|_| None).map_err(|_| {
                let kind = (matches!(place, SkillKey::Assist), matches!(place, SkillKey::Special));
                let builtins = Skill::builtins();
                let alike = builtins.iter().filter(|it| (it.is_assist(), it.is_special()) == kind);
                let known = fitting()
                    .map(|row| data.skill_name(row))
                    .chain(alike.map(|it| it.name.as_str()));
                names::unknown(place.noun(), name, known).to_string()
            });
        };
        if let Some(&own) = found.iter().find(|row| self.is_heros_own(row)) {
            return Ok(Some(own));
        }
        // Many passive skills are also sacred seals that do the same.
        let essence = |row: &SkillRow| (row.stats, data.translated(row));
        let is_same = |row: &&SkillRow| place != SkillKey::Weapon && essence(row) == essence(first);
        if found[1..].iter().all(is_same) {
            return Ok(Some(first));
        }
        let tags: Vec<_> = found.iter().map(|row| row.id_tag.as_str()).collect();
        Err(format!("several skills are called `{name}`; write {}", names::Choices(&tags)))
    }

    fn is_heros_own(&self, row: &SkillRow) -> bool {
        self.hero.is_some_and(|hero| {
            hero.skills
                .iter()
                .flatten()
                .chain([&hero.top_weapon])
                .flatten()
                .any(|it| *it == row.id_tag)
        })
    }

    fn refined(&self, weapon: &SkillRow, refine: &str) -> Result<&'a SkillRow, String> {
        let word = |row: &SkillRow| {
            let known = REFINES.iter().find(|(_, suffix)| row.id_tag.ends_with(suffix));
            known.map_or("effect", |&(word, _)| word)
        };
        let is_of_weapon = |row: &&SkillRow| row.refine_base.as_ref() == Some(&weapon.id_tag);
        let refines: Vec<_> = self.data.skills.iter().filter(is_of_weapon).collect();
        let is_meant = |row: &&&SkillRow| row.id_tag == refine || names::same(word(row), refine);
        let meant: Vec<_> = refines.iter().filter(is_meant).collect();
        match meant[..] {
            [&row] => Ok(row),
            [] if refines.is_empty() => {
                Err(format!("`{}` has no refines", self.data.skill_name(weapon)))
            }
            [] => {
                Err(names::unknown("refine", refine, refines.iter().map(|row| word(row)))
                    .to_string())
            }
            _ => {
                let tags: Vec<_> = meant.iter().map(|row| row.id_tag.as_str()).collect();
                Err(format!("there are several; write {}", names::Choices(&tags)))
            }
        }
    }
}

fn categories(place: SkillKey) -> RangeInclusive<u8> {
    match place {
        SkillKey::Weapon => WEAPON..=WEAPON,
        SkillKey::Assist => ASSIST..=ASSIST,
        SkillKey::Special => SPECIAL..=SPECIAL,
        SkillKey::Passive(_) => SPECIAL + 1..=SEAL,
    }
}

/// The tag of the best weapon that a hero has at a rarity, or of an enemy's own.
fn own_weapon(hero: &HeroRow, rarity: u8) -> Option<&str> {
    let rows = hero.skills.iter().take(rarity.into()).rev();
    let mut learnt = rows.flat_map(|row| WEAPON_ENTRIES.map(|entry| row.get(entry)?.as_deref()));
    learnt.find_map(|tag| tag).or(hero.top_weapon.as_deref())
}
