//! What each card did in a batch.

use tiebreak_core::Rate;

use super::{Game, Tally};
use crate::rules::{Action, CardId, MAX_SLOTS, Outcome, Seat};

/// What one card did in a batch, for both players together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct CardRecord {
    /// The copies that were dealt or drawn.
    pub drawn: u64,
    /// The copies that were played.
    pub played: u64,
    /// Of the pairs of game and player in which that player played it, those won.
    pub won_when_played: Rate,
    /// Of the decided games in which one player drew it sooner or more often, those won by that
    /// player.
    ///
    /// The shuffle alone picks that player, so this is a randomized trial of the card: it is one
    /// half for an average card, whoever plays and however long games last. Wins when played also
    /// flatter any card that is only played from ahead.
    pub won_when_drawn_first: Rate,
}

/// The results of a batch, card by card.
///
/// ```
/// use evo_discard_ai::{Arena, Contender};
///
/// let arena = Arena::default();
/// let balance = arena.balance(&Contender::Tuned, &Contender::Tuned, 1, 0..20)?;
/// let dragon = balance.cards[arena.setup().cards.find("Dragon").unwrap().index()];
/// assert!((1..=dragon.drawn).contains(&dragon.played));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Balance {
    /// The results of the players.
    pub tally: Tally,
    /// One for each card, in the order of the set.
    pub cards: Vec<CardRecord>,
    /// How many games ended in each turn, by its number.
    pub lengths: Vec<u64>,
}

impl Balance {
    pub(crate) fn new(cards: usize) -> Self {
        Self { cards: vec![CardRecord::default(); cards], ..Self::default() }
    }

    /// Adds another part of the batch.
    pub fn merge(&mut self, other: &Self) {
        self.tally.merge(&other.tally);
        self.cards.resize(self.cards.len().max(other.cards.len()), CardRecord::default());
        for (own, other) in self.cards.iter_mut().zip(&other.cards) {
            own.drawn += other.drawn;
            own.played += other.played;
            add(&mut own.won_when_played, other.won_when_played);
            add(&mut own.won_when_drawn_first, other.won_when_drawn_first);
        }
        self.lengths.resize(self.lengths.len().max(other.lengths.len()), 0);
        self.lengths.iter_mut().zip(&other.lengths).for_each(|(own, other)| *own += other);
    }

    pub(super) fn add_game(&mut self, game: &Game, outcome: Outcome, mut log: CardLog) {
        log.note_draws(game);
        let turn = game.turn() as usize;
        self.lengths.resize(self.lengths.len().max(turn + 1), 0);
        self.lengths[turn] += 1;

        // Only the draws that both players got to are compared, since playing well draws more.
        let shared = log.draws[0].len().min(log.draws[1].len());
        let mut head_start = vec![0_i64; self.cards.len()];
        for (seat, sign) in [(Seat::A, 1), (Seat::B, -1)] {
            for (order, id) in log.draws[seat as usize].iter().enumerate() {
                self.cards[id.index()].drawn += 1;
                head_start[id.index()] += sign * shared.saturating_sub(order) as i64;
            }
            let plays = &mut log.plays[seat as usize];
            plays.sort_unstable();
            for copies in plays.chunk_by(PartialEq::eq) {
                let record = &mut self.cards[copies[0].index()];
                record.played += copies.len() as u64;
                add(&mut record.won_when_played, trial(outcome == Outcome::Win(seat)));
            }
        }
        let Some(winner) = outcome.winner() else { return };
        for (record, lead) in self.cards.iter_mut().zip(head_start).filter(|&(_, lead)| lead != 0) {
            add(&mut record.won_when_drawn_first, trial((lead > 0) == (winner == Seat::A)));
        }
    }
}

fn trial(is_hit: bool) -> Rate {
    Rate { hits: is_hit.into(), trials: 1 }
}

fn add(rate: &mut Rate, more: Rate) {
    rate.hits += more.hits;
    rate.trials += more.trials;
}

/// The cards that each player drew and played in one game, in order.
#[derive(Default)]
pub(super) struct CardLog {
    draws: [Vec<CardId>; 2],
    plays: [Vec<CardId>; 2],
    /// The slots whose cards are already among the draws.
    seen: [[bool; MAX_SLOTS]; 2],
}

impl CardLog {
    /// Hears of an action before it is taken.
    pub fn note(&mut self, game: &Game, action: Action) {
        self.note_draws(game);
        let (seat, hand) = (game.mover() as usize, &game.position().setup().hand);
        for &slot in action.slots() {
            self.seen[seat][slot] = false;
            self.plays[seat].extend(hand[slot].filter(|_| action.square().is_some()));
        }
    }

    fn note_draws(&mut self, game: &Game) {
        for seat in [Seat::A, Seat::B] {
            for (id, seen) in game.view(seat).setup().hand.iter().zip(&mut self.seen[seat as usize])
            {
                self.draws[seat as usize].extend(id.filter(|_| !*seen));
                *seen = id.is_some();
            }
        }
    }
}
