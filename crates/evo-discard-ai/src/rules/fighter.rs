//! Cards on the board, and the damage that they deal.

use super::{Card, CardId, Rules, Square};

/// A card on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Unit {
    /// The top card.
    pub card: CardId,
    /// The life left, at least 1; `None` is full life.
    pub life: Option<u32>,
    /// How many cards lie beneath it.
    pub evolutions: u8,
}

impl Unit {
    /// The card at full life, with none beneath it.
    pub const fn new(card: CardId) -> Self {
        Self { card, life: None, evolutions: 0 }
    }
}

/// A card as it fights on a square, with the bonus for the cards beneath it added in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Fighter<'a> {
    /// The top card's id.
    pub id: CardId,
    /// The top card as printed.
    pub card: &'a Card,
    /// Where it stands.
    pub square: Square,
    /// The life left.
    pub life: u32,
    /// Its life when unhurt.
    pub full_life: u32,
    /// Its attack.
    pub attack: u32,
    /// Its defense.
    pub defense: u32,
}

impl<'a> Fighter<'a> {
    #[inline]
    pub(super) fn new(unit: Unit, card: &'a Card, square: Square, rules: &Rules) -> Self {
        let (bonus, beneath) = (rules.evolve_bonus, u32::from(unit.evolutions));
        let full_life = card.life + beneath * bonus.life;
        Self {
            id: unit.card,
            card,
            square,
            life: unit.life.unwrap_or(full_life),
            full_life,
            attack: card.attack + beneath * bonus.attack,
            defense: card.defense + beneath * bonus.defense,
        }
    }

    /// Whether it attacks that square of the other side.
    #[inline]
    pub(crate) fn reaches(&self, target: Square, rules: &Rules) -> bool {
        self.square == target || self.card.mage && rules.row_of(self.square) == rules.row_of(target)
    }
}

impl Rules {
    /// What one hit deals in our own game: attack minus defense, but at least `min_damage`. A
    /// `no_assassin` card does nothing to a mage.
    #[inline]
    pub fn damage(&self, attacker: &Fighter<'_>, defender: &Fighter<'_>) -> u32 {
        if attacker.card.no_assassin && defender.card.mage {
            return 0;
        }
        attacker.attack.saturating_sub(defender.defense).max(self.min_damage)
    }
}
