//! The deck screen's sorts. The game shuffles from the order in which that screen was left.

use std::cmp::Reverse;

use super::{CardId, CardTable, CardType};

/// One of the deck screen's six sorts.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    strum::Display,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[strum(serialize_all = "snake_case")]
pub enum Sort {
    /// By card number.
    Number,
    /// By name.
    Name,
    /// By the higher stat, then the lower, then name.
    Max,
    /// By ATK, then DEF, then name.
    Attack,
    /// By DEF, then ATK, then name.
    Defense,
    /// By type, then name.
    Type,
}

impl Sort {
    /// All six, as the screen offers them.
    pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;

    /// Puts cards in this order.
    pub fn apply(self, list: &mut [CardId], cards: &CardTable) {
        list.sort_by_cached_key(|&card| {
            let name = (self != Self::Number).then(|| name_key(cards.label(card)));
            (self.leading_keys(card, cards), name, card)
        });
    }

    /// Whether a list is in order by this sort's type or stat, whatever it does with ties.
    #[cfg(feature = "json")]
    pub(crate) fn roughly_fits(self, list: &[CardId], cards: &CardTable) -> bool {
        !matches!(self, Self::Number | Self::Name)
            && list.is_sorted_by_key(|&card| {
                let (kind, Reverse([stat, _])) = self.leading_keys(card, cards);
                (kind, Reverse(stat))
            })
    }

    fn leading_keys(
        self,
        card: CardId,
        cards: &CardTable,
    ) -> (Option<CardType>, Reverse<[u16; 2]>) {
        let stats = cards.base_stats(card);
        let falling = match self {
            Self::Max => [stats.max_stat(), stats.attack.min(stats.defense)],
            Self::Attack => [stats.attack, stats.defense],
            Self::Defense => [stats.defense, stats.attack],
            Self::Number | Self::Name | Self::Type => [0; 2],
        };
        ((self == Self::Type).then(|| cards.kind(card)), Reverse(falling))
    }
}

fn name_key(name: &str) -> String {
    let mut key = name.to_lowercase();
    key.retain(|c| c.is_alphanumeric() || c == ' ');
    // The game files this one card out of order, just after Lava Battleguard.
    if key == "laser cannon armor" { "lava battleguard ".into() } else { key }
}
