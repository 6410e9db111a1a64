//! Where a played game was lost, and whether anyone could have known.

mod judgement;
mod losses;

use tiebreak_core::{Budget, Exhausted, Trace};

use super::{Obstacle, Solver, Verdict};
use crate::rules::{Action, Move, Record};
pub use judgement::{Cause, Judgement};
pub use losses::{Loss, Losses};

/// What became of a game's chance of the top score, with the order of the deck known.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Review {
    /// The deal could never be won.
    Unwinnable(Obstacle),
    /// The game is perfect, or could still be won where its record stops.
    #[non_exhaustive]
    NeverLost {
        /// The actions that finish it.
        rest: Vec<Action>,
    },
    /// One action lost it.
    Lost(Box<TurningPoint>),
    /// The budget ran out.
    #[non_exhaustive]
    Undecided {
        /// Whether the deal was shown to be winnable before it did.
        is_deal_winnable: bool,
    },
}

/// The action before which a game could be won, and after which it could not.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct TurningPoint {
    /// How many actions came before it.
    pub index: usize,
    /// Why the game is lost after it.
    pub obstacle: Obstacle,
    /// Actions that win from the position before it.
    pub rescue: Vec<Action>,
    /// Whether its [`Cause`] is anything but luck.
    pub is_mistake: bool,
    /// Its chance of a perfect game, for a team that sees all hands but not the order of the pile.
    pub chance: f64,
    /// The move with the highest chance.
    pub best: Move,
    /// That chance.
    pub best_chance: f64,
    /// Whether the chances are [exact](crate::Chances::is_exact).
    pub is_exact: bool,
}

impl Review {
    /// Whether the deal could be won; `None` when that is undecided.
    pub const fn is_deal_winnable(&self) -> Option<bool> {
        match self {
            Self::Unwinnable(_) => Some(false),
            Self::Undecided { is_deal_winnable: false } => None,
            _ => Some(true),
        }
    }
}

impl Solver {
    /// Finds the action that lost a game. Abandoning it does not count as one.
    ///
    /// ```
    /// use hanabi_bot::{Budget, Game, Record, Review, Rules, Setup, Solver};
    ///
    /// let record = Record::new(Game::seeded(Rules::new(Setup::new(2))?, 1, 0));
    /// let review = Solver::new().review(&record, &mut Budget::new(Solver::DEFAULT_BUDGET), &mut ());
    /// assert!(matches!(review, Review::NeverLost { .. }));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn review(
        &self,
        record: &Record,
        budget: &mut Budget<'_>,
        trace: &mut impl Trace,
    ) -> Review {
        match self.solve(record.start(), budget, trace) {
            Verdict::Lost(obstacle) => Review::Unwinnable(obstacle),
            Verdict::Undecided => Review::Undecided { is_deal_winnable: false },
            Verdict::Winnable { actions: line } => self
                .bisect(record, line, budget, trace)
                .unwrap_or(Review::Undecided { is_deal_winnable: true }),
        }
    }

    /// A lost game stays lost, so the turning point can be found by halving.
    fn bisect(
        &self,
        record: &Record,
        mut rescue: Vec<Action>,
        budget: &mut Budget<'_>,
        trace: &mut impl Trace,
    ) -> Result<Review, Exhausted> {
        let (mut winnable, mut lost) = (0, record.turn_count() + 1);
        let mut obstacle = None;
        while lost - winnable > 1 {
            // The end comes first: if it is not lost, nothing before it is.
            let actions = if obstacle.is_none() { lost - 1 } else { winnable.midpoint(lost) };
            match self.solve(record.truncated(actions).game(), budget, &mut ()) {
                Verdict::Winnable { actions: line } => {
                    trace.note("review", format_args!("winnable after {actions} actions"));
                    (winnable, rescue) = (actions, line);
                }
                Verdict::Lost(found) => {
                    trace.note(
                        "review",
                        format_args!("lost after {actions} actions ({})", found.kind()),
                    );
                    (lost, obstacle) = (actions, Some(found));
                }
                Verdict::Undecided => return Err(Exhausted),
            }
        }
        let Some(obstacle) = obstacle else { return Ok(Review::NeverLost { rest: rescue }) };
        let (game, action) = (*record.truncated(winnable).game(), record.actions()[winnable]);
        let judgement =
            self.judge(&game, action, game.rules().variant().top_score(), budget, trace)?;
        Ok(Review::Lost(Box::new(TurningPoint {
            index: winnable,
            obstacle,
            rescue,
            is_mistake: judgement.is_mistake(),
            chance: judgement.worth,
            best: judgement.best,
            best_chance: judgement.best_worth,
            is_exact: judgement.is_exact,
        })))
    }
}
