//! The post's logic flow, top to bottom. The first routine that finds an action wins.

use tiebreak_core::Trace;

use super::hand::Run;
use super::scan::Scan;
use super::{Decision, Routine, build, discard, emergency, evolve, mage};
use crate::rules::{Action, Rank, Row};

pub(crate) fn decide(scan: &Scan<'_>, trace: &mut impl Trace) -> Decision {
    board_scan(scan, trace).or_else(|| discard_actions(scan, trace)).unwrap_or_else(|| draw(trace))
}

fn board_scan(scan: &Scan<'_>, trace: &mut impl Trace) -> Option<Decision> {
    // The post lists the maxed scan last, but it aborts all actions.
    maxed(scan, trace)
        .or_else(|| mage::run(scan, trace))
        .or_else(|| emergency::run(scan, trace))
        .or_else(|| evolve::injured(scan, trace))
}

fn discard_actions(scan: &Scan<'_>, trace: &mut impl Trace) -> Option<Decision> {
    let builds = scan.hand.builds();
    let build_first = scan.setup().build_in_progress || scan.hand.has_merlin();
    discard::modified_maxed(scan, trace)
        .or_else(|| build_first.then(|| build::run(scan, &builds, trace))?)
        .or_else(|| evolve::board_build(scan, trace))
        .or_else(|| (!build_first).then(|| build::run(scan, &builds, trace))?)
        .or_else(|| build::lone_card(scan, &builds, trace))
        .or_else(|| traffic_jam(scan, &builds, trace))
        .or_else(|| scan.hand.is_full().then(|| discard::ordinary(scan, &builds, trace))?)
}

/// R15.
fn maxed(scan: &Scan<'_>, trace: &mut impl Trace) -> Option<Decision> {
    (scan.is_row_maxed(Row::Front) && scan.is_row_maxed(Row::Back)).then(|| {
        trace.note("maxed scan", "no square is empty and no card can evolve");
        Decision::new(Action::Spacebar, Routine::Maxed, "both rows are maxed")
    })
}

/// R21, R34.
fn traffic_jam<'a>(
    scan: &Scan<'a>,
    builds: &[Run<'a>],
    trace: &mut impl Trace,
) -> Option<Decision> {
    let is_due = scan.hand.is_full() || !scan.rules().jam_needs_full_hand;
    let lowest_rank = scan.hand.cards().map(|held| held.card.rank).min()?;
    if !is_due || lowest_rank < Rank::Sergeant {
        return None;
    }
    trace.note("TRAFFIC_JAM", "every card in the hand is at least a sergeant");
    build::jammed_captain(scan, trace)
        .or_else(|| discard::strong_card(scan, builds, Routine::TrafficJam, trace))
}

/// R22.
fn draw(trace: &mut impl Trace) -> Decision {
    trace.note("hand scan", "nothing is to be played, and a slot is open");
    Decision::new(Action::Spacebar, Routine::Draw, "a slot is open for the next card")
}
