//! The card table: all cards, and which of them combine.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use tiebreak_core::support::names;

use super::{
    Card, CardId, CardType, Monster, NameError, SetupError, Star, Stats, Terrain, TerrainBoosts,
};

/// Two cards that fuse, in either order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Fusion {
    /// The two cards.
    pub materials: [CardId; 2],
    /// What they become.
    pub result: CardId,
}

/// An equip card and one monster that takes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Equip {
    /// The equip card.
    pub card: CardId,
    /// The monster.
    pub monster: CardId,
}

/// A ritual card's recipe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Ritual {
    /// The ritual card.
    pub card: CardId,
    /// The monsters that it takes from the field.
    pub materials: [CardId; 3],
    /// The monster that it summons.
    pub result: CardId,
}

/// The plain data of a [`CardTable`]. It need not have all 722 cards.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct TableSetup {
    /// The cards, in any order.
    pub cards: Vec<Card>,
    /// The fusions. Of two for the same pair the first counts, as in the game.
    pub fusions: Vec<Fusion>,
    /// Which equips fit which monsters.
    pub equips: Vec<Equip>,
    /// The rituals. Of two for the same card the first counts.
    pub rituals: Vec<Ritual>,
    /// What the terrains do.
    pub boosts: TerrainBoosts,
}

/// A checked set of cards, with look-ups in constant time. It takes about 1 MB, so build it once.
#[derive(Clone, PartialEq, Eq)]
pub struct CardTable {
    cards: Vec<Option<Card>>,
    by_name: BTreeMap<String, Vec<CardId>>,
    /// Square: see `pair`.
    fusions: Vec<Option<CardId>>,
    /// For each card, whether each monster takes it. The rows of other cards than equips are empty.
    equips: Vec<Vec<bool>>,
    rituals: Vec<Ritual>,
    boosts: TerrainBoosts,
    pub(super) is_sample: bool,
}

const fn pair(row: CardId, column: CardId) -> usize {
    row.index() * CardId::COUNT + column.index()
}

impl CardTable {
    /// Checks and indexes a table.
    ///
    /// # Errors
    ///
    /// Fails on a table with no cards, a number used twice, a stat above 9999, a recipe that names
    /// a card outside the table, and a ritual that summons no monster.
    pub fn new(setup: TableSetup) -> Result<Self, SetupError> {
        let TableSetup { cards, fusions, equips, rituals, boosts } = setup;
        if cards.is_empty() {
            return Err(SetupError::new("cards", "the table has none"));
        }
        let mut table = Self {
            cards: vec![None; CardId::COUNT],
            by_name: BTreeMap::new(),
            fusions: vec![None; CardId::COUNT.pow(2)],
            equips: vec![Vec::new(); CardId::COUNT],
            rituals: Vec::new(),
            boosts,
            is_sample: false,
        };
        cards.into_iter().try_for_each(|card| table.add_card(card))?;
        for Fusion { materials: [a, b], result } in fusions {
            table.require(format_args!("fusion {a} + {b} = {result}"), [a, b, result])?;
            table.fusions[pair(a, b)].get_or_insert(result);
            table.fusions[pair(b, a)].get_or_insert(result);
        }
        for Equip { card, monster } in equips {
            table.require(format_args!("equip {card} for {monster}"), [card, monster])?;
            let takers = &mut table.equips[card.index()];
            takers.resize(CardId::COUNT, false);
            takers[monster.index()] = true;
        }
        for &Ritual { card, materials: [a, b, c], result } in &rituals {
            let place = format!("ritual {card}");
            table.require(&place, [card, a, b, c, result])?;
            if !table.is_monster(result) {
                return Err(SetupError::new(place, format_args!("card {result} is no monster")));
            }
        }
        Ok(Self { rituals, ..table })
    }

    fn add_card(&mut self, card: Card) -> Result<(), SetupError> {
        let id = card.id;
        let highest = card.stats.max_stat();
        SetupError::unless_within(format_args!("stats of card {id}"), &highest, 0..=Stats::CAP)?;
        self.by_name.entry(names::fold(&card.name)).or_default().push(id);
        match self.cards[id.index()].replace(card) {
            Some(_) => Err(SetupError::new(format_args!("card {id}"), "listed twice")),
            None => Ok(()),
        }
    }

    /// Fails unless the table has all these cards.
    pub(crate) fn require(
        &self,
        place: impl Display,
        ids: impl IntoIterator<Item = CardId>,
    ) -> Result<(), SetupError> {
        let missing = ids.into_iter().find(|&id| self.card(id).is_none());
        missing.map_or(Ok(()), |id| Err(SetupError::new(place, self.lacks(id))))
    }

    /// The card with that number, if the table has it.
    #[inline]
    pub fn card(&self, id: CardId) -> Option<&Card> {
        self.cards[id.index()].as_ref()
    }

    /// All cards, by number.
    pub fn iter(&self) -> impl Iterator<Item = &Card> {
        self.cards.iter().flatten()
    }

    /// The card with that name, whatever its case, spaces, hyphens and apostrophes. A number
    /// written out is accepted too.
    ///
    /// # Errors
    ///
    /// Offers the nearest names for an unknown one, and the numbers for one that cards share.
    pub fn find(&self, name: &str) -> Result<CardId, NameError> {
        match self.by_name.get(&names::fold(name)).map(Vec::as_slice) {
            Some(&[id]) => Ok(id),
            Some(ids) => Err(NameError::shared(name, "cards", ids)),
            None => match name.trim().parse() {
                Ok(number) => self.numbered(number),
                Err(_) => {
                    let known = self.iter().map(|card| card.name.as_str());
                    Err(self.unknown(names::unknown("card", name, known)))
                }
            },
        }
    }

    /// Whether [`find`](Self::find) would take this for a name or a number. It is far cheaper than
    /// an error with its offers.
    #[cfg(feature = "json")]
    pub(crate) fn recognises(&self, name: &str) -> bool {
        self.by_name.contains_key(&names::fold(name)) || name.trim().parse::<i64>().is_ok()
    }

    /// The cards with those names, as by [`find`](Self::find).
    ///
    /// # Errors
    ///
    /// Fails on the first name that `find` refuses.
    pub fn find_all(
        &self,
        names: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Vec<CardId>, NameError> {
        names.into_iter().map(|name| self.find(name.as_ref())).collect()
    }

    pub(crate) fn numbered(&self, number: i64) -> Result<CardId, NameError> {
        let id = u16::try_from(number).ok().and_then(CardId::new);
        let id = id.ok_or_else(|| NameError::card_number(number))?;
        self.card(id).map(|_| id).ok_or_else(|| self.lacks(id))
    }

    fn lacks(&self, id: CardId) -> NameError {
        self.unknown(format!("card {id} is not in the table"))
    }

    fn unknown(&self, mut message: String) -> NameError {
        if self.is_sample {
            message += " (this is the small built-in sample; load the full table with --cards \
                        PATH, the FM_CARDS variable or `GameData::load`)";
        }
        NameError(message)
    }

    /// The card's name, or `?` if the table lacks it.
    pub fn name(&self, id: CardId) -> &str {
        self.card(id).map_or("?", |card| &card.name)
    }

    /// What two cards fuse into, in either order.
    #[inline]
    pub fn fusion(&self, a: CardId, b: CardId) -> Option<CardId> {
        self.fusions[pair(a, b)]
    }

    /// Whether the monster takes the equip.
    #[inline]
    pub fn fits(&self, equip: CardId, monster: CardId) -> bool {
        self.equips[equip.index()].get(monster.index()) == Some(&true)
    }

    /// A ritual card's recipe.
    pub fn ritual(&self, card: CardId) -> Option<Ritual> {
        self.rituals.iter().copied().find(|ritual| ritual.card == card)
    }

    /// A monster's true stats: with the terrain and its modifier, each from 0 to 9999.
    #[inline]
    pub fn true_stats(&self, monster: Monster, terrain: Terrain) -> Stats {
        let card = self.card(monster.card).filter(|card| card.kind.is_monster());
        card.map_or_else(Stats::default, |card| {
            let boost = self.boosts.get(terrain, card.kind);
            card.stats.shifted(i32::from(boost) + i32::from(monster.modifier))
        })
    }

    /// Base plus field: with the terrain and without any modifier.
    #[inline]
    pub(crate) fn field_stats(&self, id: CardId, terrain: Terrain) -> Stats {
        self.true_stats(Monster::new(id), terrain)
    }

    #[inline]
    pub(crate) fn base_stats(&self, id: CardId) -> Stats {
        let card = self.card(id).filter(|card| card.kind.is_monster());
        card.map_or_else(Stats::default, |card| card.stats)
    }

    /// A card that the table lacks passes for a magic, so that no look-up has to fail.
    #[inline]
    pub(crate) fn kind(&self, id: CardId) -> CardType {
        self.card(id).map_or(CardType::Magic, |card| card.kind)
    }

    #[inline]
    pub(crate) fn is_monster(&self, id: CardId) -> bool {
        self.kind(id).is_monster()
    }

    pub(crate) fn stars(&self, id: CardId) -> [Option<Star>; 2] {
        self.card(id).map_or([None; 2], |card| card.stars)
    }
}

impl fmt::Debug for CardTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CardTable").field("cards", &self.iter().count()).finish_non_exhaustive()
    }
}
