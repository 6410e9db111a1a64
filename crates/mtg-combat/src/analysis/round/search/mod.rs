//! The search for the best line, from the end of the round to its start.
//!
//! `swing` asks the one-combat solver about the counter-attack, and `sequel` puts the best spells
//! before it. `blocks` finds the block that makes least of that, out of the gangs that `front`
//! lists. `attacks` finds the attack whose best block is worth most, and `openings` the spells to
//! cast first. Every value is a [`Ledger`] balance, so the active player wants it high.

mod attacks;
mod blocks;
mod front;
mod memo;
mod openings;
mod roles;
mod sequel;
mod swing;

pub(super) use blocks::Blocks;
pub(super) use front::Front;
pub(super) use sequel::Sequel;
use tiebreak_core::{Budget, Exhausted};

use crate::analysis::Solver;
use crate::rules::Play;
use crate::rules::game::{Action, Declaration, LOSS, Ledger, WIN};

/// The values that are of interest. A result at or below `alpha` is only an upper bound, and one at
/// or above `beta` only a lower bound.
#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    pub alpha: i64,
    pub beta: i64,
}

impl Window {
    pub const ALL: Self = Self { alpha: LOSS - 1, beta: WIN + 1 };
}

/// The choices of a round up to combat damage. The rest is quick to find again.
#[derive(Clone, Debug, Default)]
pub(super) struct Line {
    pub value: i64,
    /// What is cast before blocks: by the attacker before attacking, or by the defender.
    pub opening: Vec<Action>,
    pub declaration: Declaration,
    /// The attack and the blocks, by position once all that has happened.
    pub play: Play,
}

/// One search, and what it has learned about counter-attacks.
pub(super) struct Search<'a> {
    pub sequel: Sequel<'a>,
    /// Whether every part so far has run to its end.
    pub is_proved: bool,
}

impl<'a> Search<'a> {
    pub fn new(ledger: Ledger<'a>, solver: &'a mut Solver) -> Self {
        Self { sequel: Sequel::new(ledger, solver), is_proved: true }
    }

    /// Runs one part of the search on so many `percent` of what is left of the budget, so that the
    /// parts after it get their turn.
    pub fn part(
        &mut self,
        percent: u64,
        budget: &mut Budget<'_>,
        work: impl FnOnce(&mut Self, &mut Budget<'_>) -> Result<(), Exhausted>,
    ) {
        let mut portion = budget.portion(budget.remaining() / 100 * percent);
        self.is_proved &= work(self, &mut portion).is_ok();
        // If this overdraws the budget, the next part notices.
        let _ = budget.spend(portion.spent());
    }
}
