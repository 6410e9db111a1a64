//! `Cards.json`, as the public fusion calculators have it.

use serde::Deserialize;
use tiebreak_core::ReadError;
use tiebreak_support::json;

use super::{card_type, star};
use crate::rules::{Card, CardId, CardTable, Stats, TableSetup};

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
    equip: Option<Vec<CardId>>,
    ritual: Option<RitualRow>,
}

#[derive(Deserialize)]
struct FusionRow {
    #[serde(rename = "_card1")]
    first: CardId,
    #[serde(rename = "_card2")]
    second: CardId,
    #[serde(rename = "_result")]
    result: CardId,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct RitualRow {
    ritual_card: CardId,
    card1: CardId,
    card2: CardId,
    card3: CardId,
    result: CardId,
}

impl CardRow {
    fn add_to(self, setup: &mut TableSetup) -> Result<(), ReadError> {
        setup.cards.push(Card {
            id: self.id,
            name: self.name,
            kind: card_type(self.r#type).map_err(|error| error.at_key("Type"))?,
            stats: Stats { attack: self.attack, defense: self.defense },
            stars: [
                star(self.guardian_star_a).map_err(|error| error.at_key("GuardianStarA"))?,
                star(self.guardian_star_b).map_err(|error| error.at_key("GuardianStarB"))?,
            ],
        });
        for FusionRow { first, second, result } in self.fusions.unwrap_or_default() {
            setup.add_fusion([first, second], result);
        }
        for monster in self.equip.unwrap_or_default() {
            setup.add_equip(self.id, monster);
        }
        if let Some(RitualRow { ritual_card: card, card1, card2, card3, result }) = self.ritual {
            setup.add_ritual(card, [card1, card2, card3], result);
        }
        Ok(())
    }
}

impl CardTable {
    /// Reads the text of a `Cards.json`.
    ///
    /// # Errors
    ///
    /// Gives the place of bad syntax, a missing key, a number out of range, or whatever
    /// [`CardTable::new`] refuses.
    pub fn from_json(text: &str) -> Result<Self, ReadError> {
        let mut setup = TableSetup::default();
        for (index, row) in json::from_str::<Vec<CardRow>>(text)?.into_iter().enumerate() {
            row.add_to(&mut setup).map_err(|error| error.at_index(index))?;
        }
        Ok(Self::new(setup)?)
    }
}
