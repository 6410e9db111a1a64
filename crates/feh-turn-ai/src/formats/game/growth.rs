//! A hero's stats, from its level, its rarity and what its owner has put into it.

use std::cmp::Reverse;

use tiebreak_core::ReadError;

use super::GameData;
use super::rows::{HeroRow, SkillRow};
use crate::formats::board::{Trait, UnitFile};
use crate::rules::SetupError;

const MAX_LEVEL: u8 = 40;
const MAX_RARITY: u8 = 5;
const MAX_MERGES: u8 = 10;
const MAX_DRAGONFLOWERS: u8 = 30;
/// What an asset adds to a growth rate.
const TRAIT_RATE: i32 = 5;

/// HP, Atk, Spd, Def and Res.
pub(super) type Row = [i32; 5];

/// One copy of a hero.
#[derive(Clone, Copy)]
pub(super) struct Build {
    level: u8,
    pub rarity: u8,
    asset: Option<Trait>,
    flaw: Option<Trait>,
    merges: u8,
    dragonflowers: u8,
}

impl Build {
    /// Takes the keys that only a hero can have.
    pub fn take(unit: &mut UnitFile) -> Result<Self, ReadError> {
        let within =
            |key, value: u8, range| SetupError::unless_in_range(key, value, range).map(|()| value);
        let build = Self {
            level: within("level", unit.level.take().unwrap_or(MAX_LEVEL), 1..=MAX_LEVEL)?,
            rarity: within("rarity", unit.rarity.take().unwrap_or(MAX_RARITY), 1..=MAX_RARITY)?,
            asset: unit.asset.take(),
            flaw: unit.flaw.take(),
            merges: within("merges", unit.merges.take().unwrap_or(0), 0..=MAX_MERGES)?,
            dragonflowers: within("dragonflowers", unit.dragonflowers, 0..=MAX_DRAGONFLOWERS)?,
        };
        if build.asset.is_some() && build.asset == build.flaw {
            return Err(ReadError::at(
                "flaw",
                "this is also the asset; a neutral hero has neither",
            ));
        }
        Ok(build)
    }

    /// 1 for the asset and -1 for the flaw.
    fn bent(self, stat: usize) -> i32 {
        let is = |it: Option<Trait>| i32::from(it.is_some_and(|it| it as usize == stat));
        is(self.asset) - is(self.flaw)
    }

    fn at_level_one(self, hero: &HeroRow) -> Row {
        let base = hero.base_stats.0.map(i32::from);
        // An even rarity adds 1 to the two highest stats besides HP, and the next to the rest.
        let highest = ranking(base);
        std::array::from_fn(|stat| {
            let early = i32::from(highest[1..3].contains(&stat));
            base[stat] - 1 + (i32::from(self.rarity) - 1 + early) / 2 + self.bent(stat)
        })
    }

    /// What merges and dragonflowers add.
    fn investment(self, hero: &HeroRow) -> Row {
        let order = ranking(self.at_level_one(hero));
        let without_asset = if self.merges > 0 && self.asset.is_none() { 3 } else { 0 };
        let mut added = [0; 5];
        for points in [2 * self.merges, without_asset, self.dragonflowers] {
            order.iter().cycle().take(points.into()).for_each(|&stat| added[stat] += 1);
        }
        added
    }
}

/// HP first, and then the highest.
fn ranking(stats: Row) -> [usize; 5] {
    let mut order = [0, 1, 2, 3, 4];
    order[1..].sort_by_key(|&stat| Reverse(stats[stat]));
    order
}

impl GameData {
    /// Without skills.
    pub(super) fn hero_stats(&self, hero: &HeroRow, build: Build) -> Result<Row, ReadError> {
        let added = build.investment(hero);
        let build = Build { flaw: build.flaw.filter(|_| build.merges == 0), ..build };
        let mut stats = build.at_level_one(hero);
        for (index, stat) in stats.iter_mut().enumerate() {
            *stat += self.growth_of(hero, build, index)? + added[index];
        }
        Ok(stats)
    }

    fn growth_of(&self, hero: &HeroRow, build: Build, stat: usize) -> Result<i32, ReadError> {
        /// Part of the number of the pattern by which each stat grows.
        const OFFSETS: Row = [-35, -28, -21, -14, -7];
        let rate = i32::from(hero.growth_rates.0[stat]) + TRAIT_RATE * build.bent(stat);
        let rate = rate * (79 + 7 * i32::from(build.rarity)) / 100;
        let total = i32::from(MAX_LEVEL - 1) * rate / 100;
        if build.level == MAX_LEVEL {
            return Ok(total);
        }
        let base = i32::from(hero.base_stats.0[stat]);
        let number = 3 * (base + 1) + OFFSETS[stat] + rate + i32::from(hero.base_vector_id);
        let patterns = usize::try_from(total).ok().and_then(|total| self.growth.get(total));
        let levels = patterns.and_then(|patterns| patterns.get(number.rem_euclid(64) as usize));
        let missing =
            || ReadError::new(format_args!("the table `Grow` has no pattern for {total} points"));
        Ok((levels.ok_or_else(missing)? & ((2 << build.level) - 1)).count_ones() as i32)
    }

    /// Bare stats with the skills' permanent modifiers and the weapon's might.
    pub(super) fn with_skills(&self, mut stats: Row, skills: &[&SkillRow]) -> Row {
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
