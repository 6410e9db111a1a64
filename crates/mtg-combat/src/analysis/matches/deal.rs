//! The start of a game.

use std::ops::RangeInclusive;

use super::deck::HAND_SIZE;
use crate::rules::CardType;
use crate::rules::game::{Libraries, Pool, Seat, State};

const STARTING_LIFE: i32 = 20;
/// Both players keep an opening hand with so many lands, and otherwise draw a new one.
const KEPT_LANDS: RangeInclusive<usize> = 2..=5;
const MAX_MULLIGANS: usize = 2;

/// Shuffles and draws the opening hands. Each mulligan costs a card.
pub(super) fn deal(pool: &Pool, libraries: &mut Libraries) -> State {
    let mut state = State::default();
    state.land_drops = 1;
    for seat in Seat::BOTH {
        let library = &mut libraries.cards[seat as usize];
        let mut size = HAND_SIZE;
        loop {
            libraries.dice.shuffle(library);
            let lands =
                library.iter().rev().take(size).filter(|&&id| pool.card(id).is(CardType::Land));
            if KEPT_LANDS.contains(&lands.count()) || size == HAND_SIZE - MAX_MULLIGANS {
                break;
            }
            size -= 1;
        }
        library.drain(library.len() - size..).for_each(|id| state[seat].add_to_hand(id));
        (state[seat].life, state[seat].library) = (STARTING_LIFE, library.len() as u32);
    }
    state
}
