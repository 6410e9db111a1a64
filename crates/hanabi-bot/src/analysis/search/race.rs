//! Finding out with few rollouts whether any move beats the favourite.

use std::ops::Range;

use tiebreak_core::{Budget, Exhausted};

use super::Aim;
use super::sample::{Lead, Sample};
use crate::rules::{Move, View};

const ROUNDS: usize = 3;

// Leads, in tenths of their standard error.
const ENOUGH_TO_LEAD: i32 = 7;
const ENOUGH_TO_STOP: i32 = 25;
const ENOUGH_TO_DROP: i32 = 5;

/// Races rivals against the favourite, in rounds that each double the number of orders.
pub(super) fn best(
    view: &View,
    aim: Aim,
    favourite: Move,
    rivals: &[Move],
    first_round: usize,
    budget: &mut Budget<'_>,
) -> Move {
    let rivals = rivals.iter().map(|&rival| (rival, Lead::default())).collect();
    let mut race = Race { sample: Sample::new(view, aim), favourite, rivals };
    let mut orders = 0..race.sample.rounded(first_round);
    let mut best = favourite;
    // A round that the budget cuts short counts for nothing, since it flatters the rivals.
    for _ in 0..ROUNDS {
        if race.rivals.is_empty() || race.round(orders.clone(), budget).is_err() {
            break;
        }
        let ahead = race.rivals.iter().filter(|(_, lead)| lead.exceeds(ENOUGH_TO_LEAD));
        let leader = ahead.max_by_key(|(_, lead)| lead.sum());
        best = leader.map_or(favourite, |&(rival, _)| rival);
        if leader.is_some_and(|(_, lead)| lead.exceeds(ENOUGH_TO_STOP)) {
            break;
        }
        orders = orders.end..2 * orders.end;
    }
    best
}

struct Race<'a> {
    sample: Sample<'a>,
    favourite: Move,
    rivals: Vec<(Move, Lead)>,
}

impl Race<'_> {
    /// A rival can gain only where the favourite loses, so it is tried there first, and most are
    /// dropped after a few rollouts.
    fn round(&mut self, orders: Range<usize>, budget: &mut Budget<'_>) -> Result<(), Exhausted> {
        let worths =
            orders.map(|order| Ok((self.sample.worth(self.favourite, order, budget)?, order)));
        let mut worths = worths.collect::<Result<Vec<_>, _>>()?;
        worths.sort_unstable();
        'rivals: for (rival, mut lead) in std::mem::take(&mut self.rivals) {
            for &(worth, order) in &worths {
                if worth == self.sample.ceiling()
                    && (lead == Lead::default() || lead.reversed().exceeds(ENOUGH_TO_DROP))
                {
                    continue 'rivals;
                }
                lead.add(self.sample.worth(rival, order, budget)? - worth);
            }
            self.rivals.push((rival, lead));
        }
        Ok(())
    }
}
