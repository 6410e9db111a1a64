//! What changes in a game.

use std::ops::{Index, IndexMut};

use smallvec::SmallVec;

use super::{Id, Pool};
use crate::rules::setup::LETHAL_POISON;
use crate::rules::{Deed, Keyword, Land, Lands, Set, Type, Whose};

/// Pumps and counters stop adding up here, so that no figure outgrows a board's limits.
pub(super) const MAX_BOOST: i32 = 50_000;

/// A player, by their part in the current turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Seat {
    Active,
    Defending,
}

impl Seat {
    pub const BOTH: [Self; 2] = [Self::Active, Self::Defending];

    pub fn other(self) -> Self {
        match self {
            Self::Active => Self::Defending,
            Self::Defending => Self::Active,
        }
    }

    /// The players that a card of this one means by `whose`.
    pub fn meaning(self, whose: Whose) -> impl Iterator<Item = Self> {
        Self::BOTH.into_iter().filter(move |&seat| self.means(whose, seat))
    }

    #[inline]
    pub fn means(self, whose: Whose, seat: Self) -> bool {
        match whose {
            Whose::Either => true,
            Whose::Yours => seat == self,
            Whose::Opponents => seat != self,
        }
    }
}

/// A permanent, as what has happened to its card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Unit {
    pub id: Id,
    /// Its figures and keywords with all effects, as [`State::refresh`] left them.
    pub power: i32,
    pub toughness: i32,
    pub keywords: Set<Keyword>,
    /// Power and toughness until end of turn.
    pub boost: [i32; 2],
    /// Keywords until end of turn.
    pub granted: Set<Keyword>,
    pub removed: Set<Keyword>,
    /// Its +1/+1 counters less its -1/-1 counters; or its loyalty or defense.
    pub counters: i32,
    pub damage: i32,
    pub tapped: bool,
    pub summoning_sick: bool,
    /// The untappings that it will miss.
    pub stun: u8,
    /// Its abilities that are used up for this turn, as bits.
    pub spent: u8,
    pub is_kicked: bool,
    pub is_fleeting: bool,
    /// It has been dealt damage by deathtouch since the last check.
    pub is_doomed: bool,
    /// What it is attached to.
    pub host: Option<Id>,
    /// For a commander, the combat damage that it has dealt to the other player.
    pub commander_damage: Option<u8>,
    pub attacking: bool,
    /// The planeswalker or battle that it attacks in place of the player.
    pub prey: Option<Id>,
    pub is_blocked: bool,
    pub blocking: Option<Id>,
    /// It had first or double strike in the first damage step.
    pub has_struck: bool,
}

impl Unit {
    /// The card, untapped and ready.
    pub fn new(pool: &Pool, id: Id) -> Self {
        let printed = pool.printed(id);
        Self {
            id,
            power: printed.power,
            toughness: printed.toughness,
            keywords: printed.keywords,
            boost: [0; 2],
            granted: Set::EMPTY,
            removed: Set::EMPTY,
            counters: 0,
            damage: 0,
            tapped: false,
            summoning_sick: false,
            stun: 0,
            spent: 0,
            is_kicked: false,
            is_fleeting: false,
            is_doomed: false,
            host: None,
            commander_damage: None,
            attacking: false,
            prey: None,
            is_blocked: false,
            blocking: None,
            has_struck: false,
        }
    }

    /// Whether the two are interchangeable, as far as they themselves tell.
    pub fn is_like(&self, other: &Self) -> bool {
        self.id.kind == other.id.kind && Self { id: other.id, ..*self } == *other
    }

    #[inline]
    pub fn has(&self, keyword: Keyword) -> bool {
        self.keywords.contains(keyword)
    }

    pub fn types(&self, pool: &Pool) -> Set<Type> {
        let types = pool.printed(self.id).types;
        if self.id.serial().is_some() { types | Type::Token } else { types }
    }

    pub fn pump(&mut self, power: i32, toughness: i32) {
        for (boost, more) in self.boost.iter_mut().zip([power, toughness]) {
            *boost = boost.saturating_add(more).clamp(-MAX_BOOST, MAX_BOOST);
        }
    }

    /// Whether it may attack or be tapped for an ability, as far as tapping and haste go.
    pub fn is_ready(&self) -> bool {
        !self.tapped && (!self.summoning_sick || self.has(Keyword::Haste))
    }

    pub fn can_attack(&self) -> bool {
        self.is_ready() && !self.has(Keyword::Defender)
    }

    /// The combat damage that it assigns.
    pub fn force(&self) -> i32 {
        if self.has(Keyword::DamageByToughness) { self.toughness } else { self.power }.max(0)
    }

    pub fn leave_combat(&mut self) {
        (self.attacking, self.is_blocked, self.has_struck) = Default::default();
        (self.prey, self.blocking) = (None, None);
    }
}

/// All that one player has. Lists of cards are in order of [`Id`], so equal holdings compare equal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Holdings {
    pub life: i32,
    pub poison: i32,
    /// The basic lands.
    pub lands: Lands,
    /// Those of `lands` that are untapped.
    pub untapped: Lands,
    pub creatures: Vec<Unit>,
    /// The permanents that are neither creatures nor basic lands.
    pub others: Vec<Unit>,
    pub hand: SmallVec<[Id; 8]>,
    /// Further cards in hand, which the one who looks does not know.
    pub unknown: u32,
    pub graveyard: Vec<Id>,
    /// Further cards in the graveyard, likewise.
    pub unknown_buried: u32,
    /// Cards in exile, each with the permanent whose leaving brings it back.
    pub banished: Vec<(Id, Id)>,
    pub library: u32,
    pub deeds: [u16; Deed::KINDS],
    /// They take no combat damage this turn.
    pub is_fogged: bool,
    /// Their creatures and lands miss their next untapping.
    pub is_stunned: bool,
    /// They have no combat in this turn of theirs, or else in their next.
    pub skips_combat: bool,
    pub has_lost: bool,
}

impl Holdings {
    /// Where the creature is among `creatures`.
    #[inline]
    pub fn position(&self, id: Id) -> Option<usize> {
        self.creatures.binary_search_by_key(&id, |unit| unit.id).ok()
    }

    #[inline]
    pub fn units(&self) -> impl Iterator<Item = &Unit> + Clone {
        self.creatures.iter().chain(&self.others)
    }

    pub fn units_mut(&mut self) -> impl Iterator<Item = &mut Unit> {
        self.creatures.iter_mut().chain(&mut self.others)
    }

    /// The permanent, if it is on the battlefield.
    #[inline]
    pub fn unit(&self, id: Id) -> Option<&Unit> {
        self.position(id)
            .map(|index| &self.creatures[index])
            .or_else(|| self.others.iter().find(|unit| unit.id == id))
    }

    #[inline]
    pub fn unit_mut(&mut self, id: Id) -> Option<&mut Unit> {
        match self.position(id) {
            Some(index) => Some(&mut self.creatures[index]),
            None => self.others.iter_mut().find(|unit| unit.id == id),
        }
    }

    pub fn add_unit(&mut self, pool: &Pool, unit: Unit) {
        let is_creature = unit.types(pool).contains(Type::Creature);
        let list = if is_creature { &mut self.creatures } else { &mut self.others };
        list.insert(list.partition_point(|other| other.id < unit.id), unit);
    }

    pub fn take_unit(&mut self, id: Id) -> Option<Unit> {
        match self.position(id) {
            Some(index) => Some(self.creatures.remove(index)),
            None => self
                .others
                .iter()
                .position(|unit| unit.id == id)
                .map(|index| self.others.remove(index)),
        }
    }

    pub fn add_to_hand(&mut self, id: Id) {
        self.hand.insert(self.hand.partition_point(|&other| other < id), id);
    }

    pub fn add_to_graveyard(&mut self, id: Id) {
        self.graveyard.insert(self.graveyard.partition_point(|&other| other < id), id);
    }

    /// Takes a card out of the hand, and says whether it was there.
    pub fn take_from_hand(&mut self, id: Id) -> bool {
        self.hand.binary_search(&id).map(|index| self.hand.remove(index)).is_ok()
    }

    pub fn take_from_graveyard(&mut self, id: Id) -> bool {
        self.graveyard.binary_search(&id).map(|index| self.graveyard.remove(index)).is_ok()
    }

    pub fn add_land(&mut self, land: Land) {
        self.lands[land] = self.lands[land].saturating_add(1);
        self.untapped[land] = self.untapped[land].saturating_add(1);
    }

    /// Takes a basic land away, a tapped one if there is one, and says whether it was there.
    pub fn take_land(&mut self, land: Land) -> bool {
        let had = self.lands[land] > 0;
        self.lands[land] -= u8::from(had);
        self.untapped[land] = self.untapped[land].min(self.lands[land]);
        had
    }

    pub fn land_count(&self, pool: &Pool) -> u32 {
        self.lands.total()
            + self.others.iter().filter(|unit| unit.types(pool).contains(Type::Land)).count() as u32
    }

    #[inline]
    pub fn is_out(&self) -> bool {
        self.has_lost || self.life <= 0 || self.poison >= LETHAL_POISON
    }
}

/// A moment of a game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct State {
    pub(super) sides: [Holdings; 2],
    /// The lands that the active player may still play.
    pub land_drops: u8,
    pub tokens_made: u16,
}

impl State {
    #[inline]
    pub fn is_over(&self) -> bool {
        self.sides.iter().any(Holdings::is_out)
    }

    /// How many permanents there are, basic lands aside.
    pub fn size(&self) -> u64 {
        self.sides.iter().map(|side| (side.creatures.len() + side.others.len()) as u64).sum()
    }

    /// The budget units for copying and weighing it.
    pub fn cost(&self) -> u64 {
        let piled: usize =
            self.sides.iter().map(|side| side.hand.len() + side.graveyard.len()).sum();
        40 + 3 * self.size() + piled as u64 / 4
    }

    /// The permanents of both players.
    #[inline]
    pub fn units(&self) -> impl Iterator<Item = (Seat, &Unit)> + Clone {
        Seat::BOTH.into_iter().flat_map(|seat| self[seat].units().map(move |unit| (seat, unit)))
    }

    /// A permanent and its controller.
    pub fn find(&self, id: Id) -> Option<(Seat, &Unit)> {
        Seat::BOTH.into_iter().find_map(|seat| Some((seat, self[seat].unit(id)?)))
    }

    /// Whether two permanents of one player are interchangeable.
    pub fn are_twins(&self, a: &Unit, b: &Unit) -> bool {
        let is_host = |unit: &Unit| unit.host == Some(a.id) || unit.host == Some(b.id);
        let is_jailer = |&(_, jailer): &(Id, Id)| jailer == a.id || jailer == b.id;
        a.is_like(b)
            && !a.is_blocked
            && !self
                .sides
                .iter()
                .any(|side| side.others.iter().any(is_host) || side.banished.iter().any(is_jailer))
    }

    /// The state without what `seat` cannot know: the other player's hand.
    pub fn seen_by(&self, seat: Seat) -> Self {
        let mut seen = self.clone();
        let other = &mut seen[seat.other()];
        other.unknown += other.hand.drain(..).len() as u32;
        seen
    }
}

impl Index<Seat> for State {
    type Output = Holdings;

    #[inline]
    fn index(&self, seat: Seat) -> &Holdings {
        &self.sides[seat as usize]
    }
}

impl IndexMut<Seat> for State {
    #[inline]
    fn index_mut(&mut self, seat: Seat) -> &mut Holdings {
        &mut self.sides[seat as usize]
    }
}
