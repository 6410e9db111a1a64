//! Real cards, from Scryfall's and MTGJSON's files.

mod abilities;
mod face;
mod stream;
mod text;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use tiebreak_support::{InputError, names};

pub(super) use self::face::Face;
use super::ReadError;
use crate::rules::{Card, Land, NameError};

/// Several times the number of cards ever printed.
const MAX_NAMES: usize = 200_000;
const MAX_NAMESAKES: usize = 200;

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

    /// Reads a Scryfall file (bulk data, a search result or one card) or an MTGJSON one (a set,
    /// `AllPrintings` or `AtomicCards`). The file streams through, and one printing of each card
    /// is kept.
    ///
    /// # Errors
    ///
    /// Fails on a file that cannot be read, bad JSON, no cards, more than 200,000 names, and a
    /// card with more than 5,000 bytes of text.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        let path = path.as_ref();
        let file = File::open(path).map_err(InputError::new);
        file.and_then(Self::read).map_err(|error| ReadError(error.in_file(path)))
    }

    /// Reads the content of such a file.
    ///
    /// # Errors
    ///
    /// Fails as [`load`](Self::load) does.
    pub fn from_json(text: &str) -> Result<Self, ReadError> {
        Self::read(text.as_bytes()).map_err(ReadError)
    }

    pub(crate) fn read(mut file: impl Read) -> Result<Self, InputError> {
        let mut cards = Self::new();
        stream::read(&mut file, &mut |face| {
            face.check_size()?;
            cards.add(face);
            if cards.by_name.len() > MAX_NAMES {
                return Err(InputError::new(format_args!("more than {MAX_NAMES} different cards")));
            }
            Ok(())
        })?;
        Ok(cards)
    }

    /// Adds the cards of another file. Of a card that both have, the printing here is kept.
    pub fn merge(&mut self, other: &Self) {
        other.by_name.values().flatten().for_each(|face| self.add(face.clone()));
    }

    /// The card of this name, as far as it is modelled. The basic lands are always known.
    ///
    /// # Errors
    ///
    /// Offers the nearest names for one that is unknown, and lists tokens that share a name.
    pub fn card(&self, name: &str) -> Result<Card, NameError> {
        Ok(self.face(name)?.card())
    }

    /// One card for each name, in alphabetical order, without tokens.
    pub fn iter(&self) -> impl Iterator<Item = Card> {
        self.by_name
            .values()
            .filter_map(|faces| faces.iter().find(|face| !face.is_token))
            .map(Face::card)
    }

    fn add(&mut self, card: Face) {
        let namesakes =
            self.by_name.entry(names::fold(&card.name)).or_insert_with(|| Vec::with_capacity(1));
        if namesakes.len() < MAX_NAMESAKES && !namesakes.iter().any(|known| known.is_same_as(&card))
        {
            namesakes.push(card);
        }
    }

    fn namesakes(&self, name: &str) -> Result<&[Face], NameError> {
        let front = name.split("//").next().unwrap_or(name);
        let namesakes = self.by_name.get(&names::fold(front)).ok_or_else(|| {
            NameError(if self.by_name.is_empty() {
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
    pub(super) fn face(&self, name: &str) -> Result<Cow<'_, Face>, NameError> {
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
    pub(super) fn creature(&self, name: &str) -> Result<&Face, NameError> {
        let namesakes = self.namesakes(name)?;
        let has_card = namesakes.iter().any(|card| card.can_fight() && !card.is_token);
        let fighters: Vec<&Face> =
            namesakes.iter().filter(|card| card.can_fight() && card.is_token != has_card).collect();
        match fighters[..] {
            [card] => Ok(card),
            [] => Err(NameError(format!(
                "{} is not a creature: {}",
                namesakes[0].name, namesakes[0].type_line
            ))),
            _ => {
                let choices: Vec<String> = fighters.iter().map(|card| card.summary()).collect();
                Err(NameError(format!(
                    "`{name}` is ambiguous; write one of {}",
                    choices.join(", ")
                )))
            }
        }
    }
}
