//! The JSON tables of YGOFM-gamedata.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use tiebreak_support::{InputError, text};

use super::{MAX_TABLE_BYTES, parse_table};
use crate::formats::ReadError;
use crate::rules::{
    Card, CardId, CardTable, CardType, Equip, Fusion, GameData, Ritual, Roster, SetupError, Star,
    Stats, TableSetup,
};

const CARDS: &str = "cardinfo.json";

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

/// The folder with the tables: this one, or where a clone of the repository has them.
pub fn locate(folder: &Path) -> Option<PathBuf> {
    [folder.into(), folder.join("sqlite/json")].into_iter().find(|at| at.join(CARDS).is_file())
}

pub fn load(folder: &Path) -> Result<GameData, ReadError> {
    let setup = TableSetup {
        cards: rows(&folder.join(CARDS), |row: CardRow| Card {
            id: row.card_id,
            name: row.card_name,
            kind: row.r#type,
            stats: Stats { attack: row.attack, defense: row.defense },
            stars: [row.guardian_star1, row.guardian_star2],
        })?,
        fusions: rows(&folder.join("fusions.json"), |row: FusionRow| Fusion {
            materials: [row.material1, row.material2],
            result: row.result,
        })?,
        equips: rows(&folder.join("equipinfo.json"), |row: EquipRow| Equip {
            card: row.equip_id,
            monster: row.card_id,
        })?,
        rituals: rows(&folder.join("ritualinfo.json"), |row: RitualRow| Ritual {
            card: row.ritual_card_id,
            materials: [row.material1, row.material2, row.material3],
            result: row.result,
        })?,
        ..TableSetup::default()
    };
    let cards = CardTable::new(setup)
        .map_err(|error| ReadError::in_file(folder, error.into_input_error()))?;
    let mut data = GameData::new(cards);
    if_present(&folder.join("duelistinfo.json"), |rows| update_duelists(&mut data.roster, rows))?;
    if_present(&folder.join("droppool.json"), |rows| add_pools(&mut data.roster, rows))?;
    Ok(data)
}

fn update_duelists(roster: &mut Roster, rows: Vec<DuelistRow>) -> Result<(), InputError> {
    for (index, row) in rows.into_iter().enumerate() {
        let duelist = roster.numbered_mut(row.duelist_id.into());
        let duelist = duelist.map_err(|error| InputError::new(error).at_index(index))?;
        duelist.name = row.duelist;
        duelist.opponent.hand_size = row.hand_size;
        let at_row = |error: SetupError| InputError::at("handSize", error.kind()).at_index(index);
        duelist.opponent.check().map_err(at_row)?;
    }
    Ok(())
}

fn add_pools(roster: &mut Roster, rows: Vec<PoolRow>) -> Result<(), InputError> {
    let mut pools = BTreeMap::<u8, Vec<_>>::new();
    for row in rows.into_iter().filter(|row| row.pool_type == PoolType::Deck) {
        pools.entry(row.duelist).or_default().push((row.card_id, row.card_probability));
    }
    for (number, weights) in pools {
        let duelist = roster.numbered_mut(number.into()).map_err(InputError::new)?;
        let at_duelist = |error| InputError::at(format_args!("duelist {number}"), error);
        duelist.offer_pool(weights).map_err(at_duelist)?;
    }
    Ok(())
}

fn read<R: DeserializeOwned>(path: &Path) -> Result<Vec<R>, InputError> {
    parse_table(&text::read_file(path, MAX_TABLE_BYTES)?)
}

fn rows<R: DeserializeOwned, T>(path: &Path, convert: fn(R) -> T) -> Result<Vec<T>, ReadError> {
    let rows = read(path).map_err(|fault| ReadError::in_file(path, fault))?;
    Ok(rows.into_iter().map(convert).collect())
}

fn if_present<R: DeserializeOwned>(
    path: &Path,
    apply: impl FnOnce(Vec<R>) -> Result<(), InputError>,
) -> Result<(), ReadError> {
    if !path.exists() {
        return Ok(());
    }
    read(path).and_then(apply).map_err(|fault| ReadError::in_file(path, fault))
}
