//! The questions about a whole round.

use tiebreak_core::{Budget, Trace};

use super::explain::Explainer;
use super::search::{RoundSearch, Variation};
use super::{Plan, RoundDecision, Story};
use crate::analysis::Solver;
use crate::rules::game::{LOSS, Move, Seat, Stretch};
use crate::rules::{AttackerId, IllegalAction, Phase, Play, Position, Round};

/// Plans rounds. It keeps only empty buffers between calls, so reuse one for speed.
///
/// ```
/// use mtg_combat::round::{Planner, Round};
/// use mtg_combat::{Board, Budget, Creature, Player, Setup};
///
/// // The flyer could hit for 2, but then nobody would be home to stop the 4/4.
/// let attacker = Player::new(4, ["2/2 flying".parse()?]);
/// let defender = Player::new(20, [Creature::new(4, 4)]);
/// let round = Round::new(Board::new(Setup::new(attacker, defender))?)?;
///
/// let best = Planner::new().attack(&round, &mut Budget::new(Planner::DEFAULT_BUDGET), &mut ());
/// assert!(best.exact && best.play.attackers().is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
pub struct Planner {
    solver: Solver,
}

impl Planner {
    /// A budget that proves most positions of real games, and runs out in about a third of a second
    /// on the others. The units are those of [`Solver::DEFAULT_BUDGET`].
    pub const DEFAULT_BUDGET: u64 = 20_000_000;

    /// A planner that has allocated nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The best plan for the rest of the round. Ask again whenever something happens that it did
    /// not foresee, such as a card drawn or another block.
    pub fn plan(
        &mut self,
        position: &Position,
        budget: &mut Budget<'_>,
        trace: &mut impl Trace,
    ) -> Plan {
        let story = self.story(position, budget);
        if trace.is_on() {
            let Position { state, phase, .. } = position;
            Explainer::new(position.ledger(), state, *phase, &story).plan(
                &mut self.solver,
                budget,
                trace,
            );
        }
        Plan::new(position, &story)
    }

    pub(in crate::analysis) fn story(
        &mut self,
        position: &Position,
        budget: &mut Budget<'_>,
    ) -> Story {
        RoundSearch::new(position.ledger(), &mut self.solver).story(
            &position.state,
            position.phase,
            budget,
        )
    }

    /// The attack that is best over both combats, with a best block against it.
    pub fn attack(
        &mut self,
        round: &Round,
        budget: &mut Budget<'_>,
        trace: &mut impl Trace,
    ) -> RoundDecision {
        let scene = &round.scene;
        let story = RoundSearch::new(scene.ledger(), &mut self.solver).story(
            &scene.state,
            Phase::BeforeCombat,
            budget,
        );
        self.decide(round, Phase::BeforeCombat, &story, budget, trace)
    }

    /// The block that is best over both combats, against the attack that the board gives.
    pub fn block(
        &mut self,
        round: &Round,
        budget: &mut Budget<'_>,
        trace: &mut impl Trace,
    ) -> RoundDecision {
        self.defend(round, &round.board().given_attack(Vec::new()), budget, trace)
    }

    /// The block of these attackers that is best over both combats.
    ///
    /// # Errors
    ///
    /// Fails if an attacker does not exist or is listed twice.
    pub fn reply(
        &mut self,
        round: &Round,
        attackers: &[AttackerId],
        budget: &mut Budget<'_>,
        trace: &mut impl Trace,
    ) -> Result<RoundDecision, IllegalAction> {
        let attack = Play::new(attackers.to_vec(), Vec::new());
        round.scene.attack_of(&attack)?;
        Ok(self.defend(round, &attack, budget, trace))
    }

    /// The attacker makes the choices of its triggers at their best, and the defender then blocks.
    fn defend(
        &mut self,
        round: &Round,
        attack: &Play,
        budget: &mut Budget<'_>,
        trace: &mut impl Trace,
    ) -> RoundDecision {
        let (scene, ledger) = (&round.scene, round.scene.ledger());
        let next = Move::Attack(scene.attack_of(attack).unwrap_or_default());
        let mut search = RoundSearch::new(ledger, &mut self.solver);
        let mut best = Variation { value: LOSS - 1, ..Variation::default() };
        let (beginnings, is_all) = scene.beginnings(attack.attackers(), false, budget);
        search.is_proved &= is_all;
        for begun in beginnings {
            let (declarations, is_all) =
                Stretch::new(&ledger, &begun.state, &next).all(Seat::Active, false, budget);
            search.is_proved &= is_all;
            for declared in declarations {
                let line = search.best_defence(&declared.state, budget);
                if line.value > best.value {
                    best = Variation {
                        moves: vec![
                            (Move::BeginCombat, begun.picks.clone()),
                            (next.clone(), declared.picks),
                        ],
                        ..line
                    };
                }
            }
        }
        let story = search.finish(&scene.state, Phase::Attacked, best, budget);
        self.decide(round, Phase::Attacked, &story, budget, trace)
    }

    fn decide(
        &mut self,
        round: &Round,
        phase: Phase,
        story: &Story,
        budget: &mut Budget<'_>,
        trace: &mut impl Trace,
    ) -> RoundDecision {
        let scene = &round.scene;
        if trace.is_on() {
            Explainer::new(scene.ledger(), &scene.state, phase, story).round(
                round.board(),
                &mut self.solver,
                budget,
                trace,
            );
        }
        RoundDecision::new(scene, story)
    }
}
