//! An easier game: one player holds all the hands, with no tokens and no turn order.
//!
//! There a play is never wrong, so the only choice is which card to give up when the pool is
//! full. What cannot be won there cannot be won at all.

use tiebreak_core::{Budget, Exhausted};

use super::pile::Pile;
use crate::analysis::table::{Key, Table};
use crate::rules::Kinds;

#[derive(Debug)]
pub(super) struct Pooled<'a> {
    pile: &'a Pile,
    slots: u8,
    jams: Table<3, bool>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Pool {
    pub needed: Kinds,
    /// The needed cards in all hands.
    pub held: Kinds,
    pub left: u8,
}

/// Where the forced moves lead.
pub(super) enum Stop {
    Won,
    Lost,
    /// Every slot holds a needed card, and none can be played.
    Jam(Pool),
}

impl<'a> Pooled<'a> {
    pub fn new(pile: &'a Pile, slots: u8) -> Self {
        Self { pile, slots, jams: Table::new() }
    }

    pub fn is_winnable(&mut self, pool: Pool, budget: &mut Budget<'_>) -> Result<bool, Exhausted> {
        let jam = match self.advance(pool) {
            Stop::Won => return Ok(true),
            Stop::Lost => return Ok(false),
            Stop::Jam(jam) => jam,
        };
        let key = Key([jam.needed.bits(), jam.held.bits(), jam.left.into()]);
        if let Some(known) = self.jams.get(&key) {
            return Ok(known);
        }
        budget.spend(1)?;
        let mut is_winnable = false;
        for card in jam.held & self.pile.to_come(jam.left) {
            let kept = Pool { held: jam.held - card.alone(), ..jam };
            if self.pile.overrun(kept.needed, kept.held, kept.left).is_none()
                && self.is_winnable(self.draw(kept), budget)?
            {
                is_winnable = true;
                break;
            }
        }
        self.jams.insert(key, is_winnable);
        Ok(is_winnable)
    }

    /// Plays what can be played and otherwise discards trash.
    pub fn advance(&self, mut pool: Pool) -> Stop {
        let mut pace = self.pile.pace(pool.needed, pool.left);
        while pool.left > 0 && !pool.needed.is_empty() {
            let plays = (pool.held | self.pile.deck_play(pool.left)) & pool.needed.bottoms();
            if let Some(card) = plays.lowest() {
                pool.needed -= card.alone();
            } else if pace <= 0 {
                return Stop::Lost;
            } else if pool.held.len() >= self.slots {
                return Stop::Jam(pool);
            } else {
                pace -= 1;
            }
            pool = self.draw(pool);
        }
        if pace >= 0 && pool.needed.is_within(pool.held) { Stop::Won } else { Stop::Lost }
    }

    #[inline]
    fn draw(&self, Pool { needed, held, left }: Pool) -> Pool {
        Pool { needed, held: (held | self.pile.top(left)) & needed, left: left - 1 }
    }
}
