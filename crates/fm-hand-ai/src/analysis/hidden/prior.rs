//! How likely each deck is, before anything has been seen.

use tiebreak_core::{Chance, Seeded};

use crate::rules::{CardId, DECK_SIZE, DeckSource, MAX_COPIES, Pool, copies};

pub type DealtDeck = [CardId; DECK_SIZE];

#[derive(Clone, Debug)]
pub enum Prior {
    /// The game skips a fourth copy and draws on, so a deck with three copies of a card also stands
    /// for all the draws that had more. `surplus` has that factor for each card, by number.
    Pool { pool: Pool, surplus: Vec<(CardId, f64)> },
    /// These cards, in any order.
    Known(DealtDeck),
}

/// Past this mean number of draws, a card is as good as certain to be there three times.
const MAX_MEAN: f64 = 12.0;

/// For a Poisson count with this mean: the chance of three or more over that of three, and the
/// mean of the count cut off at three. The series keeps the result the same on every platform.
fn poisson(mean: f64) -> (f64, f64) {
    let mean = mean.min(MAX_MEAN);
    let terms = (4..).scan(1.0, |term, count| {
        *term *= mean / f64::from(count);
        (*term > 1e-5).then_some(*term)
    });
    let surplus = 1.0 + terms.sum::<f64>();
    let (two, three) = (mean * mean / 2.0, mean * mean * mean / 6.0 * surplus);
    (surplus, (mean + 2.0 * two + 3.0 * three) / (1.0 + mean + two + three))
}

impl Prior {
    pub fn new(source: &DeckSource, players_deck: Option<&DealtDeck>) -> Option<Self> {
        let DeckSource::Pool(pool) = source else { return players_deck.copied().map(Self::Known) };
        let at = |draws: f64| {
            pool.weights().map(move |(card, weight)| (card, poisson(draws * f64::from(weight))))
        };
        // The draws, for each unit of weight, that fill a deck on average.
        let mut draws =
            DECK_SIZE as f64 / pool.weights().map(|(_, weight)| f64::from(weight)).sum::<f64>();
        for _ in 0..6 {
            draws *= DECK_SIZE as f64 / at(draws).map(|(_, (_, kept))| kept).sum::<f64>();
        }
        let surplus = at(draws).map(|(card, (surplus, _))| (card, surplus)).collect();
        Some(Self::Pool { pool: pool.clone(), surplus })
    }

    /// The most copies of a card that a deck can hold.
    pub fn most(&self, card: CardId) -> usize {
        match self {
            Self::Pool { pool, .. } => {
                pool.weights().find(|&(held, _)| held == card).map_or(0, |_| MAX_COPIES)
            }
            Self::Known(deck) => copies(deck, card),
        }
    }

    pub fn deal(&self, random: &mut Seeded) -> DealtDeck {
        let mut deck = match self {
            Self::Pool { pool, .. } => pool.build(random),
            Self::Known(deck) => *deck,
        };
        random.shuffle(&mut deck);
        deck
    }

    /// Draws the card in one place anew, by a Metropolis step that leaves the prior as it is.
    pub fn redraw(&self, deck: &mut DealtDeck, place: usize, random: &mut Seeded) {
        let Self::Pool { pool, surplus } = self else { return };
        let (old, new) = (deck[place], pool.draw(random));
        let factor = |card, copies| match surplus.binary_search_by_key(&card, |&(card, _)| card) {
            Ok(index) if copies == MAX_COPIES => surplus[index].1,
            _ => 1.0,
        };
        let (had, gets) = (copies(deck, old), copies(deck, new) + 1);
        let chance = if had < MAX_COPIES { 1.0 } else { factor(new, gets) / factor(old, had) };
        if gets <= MAX_COPIES && f64::from(random.next_u32()) <= chance * f64::from(u32::MAX) {
            deck[place] = new;
        }
    }

    /// Puts a card in one place, taking it from elsewhere if the deck can hold no more of it.
    pub fn plant(&self, deck: &mut DealtDeck, place: usize, card: CardId, random: &mut Seeded) {
        let held = copies(deck, card);
        if held < self.most(card) {
            deck[place] = card;
        } else {
            let mut places = (0..DECK_SIZE).filter(|&from| deck[from] == card);
            let from = places.nth(random.below("copy", held as u32) as usize);
            deck.swap(place, from.unwrap_or(place));
        }
    }
}
