//! Finding the generator's state from the player's opening cards.

use tiebreak_core::Budget;

use crate::rules::{
    CardId, CardTable, DECK_SIZE, Deck, Generator, SWAPS, SetupError, SetupErrorKind, copies,
    next_swap,
};

/// The top bit of the state never shows, so the draws repeat after this many.
const PERIOD: u32 = 1 << 31;
/// With more matches than this, the cards given do not tell enough.
const MAX_MATCHES: usize = 100;

/// A search for the states since boot at which a deck would be dealt with certain cards on top.
///
/// ```
/// use fm_hand_ai::duel::{Deal, Deck, DeckSource, Generator, StateSearch};
/// use fm_hand_ai::{Budget, CardTable};
///
/// let cards = CardTable::sample();
/// let forty: Vec<_> = cards.iter().take(40).map(|card| card.id).collect();
/// let deck = Deck::new(&forty, &cards)?;
/// let deal = Deal::new(&deck, &DeckSource::Mirror, &mut Generator::BOOT.after(1234));
/// let search = StateSearch::run(&deck, &deal.player[..5], &cards, &mut Budget::new(2000))?;
/// assert!(search.matches.contains(&1234));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct StateSearch {
    /// For each match, the earliest first, the draws since boot: see [`Generator::after`].
    pub matches: Vec<u32>,
    /// How many states were tried. No other state among them matches.
    pub searched: u32,
}

impl StateSearch {
    /// The states that the command tries. Known deals came within 300,000 draws of boot, and more
    /// states mostly bring false matches.
    pub const DEFAULT_BUDGET: u64 = 1_000_000;

    /// Tries the generator's states in order from boot, for those that deal `opening` as the
    /// deck's first cards, in that order. It stops at 100 matches or when the budget is spent. A
    /// unit of the budget is one state.
    ///
    /// # Errors
    ///
    /// Fails when `opening` is empty, has a card that is not in the table, or has a card more
    /// often than the deck does.
    pub fn run(
        deck: &Deck,
        opening: &[CardId],
        cards: &CardTable,
        budget: &mut Budget<'_>,
    ) -> Result<Self, SetupError> {
        Self::run_on_any(&[*deck], opening, cards, budget)
    }

    /// As [`run`](Self::run), for the states at which any of these decks matches. They are one
    /// deck under several sorts, where it is not known how the deck screen was left.
    ///
    /// # Errors
    ///
    /// As [`run`](Self::run).
    pub fn run_on_any(
        decks: &[Deck],
        opening: &[CardId],
        cards: &CardTable,
        budget: &mut Budget<'_>,
    ) -> Result<Self, SetupError> {
        decks.iter().try_for_each(|deck| check_opening(deck, opening, cards))?;
        let mut shuffles = [0, 1].map(|offset| SlidingShuffle::new(Generator::BOOT.after(offset)));
        let mut search = Self { matches: Vec::new(), searched: 0 };
        while search.searched < PERIOD
            && search.matches.len() < MAX_MATCHES
            && budget.spend(1).is_ok()
        {
            let shuffle = &mut shuffles[search.searched as usize % 2];
            let fits = |deck: &Deck| {
                shuffle.origins.iter().zip(opening).all(|(&from, &card)| deck.cards()[from] == card)
            };
            if decks.iter().any(fits) {
                search.matches.push(search.searched);
            }
            shuffle.slide();
            search.searched += 1;
        }
        Ok(search)
    }
}

fn check_opening(deck: &Deck, opening: &[CardId], cards: &CardTable) -> Result<(), SetupError> {
    SetupError::unless_of_length("opening", opening.len(), 1..=DECK_SIZE)?;
    cards.require_all("opening", opening)?;

    for &card in opening {
        let (found, owned) = (copies(opening, card), copies(deck.cards(), card));
        if found > owned {
            let name = cards.label(card).into();
            return Err(SetupError::at(
                "opening",
                SetupErrorKind::NotInDeck { name, found, owned },
            ));
        }
    }
    Ok(())
}

/// The shuffle from one state. The shuffle from two draws later has the same swaps but for the
/// first and one more at the end, so it takes two swaps to get there, not 160.
struct SlidingShuffle {
    /// For each place in the shuffled deck, the card's place before the shuffle.
    origins: [usize; DECK_SIZE],
    /// The inverse of `origins`.
    places: [usize; DECK_SIZE],
    start: Generator,
    end: Generator,
}

impl SlidingShuffle {
    fn new(start: Generator) -> Self {
        let unshuffled = std::array::from_fn(|place| place);
        let mut shuffle = Self { origins: unshuffled, places: unshuffled, start, end: start };
        (0..SWAPS).for_each(|_| shuffle.append_swap());
        shuffle
    }

    fn slide(&mut self) {
        // Undoing the first swap exchanges two cards, wherever they have gone since.
        let [a, b] = next_swap(&mut self.start);
        self.swap_places(self.places[a], self.places[b]);
        self.append_swap();
    }

    fn append_swap(&mut self) {
        let [a, b] = next_swap(&mut self.end);
        self.swap_places(a, b);
    }

    fn swap_places(&mut self, a: usize, b: usize) {
        self.places.swap(self.origins[a], self.origins[b]);
        self.origins.swap(a, b);
    }
}
