//! The two players. Each sees a game only through a state without the other's hand.

use std::sync::Arc;

use strum::{Display, IntoStaticStr, VariantArray};
use tiebreak_core::Budget;

use super::Match;
use crate::analysis::round::Story;
use crate::analysis::{Method, Planner, Solver};
use crate::policy::old::Old;
use crate::rules::game::{Action, Battle, Clash, Declaration, Pool, State, Timing};
use crate::rules::{Block, Phase, Play, Position, Weights, spelled};

/// What the old AI may spend on one combat, and on one decision. Real cards need far less.
const CHUNKS_BUDGET: u64 = 10_000_000;
const DECISION_BUDGET: u64 = 100_000_000;
/// Budget units for putting a creature on a board, which the solver does not count.
const SETUP_COST_EACH: u64 = 100;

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
}

spelled!(Strategy, "player");

/// What a player will do from some phase on, until something unforeseen happens.
#[derive(Default)]
pub(super) struct Intent {
    pub actions: Vec<Action>,
    /// The player wants to be asked again after the actions.
    pub is_partial: bool,
    pub declaration: Declaration,
    pub play: Play,
    pub clash: Clash,
}

/// Makes both players' decisions, and counts the plans and the work.
pub(super) struct Minds<'a> {
    pool: &'a Arc<Pool>,
    material_pool: &'a Pool,
    budget: u64,
    planner: Planner,
    chunks: Solver,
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
            watch,
            plans: 0,
            proved_plans: 0,
            work: 0,
        }
    }

    /// `blocks` are those of [`Phase::Blocked`].
    pub fn decide(
        &mut self,
        strategy: Strategy,
        state: &State,
        phase: Phase,
        blocks: &[Block],
    ) -> Intent {
        let position = Position::seen(self.pool, state, phase, blocks);
        let units = if strategy == Strategy::Round { self.budget } else { DECISION_BUDGET };
        let budget = &mut Budget::new(units);
        let intent = match strategy {
            Strategy::Round => self.plan(position, budget),
            Strategy::Old => self.improvise(&position, budget).unwrap_or_default(),
        };
        self.work += budget.spent();
        intent
    }

    fn plan(&mut self, position: Position, budget: &mut Budget<'_>) -> Intent {
        let Story { opening, declaration, play, combat, sequel, is_proved, .. } =
            self.planner.story(&position, budget);
        self.plans += 1;
        self.proved_plans += u64::from(is_proved);
        let actions = if matches!(position.phase, Phase::BeforeCombat | Phase::Attacked) {
            opening
        } else {
            sequel
        };
        (self.watch)(position);
        Intent {
            actions,
            is_partial: false,
            declaration,
            play,
            clash: combat.map(|combat| combat.clash).unwrap_or_default(),
        }
    }

    /// The old AI, which takes one step at a time.
    fn improvise(
        &mut self,
        Position { state, phase, blocks, .. }: &Position,
        budget: &mut Budget<'_>,
    ) -> Option<Intent> {
        let pool = self.material_pool;
        let timing = match phase {
            Phase::BeforeCombat => Timing::BeforeCombat,
            Phase::Attacked => Timing::Attacked,
            Phase::AfterCombat => Timing::AfterCombat,
            Phase::Blocked => {
                let play = Play::new(Battle::declared(state), blocks.clone());
                let clash = Battle::new(pool, state, Weights::default())?.resolve(&play, budget);
                return Some(Intent { clash, is_partial: true, ..Intent::default() });
            }
        };
        let score = |state: &State, budget: &mut Budget<'_>| {
            self.combat(state, timing, budget).map_or(0, |(_, _, score)| score)
        };
        if let Some(action) = Old::new(pool, state, timing).next_action(score, budget) {
            return Some(Intent { actions: vec![action], is_partial: true, ..Intent::default() });
        }
        let (battle, play, _) = self.combat(state, timing, budget)?;
        let declaration =
            Declaration { attackers: battle.ids(play.attackers()), triggers: Vec::new() };
        Some(Intent { declaration, play, ..Intent::default() })
    }

    /// The old AI's attack or block, and what it expects to score by it.
    fn combat(
        &mut self,
        state: &State,
        timing: Timing,
        budget: &mut Budget<'_>,
    ) -> Option<(Battle, Play, i64)> {
        let mut own = Budget::new(CHUNKS_BUDGET);
        let combat = self.combat_by_chunks(state, timing, &mut own);
        let _ = budget.spend(own.spent() + SETUP_COST_EACH * state.size());
        combat
    }

    fn combat_by_chunks(
        &mut self,
        state: &State,
        timing: Timing,
        budget: &mut Budget<'_>,
    ) -> Option<(Battle, Play, i64)> {
        let pool = self.material_pool;
        let (battle, decision, sign) = match timing {
            Timing::BeforeCombat => {
                let battle = Battle::foreseen(pool, state, Weights::default())?;
                let decision = self.chunks.attack(&battle.board, budget, &mut ());
                (battle, decision, 1)
            }
            Timing::Attacked => {
                let battle = Battle::new(pool, state, Weights::default())?;
                let decision = self
                    .chunks
                    .reply(&battle.board, &Battle::declared(state), budget, &mut ())
                    .ok()?;
                (battle, decision, -1)
            }
            Timing::AfterCombat => return None,
        };
        let play = battle.obey(decision.play, budget);
        // The solver knows nothing of lures, so the score is that of the blocks that they force.
        let score =
            battle.board.resolve(&play, budget).map_or(decision.score, |combat| combat.score);
        Some((battle, play, sign * i64::from(score.0)))
    }
}
