//! Canto: steps IV.O, VI.F, VII.O, VIII.M and VIII.S, which are one list.

use tiebreak_core::{Tiebreak, Trace};

use super::ThreatMap;
use super::spot::{Spot, Spots};
use crate::rules::{Action, Board, Deed, PendingCanto};

/// `step` is the number that the list has after the action that came before.
pub(super) fn choose(
    board: &Board<'_>,
    threat: &ThreatMap,
    canto: PendingCanto,
    step: &'static str,
    trace: &mut impl Trace,
) -> Action {
    let (unit, start) = (canto.unit, board.tile(canto.unit));
    let spots = Spots::new(board, threat, unit, board.canto_reach(canto));
    let best = Tiebreak::<Spot>::new(step)
        .lowest("enemy threat", |spot| spot.threat)
        .highest("distance from current tile", |spot| spot.tile.spaces_to(start))
        .prefer("defense tile", |spot| spot.defensive)
        .lowest("tiles from diagonal", |spot| spot.tile.off_diagonal(start))
        .highest("special terrain", |spot| spot.terrain)
        .prefer("requires teleportation", |spot| spot.teleports)
        .lowest("movement required", |spot| spot.movement)
        .highest("tile priority", |spot| spot.priority)
        .named(|spot| spot.tile)
        .best(spots.each(spots.tiles()), trace);
    Action { unit, to: best.map_or(start, |spot| spot.tile), deed: Deed::Canto }
}
