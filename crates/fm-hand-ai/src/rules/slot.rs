//! Places in a hand.

use std::cmp::Ordering;
use std::fmt::{self, Display};

use super::HELD;

/// A place in a hand: 0 to 4 are the held cards, and the AI's look-ahead follows. It displays
/// from 1 for people.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Slot(pub(crate) u8);

impl Slot {
    /// The place with that index, from 0.
    pub const fn new(index: u8) -> Self {
        Self(index)
    }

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

/// One to five different slots, in the order of play. Start one with `Slots::from(slot)`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Slots {
    /// Places past `len` stay at slot 0, so that the derived equality holds.
    slots: [Slot; HELD],
    len: u8,
}

impl Slots {
    /// Where a chain starts. No play has it.
    pub(crate) const EMPTY: Self = Self { slots: [Slot(0); HELD], len: 0 };

    /// The slots, in the order of play.
    #[inline]
    pub fn as_slice(&self) -> &[Slot] {
        &self.slots[..self.len.into()]
    }

    /// These slots and one more; `None` if it is among them, or would be the sixth.
    #[inline]
    pub fn then(mut self, slot: Slot) -> Option<Self> {
        if self.as_slice().contains(&slot) {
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

impl Ord for Slots {
    fn cmp(&self, other: &Self) -> Ordering {
        self.as_slice().cmp(other.as_slice())
    }
}

impl PartialOrd for Slots {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Debug for Slots {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_slice().fmt(f)
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Slots {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.as_slice().serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Slots {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let slots = Vec::deserialize(deserializer)?.into_iter().try_fold(Self::EMPTY, Self::then);
        let expected =
            || serde::de::Error::custom("expected one to five different places in the hand");
        slots.filter(|slots| slots.len > 0).ok_or_else(expected)
    }
}
