//! Units: what is fixed about one, what changes, and sets of them.

use super::bit_set::bit_set;
use super::kinds::Color;
use super::skill::{Kit, Stage};
use super::{Modifiers, MoveType, Set, Stats, Status, Team, Tile, WeaponType};

/// A unit of one [`Battle`](crate::Battle).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct UnitId(pub(super) u8);

impl UnitId {
    /// Its place in [`Setup::units`](crate::Setup::units).
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A set of units, one bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct UnitSet(u64);

bit_set!(UnitSet of UnitId);

/// What a battle never changes about a unit.
#[derive(Clone, Debug)]
pub(crate) struct Profile {
    pub name: String,
    /// See [`Unit::title`](crate::Unit::title).
    pub title: Option<String>,
    pub team: Team,
    pub move_type: MoveType,
    pub weapon: WeaponType,
    pub color: Color,
    /// The range of its weapon, if it is armed.
    pub range: Option<u8>,
    pub max_hp: i32,
    pub stats: Stats,
    pub kit: Kit,
    /// The stages of a combat at which a skill of its own or an aura may touch it.
    pub stages: Set<Stage>,
    /// The units that wake with it, itself too.
    pub group: UnitSet,
    pub delay: u8,
    pub breaks_blocks: bool,
    pub tether: Option<Tile>,
    pub entry: Entry,
    pub origins: u32,
    pub mythic: bool,
    pub dragonflowers: u8,
}

/// When a reinforcement enters: an [`Arrival`](crate::Arrival) with its names resolved.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Entry {
    pub turn: u8,
    pub watched: UnitSet,
    pub defeated: u8,
    pub remaining: Option<u8>,
}

/// The `wakes_on` of a unit that sleeps until it is engaged.
pub(crate) const NEVER: u8 = u8::MAX;

/// What changes about a unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct UnitState {
    /// Where it stands, fell or will enter.
    pub tile: Tile,
    pub slot: u8,
    pub cooldown: u8,
    /// The turn from which it moves.
    pub wakes_on: u8,
    pub hp: i32,
    pub bonuses: Modifiers,
    pub penalties: Modifiers,
    pub status: Set<Status>,
}

impl UnitSet {
    pub const fn word(self) -> u64 {
        self.0
    }
}

impl UnitState {
    /// All of it in three numbers.
    #[inline]
    pub fn words(&self) -> [u64; 3] {
        let Self { tile, slot, cooldown, wakes_on, hp, bonuses, penalties, status } = *self;
        let word = |low: u32, high: u32| u64::from(low) | u64::from(high) << 32;
        let pack =
            |modifiers: Modifiers| u32::from_le_bytes(modifiers.values().map(i8::cast_unsigned));
        let small = u32::from_le_bytes([tile.index() as u8, slot, cooldown, wakes_on]);
        let status = status.iter().fold(0, |bits, status| bits | 1 << status as u32);
        [word(small, hp.cast_unsigned()), word(pack(bonuses), pack(penalties)), status]
    }

    /// Whether it has a penalty or a bad status.
    #[inline]
    pub fn is_afflicted(&self) -> bool {
        !self.penalties.is_none() || self.status.intersects(Status::BAD)
    }

    #[inline]
    pub fn cure(&mut self) {
        self.penalties = Modifiers::NONE;
        self.status = self.status - Status::BAD;
    }

    /// Its bad statuses end with its action, and so do its penalties unless Grand Strategy keeps them.
    #[inline]
    pub fn finish_action(&mut self) {
        let kept = if self.status.contains(Status::GrandStrategy) {
            self.penalties
        } else {
            Modifiers::NONE
        };
        self.cure();
        self.penalties = kept;
    }

    /// For each stat, only the largest bonus and the largest penalty count.
    pub fn modify(&mut self, modifiers: Modifiers) {
        self.bonuses = self.bonuses.zip(modifiers, i8::max);
        self.penalties = self.penalties.zip(modifiers, i8::min);
    }

    /// Its bonuses and penalties as they count, which Panic changes.
    #[inline]
    pub fn modifiers(&self) -> (Modifiers, Modifiers) {
        if self.status.contains(Status::Panic) && !self.status.contains(Status::NullPanic) {
            (Modifiers::NONE, self.penalties.zip(self.bonuses, i8::saturating_sub))
        } else {
            (self.bonuses, self.penalties)
        }
    }
}
