//! `Cards.json`, as the public fusion calculators have it.

use serde::Deserialize;
use tiebreak_core::ReadError;
use tiebreak_support::json;

use super::recipes::Recipes;
use super::{card_type, star};
use crate::rules::{Card, CardId, CardTable, Stats};

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct CardRow {
    id: CardId,
    name: String,
    r#type: u8,
    attack: u16,
    defense: u16,
    guardian_star_a: u8,
    guardian_star_b: u8,
    fusions: Option<Vec<FusionRow>>,
    equip: Option<Vec<u16>>,
    ritual: Option<RitualRow>,
}

#[derive(Deserialize)]
struct FusionRow {
    #[serde(rename = "_card1")]
    first: u16,
    #[serde(rename = "_card2")]
    second: u16,
    #[serde(rename = "_result")]
    result: u16,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct RitualRow {
    ritual_card: u16,
    card1: u16,
    card2: u16,
    card3: u16,
    result: u16,
}

/// The first of the unmodified game's over-reads. A table that lists it has the rest too.
const KNOWN_OVER_READ: (u16, [u16; 2]) = (22, [31, 72]);

impl CardTable {
    /// Reads the text of a `Cards.json`. One with all 722 cards is taken for a dump of the game's
    /// tables, and gains the fusions that the game finds by reading past the end of a list.
    ///
    /// # Errors
    ///
    /// Gives the place of bad syntax, a missing key, a number out of range, or whatever
    /// [`CardTable::new`] refuses.
    pub fn from_json(text: &str) -> Result<Self, ReadError> {
        let (mut recipes, mut lists) = (Recipes::default(), Vec::new());
        for row in json::from_str::<Vec<CardRow>>(text)? {
            let (id, number, stats) =
                (row.id, row.id.number(), Stats { attack: row.attack, defense: row.defense });
            let stars = [row.guardian_star_a, row.guardian_star_b].map(star);
            recipes.setup.cards.push(Card {
                id,
                name: row.name,
                kind: card_type(row.r#type),
                stats,
                stars,
            });
            let fusions = row.fusions.unwrap_or_default();
            fusions.iter().for_each(|one| recipes.add_fusion([one.first, one.second], one.result));
            let filed_here =
                fusions.iter().filter(|one| one.first == number && one.second >= number);
            lists
                .push((number, filed_here.map(|one| [one.second, one.result]).collect::<Vec<_>>()));
            row.equip.into_iter().flatten().for_each(|monster| recipes.add_equip(number, monster));
            if let Some(RitualRow { ritual_card, card1, card2, card3, result }) = row.ritual {
                recipes.add_ritual([ritual_card, card1, card2, card3, result]);
            }
        }
        let has_them = lists
            .iter()
            .any(|(card, list)| *card == KNOWN_OVER_READ.0 && list.contains(&KNOWN_OVER_READ.1));
        if lists.len() == CardId::COUNT && !has_them {
            lists.sort_by_key(|&(card, _)| card);
            recipes.add_over_reads(&lists);
        }
        Ok(Self::new(recipes.setup)?)
    }
}
