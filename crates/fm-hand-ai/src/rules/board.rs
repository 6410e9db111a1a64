//! What lies on the table: zones, monsters, the two sides and the terrain.

use std::fmt::{self, Display};
use std::ops::{Index, IndexMut};

use super::{CardId, CardTable, SetupError, Star, Terrain};

/// One of the five places in a row. It counts from 0, and displays from 1 for people.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(transparent))]
pub struct Zone(u8);

impl Zone {
    /// The five zones, in order.
    pub const ALL: [Self; 5] = [Self(0), Self(1), Self(2), Self(3), Self(4)];

    /// The place in the row, from 0 to 4.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl Display for Zone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "zone {}", self.0 + 1)
    }
}

/// Five zones, each empty or taken. Index it by [`Zone`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Row<T>(pub [Option<T>; 5]);

impl<T: Copy> Row<T> {
    /// The zones that are taken, in order, with what is in them.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (Zone, T)> + Clone {
        (0..).zip(&self.0).filter_map(|(index, &content)| Some((Zone(index), content?)))
    }

    /// How many zones are taken.
    pub fn count(&self) -> usize {
        self.0.iter().flatten().count()
    }

    /// Whether all zones are free.
    pub fn is_empty(&self) -> bool {
        self.0.iter().all(Option::is_none)
    }

    /// The first free zone.
    pub fn first_free(&self) -> Option<Zone> {
        Zone::ALL.into_iter().find(|&zone| self[zone].is_none())
    }

    /// The same row with only what passes the test.
    pub(crate) fn filtered(&self, keep: impl Fn(&T) -> bool) -> Self {
        Self(self.0.map(|content| content.filter(&keep)))
    }
}

/// A set of zones.
#[derive(Clone, Copy, Debug, Default)]
pub struct Zones(u8);

impl Zones {
    pub const fn contains(self, zone: Zone) -> bool {
        self.0 & 1 << zone.0 != 0
    }

    pub const fn insert(&mut self, zone: Zone) {
        self.0 |= 1 << zone.0;
    }

    pub const fn remove(&mut self, zone: Zone) {
        self.0 &= !(1 << zone.0);
    }
}

impl<T> Default for Row<T> {
    fn default() -> Self {
        Self([const { None }; 5])
    }
}

impl<T> Index<Zone> for Row<T> {
    type Output = Option<T>;

    fn index(&self, zone: Zone) -> &Option<T> {
        &self.0[zone.index()]
    }
}

impl<T> IndexMut<Zone> for Row<T> {
    fn index_mut(&mut self, zone: Zone) -> &mut Option<T> {
        &mut self.0[zone.index()]
    }
}

named_enum! {
    /// A monster's battle position.
    Stance { Attack = "attack position", Defense = "defence position", }
}

/// A monster on the field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Monster {
    /// Its card.
    pub card: CardId,
    /// The sum of its equips and curses, without the terrain.
    pub modifier: i16,
    /// Whether it is hidden from the other side.
    pub face_down: bool,
    /// Its battle position, which the hand AI ignores.
    pub stance: Stance,
    /// The guardian star chosen for it, which the hand AI ignores.
    pub star: Option<Star>,
}

impl Monster {
    /// The card face-up in attack position, with no modifier and no star.
    pub const fn new(card: CardId) -> Self {
        Self { card, modifier: 0, face_down: false, stance: Stance::Attack, star: None }
    }
}

named_enum! {
    /// One of the two duelists.
    Seat { Player = "the player", Ai = "the AI", }
}

impl Seat {
    /// The duelist across the table.
    #[must_use]
    pub const fn other(self) -> Self {
        match self {
            Self::Player => Self::Ai,
            Self::Ai => Self::Player,
        }
    }
}

/// One duelist's half of the board. The default is empty, with 8000 LP.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Side {
    /// Life points.
    pub lp: u16,
    /// The monster zones.
    pub monsters: Row<Monster>,
    /// The spell zones: set magics, traps, rituals and equips.
    pub spells: Row<CardId>,
    /// Above 0 while this side is under Swords of Revealing Light.
    pub swords_turns: u8,
}

impl Side {
    /// The life points at the start, which healing cannot pass.
    pub const FULL_LP: u16 = 8000;

    /// The first monster that takes the equip.
    pub(crate) fn first_taker(&self, cards: &CardTable, equip: CardId) -> Option<Zone> {
        let taker = self.monsters.iter().find(|(_, monster)| cards.fits(equip, monster.card));
        taker.map(|(zone, _)| zone)
    }

    /// The first zone in which this card is set.
    pub(crate) fn find_spell(&self, card: CardId) -> Option<Zone> {
        self.spells.iter().find(|&(_, set)| set == card).map(|(zone, _)| zone)
    }

    /// What a ritual card would summon, and the zones of its materials, if they are all here.
    pub(crate) fn ritual(&self, cards: &CardTable, card: CardId) -> Option<(CardId, [Zone; 3])> {
        let ritual = cards.ritual(card)?;
        let mut free = self.monsters;
        let [a, b, c] = ritual.materials.map(|material| {
            let (zone, _) = free.iter().find(|(_, monster)| monster.card == material)?;
            free[zone] = None;
            Some(zone)
        });
        Some((ritual.result, [a?, b?, c?]))
    }

    fn check(&self, key: &str, cards: &CardTable) -> Result<(), SetupError> {
        let monsters = self.monsters.iter().map(|(zone, monster)| (true, zone, monster.card));
        let spells = self.spells.iter().map(|(zone, card)| (false, zone, card));
        for (in_monster_row, zone, card) in monsters.chain(spells) {
            let (row, other_row) =
                if in_monster_row { ("monsters", "spells") } else { ("spells", "monsters") };
            let place = format!("{key}.{row}[{}]", zone.index());
            cards.require(&place, [card])?;
            if cards.is_monster(card) != in_monster_row {
                let (name, kind) = (cards.name(card), cards.kind(card));
                let what = if in_monster_row { "not a monster" } else { "a monster" };
                let problem = format!("{name} ({kind}) is {what}; it belongs in {key}.{other_row}");
                return Err(SetupError::new(place, problem));
            }
        }
        Ok(())
    }
}

impl Default for Side {
    fn default() -> Self {
        let (monsters, spells) = Default::default();
        Self { lp: Self::FULL_LP, monsters, spells, swords_turns: 0 }
    }
}

/// Both sides and the terrain. Index it by [`Seat`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Board {
    /// The active terrain.
    pub terrain: Terrain,
    /// The computer's side.
    pub ai: Side,
    /// The player's side.
    pub player: Side,
}

impl Board {
    /// Fails unless every card is in the table, and in the row for its type.
    pub(crate) fn check(&self, cards: &CardTable) -> Result<(), SetupError> {
        self.ai.check("ai", cards)?;
        self.player.check("player", cards)
    }
}

impl Index<Seat> for Board {
    type Output = Side;

    fn index(&self, seat: Seat) -> &Side {
        match seat {
            Seat::Player => &self.player,
            Seat::Ai => &self.ai,
        }
    }
}

impl IndexMut<Seat> for Board {
    fn index_mut(&mut self, seat: Seat) -> &mut Side {
        match seat {
            Seat::Player => &mut self.player,
            Seat::Ai => &mut self.ai,
        }
    }
}
