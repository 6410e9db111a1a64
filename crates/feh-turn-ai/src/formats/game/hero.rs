//! Completing a typed unit from the game's heroes and skills.

use std::cmp::Reverse;

use std::ops::RangeInclusive;

use tiebreak_core::ReadError;
use tiebreak_support::json::OrObject;
use tiebreak_support::names;

use super::GameData;
use super::rows::{ASSIST, HeroRow, SEAL, SPECIAL, SkillRow, WEAPON, class};
use crate::formats::board::{SkillKey, SkillRef, UnitFile};
use crate::rules::{SetupError, Skill, Team};

const MAX_LEVEL: u8 = 40;
const MAX_RARITY: u8 = 5;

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
        let hero =
            unit.hero.take().map(|name| data.find_hero(&name).map_err(|it| it.at_key("hero")));
        let mut outfit = Self { data, hero: hero.transpose()?, own, worn: Vec::new() };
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
        outfit.supply(unit)
    }

    fn supply(&self, unit: &mut UnitFile) -> Result<(), ReadError> {
        let (level, rarity) = (unit.level.take(), unit.rarity.take());
        let Some(hero) = self.hero else {
            return match (level, rarity) {
                (None, None) => Ok(()),
                _ => Err(ReadError::new("`level` and `rarity` need a `hero`")),
            };
        };
        let (level, rarity) =
            (up_to("level", level, MAX_LEVEL)?, up_to("rarity", rarity, MAX_RARITY)?);
        let bare = self.data.hero_stats(hero, level, rarity)?;
        let [hp, atk, spd, def, res] = self.data.with_skills(bare, &self.worn);
        unit.label.get_or_insert_with(|| self.data.hero_name(&hero.id_tag).to_owned());
        let duo_skill =
            self.data.duo_skill(&hero.id_tag).filter(|_| unit.team == Some(Team::Player));
        unit.skills.extend(duo_skill.map(OrObject::Object));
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
        let found: Vec<_> =
            fitting().filter(|row| names::same(data.skill_name(row), name)).collect();
        let Some(&first) = found.first() else {
            let known = fitting().map(|row| data.skill_name(row));
            let unknown = |_| names::unknown(place.noun(), name, known).to_string();
            return Skill::builtin(name).map(|_| None).map_err(unknown);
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

/// A level or a rarity, which is the highest if left out.
fn up_to(key: &str, value: Option<u8>, max: u8) -> Result<u8, ReadError> {
    let value = value.unwrap_or(max);
    SetupError::unless_in_range(key, value, 1..=max)?;
    Ok(value)
}

impl GameData {
    /// By tag, by `Name: Title`, or by a name that only one hero, or else one enemy, has.
    fn find_hero(&self, name: &str) -> Result<&HeroRow, ReadError> {
        let full_name = |hero: &HeroRow| self.hero_full_name(&hero.id_tag);
        let is_meant = |hero: &&HeroRow| {
            hero.id_tag == name
                || names::same(self.hero_name(&hero.id_tag), name)
                || names::same(&full_name(hero), name)
        };
        let mut found: Vec<_> = self.heroes.iter().filter(is_meant).collect();
        let is_playable = |hero: &&HeroRow| !hero.skills.is_empty();
        if found.iter().any(is_playable) {
            found.retain(is_playable);
        }
        if let [hero] = found[..] {
            return Ok(hero);
        }
        if found.is_empty() {
            let full: Vec<_> = self.heroes.iter().map(full_name).collect();
            let short = self.heroes.iter().map(|hero| self.hero_name(&hero.id_tag));
            let known = short.chain(full.iter().map(String::as_str));
            return Err(ReadError::new(names::unknown("hero", name, known)));
        }
        let choice = |hero: &&HeroRow| {
            let twins = found.iter().filter(|other| full_name(other) == full_name(hero)).count();
            if twins > 1 { hero.id_tag.clone() } else { full_name(hero) }
        };
        let choices: Vec<_> = found.iter().map(choice).collect();
        let choices: Vec<_> = choices.iter().map(String::as_str).collect();
        let choices = names::Choices(&choices);
        Err(ReadError::new(format_args!("several heroes are called `{name}`; write {choices}")))
    }

    /// HP, Atk, Spd, Def and Res with no skills, merges, assets or flaws.
    fn hero_stats(&self, hero: &HeroRow, level: u8, rarity: u8) -> Result<[i32; 5], ReadError> {
        /// Part of the number of the pattern by which each stat grows.
        const OFFSETS: [i32; 5] = [-35, -28, -21, -14, -7];
        let base = hero.base_stats.0.map(i32::from);
        // An even rarity adds 1 to the two highest stats besides HP, and the next to the rest.
        let mut ranking = [1, 2, 3, 4];
        ranking.sort_by_key(|&stat| Reverse(base[stat]));
        let mut stats = [0; 5];
        for (index, stat) in stats.iter_mut().enumerate() {
            let early = i32::from(ranking[..2].contains(&index));
            let at_level_one = base[index] - 1 + (i32::from(rarity) - 1 + early) / 2;
            let rate = i32::from(hero.growth_rates.0[index]) * (79 + 7 * i32::from(rarity)) / 100;
            let total = i32::from(MAX_LEVEL - 1) * rate / 100;
            let number =
                3 * (base[index] + 1) + OFFSETS[index] + rate + i32::from(hero.base_vector_id);
            let patterns = usize::try_from(total).ok().and_then(|total| self.growth.get(total));
            let pattern =
                patterns.and_then(|patterns| patterns.get(number.rem_euclid(64) as usize));
            let gained = match pattern {
                _ if level == MAX_LEVEL => total,
                Some(levels) => (levels & ((2 << level) - 1)).count_ones() as i32,
                None => {
                    return Err(ReadError::new(format_args!(
                        "the table `Grow` has no pattern for {total} points"
                    )));
                }
            };
            *stat = at_level_one + gained;
        }
        Ok(stats)
    }

    /// Bare stats with the skills' permanent modifiers and the weapon's might.
    pub(super) fn with_skills(&self, mut stats: [i32; 5], skills: &[&SkillRow]) -> [i32; 5] {
        for skill in skills {
            stats[1] += i32::from(skill.might);
            let included = skill.refine_id.as_deref().and_then(|tag| self.skill_row(tag));
            for part in [Some(*skill), included].into_iter().flatten() {
                stats.iter_mut().zip(part.stats.0).for_each(|(it, more)| *it += i32::from(more));
            }
        }
        stats.map(|stat| stat.max(0))
    }
}
