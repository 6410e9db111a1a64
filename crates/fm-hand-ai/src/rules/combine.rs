//! Combining cards, one on top of another.

use super::{CardId, CardTable, Monster, Play, Side, Stats, Terrain, known};

/// What happens when one card lands on another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Link {
    /// They become a third card, and any modifier is lost.
    Fusion,
    /// One is an equip, which is used up to strengthen the other.
    Equip,
    /// They do not combine. A monster survives a spell; otherwise the later card survives.
    Failure,
}

/// One card landing on what is left of those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Step {
    /// The card underneath.
    pub under: CardId,
    /// The card that lands on it.
    pub added: CardId,
    /// How they combine.
    pub link: Link,
    /// The card that is left.
    pub result: CardId,
    /// Its true stats.
    pub stats: Stats,
}

/// What is left of the cards that have been combined so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stack {
    pub card: CardId,
    pub modifier: i16,
    /// What equips have added since the last fusion, even to a monster that was then discarded.
    /// Reverse Trap goes by this.
    pub equipped: i16,
    /// False for as long as a card from the field survives.
    pub is_new: bool,
}

impl Stack {
    pub const fn new(card: CardId) -> Self {
        Self { card, modifier: 0, equipped: 0, is_new: true }
    }

    pub const fn on(monster: Monster) -> Self {
        Self { card: monster.card, modifier: monster.modifier, equipped: 0, is_new: false }
    }

    /// The card as a face-up monster in attack position.
    pub const fn monster(self) -> Monster {
        Monster { modifier: self.modifier, ..Monster::new(self.card) }
    }

    /// Puts the next card on top.
    #[inline]
    pub fn add(&mut self, cards: &CardTable, next: CardId) -> Link {
        let under = self.card;
        if !cards.partners(under).contains(next) {
            if cards.is_monster(next) || !cards.is_monster(under) {
                self.replace(next);
            }
            return Link::Failure;
        }
        if let Some(result) = cards.fusion(under, next) {
            *self = Self::new(result);
            return Link::Fusion;
        }
        let is_on_top = cards.fits(next, under);
        if !is_on_top {
            self.replace(next);
        }
        let bonus = equip_bonus(if is_on_top { next } else { under });
        self.modifier = self.modifier.saturating_add(bonus);
        self.equipped += bonus;
        Link::Equip
    }

    /// Puts the next card on top, and describes what happened.
    #[inline]
    pub fn step(&mut self, cards: &CardTable, added: CardId, terrain: Terrain) -> Step {
        let under = self.card;
        let link = self.add(cards, added);
        let stats = cards.stats(self.monster(), terrain);
        Step { under, added, link, result: self.card, stats }
    }

    const fn replace(&mut self, card: CardId) {
        *self = Self { equipped: self.equipped, ..Self::new(card) };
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
