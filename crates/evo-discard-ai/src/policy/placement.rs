//! Where new cards go (R25, R28, R29).

use std::fmt::{self, Debug};

use tiebreak_core::{Tiebreak, Trace};

use super::hand::Run;
use super::scan::Scan;
use crate::rules::{Card, Square};

/// The squares on which a run would survive.
pub(super) fn safe_squares<'a>(scan: &Scan<'a>, run: Run<'a>) -> impl Iterator<Item = Square> {
    scan.placements(run).filter(|placed| scan.survives(placed)).map(|placed| placed.square)
}

pub(super) fn has_square<'a>(scan: &Scan<'a>, run: Run<'a>) -> bool {
    safe_squares(scan, run).next().is_some()
}

/// The best of the safe squares. A full tie goes to the lower one.
pub(super) fn best_square<'a>(
    scan: &Scan<'a>,
    run: Run<'a>,
    trace: &mut impl Trace,
) -> Option<Square> {
    if trace.is_on() {
        for placed in scan.placements(run).filter(|placed| !scan.survives(placed)) {
            let (square, life, damage) = (placed.square, placed.life, scan.damage_to(&placed));
            let text = format_args!("not {square}, where {damage} damage meets {life} life");
            trace.note("survival scan", text);
        }
    }
    let squares = safe_squares(scan, run);
    if run.top.card.mage {
        return quietest(scan, squares, trace);
    }
    let facing = |square: &Square| scan.position.enemy(*square).map(|enemy| enemy.card);
    Tiebreak::<Square>::new("placement")
        .highest("more evolved enemy", |square| Facing(facing(square).map(Card::evolution)))
        .highest("higher enemy family", |square| Facing(facing(square).map(|card| card.family.0)))
        .named(|square| *square)
        .best(squares, trace)
}

/// R29: the best of some squares for a mage.
pub(super) fn quietest(
    scan: &Scan<'_>,
    squares: impl Iterator<Item = Square>,
    trace: &mut impl Trace,
) -> Option<Square> {
    Tiebreak::<Square>::new("mage placement")
        .prefer("faces no enemy", |square| scan.position.enemy(*square).is_none())
        .lowest("less attack on it", |square| scan.attack_on(*square))
        .named(|square| *square)
        .best(squares, trace)
}

/// Something about the enemy that faces a square. No enemy ranks lowest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Facing<T>(Option<T>);

impl<T: Debug> Debug for Facing<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Some(key) => key.fmt(f),
            None => f.write_str("no enemy"),
        }
    }
}
