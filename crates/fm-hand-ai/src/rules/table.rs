//! The card table: all cards, and which of them combine.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use tiebreak_support::names;

use super::error::{SAMPLE_HINT, no_such_card, shared_name};
use super::{
    Card, CardId, CardSet, CardType, Equip, Fusion, Monster, NameError, Ritual, SetupError,
    SetupErrorKind, Star, Stats, TableSetup, Terrain, TerrainBoosts,
};

/// A checked set of cards, with look-ups in constant time. It takes about 1 MB, so build it once.
/// Its clones share that memory.
///
/// ```
/// let cards = fm_hand_ai::CardTable::sample();
/// let fused = cards.fusion(cards.find("baby dragon")?, cards.find("Time Wizard")?);
/// assert_eq!(fused.and_then(|card| cards.name(card)), Some("Thousand Dragon"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(into = "TableSetup", try_from = "TableSetup"))]
pub struct CardTable(Arc<Tables>);

#[derive(PartialEq, Eq)]
struct Tables {
    cards: Vec<Option<Card>>,
    faces: [Face; CardId::COUNT],
    by_name: FxHashMap<String, Vec<CardId>>,
    /// Square: see `pair`.
    fusions: Vec<Option<CardId>>,
    /// For each card, the monsters that take it as an equip.
    takers: Box<[CardSet; CardId::COUNT]>,
    /// For each card, those that it fuses with, equips or takes. Most pairs do nothing, and this
    /// says so from a row that stays in the cache.
    partners: Box<[CardSet; CardId::COUNT]>,
    glitches: Vec<[CardId; 2]>,
    rituals: BTreeMap<CardId, Ritual>,
    boosts: TerrainBoosts,
    is_sample: bool,
}

/// What the searches ask of a card, packed tightly. A spell has no stats.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Face {
    kind: CardType,
    stats: Stats,
    stars: [Option<Star>; 2],
    boosts: [i16; Terrain::ALL.len()],
}

impl Face {
    /// The checked doors let in no card that the table lacks, so this is never seen.
    const BLANK: Self = Self {
        kind: CardType::Magic,
        stats: Stats { attack: 0, defense: 0 },
        stars: [None; 2],
        boosts: [0; Terrain::ALL.len()],
    };
}

const fn pair(row: CardId, column: CardId) -> usize {
    row.index() * CardId::COUNT + column.index()
}

/// Of things whose names match `typed`, keeps those that differ only by case, if there are any.
pub(super) fn keep_exact<'a, T: Copy>(
    found: &mut Vec<T>,
    typed: &str,
    name: impl Fn(T) -> &'a str,
) {
    let is_exact = |&one: &T| name(one).to_lowercase() == typed.trim().to_lowercase();
    if found.len() > 1 && found.iter().any(is_exact) {
        found.retain(is_exact);
    }
}

impl Tables {
    fn add_face(&mut self, &Card { id, kind, stats, stars, .. }: &Card) {
        let stats = if kind.is_monster() { stats } else { Stats::default() };
        let boosts = std::array::from_fn(|index| self.boosts.get(Terrain::ALL[index], kind));
        self.faces[id.index()] = Face { kind, stats, stars, boosts };
    }

    fn add_card(&mut self, card: Card) -> Result<(), SetupError> {
        let id = card.id;
        SetupError::unless_in_range("stats", card.stats.max_stat(), 0..=Stats::CAP)?;
        self.add_face(&card);
        self.by_name.entry(names::fold(&card.name)).or_default().push(id);
        match self.cards[id.index()].replace(card) {
            Some(_) => Err(SetupError::at("id", SetupErrorKind::RepeatedCard(id))),
            None => Ok(()),
        }
    }

    fn pair_up(&mut self, a: CardId, b: CardId) {
        self.partners[a.index()].insert(b);
        self.partners[b.index()].insert(a);
    }

    fn require(&self, card: CardId) -> Result<&Card, SetupErrorKind> {
        let found = self.cards[card.index()].as_ref();
        found.ok_or(SetupErrorKind::MissingCard { card, in_sample: self.is_sample })
    }

    fn require_each(
        &self,
        place: impl Display,
        ids: impl IntoIterator<Item = CardId>,
    ) -> Result<(), SetupError> {
        let missing = ids.into_iter().find_map(|id| self.require(id).err());
        missing.map_or(Ok(()), |kind| Err(SetupError::at(place, kind)))
    }
}

impl CardTable {
    /// Checks and indexes a table.
    ///
    /// # Errors
    ///
    /// Fails on a table with no cards or over 722, a number used twice, a stat above 9999, and a
    /// recipe that names a card outside the table.
    pub fn new(setup: TableSetup) -> Result<Self, SetupError> {
        Self::build(setup, &[])
    }

    /// Only the sample has monsters that are `left_out`: they cannot be named, but may lie unseen.
    pub(super) fn build(setup: TableSetup, left_out: &[Card]) -> Result<Self, SetupError> {
        let TableSetup { cards, fusions, equips, rituals, boosts, glitches } = setup;
        SetupError::unless_of_length("cards", cards.len(), 1..=CardId::COUNT)?;
        let mut table = Tables {
            cards: vec![None; CardId::COUNT],
            faces: [Face::BLANK; CardId::COUNT],
            by_name: FxHashMap::default(),
            fusions: vec![None; CardId::COUNT.pow(2)],
            takers: Box::new([CardSet::EMPTY; CardId::COUNT]),
            partners: Box::new([CardSet::EMPTY; CardId::COUNT]),
            glitches,
            rituals: BTreeMap::new(),
            boosts,
            is_sample: !left_out.is_empty(),
        };
        left_out.iter().for_each(|card| table.add_face(card));
        for (index, card) in cards.into_iter().enumerate() {
            table.add_card(card).map_err(|error| error.within(format_args!("cards[{index}]")))?;
        }
        for (index, Fusion { materials: [a, b], result }) in fusions.into_iter().enumerate() {
            table.require_each(format_args!("fusions[{index}]"), [a, b, result])?;
            table.fusions[pair(a, b)].get_or_insert(result);
            table.fusions[pair(b, a)].get_or_insert(result);
            table.pair_up(a, b);
        }
        let fusions = &table.fusions;
        table.glitches.retain(|&[a, b]| fusions[pair(a, b)].is_none());
        for (index, Equip { card, monster }) in equips.into_iter().enumerate() {
            table.require_each(format_args!("equips[{index}]"), [card, monster])?;
            table.takers[card.index()].insert(monster);
            table.pair_up(card, monster);
        }
        for (index, ritual) in rituals.into_iter().enumerate() {
            let Ritual { card, materials: [a, b, c], result } = ritual;
            table.require_each(format_args!("rituals[{index}]"), [card, a, b, c, result])?;
            table.rituals.entry(card).or_insert(ritual);
        }
        Ok(Self(Arc::new(table)))
    }

    pub(crate) fn require(&self, card: CardId) -> Result<&Card, SetupErrorKind> {
        self.0.require(card)
    }

    /// Fails at `key[index]` unless the table has all the cards of a list.
    pub(crate) fn require_all(&self, key: &str, list: &[CardId]) -> Result<(), SetupError> {
        let mut each = list.iter().enumerate();
        each.try_for_each(|(index, &id)| self.0.require_each(format_args!("{key}[{index}]"), [id]))
    }

    /// The card with that number, if the table has it.
    #[inline]
    pub fn card(&self, id: CardId) -> Option<&Card> {
        self.0.cards[id.index()].as_ref()
    }

    /// All cards, by number.
    pub fn iter(&self) -> impl Iterator<Item = &Card> {
        self.0.cards.iter().flatten()
    }

    /// The card with that name, whatever its case, spaces, hyphens and apostrophes. A number
    /// written out is accepted too.
    ///
    /// # Errors
    ///
    /// Offers the nearest names for an unknown one, and the numbers for one that cards share.
    pub fn find(&self, name: &str) -> Result<CardId, NameError> {
        let mut found = match self.0.by_name.get(&names::fold(name)).map_or(&[][..], Vec::as_slice)
        {
            &[only] => return Ok(only),
            namesakes => namesakes.to_vec(),
        };
        keep_exact(&mut found, name, |id| self.label(id));
        match (&found[..], name.trim().parse()) {
            (&[id], _) => Ok(id),
            ([], Ok(number)) => self.numbered(number),
            ([], Err(_)) => {
                let unknown = names::unknown("card", name, self.iter().map(|card| &*card.name));
                let hint = if self.0.is_sample { SAMPLE_HINT } else { "" };
                Err(NameError::new(format!("{unknown}{hint}")))
            }
            (ids, _) => Err(shared_name(name, "cards", ids.iter())),
        }
    }

    /// Whether [`find`](Self::find) would take this for a name or a number. It is far cheaper than
    /// an error with its offers.
    #[cfg(feature = "json")]
    pub(crate) fn recognises(&self, name: &str) -> bool {
        self.0.by_name.contains_key(&names::fold(name)) || name.trim().parse::<i64>().is_ok()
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
        let id = id.ok_or_else(|| no_such_card(number))?;
        self.require(id).map(|_| id).map_err(|missing| NameError::new(missing.to_string()))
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
        self.0.fusions[pair(a, b)]
    }

    /// Whether the monster takes the equip.
    #[inline]
    pub fn fits(&self, equip: CardId, monster: CardId) -> bool {
        self.0.takers[equip.index()].contains(monster)
    }

    /// The cards that this one fuses with, equips or takes.
    #[inline]
    pub(crate) fn partners(&self, card: CardId) -> &CardSet {
        &self.0.partners[card.index()]
    }

    /// The pairs that a randomizer has fuse into a card with no data.
    #[cfg(feature = "json")]
    pub(crate) fn glitches(&self) -> &[[CardId; 2]] {
        &self.0.glitches
    }

    /// The three monsters that a ritual card takes from the field, and the one that it summons.
    pub fn ritual(&self, card: CardId) -> Option<([CardId; 3], CardId)> {
        self.0.rituals.get(&card).map(|ritual| (ritual.materials, ritual.result))
    }

    /// A monster's true stats: with the terrain and its modifier, each from 0 to 9999. `None` if
    /// the table has no monster with that number.
    #[inline]
    pub fn true_stats(&self, monster: Monster, terrain: Terrain) -> Option<Stats> {
        self.card(monster.card)?.kind.is_monster().then(|| self.stats(monster, terrain))
    }

    /// True stats as the game has them: those of a spell are 0.
    #[inline]
    pub(crate) fn stats(&self, monster: Monster, terrain: Terrain) -> Stats {
        let Face { kind, stats, boosts, .. } = &self.0.faces[monster.card.index()];
        let change = i32::from(boosts[terrain as usize]) + i32::from(monster.modifier);
        if kind.is_monster() { stats.shifted(change) } else { *stats }
    }

    /// Base plus field: with the terrain and without any modifier.
    #[inline]
    pub(crate) fn field_stats(&self, id: CardId, terrain: Terrain) -> Stats {
        self.stats(Monster::new(id), terrain)
    }

    #[inline]
    pub(crate) fn base_stats(&self, id: CardId) -> Stats {
        self.0.faces[id.index()].stats
    }

    #[inline]
    pub(crate) fn kind(&self, id: CardId) -> CardType {
        self.0.faces[id.index()].kind
    }

    #[inline]
    pub(crate) fn is_monster(&self, id: CardId) -> bool {
        self.kind(id).is_monster()
    }

    /// Every monster that an unseen card may be.
    pub(crate) fn possible_monsters(&self) -> impl Iterator<Item = CardId> {
        CardId::all().filter(|&id| self.is_monster(id))
    }

    pub(crate) fn stars(&self, id: CardId) -> [Option<Star>; 2] {
        self.0.faces[id.index()].stars
    }
}

impl fmt::Debug for CardTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CardTable").field("cards", &self.iter().count()).finish_non_exhaustive()
    }
}

impl TryFrom<TableSetup> for CardTable {
    type Error = SetupError;

    fn try_from(setup: TableSetup) -> Result<Self, SetupError> {
        Self::new(setup)
    }
}

impl From<CardTable> for TableSetup {
    fn from(table: CardTable) -> Self {
        let ids = || table.iter().map(|card| card.id);
        let pairs = || ids().flat_map(|a| ids().map(move |b| (a, b)));
        let fusion = |(a, b)| Some(Fusion { materials: [a, b], result: table.fusion(a, b)? });
        let equip = |(card, monster)| table.fits(card, monster).then_some(Equip { card, monster });
        Self {
            cards: table.iter().cloned().collect(),
            fusions: pairs().filter(|(a, b)| a <= b).filter_map(fusion).collect(),
            equips: pairs().filter_map(equip).collect(),
            rituals: table.0.rituals.values().copied().collect(),
            boosts: table.0.boosts.clone(),
            glitches: table.0.glitches.clone(),
        }
    }
}
