//! Steps VIII.O to VIII.R: Pivot, and rallying while moving.

use tiebreak_core::{Tiebreak, Trace};

use super::Journey;
use crate::policy::assist::{gains_at_least, may_rally};
use crate::policy::spot::Spot;
use crate::rules::{Action, Assist, Board, CombatModel, Deed, Shift, Tile, TileSet, UnitId};

/// A way to end up on a tile.
#[derive(Clone, Copy, Debug)]
struct Route {
    end: Spot,
    /// The tile that it pivots from, and the ally that it pivots over.
    pivot: Option<(Tile, UnitId)>,
}

fn has_pivot(board: &Board<'_>, unit: UnitId) -> bool {
    matches!(board.usable_assist(unit), Some(Assist::Move { shift: Shift::Pivot, .. }))
        && board.is_awake(unit)
}

/// All the tiles on which the unit's Pivot might land.
#[inline]
pub(super) fn pivot_landings(board: &Board<'_>, unit: UnitId) -> TileSet {
    if !has_pivot(board, unit) {
        return TileSet::EMPTY;
    }
    let allies: TileSet = board.allies(unit).iter().map(|ally| board.tile(ally)).collect();
    allies.neighbours() & board.footing(unit)
}

impl<M: CombatModel> Journey<'_, M> {
    /// VIII.O and VIII.P.
    pub(super) fn pivot(&self, best: Spot, trace: &mut impl Trace) -> Option<Action> {
        let (board, unit) = (self.survey.board, self.unit);
        if !has_pivot(board, unit) {
            return None;
        }
        let routes = board.assistable_allies(unit).iter().flat_map(|ally| {
            self.spots.around(board.tile(ally), 1).iter().filter_map(move |from| {
                let landing = board.landing(Shift::Pivot, unit, from, ally)?;
                let end = Spot { teleports: false, ..self.spots.at(landing.user) };
                Some(Route { end, pivot: Some((from, ally)) })
            })
        });
        let priority = |it: &Route| it.pivot.map_or(0, |(from, _)| board.field().priority(from));
        let pivot = Tiebreak::<Route>::new("VIII.O")
            .lowest("distance from target", |it| self.distance(it.end.tile))
            .prefer("defense tile", |it| it.end.defensive)
            .lowest("enemy threat", |it| it.end.threat)
            .highest("priority of the tile pivoted from", priority)
            .named(|it| it.end.tile)
            .best(routes, trace)?;
        let chosen = Tiebreak::<Route>::new("VIII.P")
            .lowest("distance from target", |it| self.distance(it.end.tile))
            .prefer("defense tile", |it| it.end.defensive)
            .lowest("enemy threat", |it| it.end.threat)
            .prefer("requires teleportation", |it| it.end.teleports)
            .avoid("requires Pivot", |it| it.pivot.is_some())
            .named(|it| if it.pivot.is_some() { "Pivot" } else { "a plain move" })
            .best([Route { end: best, pivot: None }, pivot], trace)?;
        chosen.pivot.map(|(to, ally)| Action { unit, to, deed: Deed::Assist(ally) })
    }

    /// VIII.Q and VIII.R, with Chart E.
    pub(super) fn rally(&self, to: Tile, trace: &mut impl Trace) -> Option<Action> {
        let (board, unit) = (self.survey.board, self.unit);
        let assist = board.usable_assist(unit)?;
        let spread = match *assist {
            Assist::Rally { spread, .. } => spread,
            Assist::HarshCommand { .. } => 0,
            _ => return None,
        };
        let beside = board.near(board.assistable_allies(unit), to, 1);
        let eligible = beside.filter(|ally| {
            gains_at_least(board, assist, ally, 1)
                && self.survey.is_in_the_fight(ally)
                && may_rally(self.survey, unit, ally)
        });
        let mut target = Tiebreak::<UnitId>::new("VIII.Q")
            .highest("amount of stats buffed", |&ally| board.rally_gain(assist, ally).total())
            .lowest("distance from closest enemy", |&ally| board.distance_to_closest_foe(ally))
            .highest("visible stat total", |&ally| board.visible_stats(ally).total())
            .highest("slot", |&ally| board.at(ally).slot)
            .named(|&ally| board.title(ally))
            .best(eligible.iter(), trace)?;
        if spread > 0 {
            let passed_over = eligible - target;
            target = Tiebreak::<UnitId>::new("VIII.R")
                .avoid("eligible but not chosen", |&ally| passed_over.contains(ally))
                .highest("slot", |&ally| board.at(ally).slot)
                .named(|&ally| board.title(ally))
                .best((beside & board.rallied(unit, target, spread)).iter(), trace)?;
        }
        Some(Action { unit, to, deed: Deed::Assist(target) })
    }
}
