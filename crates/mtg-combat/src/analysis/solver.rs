//! The two questions, by any method: how to block, and how to attack.

use tiebreak_core::{Budget, Trace};

use super::explain;
use super::refereed::{Playout, Tactics};
use super::refutations::Refutations;
use super::reply::ReplySearch;
use super::subsets::SubsetSearch;
use crate::policy::Enumeration;
use crate::rules::game::Seat;
use crate::rules::{AttackerId, Board, IllegalAction, Play, Scene, Score, declared};

/// How a [`Solver`] searches. Only the exact method proves anything about creatures with abilities.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Method {
    /// Finds the best play and proves it.
    #[default]
    Exact,
    /// Scores every combat of an enumeration. It is practical up to about six creatures a side.
    Enumerate(Enumeration),
    /// Deals a large battle into battles of at most four a side, as JPortal's old AI did.
    Chunks,
}

/// A legal play, and how good it is known to be.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Decision {
    /// The attack and the blocks. [`Board::resolve`] says what they lead to.
    pub play: Play,
    /// The play's score.
    pub score: Score,
    /// Whether the score is proved to be the best.
    pub exact: bool,
    /// The score that the deciding player cannot improve on: no block scores less, or no attack
    /// more. When `exact`, it is the score.
    pub bound: Score,
}

/// Chooses blocks and attacks. It keeps only empty buffers between calls, so reuse one for speed.
///
/// ```
/// use mtg_combat::{Board, Budget, Creature, Player, Setup, Solver};
///
/// let attacker = Player::new(20, [Creature::new(4, 4), Creature::new(1, 1)]);
/// let board = Board::new(Setup::new(attacker, Player::new(20, [Creature::new(2, 2)])))?;
/// let best = Solver::new().attack(&board, &mut Budget::new(Solver::DEFAULT_BUDGET), &mut ());
/// assert!(best.exact && best.play.attackers().len() == 1); // the 1/1 stays home
/// # Ok::<(), mtg_combat::SetupError>(())
/// ```
#[derive(Debug, Default)]
pub struct Solver {
    pub(crate) method: Method,
    pub(super) search: ReplySearch,
    pub(super) refutations: Refutations,
    pub(super) subsets: SubsetSearch,
}

impl Solver {
    /// A budget that proves all ordinary boards, and runs out in a second or two on the others. A
    /// unit is some ten nanoseconds of work.
    pub const DEFAULT_BUDGET: u64 = 100_000_000;

    /// The exact solver.
    pub fn new() -> Self {
        Self::default()
    }

    /// A solver that uses this method.
    pub fn with_method(method: Method) -> Self {
        Self { method, ..Self::default() }
    }

    /// The defender's best block against the attack that the board gives: that of the creatures
    /// marked as [attacking](crate::Creature::attacking), or else of all.
    ///
    /// If every block loses, it is one that lets little damage through.
    pub fn block(
        &mut self,
        board: &Board,
        budget: &mut Budget<'_>,
        trace: &mut impl Trace,
    ) -> Decision {
        self.defend(board, board.given_attack(Vec::new()), budget, trace)
    }

    /// The defender's best block against these attackers, which attack the player.
    ///
    /// # Errors
    ///
    /// Fails if an attacker does not exist or is listed twice.
    pub fn reply(
        &mut self,
        board: &Board,
        attackers: &[AttackerId],
        budget: &mut Budget<'_>,
        trace: &mut impl Trace,
    ) -> Result<Decision, IllegalAction> {
        declared(board.attackers().len(), attackers)?;
        Ok(self.defend(board, Play::new(attackers.to_vec(), Vec::new()), budget, trace))
    }

    /// The attacker's best attack, with a best block against it.
    pub fn attack(
        &mut self,
        board: &Board,
        budget: &mut Budget<'_>,
        trace: &mut impl Trace,
    ) -> Decision {
        let decision = match board.plain_model() {
            Some(model) => self.attack_on(model, budget, trace),
            None => {
                let scene = board.scene();
                let line = Tactics::new(scene.ledger(), self).best_attack(&scene.state, budget);
                decide(&scene, &line, Seat::Active)
            }
        };
        if trace.is_on() {
            explain::attack(board, &decision, budget, trace);
        }
        decision
    }

    /// `attack` must be valid, and has no blocks.
    pub(super) fn defend(
        &mut self,
        board: &Board,
        attack: Play,
        budget: &mut Budget<'_>,
        trace: &mut impl Trace,
    ) -> Decision {
        let decision = match board.plain_model() {
            Some(model) => self.reply_on(model, attack.into_attackers(), budget, trace),
            None => {
                let scene = board.scene();
                let beginnings = scene.beginnings(attack.attackers(), false, budget);
                let orders = scene.attack_of(&attack).unwrap_or_default();
                let line =
                    Tactics::new(scene.ledger(), self).best_defence(beginnings, &orders, budget);
                decide(&scene, &line, Seat::Defending)
            }
        };
        if trace.is_on() {
            explain::block(board, &decision, budget, trace);
        }
        decision
    }
}

fn decide(scene: &Scene, line: &Playout, decider: Seat) -> Decision {
    let ledger = scene.ledger();
    let start = ledger.balance(&scene.state);
    let score = |value| ledger.score(start, value);
    let bound = if decider == Seat::Active { line.ceiling } else { line.floor };
    Decision {
        play: scene.play_of(&line.lead_up),
        score: score(line.value),
        exact: line.is_proved(),
        bound: score(bound),
    }
}
