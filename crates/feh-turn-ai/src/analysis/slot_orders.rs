//! The enemy phase under every slot order, which players cannot see.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use tiebreak_core::Budget;

use crate::policy::Outcome;
use crate::rules::{Board, Team, UnitId};

/// The most enemies whose orders are all tried: 8 have 40,320.
const MAX_REORDERED: usize = 8;

/// One way in which the enemy phase can end.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct SlotOutcome<'a> {
    /// How many orders end so.
    pub orders: u32,
    /// The first of them, from the lowest slot up.
    pub order: Vec<UnitId>,
    /// The phase under that order. Its board has the slots that the units had before.
    pub outcome: Outcome<'a>,
}

/// Why the slot orders were not all tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum SlotOrderError {
    /// There are so many enemies, which is more than 8.
    #[error("{0} enemies have too many slot orders; the limit is {MAX_REORDERED} enemies")]
    TooManyEnemies(usize),
    /// The budget ran out.
    #[error("the work budget ran out before every slot order was tried")]
    Exhausted,
}

impl<'a> Board<'a> {
    /// The distinct ends of the enemy phase over all orders of the enemies' slots, the commonest
    /// first. Orders that leave the same board count as one, however the units got there. Each
    /// order costs one unit of the budget.
    ///
    /// # Errors
    ///
    /// Fails with more than 8 enemies, and when the budget runs out.
    pub fn outcomes_by_slot_order(
        &self,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<SlotOutcome<'a>>, SlotOrderError> {
        let mut enemies: Vec<UnitId> = self.team(Team::Enemy).iter().collect();
        if enemies.len() > MAX_REORDERED {
            return Err(SlotOrderError::TooManyEnemies(enemies.len()));
        }
        enemies.sort_by_key(|&unit| self.at(unit).slot);
        let (mut outcomes, mut index_of) = (Vec::new(), FxHashMap::default());
        let mut order = enemies.clone();
        loop {
            budget.spend(1).map_err(|_| SlotOrderError::Exhausted)?;
            let mut outcome = self.with_slot_order(&order).enemy_phase(&mut ());
            outcome.board = outcome.board.with_slot_order(&enemies);
            let index = *index_of.entry(outcome.board).or_insert_with(|| {
                outcomes.push(SlotOutcome { orders: 0, order: order.clone(), outcome });
                outcomes.len() - 1
            });
            outcomes[index].orders += 1;
            if !next_permutation(&mut order, |&unit| self.at(unit).slot) {
                outcomes.sort_by_key(|outcome| Reverse(outcome.orders));
                return Ok(outcomes);
            }
        }
    }

    /// The same board, with the slots of these units dealt out again in this order.
    pub(crate) fn with_slot_order(&self, order: &[UnitId]) -> Self {
        let mut slots: Vec<u8> = order.iter().map(|&unit| self.at(unit).slot).collect();
        slots.sort_unstable();
        let mut board = *self;
        order.iter().zip(slots).for_each(|(&unit, slot)| board.at_mut(unit).slot = slot);
        board
    }
}

/// Steps to the next order of distinct keys, or says that this was the last.
fn next_permutation<T>(items: &mut [T], key: impl Fn(&T) -> u8) -> bool {
    let Some(pivot) = items.windows(2).rposition(|pair| key(&pair[0]) < key(&pair[1])) else {
        return false;
    };
    let successor = items.iter().rposition(|item| key(item) > key(&items[pivot])).unwrap_or(pivot);
    items.swap(pivot, successor);
    items[pivot + 1..].reverse();
    true
}
