//! Real cards, from Scryfall's and MTGJSON's files.

mod face;
mod stream;
mod text;
mod unpack;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use tiebreak_core::ReadError;
use tiebreak_support::names;

pub(super) use self::face::{Face, Rank};
use crate::rules::{Card, Land, NameError};

/// Several times the number of cards ever printed.
const MAX_NAMES: usize = 200_000;
const MAX_NAMESAKES: usize = 200;
/// The first face of a name ends at one of its first few slashes.
const MAX_SLASHES: usize = 4;

/// Cards by name. Each face of a card goes by its own name, and the whole name means the front.
///
/// ```
/// use mtg_combat::cards::Cards;
///
/// let file = r#"[{"name": "Moth", "type_line": "Creature", "mana_cost": "{W}", "power": "1",
///     "toughness": "1", "oracle_text": "Flying"}]"#;
/// let cards = Cards::from_reader(file.as_bytes())?;
/// assert_eq!(cards.card("moth")?.name, "Moth");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
    /// `AllPrintings` or `AtomicCards`), as JSON or JSON Lines. It may be packed with gzip, xz,
    /// bzip2 or zip. The content streams through, and one printing of each card is kept.
    ///
    /// # Errors
    ///
    /// Fails on a file that is cut off or cannot be read, bad JSON, no cards, more than 200,000
    /// names, and a card with more than 5,000 bytes of text.
    pub fn from_reader(mut file: impl Read) -> Result<Self, ReadError> {
        let (mut cards, mut objects) = (Self::new(), 0_u64);
        let mut add = |face: Face| {
            face.check_size()?;
            objects += 1;
            cards.add(face);
            if cards.by_name.len() > MAX_NAMES {
                return Err(ReadError::new(format_args!("more than {MAX_NAMES} different cards")));
            }
            Ok(())
        };
        unpack::each_file(&mut file, &mut |content| stream::read(content, &mut add))?;
        if objects == 0 {
            return Err(ReadError::new("no cards found; expected a Scryfall or MTGJSON file"));
        }
        Ok(cards)
    }

    /// [`from_reader`](Self::from_reader) for a file.
    ///
    /// # Errors
    ///
    /// Names the file that cannot be opened or read.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        let path = path.as_ref();
        let file = File::open(path).map_err(ReadError::new);
        file.and_then(Self::from_reader).map_err(|error| error.in_file(path))
    }

    /// [`from_reader`](Self::from_reader) for text.
    ///
    /// # Errors
    ///
    /// Fails as that does.
    pub fn from_json(text: &str) -> Result<Self, ReadError> {
        Self::from_reader(text.as_bytes())
    }

    /// Whether there are no cards.
    pub fn is_empty(&self) -> bool {
        self.by_name.is_empty()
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

    /// The names of the cards and tokens, in alphabetical order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.by_name.values().filter_map(|faces| Some(&faces.first()?.name[..]))
    }

    /// One card for each name, in alphabetical order, without tokens.
    pub fn iter(&self) -> impl Iterator<Item = Card> {
        self.by_name.values().flat_map(|faces| {
            let is_first = |&(index, face): &(usize, &Face)| {
                face.rank != Rank::Token
                    && faces[..index].iter().all(|other| other.name != face.name)
            };
            faces.iter().enumerate().filter(is_first).map(|(_, face)| face.card())
        })
    }

    /// Keeps the namesakes in order of rank.
    fn add(&mut self, face: Face) {
        if face.rank == Rank::NoCard {
            return;
        }
        let namesakes =
            self.by_name.entry(names::fold(&face.name)).or_insert_with(|| Vec::with_capacity(1));
        if !namesakes.iter().any(|known| known.is_same_as(&face)) {
            namesakes.insert(namesakes.partition_point(|known| known.rank <= face.rank), face);
            namesakes.truncate(MAX_NAMESAKES);
        }
    }

    /// What a name may mean, in order of rank. A spelling that is exact keeps out the others.
    fn namesakes(&self, name: &str) -> Vec<&Face> {
        let named = |name: &str| self.by_name.get(&names::fold(name)).into_iter().flatten();
        let mut faces: Vec<&Face> = named(name).collect();
        if faces.is_empty() {
            // `A // B`, `A / B` and `A/B` all mean the first face.
            let mut fronts = name
                .match_indices('/')
                .take(MAX_SLASHES)
                .map(|(at, _)| named(&name[..at]).collect::<Vec<_>>());
            faces = fronts.find(|faces| !faces.is_empty()).unwrap_or_default();
            narrow(&mut faces, |face| face.has_other_face);
        }
        narrow(&mut faces, |face| face.rank != Rank::Token);
        narrow(&mut faces, |face| face.name == name);
        faces
    }

    pub(super) fn contains(&self, name: &str) -> bool {
        !self.namesakes(name).is_empty()
    }

    fn unknown(&self, name: &str) -> NameError {
        if self.is_empty() {
            return NameError::new(format!(
                "`{name}` is not a creature such as \"3/3 flying\"; to name cards, load a card file with --cards"
            ));
        }
        names::unknown("card", name, self.by_name.values().map(|faces| faces[0].name.as_str()))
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
        let card = self.namesakes(name).into_iter().find(|face| face.rank != Rank::Token);
        card.map_or_else(|| self.creature(name), Ok).map(Cow::Borrowed)
    }

    /// The creature card of this name; failing that, the token.
    pub(super) fn creature(&self, name: &str) -> Result<&Face, NameError> {
        let mut faces = self.namesakes(name);
        let first = *faces.first().ok_or_else(|| self.unknown(name))?;
        faces.retain(|face| face.can_fight());
        if faces.is_empty() {
            let namesakes = self.by_name.get(&names::fold(name)).into_iter().flatten();
            faces.extend(namesakes.filter(|face| face.can_fight()));
        }
        narrow(&mut faces, |face| face.rank == Rank::Whole);
        match faces[..] {
            [face] => Ok(face),
            [] => Err(NameError::new(format!(
                "{} is not a creature: {}",
                first.name, first.type_line
            ))),
            _ => {
                let is_one_name = faces.iter().all(|face| face.name == faces[0].name);
                let choice =
                    |face: &&Face| if is_one_name { face.summary() } else { face.name.clone() };
                let choices: Vec<String> = faces.iter().map(choice).collect();
                Err(NameError::new(format!(
                    "`{name}` is ambiguous; write one of {}",
                    choices.join(", ")
                )))
            }
        }
    }
}

/// Keeps the faces that pass, unless none does.
fn narrow(faces: &mut Vec<&Face>, passes: impl Fn(&Face) -> bool) {
    if faces.iter().any(|face| passes(face)) {
        faces.retain(|face| passes(face));
    }
}
