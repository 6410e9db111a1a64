//! A play from the hand.

use super::{CardId, CardTable, HELD, IllegalAction, Slot, Slots, Zone};

/// The one play from the hand that a turn allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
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
            Self::Summon(slots, _) => slots.as_slice(),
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

    /// Its first card, if it can be made from this hand.
    pub(crate) fn check(self, hand: &[CardId], cards: &CardTable) -> Result<CardId, IllegalAction> {
        if let Some(&slot) = self.slots().iter().find(|slot| slot.index() >= hand.len()) {
            return Err(IllegalAction::EmptySlot(slot));
        }
        let &first = self.slots().first().ok_or(IllegalAction::NoCardPlayed)?;
        let card = hand[first.index()];
        match (self, cards.kind(card)) {
            (Self::Activate(_), kind) if !kind.is_cast() => Err(IllegalAction::NoMagic(first)),
            (Self::Set(..), kind) if kind.is_monster() => Err(IllegalAction::MonsterSet(first)),
            _ => Ok(card),
        }
    }
}
