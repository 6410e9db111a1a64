//! Exact answers with the order of the deck known.
//!
//! `tuned` wins most decks. Of the rest, most losses show in one of two easier games, `pooled`
//! and `ending`, which also give the reason. What is left goes to the `prover`, and its line goes
//! through the rules engine in `witness` before anyone sees it.

mod beam;
mod best_score;
mod bounds;
mod depth_first;
mod ending;
mod goals;
mod node;
mod obstacle;
mod pile;
mod pooled;
mod prover;
#[cfg(feature = "sat")]
mod sat;
mod witness;

use tiebreak_core::{Budget, Exhausted, Trace};

use crate::analysis::Tuned;
use crate::rules::{Action, Game, Kinds, Record, View};
pub use best_score::BestScore;
use bounds::Bounds;
use node::Node;
pub use obstacle::{Obstacle, ObstacleKind};
use pile::Pile;
use prover::Prover;
use witness::Witness;

/// Whether the top score can be reached: yes, no or not known, and there will be no fourth answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Verdict {
    /// It can.
    #[non_exhaustive]
    Winnable {
        /// A way there, which the rules engine has replayed.
        actions: Vec<Action>,
    },
    /// It cannot.
    Lost(Obstacle),
    /// The budget ran out.
    Undecided,
}

impl Verdict {
    /// `None` when undecided.
    pub const fn is_winnable(&self) -> Option<bool> {
        match self {
            Self::Winnable { .. } => Some(true),
            Self::Lost(_) => Some(false),
            Self::Undecided => None,
        }
    }
}

/// Settles games for a team that knows the order of the deck.
///
/// A unit of its budgets is one position searched. Nearly all decks take under a thousand, and
/// the hardest known a few million.
///
/// ```
/// use hanabi_bot::{Budget, Game, Rules, Setup, Solver, Verdict};
///
/// let mut game = Game::seeded(Rules::new(Setup::new(2))?, 1, 0);
/// let verdict = Solver::new().solve(&game, &mut Budget::new(Solver::DEFAULT_BUDGET), &mut ());
/// if let Verdict::Winnable { actions, .. } = verdict {
///     actions.into_iter().try_for_each(|action| game.apply(action))?;
/// }
/// assert_eq!(game.view().score(), 25);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Solver {
    may_use_sat: bool,
}

impl Solver {
    /// A few minutes of work, and far more than the hardest known deck takes.
    pub const DEFAULT_BUDGET: u64 = 200_000_000;

    /// The solver that uses search alone.
    pub const fn new() -> Self {
        Self { may_use_sat: false }
    }

    /// Lets a SAT solver join in once search has spent long on a deck. It settles the rare
    /// losses that hang on the clues of the whole game, which search alone may never finish.
    ///
    /// It never turns a win into a loss or back, but may find another winning line, and spends the
    /// budget otherwise.
    #[cfg(feature = "sat")]
    #[must_use]
    pub const fn with_sat(self) -> Self {
        Self { may_use_sat: true }
    }

    /// Decides whether the top score can be reached from here.
    pub fn solve(&self, game: &Game, budget: &mut Budget<'_>, trace: &mut impl Trace) -> Verdict {
        if game.final_view(&Tuned).is_ok_and(|end| end.is_perfect()) {
            trace.note("tuned", "the strategy `tuned` wins without knowing the order");
            return Verdict::Winnable { actions: tuned_game(game).actions().to_vec() };
        }
        let spent_before = budget.spent();
        let outcome = match Obstacle::in_sight(game.view()) {
            Some(obstacle) => Ok(Err(obstacle)),
            None => self.reach_score(game, game.rules().variant().top_score(), budget),
        };
        let positions = budget.spent() - spent_before;
        match outcome {
            Ok(Ok(win)) => {
                trace.note("search", format_args!("a winning line, after {positions} positions"));
                Verdict::Winnable { actions: win.actions().to_vec() }
            }
            Ok(Err(obstacle)) => {
                trace.note(obstacle.kind().into(), obstacle.detail());
                Verdict::Lost(obstacle)
            }
            Err(Exhausted) => {
                trace
                    .note("search", format_args!("the budget ran out after {positions} positions"));
                Verdict::Undecided
            }
        }
    }

    /// A game that plays all of `goal` in the directions of `plan`, or why there is none.
    fn reach(
        &self,
        game: &Game,
        plan: &View,
        goal: Kinds,
        budget: &mut Budget<'_>,
    ) -> Result<Result<Record, Obstacle>, Exhausted> {
        let pile = Pile::new(game, plan, goal);
        let mut bounds = Bounds::new(&pile, game.rules());
        let root = Node::new(plan, goal);
        if let Some(obstacle) = Obstacle::by_bounds(game, plan, &root, &mut bounds, budget)? {
            return Ok(Err(obstacle));
        }
        let mut prover = Prover { bounds, options: *self };
        let win = Witness::new(&mut prover, plan, goal).find(&Record::new(*game), budget)?;
        Ok(win.ok_or_else(Obstacle::exhaustive))
    }
}

fn tuned_game(game: &Game) -> Record {
    let mut record = Record::new(*game);
    let outcome = record.play_out(&Tuned);
    debug_assert!(outcome.is_ok(), "`Tuned` makes only legal moves");
    record
}
