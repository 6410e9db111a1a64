//! The verb `cards`.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;
use tiebreak_support::names::Printable;

use super::headline;
use crate::cards::{Card, Cards};
use crate::round::Deck;

/// How much of a card file is modelled.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CardsAnswer {
    /// How many different cards there are, without tokens.
    pub cards: usize,
    /// How many of them are fully modelled.
    pub modelled: usize,
    /// Their names.
    pub modelled_names: Vec<String>,
    /// The others.
    pub unmodelled: Vec<Unmodelled>,
}

/// A card that is not fully modelled.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Unmodelled {
    /// Its name.
    pub card: String,
    /// Its parts that are left out.
    pub missing: Vec<String>,
}

/// Says which cards are fully modelled, and what is missing from the others.
///
/// ```
/// use mtg_combat::{api, cards::Cards};
///
/// let file = r#"[{"name": "Moth", "type_line": "Creature", "mana_cost": "{W}", "power": "1",
///     "toughness": "1", "oracle_text": "Flying"}]"#;
/// let cards = Cards::from_reader(file.as_bytes())?;
/// assert_eq!(api::cards(&cards).modelled_names, ["Moth"]);
/// # Ok::<(), mtg_combat::ReadError>(())
/// ```
pub fn cards(cards: &Cards) -> CardsAnswer {
    sort_out(cards.iter())
}

/// The same for the different cards of a deck.
pub fn deck_cards(deck: &Deck) -> CardsAnswer {
    let by_name: BTreeMap<_, _> = deck.cards().iter().map(|card| (&card.name, card)).collect();
    sort_out(by_name.into_values().cloned())
}

fn sort_out(cards: impl Iterator<Item = Card>) -> CardsAnswer {
    let (mut modelled_names, mut unmodelled) = (Vec::new(), Vec::new());
    for card in cards {
        if card.unmodelled.is_empty() {
            modelled_names.push(card.name);
        } else {
            unmodelled.push(Unmodelled { card: card.name, missing: card.unmodelled });
        }
    }
    let modelled = modelled_names.len();
    CardsAnswer { cards: modelled + unmodelled.len(), modelled, modelled_names, unmodelled }
}

impl fmt::Display for CardsAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        headline(f, format_args!("{} of {} cards are fully modelled", self.modelled, self.cards))?;
        self.modelled_names.iter().try_for_each(|name| writeln!(f, "  {}", Printable(name)))?;
        if !self.unmodelled.is_empty() {
            headline(f, "\nWhat is missing from the others")?;
        }
        self.unmodelled.iter().try_for_each(|Unmodelled { card, missing }| {
            missing
                .iter()
                .try_for_each(|part| writeln!(f, "  {}: {}", Printable(card), Printable(part)))
        })
    }
}
