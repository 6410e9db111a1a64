//! How long the enumeration's lists are.

use std::fmt::{self, Display};
use std::ops::ControlFlow;

use tiebreak_core::Budget;

use super::enumeration::Lineup;
use super::{Elimination, Enumeration};
use crate::rules::{Block, Board, Model};

/// The length of a list. It displays as `25945` or `at least 25945`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Count {
    /// The length, or a lower bound on it.
    pub number: u128,
    /// False if the length does not fit 128 bits, or the budget ran out while counting.
    pub exact: bool,
}

impl Count {
    fn saturated(number: u128) -> Self {
        Self { number, exact: number < u128::MAX }
    }
}

impl Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", if self.exact { "" } else { "at least " }, self.number))
    }
}

/// The lengths of an enumeration's three lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Counts {
    /// See [`Enumeration::attacks`].
    pub attacks: Count,
    /// See [`Enumeration::blocker_lists`].
    pub blocker_lists: Count,
    /// See [`Enumeration::combats`].
    pub combats: Count,
}

impl Enumeration {
    /// Counts the lists. A formula does it, unless an elimination looks at single pairs or gangs:
    /// then the combats are walked, under the budget.
    pub fn count(self, board: &Board, budget: &mut Budget<'_>) -> Counts {
        let model = &*board.standing();
        let lineup = self.line_up_all(model);
        let (attackers, blockers) = (lineup.attackers.len(), lineup.blockers.len());
        let combats = if self.has(Elimination::IneffectiveBlockers)
            || self.has_illegal_pairs(model, &lineup)
        {
            let mut number = 0;
            let mut tally = |_: &[Block]| {
                number += 1;
                ControlFlow::Continue(())
            };
            let exact = self.walk(model, &lineup, &mut tally, (), budget).is_ok();
            Count { number, exact }
        } else {
            self.line_ups(blockers, attackers)
        };
        let subsets = Self::new().eliminate([Elimination::DefensiveOrder]);
        Counts {
            attacks: subsets.line_ups(attackers, 1),
            blocker_lists: self.line_ups(blockers, 1),
            combats,
        }
    }

    fn has_illegal_pairs(self, model: &Model, lineup: &Lineup) -> bool {
        let present = lineup
            .blockers
            .iter()
            .fold(0_u64, |classes, &id| classes | 1 << model.blocker_class(id));
        self.has(Elimination::IllegalPairs)
            && lineup
                .attackers
                .iter()
                .any(|&id| present & !model.legal_blockers(model.attacker_class(id)) != 0)
    }

    /// The ways to put at least one of `items` into `lines`.
    fn line_ups(self, items: usize, lines: usize) -> Count {
        // `ways[k]` counts those that place k of the items so far. An item can go at the head of a
        // line or, if order matters, behind any item.
        let mut ways = vec![0_u128; items + 1];
        ways[0] = 1;
        let may_skip = !self.has(Elimination::FullBlockerList);
        for item in 0..items {
            for placed in (0..=item).rev() {
                let spots = lines + if self.has(Elimination::DefensiveOrder) { 0 } else { placed };
                ways[placed + 1] =
                    ways[placed + 1].saturating_add(ways[placed].saturating_mul(spots as u128));
                if !may_skip {
                    ways[placed] = 0;
                }
            }
        }
        Count::saturated(ways[1..].iter().fold(0, |sum, &ways| sum.saturating_add(ways)))
    }
}
