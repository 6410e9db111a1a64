//! Each move's chance of a perfect game.

use tiebreak_core::{Budget, Exhausted, Reason, Trace};

use super::expectimax::{self, Expectimax};
use super::sample::{Lead, Sample};
use super::{Aim, exact};
use crate::analysis::attempt;
use crate::rules::{Move, View};

/// The most work to spend on counting every order.
const EXACT_UNITS: u64 = 100_000;
const SAMPLED_ORDERS: usize = 2000;

/// The chance of a perfect game after each move, for a team that sees all hands but not the order
/// of the pile.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Chances {
    /// The best first.
    moves: Vec<Weighed>,
    is_exact: bool,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Weighed {
    choice: Move,
    chance: f64,
    /// On each sampled order, if there were any.
    worths: Vec<i8>,
}

impl Chances {
    /// Weighs the legal moves, but for misplays, with one card standing for all that can never be
    /// played. The budget's unit is that of [`Search`](super::Search::choose_within).
    ///
    /// # Errors
    ///
    /// Fails when the budget runs out.
    pub fn new(view: &View, budget: &mut Budget<'_>) -> Result<Self, Exhausted> {
        Self::weigh(view, Aim::Perfect, None, budget)
    }

    /// The same for any aim, so that a "chance" may be a mean score, and with one more move.
    pub(crate) fn weigh(
        view: &View,
        aim: Aim,
        extra: Option<Move>,
        budget: &mut Budget<'_>,
    ) -> Result<Self, Exhausted> {
        Self::weigh_on(SAMPLED_ORDERS, view, aim, extra, budget)
    }

    /// The same with half the noise.
    pub(crate) fn weigh_closely(
        view: &View,
        aim: Aim,
        extra: Option<Move>,
        budget: &mut Budget<'_>,
    ) -> Result<Self, Exhausted> {
        Self::weigh_on(4 * SAMPLED_ORDERS, view, aim, extra, budget)
    }

    fn weigh_on(
        orders: usize,
        view: &View,
        aim: Aim,
        extra: Option<Move>,
        budget: &mut Budget<'_>,
    ) -> Result<Self, Exhausted> {
        let is_misplay =
            |chosen: &Move| matches!(*chosen, Move::Play(card) if !view.is_playable(card));
        let mut choices: Vec<Move> =
            view.distinct_moves().filter(|chosen| !is_misplay(chosen)).collect();
        choices
            .extend(extra.filter(|&extra| view.ply_of(extra).is_ok() && !choices.contains(&extra)));

        let count = |portion: &mut Budget<'_>| match aim {
            Aim::Perfect if view.rules().is_regular() => exact::chances(view, &choices, portion),
            _ => {
                let mut search = Expectimax::new(aim, view.rules().variant().top_score(), portion);
                choices.iter().map(|&chosen| search.worth(view, chosen)).collect()
            }
        };
        let counted = match view.pile_size() {
            ..=expectimax::MAX_PILE => attempt(budget, EXACT_UNITS, count)?,
            _ => None,
        };
        let (mut moves, mut sample) = (Vec::new(), Sample::new(view, aim));
        for (index, &choice) in choices.iter().enumerate() {
            let orders = if counted.is_some() { 0 } else { sample.rounded(orders) };
            let worths = (0..orders).map(|order| sample.worth(choice, order, budget));
            let worths = worths.collect::<Result<Vec<_>, _>>()?;
            let chance =
                counted.as_ref().map_or_else(|| sample.mean(&worths), |exact| exact[index]);
            moves.push(Weighed { choice, chance, worths });
        }
        moves.sort_by(|a, b| b.chance.total_cmp(&a.chance));
        Ok(Self { moves, is_exact: counted.is_some() })
    }

    /// Each move with its chance from 0 to 1, the best first.
    pub fn moves(&self) -> impl Iterator<Item = (Move, f64)> {
        self.moves.iter().map(|weighed| (weighed.choice, weighed.chance))
    }

    /// Whether every order was counted, with best play to follow. If not, [`Tuned`](crate::Tuned)
    /// played on in about 2,000 orders, down to the last few cards, which understates the chances a little.
    pub const fn is_exact(&self) -> bool {
        self.is_exact
    }

    pub(crate) fn of(&self, choice: Move) -> Option<f64> {
        self.find(choice).map(|weighed| weighed.chance)
    }

    fn find(&self, choice: Move) -> Option<&Weighed> {
        self.moves.iter().find(|weighed| weighed.choice == choice)
    }

    /// Whether one move is ahead: at all where that is exact, or by so many tenths of the standard error.
    pub(crate) fn leads(&self, better: Move, worse: Move, tenths: i32) -> bool {
        self.find(better).zip(self.find(worse)).is_some_and(|(better, worse)| {
            let mut lead = Lead::default();
            better.worths.iter().zip(&worse.worths).for_each(|(a, b)| lead.add(a - b));
            if self.is_exact { better.chance > worse.chance } else { lead.exceeds(tenths) }
        })
    }

    pub(crate) fn explain(&self, view: &View, aim: Aim, trace: &mut impl Trace) {
        let method = if self.is_exact { "exactly" } else { "about" };
        let is_on = trace.is_on();
        for (choice, chance) in self.moves().filter(|_| is_on) {
            let reason = match aim {
                Aim::Perfect => Reason::new(
                    "chance",
                    format_args!("a perfect game in {method} {:.1}%", 100.0 * chance),
                ),
                Aim::Score => {
                    Reason::new("mean", format_args!("a mean score of {method} {chance:.2}"))
                }
            };
            trace.record(reason.choosing(view.describe(choice)));
        }
    }
}
