//! The built-in cards. Their names and figures are our own.

use super::{Card, CardSet, Family, Rank, Stage};

/// The names of families 1 to 20, by stage.
const FAMILIES: [&[&str]; 20] = [
    &["Mouse", "Rat", "Plague Rat"],
    &["Imp", "Goblin", "Hobgoblin"],
    &["Pup", "Wolf", "Dire Wolf"],
    &["Slinger", "Archer", "Longbowman"],
    &["Novice", "Herbalist", "Abbess"],
    &["Dabbler", "Witch", "Hag"],
    &["Whelp", "Orc", "Warchief"],
    &["Levy", "Pikeman", "Halberdier"],
    &["Bones", "Skeleton", "Wight"],
    &["Cub", "Bear", "Cave Bear"],
    &["Urchin", "Rogue", "Cutthroat"],
    &["Scribe", "Adept", "Ember Seer"],
    &["Troll", "Elder Troll"],
    &["Lancer", "Ash Paladin"],
    &["Golem", "Iron Golem"],
    &["Griffin", "Royal Griffin"],
    &["Giant", "Titan"],
    &["Serpent", "Hydra"],
    &["Drake", "Dragon"],
    &["Wizard", "Archmage"],
];
const MAGE_FAMILIES: [u32; 3] = [6, 12, 20];
const HEALER_FAMILY: u32 = 5;

impl CardSet {
    /// The built-in set: 52 cards of our own making in 20 families, with every kind of relation
    /// and every special card that the post mentions.
    pub fn starter() -> Self {
        let cards = (1..).zip(FAMILIES).flat_map(|(family, names)| {
            (1..).zip(names).map(move |(stage, name)| with_role(plain_card(name, family, stage)))
        });
        Self::new(cards.collect::<Vec<_>>()).expect("the built-in cards are valid")
    }
}

fn plain_card(name: &str, family: u32, stage: u32) -> Card {
    // In a family of one rank, `step` makes the second card a little stronger than the first.
    let (rank, step) = match (family, stage) {
        (..=12, 1) => (Rank::Private, 0),
        (..=12, 2) => (Rank::Corporal, 0),
        (..=12, _) => (Rank::Sergeant, 0),
        (13..=16, _) => (Rank::Sergeant, stage - 1),
        (17.., _) => (Rank::Captain, stage - 1),
    };
    let (cost, life, attack, defense) = match rank {
        Rank::Private => (2, 6, 2, 0),
        Rank::Corporal => (4, 10, 3, 1),
        Rank::Sergeant => (6, 14, 5, 1),
        Rank::Captain => (9, 20, 7, 2),
    };
    Card::new(name, Family(family), rank)
        .with_stage(Stage(stage))
        .with_cost(cost + family % 2 + step)
        .with_figures(life + 2 * (family % 3 + step), attack + family % 2 + step, defense)
}

fn with_role(mut card: Card) -> Card {
    let (Family(family), Stage(stage)) = (card.family, card.stage);
    if MAGE_FAMILIES.contains(&family) {
        card.mage = true;
        card.life = card.life * 2 / 3;
        card.attack -= 1;
        // So that it takes the post's attack of 3 to hurt one.
        card.defense = 2;
    }
    if family == HEALER_FAMILY {
        card.heal = stage;
        card.attack -= 1;
    }
    card.rear_only = card.name == "Ember Seer";
    card.no_assassin = card.name == "Abbess" || card.name == "Ash Paladin";
    card.always_build = card.name == "Archmage";
    card
}
