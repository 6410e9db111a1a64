//! Real cards, from Scryfall's and MTGJSON's files.

mod abilities;
mod stream;
mod text;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::Read;

use tiebreak_core::support::{InputError, names};

use super::ReadError;
use crate::rules::{Card, Color, Creature, Land, Set};

/// Several times the number of cards ever printed.
const MAX_NAMES: usize = 200_000;
const MAX_NAMESAKES: usize = 200;

/// One face of a card, or a token.
#[derive(Clone, Debug, Default)]
pub(super) struct Face {
    pub name: String,
    /// As printed, and empty if it has none.
    pub mana_cost: String,
    pub type_line: String,
    pub text: String,
    /// As printed: perhaps `*` or `1+*`, and empty if it has none.
    pub power: String,
    pub toughness: String,
    pub colors: Set<Color>,
    pub is_token: bool,
    pub has_other_face: bool,
}

impl Face {
    pub fn has_type(&self, card_type: &str) -> bool {
        self.type_line
            .split_whitespace()
            .take_while(|&word| word != "—")
            .any(|word| word.eq_ignore_ascii_case(card_type))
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
    by_name: BTreeMap<String, Vec<Face>>,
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

    /// The card of this name, as far as it is modelled. The basic lands are always known.
    ///
    /// # Errors
    ///
    /// Offers the nearest names for one that is unknown.
    pub fn card(&self, name: &str) -> Result<Card, ReadError> {
        Ok(self.face(name).map_err(ReadError)?.card())
    }

    /// One card for each name, in alphabetical order, without tokens.
    pub fn iter(&self) -> impl Iterator<Item = Card> {
        self.by_name
            .values()
            .filter_map(|faces| faces.iter().find(|face| !face.is_token))
            .map(Face::card)
    }

    fn add(&mut self, card: Face) -> Result<(), InputError> {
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

    fn namesakes(&self, name: &str) -> Result<&[Face], InputError> {
        let front = name.split("//").next().unwrap_or(name);
        let namesakes = self.by_name.get(&names::fold(front)).ok_or_else(|| {
            InputError::new(if self.is_empty() {
                format!(
                    "`{name}` is not a creature such as \"3/3 flying\"; to name cards, load a card file with --cards"
                )
            } else {
                names::unknown("card", name, self.by_name.values().map(|cards| cards[0].name.as_str()))
            })
        });
        namesakes.map(Vec::as_slice)
    }

    /// The card of this name; failing that, the token or the basic land.
    pub(super) fn face(&self, name: &str) -> Result<Cow<'_, Face>, InputError> {
        if let Some(land) = Land::find(name) {
            let name = Card::land(land).name;
            return Ok(Cow::Owned(Face {
                type_line: format!("Basic Land — {name}"),
                name,
                ..Face::default()
            }));
        }
        let card = self.namesakes(name)?.iter().find(|face| !face.is_token);
        card.map_or_else(|| self.creature(name), Ok).map(Cow::Borrowed)
    }

    /// The creature card of this name; failing that, the token.
    pub(super) fn creature(&self, name: &str) -> Result<&Face, InputError> {
        let namesakes = self.namesakes(name)?;
        let has_card = namesakes.iter().any(|card| card.can_fight() && !card.is_token);
        let fighters: Vec<&Face> =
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
