//! Step VIII: moving, and what a unit does on the way.

mod blocks;
mod chase;
mod on_the_move;

use tiebreak_core::{Tiebreak, Trace};

use super::spot::{Spot, Spots};
use super::stored::{Mover, movement_order};
use super::threats::Survey;
use crate::rules::{
    Action, Board, CombatModel, Deed, Distance, Distances, Team, Tile, TileSet, UnitId,
};

/// A unit on its way to a tile.
struct Journey<'s, M> {
    survey: &'s Survey<'s, M>,
    unit: UnitId,
    start: Tile,
    goal: Tile,
    shuffles: bool,
    spots: Spots<'s>,
    distances: Distances,
}

/// VIII.A. A unit that cedes its move keeps its action, and is asked again after anyone else's.
pub(super) fn choose<M: CombatModel>(
    survey: &Survey<'_, M>,
    trace: &mut impl Trace,
) -> Option<Action> {
    let mut queue = survey.stored.movement_order.iter().filter(|it| survey.ready.contains(it.unit));
    loop {
        let mover = queue.next()?;
        if let Some(action) = action_of(survey, mover.unit, trace) {
            if trace.is_on() {
                let order = movement_order().against_every_rival();
                let named = order.named(|it: &Mover| survey.board.title(it.unit));
                named.best(std::iter::once(mover).chain(queue), trace);
            }
            return Some(action);
        }
    }
}

fn action_of<M: CombatModel>(
    survey: &Survey<'_, M>,
    unit: UnitId,
    trace: &mut impl Trace,
) -> Option<Action> {
    let (board, name) = (survey.board, survey.board.title(unit));
    let shuffles = shuffles(board, unit);
    if shuffles {
        trace.note("VIII.B", format_args!("{name} is cramped, and would rather not stand still"));
    } else if !board.is_awake(unit) {
        trace.note("VIII", format_args!("{name} is asleep"));
        return None;
    }
    let Some(goal) = chase::goal(survey, unit, trace) else {
        trace.note("VIII.E", format_args!("{name} has nobody to go to, and stays"));
        return None;
    };
    let action = Journey::new(survey, unit, goal, shuffles).action(trace);
    if action.is_none() {
        trace.note("VIII.T", format_args!("{name} can get no nearer to its goal, and stays"));
    }
    action
}

/// VIII.B.
fn shuffles(board: &Board<'_>, unit: UnitId) -> bool {
    let tile = board.tile(unit);
    let beside = tile.at_range(1);
    let foe_is_near = || (beside | tile.at_range(2)).intersects(board.tiles_of(Team::Player));
    let is_cramped = match board.profile(unit).range {
        Some(1) => false,
        Some(_) => foe_is_near() || beside.intersects(board.state.blocks),
        None => foe_is_near() && beside.intersects(board.tiles_of(Team::Enemy)),
    };
    is_cramped && board.near(board.warp_anchors(unit).0, tile, 1).is_empty()
}

impl<'s, M: CombatModel> Journey<'s, M> {
    #[inline]
    fn new(survey: &'s Survey<'s, M>, unit: UnitId, goal: Tile, shuffles: bool) -> Self {
        let (board, spots) = (survey.board, survey.spots(unit));
        let wanted = spots.tiles()
            | blocks::in_reach(board, unit, &spots)
            | on_the_move::pivot_landings(board, unit);
        let distances = board.ground_for_distance(unit).distances_to(goal, wanted);
        Self { survey, unit, start: board.tile(unit), goal, shuffles, spots, distances }
    }

    fn action(&self, trace: &mut impl Trace) -> Option<Action> {
        let best = self.best_tile(self.spots.tiles(), trace)?;
        let plain = Action { unit: self.unit, to: best.tile, deed: Deed::Move };
        self.break_block(best, trace)
            .or_else(|| self.pivot(best, trace))
            .or_else(|| self.rally(best.tile, trace))
            .or((best.tile != self.start).then_some(plain))
    }

    #[inline]
    fn distance(&self, tile: Tile) -> Distance {
        self.distances.from(tile)
    }

    /// VIII.F or VIII.G.
    fn best_tile(&self, tiles: TileSet, trace: &mut impl Trace) -> Option<Spot> {
        if self.shuffles {
            return Tiebreak::<Spot>::new("VIII.F")
                .avoid("standing still", |spot| spot.tile == self.start)
                .lowest("distance to target", |spot| self.distance(spot.tile))
                .prefer("defense tile", |spot| spot.defensive)
                .lowest("enemy threat", |spot| spot.threat)
                .prefer("requires teleportation", |spot| spot.teleports)
                .highest("special terrain", |spot| spot.terrain)
                .highest("tile priority", |spot| spot.priority)
                .named(|spot| spot.tile)
                .best(self.spots.each(tiles), trace);
        }
        // Only an explanation needs the tiles that lose at the first step.
        let tiles = if trace.is_on() { tiles } else { self.distances.nearest(tiles) };
        Tiebreak::<Spot>::new("VIII.G")
            .lowest("distance from target", |spot| self.distance(spot.tile))
            .prefer("defense tile", |spot| spot.defensive)
            .lowest("enemy threat", |spot| spot.threat)
            .prefer("requires teleportation", |spot| spot.teleports)
            .lowest("tiles from diagonal", |spot| spot.tile.off_diagonal(self.goal))
            .highest("special terrain", |spot| spot.terrain)
            .lowest("movement required", |spot| spot.movement)
            .highest("tile priority", |spot| spot.priority)
            .named(|spot| spot.tile)
            .best(self.spots.each(tiles), trace)
    }
}
