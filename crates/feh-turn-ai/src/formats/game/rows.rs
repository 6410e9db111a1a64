//! The records of the data files. Fields that we do not use are ignored.

use strum::VariantArray;

use enumset::EnumSet;
use serde::Deserialize;
use tiebreak_core::ReadError;

use crate::rules::{Class, MoveType, Set, WeaponType};

/// Five numbers that are sometimes stats, and often other parameters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(from = "Named")]
pub(super) struct Five(pub [i16; 5]);

#[derive(Deserialize)]
struct Named {
    hp: i16,
    atk: i16,
    spd: i16,
    def: i16,
    res: i16,
}

impl From<Named> for Five {
    fn from(Named { hp, atk, spd, def, res }: Named) -> Self {
        Self([hp, atk, spd, def, res])
    }
}

#[derive(Deserialize)]
pub(super) struct Message {
    pub key: String,
    pub value: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct TerrainRow {
    pub hp: u8,
    pub mit_mod: u8,
    pub regen_hp: u8,
}

#[derive(Deserialize)]
pub(super) struct MoveRow {
    pub move_cost: Vec<i8>,
}

#[derive(Deserialize)]
pub(super) struct WeaponRow {
    range: u8,
    res_damage: bool,
}

/// Heroes and skills refer to weapon types by their place in this table.
pub(super) fn check_weapons(rows: &[WeaponRow]) -> Result<usize, ReadError> {
    let ours = WeaponType::VARIANTS.iter().map(|weapon| (weapon.range(), weapon.targets_res()));
    let matches = rows.iter().map(|row| (row.range, row.res_damage)).eq(ours);
    if matches {
        Ok(rows.len())
    } else {
        Err(ReadError::new("these are not the game's 24 weapon types, in its order"))
    }
}

#[derive(Clone, Debug, Deserialize)]
pub(super) struct HeroRow {
    pub id_tag: String,
    #[serde(deserialize_with = "weapon_type")]
    pub weapon_type: WeaponType,
    #[serde(deserialize_with = "move_type")]
    pub move_type: MoveType,
    /// At level 1 with 3 stars.
    pub base_stats: Five,
    pub growth_rates: Five,
    #[serde(default)]
    pub base_vector_id: u8,
    /// What it learns, by rarity. An enemy has only a `top_weapon`.
    #[serde(default)]
    pub skills: Vec<Vec<Option<String>>>,
    pub top_weapon: Option<String>,
    pub legendary: Option<Legendary>,
    #[serde(default)]
    pub origins: u32,
}

impl HeroRow {
    /// The elements from the fifth on are those of Mythic heroes.
    pub fn is_mythic(&self) -> bool {
        self.legendary.as_ref().is_some_and(|it| it.element >= 5)
    }
}

#[derive(Clone, Debug, Deserialize)]
pub(super) struct Legendary {
    pub duo_skill_id: Option<String>,
    #[serde(default)]
    element: u8,
}

fn weapon_type<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<WeaponType, D::Error> {
    numbered(WeaponType::VARIANTS, deserializer)
}

fn move_type<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<MoveType, D::Error> {
    numbered(MoveType::VARIANTS, deserializer)
}

fn numbered<'de, T: Copy, D: serde::Deserializer<'de>>(all: &[T], from: D) -> Result<T, D::Error> {
    let number = usize::deserialize(from)?;
    let unknown = || serde::de::Error::custom(format_args!("there is no type number {number}"));
    all.get(number).copied().ok_or_else(unknown)
}

/// The `category` of a weapon, an assist and a special. Passive skills and seals follow.
pub(super) const WEAPON: u8 = 0;
pub(super) const ASSIST: u8 = 1;
pub(super) const SPECIAL: u8 = 2;
pub(super) const SEAL: u8 = 6;
/// Buttons, and what works while a beast is transformed.
pub(super) const HIDDEN: u8 = 8;

/// The joined form of the data leaves out the fields that are 0.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct SkillRow {
    pub id_tag: String,
    pub name_id: Option<String>,

    pub desc_id: Option<String>,
    pub refine_base: Option<String>,
    /// A further skill that a refined weapon includes.
    pub refine_id: Option<String>,
    /// A further skill that works while a beast is transformed.
    pub beast_effect_id: Option<String>,

    pub category: u8,
    pub wep_equip: u32,
    pub range: u8,
    pub might: i16,
    pub stats: Five,
    pub cooldown_count: i8,
    pub timing_id: u16,
    pub ability_id: u16,
    pub skill_params: Five,
    pub skill_params2: Five,
    pub class_params: Five,
    pub combat_buffs: Five,
    pub skill_range: u8,
    pub range_shape: u8,
    pub target_wep: u32,
    pub target_mov: u32,
    pub target_either: bool,
    pub limit1_id: u16,
    pub limit1_params: [i16; 2],
    pub limit2_id: u16,
    pub limit2_params: [i16; 2],
    pub limit3_id: u16,
    pub limit3_params: [i16; 2],
    pub wep_effective: u32,
    pub mov_effective: u32,
    pub wep_shield: u32,
    pub mov_shield: u32,
    pub wep_adaptive: u32,
    pub mov_adaptive: u32,
    pub wep_weakness: u32,
    pub mov_weakness: u32,
    pub wep_eff_weakness: u32,
    pub mov_eff_weakness: u32,
    pub distant_counter: i16,
    pub canto_range: i16,
    pub pathfinder_range: i16,
}

/// The class that two of the game's bit masks stand for.
pub(super) fn class(weapons: u32, moves: u32) -> Class {
    Class::new(
        Set::wrap(EnumSet::from_u32_truncated(weapons)),
        Set::wrap(EnumSet::from_u32_truncated(moves)),
    )
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct MapFile {
    pub(super) field: MapField,
    #[serde(default)]
    pub(super) player_pos: Vec<Position>,
    pub units: Vec<MapUnit>,
    /// 0 for no limit.
    #[serde(default)]
    pub turns_to_win: u8,
    #[serde(default)]
    pub(super) last_enemy_phase: bool,
    #[serde(default)]
    pub(super) turns_to_defend: u8,
}

#[derive(Clone, Debug, Deserialize)]
pub(super) struct MapField {
    /// The rows from the bottom.
    pub terrain: Vec<Vec<u16>>,
}

/// `y` counts from the bottom.
#[derive(Clone, Copy, Debug, Deserialize)]
pub(super) struct Position {
    pub x: u8,
    pub y: u8,
}

/// Here -1 stands for "none" or "the default".
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct MapUnit {
    pub id_tag: String,
    /// Weapon, assist, special, A, B, C and seal.
    pub skills: Vec<Option<String>>,
    pub is_enemy: bool,
    pub(super) pos: Position,
    /// Without skills.
    pub(super) stats: Five,
    pub(super) cooldown_count: i16,
    pub(super) start_turn: i16,
    pub(super) movement_group: i16,
    pub(super) movement_delay: i16,
    pub(super) break_terrain: bool,
    pub(super) tether: bool,
    pub(super) spawn_check: Option<String>,
    pub(super) spawn_count: i8,
    pub(super) spawn_turns: i16,
    pub(super) spawn_target_remain: i16,
    pub(super) spawn_target_kills: i16,
}
