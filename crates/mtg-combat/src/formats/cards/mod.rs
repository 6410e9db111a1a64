//! Real cards, from Scryfall's and MTGJSON's files.

mod abilities;
mod stream;

use std::collections::BTreeMap;
use std::io::Read;

use tiebreak_core::support::{InputError, names};

use super::ReadError;
use crate::rules::{Color, Creature, Set};

/// Several times the number of cards ever printed.
const MAX_NAMES: usize = 200_000;
const MAX_NAMESAKES: usize = 200;

/// One face of a card, or a token.
#[derive(Clone, Debug)]
pub(super) struct Card {
    pub name: String,
    pub type_line: String,
    pub text: String,
    /// As printed: perhaps `*` or `1+*`, and empty if it has none.
    pub power: String,
    pub toughness: String,
    pub colors: Set<Color>,
    pub is_token: bool,
}

impl Card {
    fn has_type(&self, card_type: &str) -> bool {
        self.type_line
            .split_whitespace()
            .take_while(|&word| word != "—")
            .any(|word| word == card_type)
    }

    /// Vehicles and the like count: they have figures, and can be creatures in combat.
    fn can_fight(&self) -> bool {
        !self.toughness.is_empty()
    }

    /// The card as a creature with these figures, and the lines of its text that were not read.
    pub fn creature(&self, power: i32, toughness: i32) -> (Creature, Vec<String>) {
        let mut creature = Creature::new(power, toughness).named(&self.name);
        creature.colors = self.colors;
        creature.artifact = self.has_type("Artifact");
        let unread = abilities::read(&self.name, &self.text, &mut creature);
        (creature, unread)
    }

    /// Printings differ in their wording, but only tokens of one name differ in substance.
    fn is_same_as(&self, other: &Self) -> bool {
        (&self.power, &self.toughness, self.colors, self.is_token)
            == (&other.power, &other.toughness, other.colors, other.is_token)
            && (!self.is_token || self.creature(0, 0).0 == other.creature(0, 0).0)
    }

    fn summary(&self) -> String {
        let words = self.creature(0, 0).0.keywords.iter().map(|word| format!(" {word}"));
        let colors = self.colors.iter().map(|color| format!(" {color}"));
        format!("\"{}/{}{}\"", self.power, self.toughness, words.chain(colors).collect::<String>())
    }
}

/// Cards by name. Each face of a card goes by its own name, and the whole name means the front.
#[derive(Clone, Debug, Default)]
pub struct Cards {
    by_name: BTreeMap<String, Vec<Card>>,
}

impl Cards {
    /// No cards.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the cards of a Scryfall file (bulk data, a search result or one card) or an MTGJSON
    /// one (a set, `AllPrintings` or `AtomicCards`). The file streams through, and one printing of
    /// each card is kept.
    ///
    /// # Errors
    ///
    /// Fails on bad JSON, a file with no cards, and more than 200,000 names. The cards before the
    /// fault stay.
    pub fn read(&mut self, file: impl Read) -> Result<(), ReadError> {
        stream::read(file, &mut |card| self.add(card)).map_err(ReadError)
    }

    /// How many names there are.
    pub fn len(&self) -> usize {
        self.by_name.len()
    }

    /// Whether there are no cards.
    pub fn is_empty(&self) -> bool {
        self.by_name.is_empty()
    }

    fn add(&mut self, card: Card) -> Result<(), InputError> {
        if self.by_name.len() > MAX_NAMES {
            return Err(InputError::new(format_args!("more than {MAX_NAMES} different cards")));
        }
        let namesakes =
            self.by_name.entry(names::fold(&card.name)).or_insert_with(|| Vec::with_capacity(1));
        if namesakes.len() < MAX_NAMESAKES && !namesakes.iter().any(|known| known.is_same_as(&card))
        {
            namesakes.push(card);
        }
        Ok(())
    }

    /// The creature card of this name; failing that, the token.
    pub(super) fn creature(&self, name: &str) -> Result<&Card, InputError> {
        let front = name.split("//").next().unwrap_or(name);
        let Some(namesakes) = self.by_name.get(&names::fold(front)) else {
            return Err(InputError::new(if self.is_empty() {
                format!(
                    "`{name}` is not a creature such as \"3/3 flying\"; to name cards, load a card file with --cards"
                )
            } else {
                names::unknown(
                    "card",
                    name,
                    self.by_name.values().map(|cards| cards[0].name.as_str()),
                )
            }));
        };
        let has_card = namesakes.iter().any(|card| card.can_fight() && !card.is_token);
        let fighters: Vec<&Card> =
            namesakes.iter().filter(|card| card.can_fight() && card.is_token != has_card).collect();
        match fighters[..] {
            [card] => Ok(card),
            [] => Err(InputError::new(format_args!(
                "{} is not a creature: {}",
                namesakes[0].name, namesakes[0].type_line
            ))),
            _ => {
                let choices: Vec<String> = fighters.iter().map(|card| card.summary()).collect();
                Err(InputError::new(format_args!(
                    "`{name}` is ambiguous; write one of {}",
                    choices.join(", ")
                )))
            }
        }
    }
}
