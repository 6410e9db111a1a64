//! Shares the work between the searches, which take turns with ever larger allowances.

use tiebreak_core::{Budget, Exhausted};

use super::bounds::Bounds;
use super::node::{Node, Step};
#[cfg(feature = "sat")]
use super::sat::Encoding;
use super::{Solver, beam, depth_first};
use crate::analysis::attempt;

const FIRST_ALLOWANCE: u64 = 300;
/// A beam's width, as a part of the depth-first search's allowance.
const ALLOWANCE_PER_WIDTH: u64 = 30;
/// The slack of the loosest ending to consult, round after round. Loose endings are costly, but
/// some losses show only there.
const PROVING_SLACKS: [i8; 3] = [2, 4, 6];
/// The beam does better without any but the short endings.
const BEAM_SLACK: i8 = -1;
/// SAT joins in, if it may, once the searches have spent so much.
#[cfg(feature = "sat")]
const SAT_THRESHOLD: u64 = 120_000;

#[derive(Debug)]
pub(super) struct Prover<'a> {
    pub bounds: Bounds<'a>,
    #[cfg_attr(not(feature = "sat"), expect(dead_code, reason = "SAT is its only option"))]
    pub options: Solver,
}

impl Prover<'_> {
    /// The steps that lead to a winning final round, if any do. What one round has refuted stays
    /// refuted, so the proof of a loss suffers little from being interrupted.
    pub fn winning_line(
        &mut self,
        root: &Node,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Vec<Step>>, Exhausted> {
        let mut allowance = FIRST_ALLOWANCE;
        #[cfg(feature = "sat")]
        let (mut encoding, mut searched) = (None, 0);
        for slack in PROVING_SLACKS.into_iter().cycle() {
            #[cfg(feature = "sat")]
            let spent_before = budget.spent();
            self.bounds.endings.max_slack = slack;
            let prove =
                |portion: &mut _| depth_first::winning_line(&mut self.bounds, root, portion);
            if let Some(answer) = attempt(budget, allowance, prove)? {
                return Ok(answer);
            }
            self.bounds.endings.max_slack = BEAM_SLACK;
            let width = allowance / ALLOWANCE_PER_WIDTH;
            if let line @ Some(_) = beam::winning_line(&mut self.bounds, root, width, budget)? {
                return Ok(line);
            }
            #[cfg(feature = "sat")]
            {
                searched += budget.spent() - spent_before;
                if self.options.may_use_sat && searched > SAT_THRESHOLD {
                    let sat = encoding.get_or_insert_with(|| Encoding::new(self.bounds.pile, root));
                    if let Some(answer) =
                        attempt(budget, searched, |portion| sat.winning_line(portion))?
                    {
                        return Ok(answer);
                    }
                }
            }
            allowance = allowance.saturating_add(allowance / 2);
        }
        Err(Exhausted)
    }
}
