//! A card as files give it, with the defaults that only files have.

use serde::Deserialize;
use tiebreak_support::names;

use crate::rules::{Card, CardSet, Family, Rank, SetupError, Stage};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct CardEntry {
    pub name: String,
    pub family: Family,
    pub rank: Rank,
    pub stage: Option<Stage>,
    pub cost: u32,
    pub life: u32,
    pub attack: u32,
    #[serde(default)]
    pub defense: u32,
    #[serde(default)]
    pub mage: bool,
    #[serde(default)]
    pub heal: u32,
    pub rear_only: Option<bool>,
    pub no_assassin: Option<bool>,
    pub always_build: Option<bool>,
    pub copies: Option<u32>,
}

/// A flag that a card got because it has one of the post's four names.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct NamedFlag {
    /// The card's name.
    pub card: String,
    /// The flag's key.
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
            copies: self.copies,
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

/// Checks the cards of a file.
pub(super) fn checked(entries: &[CardEntry]) -> Result<(CardSet, Vec<NamedFlag>), SetupError> {
    let mut named_flags = Vec::new();
    let cards: Vec<_> = entries.iter().map(|entry| entry.to_card(&mut named_flags)).collect();
    Ok((CardSet::new(cards)?, named_flags))
}
