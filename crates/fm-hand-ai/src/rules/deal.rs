//! The game's deal of both decks.

use super::{CardId, DECK_SIZE, Deck, Generator, Pool};

/// A shuffle is this many swaps, of two draws each.
pub const SWAPS: usize = 160;

/// Where an opponent's deck comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum DeckSource {
    /// It is built anew for each duel.
    Pool(Pool),
    /// It is a copy of the player's, as for Duel Master K.
    Mirror,
}

/// Both decks in draw order. [`DuelSetup::dealt`](crate::duel::DuelSetup::dealt) plays on from one.
///
/// ```
/// use fm_hand_ai::CardTable;
/// use fm_hand_ai::duel::{Deal, Deck, DeckSource, Generator};
///
/// let cards = CardTable::sample();
/// let forty: Vec<_> = cards.iter().take(40).map(|card| card.id).collect();
/// let (deck, mut generator) = (Deck::new(&forty, &cards)?, Generator::BOOT);
/// let deal = Deal::new(&deck, &DeckSource::Mirror, &mut generator);
/// assert_ne!(deal.player, deal.ai);
/// // Each shuffle takes 320 draws.
/// assert_eq!(generator, Generator::BOOT.after(640));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Deal {
    /// The player's cards.
    #[cfg_attr(feature = "serde", serde(with = "super::array"))]
    pub player: [CardId; DECK_SIZE],
    /// The opponent's cards.
    #[cfg_attr(feature = "serde", serde(with = "super::array"))]
    pub ai: [CardId; DECK_SIZE],
}

impl Deal {
    /// Deals exactly as the game does: it shuffles the player's deck, builds the opponent's, and
    /// shuffles that.
    pub fn new(deck: &Deck, source: &DeckSource, generator: &mut Generator) -> Self {
        let player = shuffled(*deck.cards(), generator);
        let mut ai = *deck.cards();
        if let DeckSource::Pool(pool) = source {
            ai = pool.build(generator);
        }
        Self { player, ai: shuffled(ai, generator) }
    }
}

fn shuffled(mut cards: [CardId; DECK_SIZE], generator: &mut Generator) -> [CardId; DECK_SIZE] {
    for _ in 0..SWAPS {
        let [a, b] = next_swap(generator);
        cards.swap(a, b);
    }
    cards
}

#[inline]
pub fn next_swap(generator: &mut Generator) -> [usize; 2] {
    [generator.draw(), generator.draw()].map(|draw| usize::from(draw) % DECK_SIZE)
}
