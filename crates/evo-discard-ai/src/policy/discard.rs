//! The discard priorities (R17, R23, R34). Each drops the weakest card that it applies to.

use tiebreak_core::Trace;

use super::hand::{Held, Run, weakest};
use super::scan::Scan;
use super::{Decision, Routine};
use crate::rules::{Action, Rank, Row};

/// R17.
pub(super) fn modified_maxed(scan: &Scan<'_>, trace: &mut impl Trace) -> Option<Decision> {
    if !scan.hand.is_full() || !scan.is_row_maxed(Row::Back) {
        return None;
    }
    let because = "it may only go on the back row, which is maxed";
    Bin { scan, routine: Routine::ModifiedMaxed, trace }.take(
        "modified MAXED scan",
        because,
        |held| held.card.rear_only,
    )
}

/// R23. The post's list can run dry, and then goes on with that of `TRAFFIC_JAM`.
pub(super) fn ordinary<'a>(
    scan: &Scan<'a>,
    builds: &[Run<'a>],
    trace: &mut impl Trace,
) -> Option<Decision> {
    let mut bin = Bin { scan, routine: Routine::Discard, trace };
    bin.take("discard 1", "it is the weakest private with no relation", |held| {
        held.card.rank == Rank::Private && !scan.is_related(held)
    })
    .or_else(|| {
        bin.take("discard 2", "it is the weakest corporal with no relation", |held| {
            held.card.rank == Rank::Corporal && !scan.is_related(held)
        })
    })
    .or_else(|| {
        bin.take("discard 3", "it is the weakest private with a relation", |held| {
            held.card.rank == Rank::Private
        })
    })
    .or_else(|| strong_card(scan, builds, Routine::Discard, trace))
}

/// The second half of `TRAFFIC_JAM` (R34). It finds a card in any hand that has one.
pub(super) fn strong_card<'a>(
    scan: &Scan<'a>,
    builds: &[Run<'a>],
    routine: Routine,
    trace: &mut impl Trace,
) -> Option<Decision> {
    let mut bin = Bin { scan, routine, trace };
    bin.take("TRAFFIC_JAM 1", "it is the weakest sergeant with no relation", |held| {
        held.card.rank == Rank::Sergeant && !scan.is_related(held)
    })
    .or_else(|| {
        bin.take("TRAFFIC_JAM 2", "it is a captain that is weaker than a build", |held| {
            held.card.rank == Rank::Captain
                && !builds.iter().any(|build| build.contains(held))
                && builds.iter().any(|build| held.card.value() < build.top.card.value())
        })
    })
    .or_else(|| {
        let longer = builds.iter().filter(|build| build.len() > 1);
        let build = longer.min_by_key(|build| build.top.card.value())?;
        bin.take("TRAFFIC_JAM 3", "it is the weakest card of the weakest build", |held| {
            build.contains(held)
        })
    })
    .or_else(|| bin.take("last resort", "no priority applies, and it is the weakest", |_| true))
}

/// What the priorities of one list have in common.
struct Bin<'s, 'a, T> {
    scan: &'s Scan<'a>,
    routine: Routine,
    trace: &'s mut T,
}

impl<'a, T: Trace> Bin<'_, 'a, T> {
    fn take(
        &mut self,
        priority: &str,
        because: &'static str,
        applies: impl Fn(&Held<'a>) -> bool,
    ) -> Option<Decision> {
        let held = weakest().best(self.scan.hand.cards().filter(applies), self.trace)?;
        self.trace.note(priority, because);
        Some(Decision::new(Action::Discard(held.slot), self.routine, because))
    }
}
