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

use super::{Method, Solver};
use crate::rules::LeadUp;
use crate::rules::game::{Attack, Id, LOSS, Ledger, Move, Seat, State, Stretch, Successor, WIN};

/// What one reply may spend on its proof, in each round of a search.
const EFFORTS: [u64; 3] = [500_000, 5_000_000, u64::MAX];

/// A combat up to its blocks, and what is known of its worth. All values are balances at its end.
#[derive(Clone, Debug)]
pub(super) struct Playout {
    pub lead_up: LeadUp,
    /// What it is worth against those blocks.
    pub value: i64,
    /// The attacker is sure of this against any block.
    pub floor: i64,
    /// No choice of the attacker's that was searched is worth more.
    pub ceiling: i64,
}

impl Playout {
    fn unsearched(state: State, value: i64) -> Self {
        Self {
            lead_up: LeadUp { moves: Vec::new(), state, blocks: Vec::new() },
            value,
            floor: LOSS,
            ceiling: WIN,
        }
    }

    pub fn is_proved(&self) -> bool {
        self.floor >= self.ceiling
    }

    /// What to rank it by. An unproved value is taken on trust, since more search rarely lowers
    /// it, but a win must be proved.
    fn merit(&self) -> i64 {
        if self.value == WIN { self.floor } else { self.value }
    }

    /// The attacker's choice between two playouts.
    fn or(known: Option<Self>, other: Self) -> Self {
        let Some(known) = known else { return other };
        let ceiling = known.ceiling.max(other.ceiling);
        Self { ceiling, ..if other.merit() > known.merit() { other } else { known } }
    }
}

/// A search of the attacker's choices that may start from a known playout.
type Sweep<'r, 'a> = dyn FnMut(&mut Tactics<'a>, Option<Playout>, &mut Budget<'_>) -> Playout + 'r;

/// The search for one combat of a game.
pub(super) struct Tactics<'a> {
    ledger: Ledger<'a>,
    solver: &'a mut Solver,
    /// The last good block, as pairs of attacker and blocker. It often refutes the next attack too.
    killer: Vec<[Id; 2]>,
    /// What one reply may spend on its proof.
    effort: u64,
}

impl<'a> Tactics<'a> {
    pub fn new(ledger: Ledger<'a>, solver: &'a mut Solver) -> Self {
        Self { ledger, solver, killer: Vec::new(), effort: u64::MAX }
    }

    /// Runs a `search` of the attacker's choices with ever more effort for each reply. The best block
    /// is found long before it is proved, so only the choice that comes out best gets a whole proof.
    /// Each round starts from the best playout of the one before.
    fn deepen(&mut self, search: &mut Sweep<'_, 'a>, budget: &mut Budget<'_>) -> Playout {
        self.effort = EFFORTS[0];
        let mut best = search(self, None, budget);
        for effort in EFFORTS[1..].iter().map(Some).chain([None]) {
            if best.is_proved() || budget.is_exhausted() || self.solver.method != Method::Exact {
                break;
            } else if best.floor < best.value && (best.ceiling == best.value || effort.is_none()) {
                self.effort = u64::MAX;
                let reply = self.reply(&best.lead_up.state, LOSS - 1, None, budget);
                best.floor = best.floor.max(reply.floor);
                if reply.ceiling() <= best.value {
                    (best.lead_up.blocks, best.value) = (reply.blocks, reply.value);
                }
                if best.is_proved() || best.floor < best.value {
                    break;
                }
            }
            let Some(&effort) = effort else { break };
            self.effort = effort;
            let (ceiling, is_sure) = (best.ceiling, best.floor == best.value);
            // One that is taken on trust must be found again, in case it is worth less.
            let next = search(
                self,
                is_sure.then(|| Playout { ceiling: best.value, ..best.clone() }),
                budget,
            );
            let is_better =
                next.value <= ceiling && (next.merit() >= best.merit() || !budget.is_exhausted());
            best = Playout {
                ceiling: next.ceiling.min(ceiling),
                ..if is_better { next } else { best }
            };
        }
        best
    }

    /// The best block of an attack, after the attacker's best choices for its triggers. The
    /// `beginnings` of combat come with whether they are all.
    pub fn best_defence(
        &mut self,
        (beginnings, is_all): (Vec<Successor>, bool),
        attack: &Attack,
        budget: &mut Budget<'_>,
    ) -> Playout {
        let search = &mut |tactics: &mut Self,
                           mut best: Option<Playout>,
                           budget: &mut Budget<'_>| {
            let mut is_all = is_all;
            for (index, begun) in beginnings.iter().enumerate() {
                let alpha = best.as_ref().map_or(LOSS - 1, Playout::merit);
                if alpha < WIN && (index == 0 || !budget.is_exhausted()) {
                    best = Some(Playout::or(best, tactics.declare(begun, attack, alpha, budget)));
                } else {
                    is_all = false;
                }
            }
            let best = best.unwrap_or_else(|| Playout::unsearched(State::default(), 0));
            Playout { ceiling: if is_all { best.ceiling } else { WIN }, ..best }
        };
        self.deepen(search, budget)
    }

    /// The same from one beginning.
    fn declare(
        &mut self,
        begun: &Successor,
        attack: &Attack,
        alpha: i64,
        budget: &mut Budget<'_>,
    ) -> Playout {
        let next = Move::Attack(attack.clone());
        let (mut declarations, mut is_all) =
            Stretch::new(&self.ledger, &begun.state, &next).all(Seat::Active, false, budget);
        let mut follow = |Successor { picks, state }, alpha, budget: &mut Budget<'_>| {
            let reply = self.reply(&state, alpha, None, budget);
            let ceiling = reply.ceiling();
            let moves = vec![(Move::BeginCombat, begun.picks.clone()), (next.clone(), picks)];
            Playout {
                lead_up: LeadUp { moves, state, blocks: reply.blocks },
                value: reply.value,
                floor: reply.floor,
                ceiling,
            }
        };
        // An attack is never void, so there is a first.
        let mut best = follow(declarations.remove(0), alpha, budget);
        for declared in declarations {
            is_all &= best.floor < WIN && !budget.is_exhausted();
            if is_all {
                let other = follow(declared, best.merit().max(alpha), budget);
                best = Playout::or(Some(best), other);
            }
        }
        Playout { ceiling: if is_all { best.ceiling } else { WIN }, ..best }
    }
}
