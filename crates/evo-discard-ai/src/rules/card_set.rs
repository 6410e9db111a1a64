//! A checked list of cards.

use std::collections::BTreeMap;
use std::num::NonZeroU16;
use std::sync::Arc;

use tiebreak_support::names;

use super::{COPIES, Card, SetupError, SetupErrorKind, Stage};

pub(super) const MAX_CARDS: usize = 1000;

/// A card's place in its [`CardSet`]. It means nothing in another set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct CardId(NonZeroU16);

impl CardId {
    /// Where the card stood in the list given to [`CardSet::new`], from 0.
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0.get()) - 1
    }

    /// Ids count from 1, so that an empty slot is the number 0 and a hand is quick to search.
    fn all() -> impl Iterator<Item = Self> {
        (1..=u16::MAX).filter_map(NonZeroU16::new).map(Self)
    }
}

/// All the cards of a game. Clones share one copy, so they are cheap.
///
/// ```
/// use evo_discard_ai::{Card, CardSet, Family, Rank};
///
/// let pup = Card::new("Pup", Family(1), Rank::Private);
/// let cards = CardSet::new([pup, Card::new("Dire Wolf", Family(1), Rank::Corporal)])?;
/// assert_eq!(cards.next_stage(cards.find("Pup").unwrap()), cards.find("dire-wolf"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CardSet(Arc<Catalogue>);

#[derive(Debug, PartialEq, Eq)]
struct Catalogue {
    cards: Vec<Card>,
    previous_stages: Vec<Option<CardId>>,
    next_stages: Vec<Option<CardId>>,
    /// Names that differ only in their accents share a key.
    by_folded_name: BTreeMap<String, Vec<CardId>>,
    typical: Typical,
}

/// The figures of a set's middling card, in sixteenths. Each is the mean of the middle half of a
/// pile, which no single card can throw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Typical([u32; 4]);

impl Typical {
    fn of(cards: &[Card]) -> Self {
        let copies = |card: &Card| u64::from(card.copies.unwrap_or(COPIES));
        let pile: u64 = cards.iter().map(copies).sum();
        let mut sorted: Vec<&Card> = cards.iter().collect();
        let figures: [fn(&Card) -> u32; 4] = [|c| c.cost, |c| c.life, |c| c.attack, |c| c.defense];
        Self(figures.map(|figure| {
            sorted.sort_unstable_by_key(|card| figure(card));
            // Counting in quarter cards puts the quartiles on whole numbers.
            let (mut below, mut sum) = (0, 0);
            for card in &sorted {
                let through = below + 4 * copies(card);
                let inside = through.clamp(pile, 3 * pile) - below.clamp(pile, 3 * pile);
                (below, sum) = (through, sum + inside * u64::from(figure(card)));
            }
            (16 * sum / (2 * pile).max(1)) as u32
        }))
    }

    /// Cost, life, attack and defense.
    #[inline]
    pub fn figures(self) -> [f32; 4] {
        self.0.map(|sixteenths| sixteenths as f32 / 16.0)
    }
}

impl CardSet {
    /// Checks a list of up to 1,000 cards. A family may leave stages out.
    ///
    /// # Errors
    ///
    /// Fails on a number out of range, a repeated name, or a repeated family and stage.
    pub fn new(cards: impl Into<Vec<Card>>) -> Result<Self, SetupError> {
        let cards = cards.into();
        SetupError::unless_of_length("cards", cards.len(), 0..=MAX_CARDS)?;
        let mut by_folded_name = BTreeMap::<_, Vec<CardId>>::new();
        let mut by_place = BTreeMap::new();
        for (id, card) in CardId::all().zip(&cards) {
            let in_card = |error: SetupError| error.within(format_args!("cards[{}]", id.index()));
            let refuse = |key, kind| Err(in_card(SetupError::at(key, kind)));
            card.check().map_err(in_card)?;
            let namesakes = by_folded_name.entry(names::fold(&card.name)).or_default();
            if namesakes.iter().any(|other| is_spelt(&cards[other.index()], &card.name)) {
                return refuse("name", SetupErrorKind::RepeatedName(card.name.clone()));
            }
            namesakes.push(id);
            if let Some(twin) = by_place.insert((card.family, card.stage), id) {
                let twin = cards[twin.index()].name.clone();
                return refuse("stage", SetupErrorKind::RepeatedStage(twin));
            }
        }
        let at_stage = |card: &Card, stage| by_place.get(&(card.family, Stage(stage))).copied();
        let previous_stages = cards.iter().map(|card| at_stage(card, card.stage.0 - 1)).collect();
        let next_stages = cards.iter().map(|card| at_stage(card, card.stage.0 + 1)).collect();
        let typical = Typical::of(&cards);
        Ok(Self(Arc::new(Catalogue {
            cards,
            previous_stages,
            next_stages,
            by_folded_name,
            typical,
        })))
    }

    /// The card of that name, whatever its case, spaces, hyphens and apostrophes. Accents count
    /// only between cards that nothing else tells apart.
    pub fn find(&self, name: &str) -> Option<CardId> {
        match self.0.by_folded_name.get(&names::fold(name))?[..] {
            [only] => Some(only),
            ref namesakes => namesakes.iter().copied().find(|&id| is_spelt(self.card(id), name)),
        }
    }

    /// The card with that id, unless the id lies outside this set.
    pub fn get(&self, id: CardId) -> Option<&Card> {
        self.0.cards.get(id.index())
    }

    /// The cards, in the order given.
    pub fn cards(&self) -> &[Card] {
        &self.0.cards
    }

    /// The ids of the cards, in the order given.
    pub fn ids(&self) -> impl Iterator<Item = CardId> + use<> {
        CardId::all().take(self.0.cards.len())
    }

    /// The card that evolves this one; `None` when it is fully evolved.
    #[inline]
    pub fn next_stage(&self, id: CardId) -> Option<CardId> {
        *self.0.next_stages.get(id.index())?
    }

    #[inline]
    pub(crate) fn previous_stage(&self, id: CardId) -> Option<CardId> {
        self.0.previous_stages[id.index()]
    }

    /// A fresh pile, with so many copies of each card that names no number.
    pub(crate) fn pile(&self, copies: u32) -> Vec<CardId> {
        let mut pile = Vec::with_capacity(self.cards().len() * copies as usize);
        for (id, card) in self.ids().zip(self.cards()) {
            for _ in 0..card.copies.unwrap_or(copies) {
                pile.push(id);
            }
        }
        pile
    }

    #[inline]
    pub(crate) fn typical(&self) -> Typical {
        self.0.typical
    }

    /// The card of an id that has been checked against this set.
    #[inline]
    pub(crate) fn card(&self, id: CardId) -> &Card {
        &self.0.cards[id.index()]
    }
}

/// Whether a card has this name, accents included.
fn is_spelt(card: &Card, name: &str) -> bool {
    let letters = |name: &str| -> String {
        let counts = |c: &char| !names::fold(c.encode_utf8(&mut [0; 4])).is_empty();
        name.chars().filter(counts).flat_map(char::to_lowercase).collect()
    };
    letters(&card.name) == letters(name)
}

#[cfg(feature = "serde")]
impl serde::Serialize for CardSet {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.cards().serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for CardSet {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Self::new(Vec::deserialize(from)?).map_err(serde::de::Error::custom)
    }
}
