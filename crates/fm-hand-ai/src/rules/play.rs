//! A play from the hand.

use arrayvec::ArrayVec;

use super::{CardId, CardTable, DECK_SIZE, HELD, IllegalAction, Slot, Slots, Zone};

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

/// Where a play's cards go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum PlayKind {
    /// To a monster zone.
    #[default]
    Play,
    /// To a spell zone.
    Set,
    /// Nowhere: a magic or ritual is used from the hand.
    Activate,
    /// The game hangs.
    SoftLock,
}

impl Play {
    /// Where its cards go.
    pub const fn kind(&self) -> PlayKind {
        match self {
            Self::Activate(_) => PlayKind::Activate,
            Self::Summon(..) => PlayKind::Play,
            Self::Set(..) => PlayKind::Set,
            Self::SoftLock => PlayKind::SoftLock,
        }
    }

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

    /// Takes its cards out of a hand and the deck behind it. What is left closes up, which makes
    /// the top of the deck the hand's last card, just as the next draw does.
    pub(crate) fn take_from<T>(self, pile: &mut ArrayVec<T, DECK_SIZE>) {
        let mut leaves = [false; HELD];
        let held = self.slots().iter().filter(|slot| slot.index() < HELD);
        held.for_each(|slot| leaves[slot.index()] = true);
        for (ahead, held) in self.swaps() {
            pile.swap(ahead.index(), held.index());
            leaves[held.index()] = true;
        }
        for index in (0..HELD).rev().filter(|&index| leaves[index]) {
            pile.remove(index);
        }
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
