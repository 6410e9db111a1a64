//! A card as files give it, with the defaults that only files have.

use serde::Deserialize;
use tiebreak_support::{InputError, json, names};

use super::position::PositionEntry;
use super::spreadsheet;
use crate::rules::{Card, CardSet, Family, Rank, Rules, SetupError, Stage};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct CardEntry {
    name: String,
    family: Family,
    rank: Rank,
    stage: Option<Stage>,
    cost: u32,
    life: u32,
    attack: u32,
    #[serde(default)]
    defense: u32,
    #[serde(default)]
    mage: bool,
    #[serde(default)]
    heal: u32,
    rear_only: Option<bool>,
    no_assassin: Option<bool>,
    always_build: Option<bool>,
}

/// A flag that a card got because it has one of the post's four names.
#[derive(serde::Serialize)]
pub(crate) struct NamedFlag {
    pub card: String,
    pub flag: &'static str,
}

impl CardEntry {
    fn to_card(&self, named_flags: &mut Vec<NamedFlag>) -> Card {
        let mut or_by_name = |given: Option<bool>, flag, bearers: &[&str]| {
            given.unwrap_or_else(|| {
                let applies = bearers.iter().any(|bearer| names::same(bearer, &self.name));
                named_flags.extend(applies.then(|| NamedFlag { card: self.name.clone(), flag }));
                applies
            })
        };
        let plain = Card::new(&self.name, self.family, self.rank)
            .with_cost(self.cost)
            .with_figures(self.life, self.attack, self.defense);
        Card {
            stage: self.stage.unwrap_or(plain.stage),
            mage: self.mage,
            heal: self.heal,
            rear_only: or_by_name(self.rear_only, "rear_only", &["Red Mage"]),
            no_assassin: or_by_name(
                self.no_assassin,
                "no_assassin",
                &["Fire Knight", "Master Cleric"],
            ),
            always_build: or_by_name(self.always_build, "always_build", &["Merlin"]),
            ..plain
        }
    }
}

/// What a file says of its cards.
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only commands need more than cards"))]
pub(crate) struct CardFile {
    pub cards: CardSet,
    pub rules: Rules,
    pub named_flags: Vec<NamedFlag>,
}

impl CardFile {
    pub(super) fn new(entries: &[CardEntry]) -> Result<Self, SetupError> {
        let mut named_flags = Vec::new();
        let cards: Vec<_> = entries.iter().map(|entry| entry.to_card(&mut named_flags)).collect();
        Ok(Self { cards: CardSet::new(cards)?, rules: Rules::default(), named_flags })
    }

    /// Reads a list of cards, or a whole position for its cards and rules.
    pub fn from_json(text: &str) -> Result<Self, InputError> {
        let document = json::parse(text)?;
        if document.is_array() {
            let entries: Vec<CardEntry> =
                json::from_value(&document).map_err(|error| error.at_key("cards"))?;
            return Self::new(&entries).map_err(SetupError::into_input_error);
        }
        let entry: PositionEntry = json::from_value(&document)?;
        let file = entry.card_file()?;
        let rules = entry.to_position(&file.cards)?.setup().rules;
        Ok(Self { rules, ..file })
    }

    pub fn from_csv(text: &str) -> Result<Self, InputError> {
        let (lines, entries): (Vec<usize>, Vec<CardEntry>) =
            spreadsheet::read(text)?.into_iter().unzip();
        Self::new(&entries).map_err(|error| match card_and_key(error.place()) {
            Some((index, key)) => spreadsheet::at_cell(lines[index], key, error.kind()),
            None => error.into_input_error(),
        })
    }
}

/// The parts of a place such as `cards[3].life`.
fn card_and_key(place: &str) -> Option<(usize, &str)> {
    let (index, key) = place.strip_prefix("cards[")?.split_once("].")?;
    Some((index.parse().ok()?, key))
}
