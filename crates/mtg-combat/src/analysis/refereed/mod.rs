//! One combat with abilities: the fast solver on relaxations, and the referee as the judge.
//!
//! A relaxation that favours the defender gives a block and a lower bound, and the referee says what
//! that block is really worth. Mostly the two agree. Where they do not, `enumeration` shows the
//! referee every block that the bound leaves open. `attacks` does the same from the other side.

mod attacks;
mod columns;
mod completion;
mod enumeration;
mod influence;
mod reply;
#[cfg(all(test, feature = "json"))]
mod tests;

pub(super) use enumeration::{Enumerator, Pruning, Verdict};
use tiebreak_core::Budget;

use super::Solver;
use crate::rules::LeadUp;
use crate::rules::game::{Attack, Id, LOSS, Ledger, Move, Seat, State, Stretch, Successor, WIN};

/// A combat up to its blocks, and what is known of its worth. All values are balances at its end.
#[derive(Clone, Debug)]
pub(super) struct Line {
    pub lead_up: LeadUp,
    /// What it is worth against those blocks.
    pub value: i64,
    /// The attacker is sure of this against any block.
    pub floor: i64,
    /// No choice of the attacker's that was searched is worth more.
    pub ceiling: i64,
}

impl Line {
    pub fn is_proved(&self) -> bool {
        self.floor >= self.ceiling
    }

    /// What to rank it by. An unproved value is taken on trust, since more search rarely lowers
    /// it, but a win must be proved.
    fn merit(&self) -> i64 {
        if self.value == WIN { self.floor } else { self.value }
    }

    /// The attacker's choice between two lines.
    fn or(known: Option<Self>, other: Self) -> Self {
        let Some(known) = known else { return other };
        let ceiling = known.ceiling.max(other.ceiling);
        Self { ceiling, ..if other.merit() > known.merit() { other } else { known } }
    }
}

/// The search for one combat of a game.
pub(super) struct Tactics<'a> {
    ledger: Ledger<'a>,
    solver: &'a mut Solver,
    /// The last good block, as pairs of attacker and blocker. It often refutes the next attack too.
    killer: Vec<[Id; 2]>,
}

impl<'a> Tactics<'a> {
    pub fn new(ledger: Ledger<'a>, solver: &'a mut Solver) -> Self {
        Self { ledger, solver, killer: Vec::new() }
    }

    /// The best block of an attack, after the attacker's best choices for its triggers. The
    /// `beginnings` of combat come with whether they are all. A line that is worth no more than
    /// `alpha` may lack its best block.
    pub fn best_defence(
        &mut self,
        (beginnings, is_all): (Vec<Successor>, bool),
        attack: &Attack,
        alpha: i64,
        budget: &mut Budget<'_>,
    ) -> Line {
        let mut best: Option<Line> = None;
        for begun in &beginnings {
            let alpha = best.as_ref().map_or(alpha, |line| line.merit().max(alpha));
            if alpha < WIN && (best.is_none() || !budget.is_exhausted()) {
                best = Some(Line::or(best, self.declare(begun, attack, alpha, budget)));
            } else {
                best.iter_mut().for_each(|line| line.ceiling = WIN);
            }
        }
        let mut line = best.unwrap_or_else(|| Line {
            lead_up: LeadUp { moves: Vec::new(), state: State::default(), blocks: Vec::new() },
            value: 0,
            floor: LOSS,
            ceiling: WIN,
        });
        line.ceiling = if is_all { line.ceiling } else { WIN };
        line
    }

    /// The same from one beginning.
    fn declare(
        &mut self,
        begun: &Successor,
        attack: &Attack,
        alpha: i64,
        budget: &mut Budget<'_>,
    ) -> Line {
        let next = Move::Attack(attack.clone());
        let (mut declarations, mut is_all) =
            Stretch::new(&self.ledger, &begun.state, &next).all(Seat::Active, false, budget);
        let mut follow = |Successor { picks, state }, alpha, budget: &mut Budget<'_>| {
            let reply = self.reply(&state, alpha, None, budget);
            let moves = vec![(Move::BeginCombat, begun.picks.clone()), (next.clone(), picks)];
            Line {
                lead_up: LeadUp { moves, state, blocks: reply.blocks },
                value: reply.value,
                floor: reply.floor,
                ceiling: reply.value,
            }
        };
        // An attack is never void, so there is a first.
        let mut best = follow(declarations.remove(0), alpha, budget);
        for declared in declarations {
            is_all &= best.floor < WIN && !budget.is_exhausted();
            if is_all {
                let other = follow(declared, best.merit().max(alpha), budget);
                best = Line::or(Some(best), other);
            }
        }
        Line { ceiling: if is_all { best.ceiling } else { WIN }, ..best }
    }
}
