//! The JSON tables of YGOFM-gamedata.

use std::collections::BTreeMap;
use std::io::Read;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use tiebreak_core::ReadError;
use tiebreak_support::json;

use super::recipes::Recipes;
use super::{Files, lacks};
use crate::rules::{Card, CardId, CardTable, CardType, GameData, Roster, Star, Stats};

pub const CARDS: &str = "cardinfo.json";
const FUSIONS: &str = "fusions.json";
const EQUIPS: &str = "equipinfo.json";
const RITUALS: &str = "ritualinfo.json";
const DUELISTS: &str = "duelistinfo.json";
const POOLS: &str = "droppool.json";
pub const TABLES: [&str; 6] = [CARDS, FUSIONS, EQUIPS, RITUALS, DUELISTS, POOLS];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct CardRow {
    card_id: CardId,
    card_name: String,
    r#type: CardType,
    attack: u16,
    defense: u16,
    guardian_star1: Option<Star>,
    guardian_star2: Option<Star>,
}

#[derive(Deserialize)]
struct FusionRow {
    material1: u16,
    material2: u16,
    result: u16,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct EquipRow {
    equip_id: u16,
    card_id: u16,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct RitualRow {
    ritual_card_id: u16,
    material1: u16,
    material2: u16,
    material3: u16,
    result: u16,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct DuelistRow {
    duelist_id: u8,
    duelist: String,
    hand_size: u8,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct PoolRow {
    duelist: u8,
    pool_type: PoolType,
    card_id: CardId,
    card_probability: u16,
}

/// In the order of the game's own table.
#[derive(Deserialize)]
enum PoolType {
    Deck,
    #[serde(rename = "SAPow")]
    PowerReward,
    #[serde(rename = "BCD")]
    LowRankReward,
    #[serde(rename = "SATec")]
    TechnicalReward,
}

pub fn read(files: &mut Files<impl Read>) -> Result<GameData, ReadError> {
    let mut recipes = Recipes::default();
    for row in rows::<CardRow>(files, CARDS)? {
        let (stats, stars) = (
            Stats { attack: row.attack, defense: row.defense },
            [row.guardian_star1, row.guardian_star2],
        );
        recipes.setup.cards.push(Card {
            id: row.card_id,
            name: row.card_name,
            kind: row.r#type,
            stats,
            stars,
        });
    }
    for FusionRow { material1, material2, result } in rows(files, FUSIONS)? {
        recipes.add_fusion([material1, material2], result);
    }
    for EquipRow { equip_id, card_id } in rows(files, EQUIPS)? {
        recipes.add_equip(equip_id, card_id);
    }
    for RitualRow { ritual_card_id, material1, material2, material3, result } in
        rows(files, RITUALS)?
    {
        recipes.add_ritual([ritual_card_id, material1, material2, material3, result]);
    }
    let mut data = GameData::new(CardTable::new(recipes.setup)?);
    files.text(DUELISTS, |text| update_duelists(&mut data.roster, json::from_str(text)?))?;
    files.text(POOLS, |text| add_pools(&mut data.roster, json::from_str(text)?))?;
    Ok(data)
}

fn update_duelists(roster: &mut Roster, rows: Vec<DuelistRow>) -> Result<(), ReadError> {
    for (index, row) in rows.into_iter().enumerate() {
        let duelist = roster.numbered_mut(row.duelist_id.into());
        let duelist = duelist.map_err(|error| ReadError::new(error).at_index(index))?;
        (duelist.name, duelist.opponent.hand_size) = (row.duelist, row.hand_size);
    }
    Ok(())
}

fn add_pools(roster: &mut Roster, rows: Vec<PoolRow>) -> Result<(), ReadError> {
    let mut pools = BTreeMap::<u8, [Vec<_>; 4]>::new();
    for row in rows {
        pools.entry(row.duelist).or_default()[row.pool_type as usize]
            .push((row.card_id, row.card_probability));
    }
    for (number, pools) in pools {
        roster.numbered_mut(number.into())?.offer_pools(pools);
    }
    Ok(())
}

fn rows<R: DeserializeOwned>(
    files: &mut Files<impl Read>,
    name: &str,
) -> Result<Vec<R>, ReadError> {
    files.text(name, json::from_str)?.ok_or_else(|| lacks(name))
}
