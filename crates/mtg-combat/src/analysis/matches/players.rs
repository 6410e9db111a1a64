//! The two players. Each sees a game only through a state without the other's hand.

use std::sync::Arc;

use strum::{Display, IntoStaticStr, VariantArray};
use tiebreak_core::Budget;

use super::Match;
use crate::analysis::refereed::Tactics;
use crate::analysis::{Method, Planner, Solver};
use crate::policy::old::Old;
use crate::rules::game::{LOSS, Ledger, Move, Moves, Picks, Pool, Seat, State, Timing};
use crate::rules::{Phase, Position, Values, Weights, spelled};

/// What the old AI may spend on one combat, and on one decision. Real cards need far less.
const CHUNKS_BUDGET: u64 = 10_000_000;
const DECISION_BUDGET: u64 = 100_000_000;

/// A way to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Strategy {
    /// Follows [`Planner::plan`], and asks again whenever it learns something.
    Round,
    /// JPortal's old AI: sorceries chosen by themselves, the dearest creatures that it can
    /// cast, and the best single combat in chunks of four a side.
    Old,
    /// [`Old`](Self::Old) with the exact solver of one combat in place of its chunks.
    OneCombat,
}

spelled!(Strategy, "player");

/// Makes both players' decisions, and counts the plans and the work.
pub(super) struct Minds<'a> {
    pool: &'a Arc<Pool>,
    material_pool: &'a Pool,
    budget: u64,
    planner: Planner,
    chunks: Solver,
    exact: Solver,
    watch: &'a mut dyn FnMut(Position),
    pub plans: u64,
    pub proved_plans: u64,
    pub work: u64,
}

impl<'a> Minds<'a> {
    pub fn new(setting: &'a Match, watch: &'a mut dyn FnMut(Position)) -> Self {
        Self {
            pool: &setting.pool,
            material_pool: &setting.material_pool,
            budget: setting.budget,
            planner: Planner::new(),
            chunks: Solver::with_method(Method::Chunks),
            exact: Solver::new(),
            watch,
            plans: 0,
            proved_plans: 0,
            work: 0,
        }
    }

    /// What a player means to do from a phase on, as long as nothing unforeseen happens.
    pub fn decide(&mut self, strategy: Strategy, state: &State, phase: Phase) -> Moves {
        let position = Position::seen(self.pool, state, phase);
        let budget = &mut Budget::new(if strategy == Strategy::Round {
            self.budget
        } else {
            DECISION_BUDGET
        });
        let moves = if strategy == Strategy::Round {
            let story = self.planner.story(&position, budget);
            self.plans += 1;
            self.proved_plans += u64::from(story.is_proved);
            (self.watch)(position);
            story.moves
        } else {
            self.improvise(strategy, &position, budget)
        };
        self.work += budget.spent();
        moves
    }

    /// The old AI, which takes one step at a time.
    fn improvise(
        &mut self,
        strategy: Strategy,
        Position { state, phase, .. }: &Position,
        budget: &mut Budget<'_>,
    ) -> Moves {
        let ledger =
            Ledger::new(self.material_pool, Values::of_old_ai(Weights::default()), phase.seat());
        let solver = if strategy == Strategy::Old { &mut self.chunks } else { &mut self.exact };
        let timing = phase.timing();
        // What it does in combat, and what it expects to gain by that.
        let mut combat = |state: &State, budget: &mut Budget<'_>| {
            let (mut tactics, mut own) =
                (Tactics::new(ledger, solver), budget.portion(CHUNKS_BUDGET));
            let (moves, value) = match timing {
                Timing::BeforeCombat => {
                    let line = tactics.best_attack(state, &mut own);
                    (line.lead_up.moves, line.value)
                }
                Timing::Attacked => {
                    let reply = tactics.reply(state, LOSS, None, &mut own);
                    (vec![(Move::Block(reply.blocks), Picks::new())], reply.value)
                }
                Timing::Blocked(_) => {
                    let fight = ledger.best_damage(state, &mut own);
                    (vec![fight.play], fight.value)
                }
                Timing::AfterCombat => {
                    (vec![(Move::NextTurn, Picks::new())], ledger.balance(state))
                }
            };
            let _ = budget.spend(own.spent());
            (moves, if phase.seat() == Seat::Active { value } else { -value })
        };
        match Old::new(ledger, state, timing)
            .next_move(|state, budget| combat(state, budget).1, budget)
        {
            Some(next) => vec![next],
            None => combat(state, budget).0,
        }
    }
}
