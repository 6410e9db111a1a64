//! Each move's chance of a perfect game.

use tiebreak_core::{Budget, Exhausted, Reason, Trace};

use super::exact;
use super::sample::{Lead, Sample, WIN};
use crate::analysis::attempt;
use crate::rules::{Move, Ply, View};

/// Larger piles are not even tried exactly, and smaller ones only for so much work.
const EXACT_PILE: u8 = 10;
const EXACT_UNITS: u64 = 100_000;
const SAMPLED_ORDERS: usize = 2000;
/// A clear lead, in tenths of its standard error.
const CLEAR: i32 = 30;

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
    /// played. The budget's unit is that of [`Search`](super::Search::choose_within), and a
    /// million are always enough.
    ///
    /// # Errors
    ///
    /// Fails when the budget runs out.
    pub fn new(view: &View, budget: &mut Budget<'_>) -> Result<Self, Exhausted> {
        Self::including(view, None, budget)
    }

    pub(crate) fn including(
        view: &View,
        extra: Option<Move>,
        budget: &mut Budget<'_>,
    ) -> Result<Self, Exhausted> {
        let is_misplay =
            |ply: &Ply| matches!(*ply, Ply::Play(card) if !view.playable().contains(card));
        let mut plies: Vec<Ply> = view.distinct_plies().filter(|ply| !is_misplay(ply)).collect();
        let extra = extra.and_then(|extra| view.ply_of(extra).ok());
        plies.extend(extra.filter(|extra| !plies.contains(extra)));

        let counted = match view.pile_size() {
            ..=EXACT_PILE => {
                attempt(budget, EXACT_UNITS, |portion| exact::chances(view, &plies, portion))?
            }
            _ => None,
        };
        let weighed = |ply, chance, worths| Weighed { choice: view.move_of(ply), chance, worths };
        let mut moves = Vec::new();
        if let Some(chances) = &counted {
            moves.extend(
                plies.iter().zip(chances).map(|(&ply, &chance)| weighed(ply, chance, Vec::new())),
            );
        } else {
            let mut sample = Sample::new(view);
            let orders = sample.rounded(SAMPLED_ORDERS);
            for ply in plies {
                let worths = (0..orders).map(|order| sample.worth(ply, order, budget));
                let worths = worths.collect::<Result<Vec<_>, _>>()?;
                let total: f64 = worths.iter().map(|&worth| f64::from(worth)).sum();
                moves.push(weighed(ply, total / f64::from(WIN) / orders as f64, worths));
            }
        }
        moves.sort_by(|a, b| b.chance.total_cmp(&a.chance));
        Ok(Self { moves, is_exact: counted.is_some() })
    }

    /// Each move with its chance from 0 to 1, the best first.
    pub fn moves(&self) -> impl Iterator<Item = (Move, f64)> {
        self.moves.iter().map(|weighed| (weighed.choice, weighed.chance))
    }

    /// Whether every order was counted, with best play to follow. If not, [`Tuned`](crate::Tuned)
    /// played on in about 2,000 orders, which understates the chances a little.
    pub const fn is_exact(&self) -> bool {
        self.is_exact
    }

    pub(crate) fn of(&self, choice: Move) -> Option<f64> {
        self.find(choice).map(|weighed| weighed.chance)
    }

    fn find(&self, choice: Move) -> Option<&Weighed> {
        self.moves.iter().find(|weighed| weighed.choice == choice)
    }

    pub(crate) fn is_clearly_better(&self, better: Move, worse: Move) -> bool {
        self.find(better).zip(self.find(worse)).is_some_and(|(better, worse)| {
            let mut lead = Lead::default();
            better.worths.iter().zip(&worse.worths).for_each(|(a, b)| lead.add(a - b));
            if self.is_exact { better.chance > worse.chance } else { lead.exceeds(CLEAR) }
        })
    }

    pub(crate) fn explain(&self, view: &View, trace: &mut impl Trace) {
        let method = if self.is_exact { "exactly" } else { "about" };
        for (choice, chance) in self.moves() {
            if let (true, Ok(ply)) = (trace.is_on(), view.ply_of(choice)) {
                let text = format_args!("a perfect game in {method} {:.1}%", 100.0 * chance);
                trace.record(Reason::new("chance", text).choosing(view.describe(ply)));
            }
        }
    }
}
