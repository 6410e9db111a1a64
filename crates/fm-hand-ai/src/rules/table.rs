//! The card table: all cards, and which of them combine.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use tiebreak_support::names;

use super::error::SAMPLE_HINT;
use super::{
    Card, CardId, CardType, Equip, Fusion, Monster, NameError, Ritual, SetupError, SetupErrorKind,
    Star, Stats, TableSetup, Terrain, TerrainBoosts,
};

/// A checked set of cards, with look-ups in constant time. It takes about 1 MB, so build it once.
#[derive(Clone, PartialEq, Eq)]
pub struct CardTable {
    cards: Vec<Option<Card>>,
    by_name: BTreeMap<String, Vec<CardId>>,
    /// Square: see `pair`.
    fusions: Vec<Option<CardId>>,
    /// For each card, whether each monster takes it. The rows of other cards than equips are empty.
    equips: Vec<Vec<bool>>,
    rituals: BTreeMap<CardId, Ritual>,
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
    /// Fails on a table with no cards or over 722, a number used twice, a stat above 9999, a recipe that names
    /// a card outside the table, and a ritual that summons no monster.
    pub fn new(setup: TableSetup) -> Result<Self, SetupError> {
        let TableSetup { cards, fusions, equips, rituals, boosts } = setup;
        SetupError::unless_of_length("cards", cards.len(), 1..=CardId::COUNT)?;
        let mut table = Self {
            cards: vec![None; CardId::COUNT],
            by_name: BTreeMap::new(),
            fusions: vec![None; CardId::COUNT.pow(2)],
            equips: vec![Vec::new(); CardId::COUNT],
            rituals: BTreeMap::new(),
            boosts,
            is_sample: false,
        };
        for (index, card) in cards.into_iter().enumerate() {
            table.add_card(card).map_err(|error| error.within(format_args!("cards[{index}]")))?;
        }
        for (index, Fusion { materials: [a, b], result }) in fusions.into_iter().enumerate() {
            table.require_each(format_args!("fusions[{index}]"), [a, b, result])?;
            table.fusions[pair(a, b)].get_or_insert(result);
            table.fusions[pair(b, a)].get_or_insert(result);
        }
        for (index, Equip { card, monster }) in equips.into_iter().enumerate() {
            table.require_each(format_args!("equips[{index}]"), [card, monster])?;
            let takers = &mut table.equips[card.index()];
            takers.resize(CardId::COUNT, false);
            takers[monster.index()] = true;
        }
        for (index, ritual) in rituals.into_iter().enumerate() {
            table
                .add_ritual(ritual)
                .map_err(|error| error.within(format_args!("rituals[{index}]")))?;
        }
        Ok(table)
    }

    fn add_card(&mut self, card: Card) -> Result<(), SetupError> {
        let id = card.id;
        SetupError::unless_in_range("stats", card.stats.max_stat(), 0..=Stats::CAP)?;
        self.by_name.entry(names::fold(&card.name)).or_default().push(id);
        match self.cards[id.index()].replace(card) {
            Some(_) => Err(SetupError::at("id", SetupErrorKind::RepeatedCard(id))),
            None => Ok(()),
        }
    }

    fn add_ritual(&mut self, ritual: Ritual) -> Result<(), SetupError> {
        let Ritual { card, materials: [a, b, c], result } = ritual;
        self.require_each("", [card, a, b, c, result])?;
        if !self.is_monster(result) {
            return Err(SetupError::at("result", SetupErrorKind::RitualOfSpell(result)));
        }
        self.rituals.entry(card).or_insert(ritual);
        Ok(())
    }

    pub(crate) fn require(&self, card: CardId) -> Result<&Card, SetupErrorKind> {
        self.card(card).ok_or(SetupErrorKind::MissingCard { card, in_sample: self.is_sample })
    }

    /// Fails at `place` unless the table has all these cards.
    pub(crate) fn require_each(
        &self,
        place: impl Display,
        ids: impl IntoIterator<Item = CardId>,
    ) -> Result<(), SetupError> {
        let missing = ids.into_iter().find_map(|id| self.require(id).err());
        missing.map_or(Ok(()), |kind| Err(SetupError::at(place, kind)))
    }

    /// Fails at `key[index]` unless the table has all the cards of a list.
    pub(crate) fn require_all(&self, key: &str, list: &[CardId]) -> Result<(), SetupError> {
        let mut each = list.iter().enumerate();
        each.try_for_each(|(index, &id)| self.require_each(format_args!("{key}[{index}]"), [id]))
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
                    let hint = if self.is_sample { SAMPLE_HINT } else { "" };
                    Err(NameError(names::unknown("card", name, known) + hint))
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
        self.require(id).map(|_| id).map_err(|missing| NameError(missing.to_string()))
    }

    /// The card's name, if the table has it.
    pub fn name(&self, id: CardId) -> Option<&str> {
        self.card(id).map(|card| card.name.as_str())
    }

    /// The name of a card that has passed a checked door.
    pub(crate) fn label(&self, id: CardId) -> &str {
        self.name(id).unwrap_or("?")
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

    /// The three monsters that a ritual card takes from the field, and the one that it summons.
    pub fn ritual(&self, card: CardId) -> Option<([CardId; 3], CardId)> {
        self.rituals.get(&card).map(|ritual| (ritual.materials, ritual.result))
    }

    /// A monster's true stats: with the terrain and its modifier, each from 0 to 9999. `None` if
    /// the table has no monster with that number.
    #[inline]
    pub fn true_stats(&self, monster: Monster, terrain: Terrain) -> Option<Stats> {
        let card = self.card(monster.card).filter(|card| card.kind.is_monster())?;
        let boost = self.boosts.get(terrain, card.kind);
        Some(card.stats.shifted(i32::from(boost) + i32::from(monster.modifier)))
    }

    /// True stats as the game has them: those of a spell are 0.
    #[inline]
    pub(crate) fn stats(&self, monster: Monster, terrain: Terrain) -> Stats {
        self.true_stats(monster, terrain).unwrap_or_default()
    }

    /// Base plus field: with the terrain and without any modifier.
    #[inline]
    pub(crate) fn field_stats(&self, id: CardId, terrain: Terrain) -> Stats {
        self.stats(Monster::new(id), terrain)
    }

    #[inline]
    pub(crate) fn base_stats(&self, id: CardId) -> Stats {
        let card = self.card(id).filter(|card| card.kind.is_monster());
        card.map_or_else(Stats::default, |card| card.stats)
    }

    /// The checked doors let in no card that the table lacks, so the fallback is never seen.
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
