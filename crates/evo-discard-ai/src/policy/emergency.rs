//! EMERGENCY: blocking a strong attacker while life is low (R10, R11).

use tiebreak_core::{Tiebreak, Trace};

use super::hand::Run;
use super::scan::Scan;
use super::{Decision, Routine};
use crate::rules::Square;

/// R10: the empty squares that make an emergency.
pub(super) fn threatened(scan: &Scan<'_>) -> impl Iterator<Item = Square> {
    let rules = scan.rules();
    let life_is_low = scan.setup().life < rules.emergency_life;
    rules.squares().take_while(move |_| life_is_low).filter(|&square| {
        scan.setup().board[square].is_none()
            && scan.attackers(square).any(|enemy| enemy.attack >= rules.emergency_attack)
    })
}

pub(super) fn run(scan: &Scan<'_>, trace: &mut impl Trace) -> Option<Decision> {
    let first = threatened(scan).next()?;
    let life = scan.setup().life;
    trace.note("emergency scan", format_args!("life is {life} and {first} lets a strong hit in"));

    let builds = scan.hand.builds();
    let blockers = |square| {
        let longer = builds.iter().copied().filter(|build| build.len() > 1);
        let runs = longer.chain(scan.hand.cards().map(Run::from));
        runs.filter(move |run| scan.can_pay(run.cost) && scan.admits(run, square))
    };
    let Some(square) = Tiebreak::<Square>::new("EMERGENCY square")
        .highest("more attack on it", |square| scan.attack_on(*square))
        .named(|square| *square)
        .best(threatened(scan).filter(|&square| blockers(square).next().is_some()), trace)
    else {
        trace.note("EMERGENCY", "no affordable card can block");
        return None;
    };
    let block = |run: Run<'_>, why| Decision::new(run.play_on(square), Routine::Emergency, why);

    Tiebreak::<Run<'_>>::new("EMERGENCY survivor")
        .highest("higher value", |run| run.top.card.value())
        .highest("more cards", Run::len)
        .named(|run| *run)
        .best(blockers(square).filter(|run| scan.survives(&scan.placed(run, square))), trace)
        .map(|run| block(run, "life is low, and this is the best blocker that survives there"))
        .or_else(|| {
            Tiebreak::<Run<'_>>::new("EMERGENCY sacrifice")
                .lowest("cheaper", |run| run.cost)
                .lowest("lower value", |run| run.top.card.value())
                .named(|run| *run)
                .best(blockers(square), trace)
                .map(|run| {
                    block(run, "life is low and nothing survives there, so the cheapest blocks")
                })
        })
}
