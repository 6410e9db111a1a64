//! `search`: Monte Carlo playouts of `tuned`'s best few actions, over deals of the hidden cards.
//!
//! Every action is tried on the same deals (common random numbers), and the worse half is dropped
//! at each stage (sequential halving). In a playout both sides play as `tuned` does.

pub(super) mod forecast;
mod world;

use std::fmt::{self, Display};

use tiebreak_core::{Budget, Exhausted, Reason, Trace};

use self::forecast::{Features, Forecast};
use self::world::Dealer;
use super::tuned::holding::Holding;
use super::tuned::play::Squares;
use super::tuned::scale::Scale;
use super::tuned::weights::Weights;
use super::tuned::{self, play};
use crate::policy::Decision;
use crate::policy::scan::Scan;
use crate::rules::{Action, Damage, Position, Seat, Table};

/// The plays that are tried, besides passing.
const WIDTH: usize = 5;
/// The turns of each player in a playout.
const ROUNDS: u32 = 4;
/// The share of a playout's result that is settled by the forecast after each round but the last,
/// as in TD(λ). Early forecasts are biased, and late ones noisy.
const SETTLED: f32 = 0.25;
/// What a typical card of `tuned`'s appraisal counts for, against the result of a playout.
const PRIOR: f32 = 0.02;
/// More deals than this change nothing, however large the budget.
const MAX_DEALS: u32 = 1 << 16;

/// Our strongest player. It looks ahead, and sees no more than its position holds.
///
/// A unit of its budget is one decision in a playout. Smaller budgets make weaker players, down to
/// `tuned` at 0. It samples, so its answer is never proved best.
///
/// ```
/// use evo_discard_ai::{Arena, Budget, Search};
///
/// let game = Arena::default().deal(7, 0);
/// let decision = Search::decide(game.position(), &mut Budget::new(5000), &mut ());
/// assert_eq!(game.position().check(decision.action), Ok(()));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Search {
    /// What it may spend on each decision as a [`Strategy`](super::Strategy).
    pub budget: u64,
}

impl Search {
    /// The budget of [`Policy::Search`](super::Policy::Search).
    pub const DEFAULT_BUDGET: u64 = 1200;

    /// The player with so many units for each decision.
    pub const fn new(budget: u64) -> Self {
        Self { budget }
    }

    /// The next action, found within the caller's own budget.
    pub fn decide(
        position: &Position,
        budget: &mut Budget<'_>,
        trace: &mut impl Trace,
    ) -> Decision {
        decide(&Scan::new(position, None), budget, trace)
    }
}

/// An action, and how its playouts went.
struct Candidate {
    decision: Decision,
    /// `tuned`'s appraisal.
    prior: f32,
    /// The sum of the results, each from -1 to 1.
    total: f32,
    playouts: u32,
}

impl Candidate {
    fn new(decision: Decision, prior: f32) -> Self {
        Self { decision, prior, total: 0.0, playouts: 0 }
    }

    fn merit(&self) -> f32 {
        self.total / self.playouts.max(1) as f32 + PRIOR * self.prior
    }

    fn chance(&self) -> String {
        format!("{:.0}%", 50.0 + 50.0 * self.total / self.playouts.max(1) as f32)
    }
}

pub(super) fn decide(scan: &Scan<'_>, budget: &mut Budget<'_>, trace: &mut impl Trace) -> Decision {
    let mut candidates = candidates(scan);
    if candidates.len() > 1 {
        // What was found before the budget ran out stands.
        let _ = halve(scan, &mut candidates, budget);
        candidates
            .sort_by(|a, b| (b.playouts.cmp(&a.playouts)).then(b.merit().total_cmp(&a.merit())));
    }
    let [best, second, ..] = &candidates[..] else {
        return tuned::decide(scan, &Weights::FITTED, trace);
    };
    if best.playouts == 0 {
        return tuned::decide(scan, &Weights::FITTED, trace);
    }
    if trace.is_on() {
        let (count, deals) = (candidates.len(), best.playouts);
        trace.note(
            "search",
            format_args!(
                "{count} actions were played out on up to {deals} deals of the hidden cards"
            ),
        );
        let reason = Reason::new("search", "estimated chance to win")
            .comparing(best.chance(), second.chance());
        trace.record(reason.choosing(Named(scan, best)).over(Named(scan, second)));
    }
    let because = match best.decision.action {
        Action::Play { .. } => "it did best in playouts of the next turns",
        Action::Discard(_) => {
            "playing nothing did best in playouts, and this card is worth the least"
        }
        Action::Spacebar => "playing nothing did best in playouts of the next turns",
    };
    Decision::new(best.decision.action, best.decision.routine, because)
}

/// `tuned`'s best plays and its way to pass; none where it needs no second opinion.
fn candidates(scan: &Scan<'_>) -> Vec<Candidate> {
    if !play::is_possible(scan) {
        return Vec::new();
    }
    let scale = Scale::of(scan.setup(), &Weights::FITTED);
    let holding = Holding::of(scan, &scale);
    if tuned::lethal::decide(scan, &scale, &holding, &mut ()).is_some() {
        return Vec::new();
    }
    let mut plays = Vec::new();
    play::each(scan, &scale, &holding, Squares::All, |play| plays.push(*play));
    plays.sort_by(|a, b| b.net.total_cmp(&a.net));
    // Copies of a card, or squares that look alike, would crowd out the real alternatives.
    let setup = scan.setup();
    let company =
        |square| setup.rules.beside(square).map(|at| (setup.board[at], setup.enemy_board[at]));
    plays.dedup_by(|a, b| {
        a.net == b.net && a.unit == b.unit && company(a.square).eq(company(b.square))
    });
    // With no card to come, playouts in which waiting costs nothing must not make it wait for ever.
    let may_pass = scale.luck > 0.0 || plays.iter().all(|play| play.gain <= 0.0);
    let pass = may_pass.then(|| Candidate::new(tuned::pass(scan, &holding, &mut ()), 0.0));
    let plays = plays.iter().take(WIDTH).map(|play| Candidate::new(play.decision(scan), play.net));
    plays.chain(pass).collect()
}

/// Shares the budget equally among the stages that it takes to halve the candidates down to one.
fn halve(
    scan: &Scan<'_>,
    mut alive: &mut [Candidate],
    budget: &mut Budget<'_>,
) -> Result<(), Exhausted> {
    let mut dealer = Dealer::new(scan.position);
    let mut results = Vec::with_capacity(alive.len());
    while alive.len() > 1 {
        let stages = u64::from(alive.len().next_power_of_two().ilog2());
        let stage_end = budget.spent() + budget.remaining() / stages;
        for _ in 0..MAX_DEALS {
            let table = dealer.deal();
            // A deal counts only once every candidate has had it.
            results.clear();
            for candidate in &*alive {
                results.push(playout(
                    table.clone(),
                    candidate.decision.action,
                    scan.combat.custom,
                    budget,
                )?);
            }
            for (candidate, result) in alive.iter_mut().zip(&results) {
                candidate.total += result;
                candidate.playouts += 1;
            }
            if budget.spent() >= stage_end {
                break;
            }
        }
        alive.sort_by(|a, b| b.merit().total_cmp(&a.merit()));
        let half = alive.len().div_ceil(2);
        alive = &mut alive[..half];
    }
    Ok(())
}

/// How the searcher stands some turns after `first`, from -1 to 1.
fn playout(
    mut table: Table,
    first: Action,
    damage: Option<Damage<'_>>,
    budget: &mut Budget<'_>,
) -> Result<f32, Exhausted> {
    let (mut action, mut result, mut open) = (first, 0.0, 1.0);
    loop {
        budget.spend(1)?;
        table.apply(action, false, damage, &mut ()).expect("`tuned` keeps to the rules");
        if let Some(outcome) = table.outcome() {
            let end =
                outcome.winner().map_or(0.0, |winner| if winner == Seat::A { 1.0 } else { -1.0 });
            return Ok(result + open * end);
        }
        if action == Action::Spacebar && table.mover() == Seat::A {
            let forecast = Forecast::FITTED.of(&Features::of(
                table.view(Seat::A),
                table.view(Seat::B),
                damage,
            ));
            if table.turn() > ROUNDS {
                return Ok(result + open * forecast);
            }
            result += open * SETTLED * forecast;
            open *= 1.0 - SETTLED;
        }
        action = match action {
            // A discard is a way to pass.
            Action::Discard(_) => Action::Spacebar,
            _ => {
                tuned::decide(&Scan::new(table.position(), damage), &Weights::FITTED, &mut ())
                    .action
            }
        };
    }
}

/// A candidate as reasons name it.
struct Named<'s, 'a>(&'s Scan<'a>, &'s Candidate);

impl Display for Named<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(scan, Candidate { decision: Decision { action, .. }, .. }) = self;
        let Some(square) = action.square() else { return f.write_str("no play") };
        let cards = action.slots().iter().filter_map(|&slot| scan.position.held(slot));
        write!(
            f,
            "{} on {square}",
            cards.map(|card| card.name.as_str()).collect::<Vec<_>>().join(" + ")
        )
    }
}
