//! Plays on empty squares: BUILD, lone cards and the captain of `TRAFFIC_JAM`.

use tiebreak_core::{Tiebreak, Trace};

use super::hand::Run;
use super::placement::{best_square, has_square};
use super::scan::Scan;
use super::{Decision, Routine};
use crate::rules::{Action, Rank};

/// BUILD (R16, R20, R26, R27).
pub(super) fn run<'a>(
    scan: &Scan<'a>,
    builds: &[Run<'a>],
    trace: &mut impl Trace,
) -> Option<Decision> {
    let Some(build) = Tiebreak::<Run<'a>>::new("BUILD")
        .prefer("a build by itself", |build| build.len() == 1)
        .highest("higher value", |build| build.top.card.value())
        .named(|build| *build)
        .best(builds.iter().copied().filter(|&build| has_square(scan, build)), trace)
    else {
        if !builds.is_empty() {
            trace.note("survival scan", "no build has an empty square on which it survives");
        }
        return None;
    };
    if scan.can_pay(build.cost) {
        let because = if build.top.card.mage {
            "it is the best build, and a mage takes the quietest square"
        } else {
            "it is the best build, and takes the best square on which it survives"
        };
        return place(scan, build, Routine::Build, because, trace);
    }
    let (cost, points) = (build.cost, scan.setup().spawn_points);
    trace.note("BUILD", format_args!("it costs {cost} and there are {points} points"));
    if scan.hand.is_full() {
        trace.note("stagnation scan", "the hand is full, so waiting would draw nothing");
        return None;
    }
    let because = "the best build needs more points, and a slot is open meanwhile";
    Some(Decision::new(Action::Spacebar, Routine::Build, because))
}

/// The option `play_lone_cards`, which is not from the post.
pub(super) fn lone_card<'a>(
    scan: &Scan<'a>,
    builds: &[Run<'a>],
    trace: &mut impl Trace,
) -> Option<Decision> {
    if !scan.rules().play_lone_cards {
        return None;
    }
    let lone_cards = scan
        .affordable_cards()
        .filter(|held| held.card.is_strong() && !builds.iter().any(|build| build.contains(held)));
    let lone = Tiebreak::<Run<'a>>::new("lone card")
        .highest("higher value", |run| run.top.card.value())
        .named(|run| *run)
        .best(lone_cards.map(Run::from).filter(|&run| has_square(scan, run)), trace)?;
    place(scan, lone, Routine::Build, "it is the best lone sergeant or captain", trace)
}

/// The first half of `TRAFFIC_JAM` (R34).
pub(super) fn jammed_captain(scan: &Scan<'_>, trace: &mut impl Trace) -> Option<Decision> {
    let captains = scan.affordable_cards().filter(|held| held.card.rank == Rank::Captain);
    let captain = Tiebreak::<Run<'_>>::new("TRAFFIC_JAM captain")
        .highest("more evolved", |run| run.top.card.evolution())
        .highest("higher value", |run| run.top.card.value())
        .named(|run| *run)
        .best(captains.map(Run::from).filter(|&run| has_square(scan, run)), trace)?;
    let because = "the hand is jammed, and this is its most evolved playable captain";
    place(scan, captain, Routine::TrafficJam, because, trace)
}

fn place<'a>(
    scan: &Scan<'a>,
    run: Run<'a>,
    routine: Routine,
    because: &'static str,
    trace: &mut impl Trace,
) -> Option<Decision> {
    Some(Decision::new(run.play_on(best_square(scan, run, trace)?), routine, because))
}
