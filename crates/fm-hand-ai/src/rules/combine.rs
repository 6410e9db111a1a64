//! Combining cards, one on top of another.

use super::{CardId, CardTable, Monster, Play, Side, known};

/// What happens when one card lands on another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
pub enum Link {
    /// They become a third card, and any modifier is lost.
    Fusion,
    /// One is an equip, which is used up to strengthen the other.
    Equip,
    /// They do not combine. A monster survives a spell; otherwise the later card survives.
    Failure,
}

/// What is left of the cards that have been combined so far.
#[derive(Clone, Copy, Debug)]
pub struct Stack {
    pub card: CardId,
    pub modifier: i16,
}

impl Stack {
    pub const fn new(card: CardId) -> Self {
        Self { card, modifier: 0 }
    }

    pub const fn on(monster: Monster) -> Self {
        Self { modifier: monster.modifier, ..Self::new(monster.card) }
    }

    /// The card as a new monster, with its modifier.
    pub const fn monster(self) -> Monster {
        Monster { modifier: self.modifier, ..Monster::new(self.card) }
    }

    /// Puts the next card on top.
    #[inline]
    pub fn add(&mut self, cards: &CardTable, next: CardId) -> Link {
        let under = self.card;
        if let Some(result) = cards.fusion(under, next) {
            self.replace(result);
            Link::Fusion
        } else if cards.fits(next, under) {
            self.modify(equip_bonus(next));
            Link::Equip
        } else if cards.fits(under, next) {
            self.replace(next);
            self.modify(equip_bonus(under));
            Link::Equip
        } else {
            if cards.is_monster(next) || !cards.is_monster(under) {
                self.replace(next);
            }
            Link::Failure
        }
    }

    pub const fn modify(&mut self, change: i16) {
        self.modifier = self.modifier.saturating_add(change);
    }

    const fn replace(&mut self, card: CardId) {
        *self = Self::new(card);
    }
}

impl Side {
    /// What is already in the zone that a play goes to. It becomes the first card of the chain.
    pub(super) fn occupant(&self, play: Play) -> Option<Stack> {
        match play {
            Play::Summon(_, zone) => self.monsters[zone].map(Stack::on),
            Play::Set(_, zone) => self.spells[zone].map(Stack::new),
            Play::Activate(_) | Play::SoftLock => None,
        }
    }
}

pub fn equip_bonus(equip: CardId) -> i16 {
    if equip == known::MEGAMORPH { 1000 } else { 500 }
}
