//! What lies on the table: monsters, the two sides and the terrain.

use std::ops::{Index, IndexMut};

use super::{CardId, CardTable, Row, SetupError, SetupErrorKind, Star, Terrain, Zone};

/// A monster's battle position.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    strum::Display,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Stance {
    #[strum(to_string = "attack position")]
    Attack,
    #[strum(to_string = "defence position")]
    Defense,
}

/// A monster on the field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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

/// One of the two duelists.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    strum::Display,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Seat {
    #[strum(to_string = "the player")]
    Player,
    #[strum(to_string = "the AI")]
    Ai,
}

impl Seat {
    /// Both, in the order of play.
    pub const ALL: [Self; 2] = [Self::Player, Self::Ai];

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
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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

    /// Its monsters, and then its set cards.
    pub(crate) fn cards(&self) -> impl Iterator<Item = CardId> {
        let monsters = self.monsters.iter().map(|(_, monster)| monster.card);
        monsters.chain(self.spells.iter().map(|(_, card)| card))
    }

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
        let (materials, result) = cards.ritual(card)?;
        let mut free = self.monsters;
        let [a, b, c] = materials.map(|material| {
            let (zone, _) = free.iter().find(|(_, monster)| monster.card == material)?;
            free[zone] = None;
            Some(zone)
        });
        Some((result, [a?, b?, c?]))
    }

    fn check(&self, cards: &CardTable) -> Result<(), SetupError> {
        let monsters = self.monsters.iter().map(|(zone, monster)| (true, zone, monster.card));
        let spells = self.spells.iter().map(|(zone, card)| (false, zone, card));
        for (in_monster_row, zone, id) in monsters.chain(spells) {
            let row = if in_monster_row { "monsters" } else { "spells" };
            let fault = |kind| SetupError::at(format_args!("{row}[{}]", zone.index()), kind);
            let card = cards.require(id).map_err(fault)?;
            if card.kind.is_monster() != in_monster_row {
                let (name, kind) = (card.name.clone(), card.kind);
                return Err(fault(SetupErrorKind::WrongRow { name, kind }));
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

/// Both sides and the terrain. Index it by [`Seat`](crate::duel::Seat).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
        self.ai.check(cards).map_err(|error| error.within("board.ai"))?;
        self.player.check(cards).map_err(|error| error.within("board.player"))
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
