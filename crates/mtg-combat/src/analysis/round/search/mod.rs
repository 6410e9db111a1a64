//! The search for the best line, from the end of the round to its start.
//!
//! `counter_attack` asks the one-combat search about the other player's turn, and `second_main` puts
//! the best spells before it. `defence` finds the block that makes least of that, with the tricks
//! after it; `plain` does the same faster where there are only keywords. `attacks` finds the attack
//! whose best block is worth most, and `openings` the spells to cast first, less those that
//! `deferral` shows can wait. Every value is a [`Ledger`] balance, so the active player wants it high.

mod attacks;
mod awake;
mod counter_attack;
mod defence;
mod deferral;
mod memo;
mod move_order;
mod openings;
mod plain;
mod rebuttal;
mod second_main;

pub(super) use defence::Defence;
pub(super) use second_main::SecondMain;
use tiebreak_core::{Budget, Exhausted};

use crate::analysis::Solver;
use crate::rules::Block;
use crate::rules::game::{Ledger, Moves};

/// The choices of a round up to its blocks. The rest is quick to find again.
#[derive(Clone, Debug, Default)]
pub(super) struct Variation {
    pub value: i64,
    /// All that happens before blocks.
    pub moves: Moves,
    /// By position once all that has happened; none if there was no time to look for them.
    pub blocks: Option<Vec<Block>>,
}

/// One search, and what it has learned about counter-attacks.
pub(super) struct RoundSearch<'a> {
    pub second_main: SecondMain<'a>,
    /// Whether every part so far has run to its end.
    pub is_proved: bool,
    /// The active player is known to have a line that wins against any defence.
    pub has_won: bool,
}

impl<'a> RoundSearch<'a> {
    pub fn new(ledger: Ledger<'a>, solver: &'a mut Solver) -> Self {
        Self { second_main: SecondMain::new(ledger, solver), is_proved: true, has_won: false }
    }

    pub fn ledger(&self) -> Ledger<'a> {
        self.second_main.ledger
    }

    /// Runs one part of the search on so many `percent` of what is left of the budget, so that the
    /// parts after it get their turn. Says whether it ran to its end.
    pub fn part(
        &mut self,
        percent: u64,
        budget: &mut Budget<'_>,
        work: impl FnOnce(&mut Self, &mut Budget<'_>) -> Result<(), Exhausted>,
    ) -> bool {
        let mut portion = budget.portion(budget.remaining() / 100 * percent);
        let is_done = work(self, &mut portion).is_ok();
        self.is_proved &= is_done;
        // If this overdraws the budget, the next part notices.
        let _ = budget.spend(portion.spent());
        is_done
    }
}
