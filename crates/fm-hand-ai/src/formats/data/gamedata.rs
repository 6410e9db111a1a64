//! The JSON tables of YGOFM-gamedata.

use std::collections::BTreeMap;
use std::io::Read;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use tiebreak_core::ReadError;
use tiebreak_support::json;

use super::{Files, lacks};
use crate::rules::{
    Card, CardId, CardTable, CardType, Equip, Fusion, GameData, Ritual, Roster, SetupError, Star,
    Stats, TableSetup,
};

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
    material1: CardId,
    material2: CardId,
    result: CardId,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct EquipRow {
    equip_id: CardId,
    card_id: CardId,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct RitualRow {
    ritual_card_id: CardId,
    material1: CardId,
    material2: CardId,
    material3: CardId,
    result: CardId,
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

/// The rewards are listed too, so that a misspelt `Deck` is refused, not passed over.
#[derive(Deserialize, PartialEq)]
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
    let setup = TableSetup {
        cards: rows(files, CARDS, |row: CardRow| Card {
            id: row.card_id,
            name: row.card_name,
            kind: row.r#type,
            stats: Stats { attack: row.attack, defense: row.defense },
            stars: [row.guardian_star1, row.guardian_star2],
        })?,
        fusions: rows(files, FUSIONS, |row: FusionRow| Fusion {
            materials: [row.material1, row.material2],
            result: row.result,
        })?,
        equips: rows(files, EQUIPS, |row: EquipRow| Equip {
            card: row.equip_id,
            monster: row.card_id,
        })?,
        rituals: rows(files, RITUALS, |row: RitualRow| Ritual {
            card: row.ritual_card_id,
            materials: [row.material1, row.material2, row.material3],
            result: row.result,
        })?,
        ..TableSetup::default()
    };
    let mut data = GameData::new(CardTable::new(setup)?);
    files.text(DUELISTS, |text| update_duelists(&mut data.roster, json::from_str(text)?))?;
    files.text(POOLS, |text| add_pools(&mut data.roster, json::from_str(text)?))?;
    Ok(data)
}

fn update_duelists(roster: &mut Roster, rows: Vec<DuelistRow>) -> Result<(), ReadError> {
    for (index, row) in rows.into_iter().enumerate() {
        let duelist = roster.numbered_mut(row.duelist_id.into());
        let duelist = duelist.map_err(|error| ReadError::new(error).at_index(index))?;
        duelist.name = row.duelist;
        duelist.opponent.hand_size = row.hand_size;
        let at_row = |error: SetupError| ReadError::at("handSize", error.kind()).at_index(index);
        duelist.opponent.check().map_err(at_row)?;
    }
    Ok(())
}

fn add_pools(roster: &mut Roster, rows: Vec<PoolRow>) -> Result<(), ReadError> {
    let mut pools = BTreeMap::<u8, Vec<_>>::new();
    for row in rows.into_iter().filter(|row| row.pool_type == PoolType::Deck) {
        pools.entry(row.duelist).or_default().push((row.card_id, row.card_probability));
    }
    for (number, weights) in pools {
        let duelist = roster.numbered_mut(number.into()).map_err(ReadError::new)?;
        let at_duelist = |error| ReadError::at(format_args!("duelist {number}"), error);
        duelist.offer_pool(weights).map_err(at_duelist)?;
    }
    Ok(())
}

fn rows<R: DeserializeOwned, T>(
    files: &mut Files<impl Read>,
    name: &str,
    convert: fn(R) -> T,
) -> Result<Vec<T>, ReadError> {
    let rows = files.text(name, json::from_str::<Vec<R>>)?.ok_or_else(|| lacks(name))?;
    Ok(rows.into_iter().map(convert).collect())
}
