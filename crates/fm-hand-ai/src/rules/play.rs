//! A play from the hand.

use std::cmp::Ordering;
use std::fmt::{self, Display};
use std::ops::Deref;

use super::Zone;

/// The cards in a deck.
pub const DECK_SIZE: usize = 40;
/// The cards that a duelist really holds.
pub const HELD: usize = 5;
/// The deck count on the first turn.
pub const MAX_DECK_COUNT: u8 = (DECK_SIZE - HELD) as u8;

/// A place in a hand: 0 to 4 are the held cards, and the AI's look-ahead follows. It displays
/// from 1 for people.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(transparent))]
pub struct Slot(pub u8);

impl Slot {
    /// The place in the hand, from 0.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The cards of a hand with their slots.
    #[inline]
    pub(crate) fn enumerate<T: Copy>(hand: &[T]) -> impl Iterator<Item = (Self, T)> + Clone {
        hand.iter().enumerate().map(|(index, &card)| (Self(index as u8), card))
    }
}

impl Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "card {}", self.index() + 1)
    }
}

/// Up to five different slots, in the order of play. It reads as a slice.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Slots {
    /// Places past `len` stay at slot 0, so that the derived equality holds.
    slots: [Slot; HELD],
    len: u8,
}

impl Slots {
    pub(crate) const EMPTY: Self = Self { slots: [Slot(0); HELD], len: 0 };

    /// These slots and one more; `None` if it is among them, or would be the sixth.
    #[inline]
    pub fn then(mut self, slot: Slot) -> Option<Self> {
        if self.contains(&slot) {
            return None;
        }
        *self.slots.get_mut(usize::from(self.len))? = slot;
        self.len += 1;
        Some(self)
    }
}

impl From<Slot> for Slots {
    fn from(slot: Slot) -> Self {
        let mut slots = Self::EMPTY.slots;
        slots[0] = slot;
        Self { slots, len: 1 }
    }
}

impl Deref for Slots {
    type Target = [Slot];

    fn deref(&self) -> &[Slot] {
        &self.slots[..self.len.into()]
    }
}

impl Ord for Slots {
    fn cmp(&self, other: &Self) -> Ordering {
        (**self).cmp(other)
    }
}

impl PartialOrd for Slots {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Debug for Slots {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Slots {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (**self).serialize(serializer)
    }
}

/// The one play from the hand that a turn allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
pub enum Play {
    /// A magic or ritual is used straight from the hand.
    Activate(Slot),
    /// The cards go, in this order, to a monster zone, and land on any monster that is there.
    Summon(Slots, Zone),
    /// The card goes to a spell zone, on top of whatever is there.
    Set(Slot, Zone),
    /// The game hangs: the AI has five monsters at 9999 and wants to summon another.
    SoftLock,
}

impl Play {
    /// The cards that it uses, in order.
    pub fn slots(&self) -> &[Slot] {
        match self {
            Self::Activate(slot) | Self::Set(slot, _) => std::slice::from_ref(slot),
            Self::Summon(slots, _) => slots,
            Self::SoftLock => &[],
        }
    }

    /// The monster or spell zone that the cards go to.
    pub const fn zone(&self) -> Option<Zone> {
        match *self {
            Self::Summon(_, zone) | Self::Set(_, zone) => Some(zone),
            Self::Activate(_) | Self::SoftLock => None,
        }
    }

    /// Each look-ahead card that it uses, with the held card that takes its place in the deck:
    /// the first one that is not otherwise needed.
    pub fn swaps(&self) -> impl Iterator<Item = (Slot, Slot)> {
        let used = self.slots();
        let spare = (0..HELD as u8).map(Slot).filter(|slot| !used.contains(slot));
        used.iter().copied().filter(|slot| slot.index() >= HELD).zip(spare)
    }
}
