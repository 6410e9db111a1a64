//! Steps G and L of IV and VII: movement assists, and the body blocks that replace them.

use tiebreak_core::{Tiebreak, Trace};

use super::{Assister, Timing};
use crate::policy::spot::Spot;
use crate::policy::threats::threatened_foes;
use crate::rules::{Action, Board, CombatModel, Deed, Landing, Shift, TileSet, UnitId};

/// An ally, and the best tile from which to help it.
#[derive(Clone, Copy, Debug)]
struct Plan {
    target: UnitId,
    spot: Spot,
    deed: Deed,
}

impl<M: CombatModel> Assister<'_, M> {
    /// IV.L: moves an ally off the tile from which a third could attack.
    pub(super) fn clear_a_tile(&self, trace: &mut impl Trace) -> Option<Action> {
        let (survey, board) = (self.survey, self.survey.board);
        let blocked = (survey.attackers() - self.unit).filter(|ally| !survey.can_attack(ally));
        if blocked.is_empty() {
            return None;
        }
        // The highest slot among the foes that could be attacked from the target's tile.
        let freed_foe = |target: UnitId| {
            let foes = (blocked - target).iter().filter_map(|ally| {
                let range = board.profile(ally).range?;
                Some(threatened_foes(board, ally) & board.tile(target).at_range(range))
            });
            let foes = foes.flat_map(TileSet::iter).filter_map(|tile| board.occupant(tile));
            foes.map(|foe| board.at(foe).slot).max()
        };
        let plan = |target: UnitId, trace: &mut dyn Trace| {
            let tile = board.tile(target);
            let tiles = self.tiles_where(target, |to| to.user != tile && to.target != tile);
            self.plan(target, tiles, Deed::Assist(target), &mut &mut *trace)
        };
        let is_in_the_way =
            |ally| freed_foe(ally).is_some() && (board.has_acted(ally) || !survey.can_attack(ally));
        let targets = board.assistable_allies(self.unit).filter(is_in_the_way);
        let best = Tiebreak::<Plan>::new("IV.L")
            .prefer("assisted with teleport skill", |it| it.spot.teleports)
            .lowest("distance from target", |it| self.spaces_to(it.target))
            .highest("slot of the blocked enemy", |it| freed_foe(it.target).unwrap_or(0))
            .highest("tile priority", |it| board.field().priority(board.tile(it.target)))
            .named(|it| board.title(it.target))
            .best(targets.iter().filter_map(|target| plan(target, &mut ())), trace)?;
        plan(best.target, trace).map(|plan| self.action(plan))
    }

    /// VII.L: moves an ally that has acted to a less threatened tile, or stands in a foe's way.
    pub(super) fn pull_to_safety(&self, trace: &mut impl Trace) -> Option<Action> {
        let board = self.survey.board;
        if !board.is_awake(self.unit) {
            return None;
        }
        let targets = board.assistable_allies(self.unit) - self.survey.ready;
        let best = Tiebreak::<Plan>::new("VII.L")
            .prefer("assisted with teleport skill", |it| it.spot.teleports)
            .highest("visible stat total", |it| board.visible_stats(it.target).total())
            .lowest("distance from target", |it| self.spaces_to(it.target))
            .highest("slot", |it| board.at(it.target).slot)
            .named(|it| board.title(it.target))
            .best(targets.iter().filter_map(|target| self.rescue(target, &mut ())), trace)?;
        let target = best.target;
        let blocking = self.blocking_tiles(target);
        let plan = if blocking.is_empty() {
            self.rescue(target, trace)
        } else {
            let [name, ally] = [self.unit, target].map(|unit| board.title(unit));
            trace.note("VII.G.1", format_args!("{name} can bar a melee foe's way to {ally}"));
            self.plan(target, blocking, Deed::Move, trace)
        };
        plan.map(|plan| self.action(plan))
    }

    /// Chart D and VII.G, for one ally.
    fn rescue(&self, target: UnitId, trace: &mut impl Trace) -> Option<Plan> {
        let (present, threat) = (self.survey.threat_on(target), &self.survey.stored.threat);
        if present == 0 {
            return None;
        }
        let tiles = self.tiles_where(target, |to| threat.at(to.target) < present);
        self.plan(target, tiles, Deed::Assist(target), trace)
    }

    /// The tiles from which the assist is legal and lands well.
    fn tiles_where(&self, target: UnitId, is_good: impl Fn(Landing) -> bool) -> TileSet {
        let board = self.survey.board;
        let lands_well = |from| {
            let landing =
                self.assist.shift().and_then(|it| board.landing(it, self.unit, from, target));
            landing.is_some_and(&is_good)
        };
        self.spots.around(board.tile(target), self.assist.range()).filter(lands_well)
    }

    /// The tiles on which a blocker would stop a melee foe that can now get next to the target,
    /// even if only to a tile on which another foe stands.
    fn blocking_tiles(&self, target: UnitId) -> TileSet {
        let board = self.survey.board;
        let is_melee = |unit| board.profile(unit).range == Some(1);
        if !is_melee(self.unit) {
            return TileSet::EMPTY;
        }
        let beside = board.tile(target).at_range(1);
        let can_attack = |board: &Board<'_>, foe| board.passage(foe).intersects(beside);
        let foes = board.foes(target).filter(|foe| is_melee(foe) && can_attack(board, foe));
        if foes.is_empty() {
            return TileSet::EMPTY;
        }
        let mut trial = *board;
        let stops_one = |tile| {
            trial.relocate(&[(self.unit, tile)]);
            foes.iter().any(|foe| !can_attack(&trial, foe))
        };
        self.spots.tiles().filter(stops_one)
    }

    /// IV.G, and VII.G from its second key on.
    fn plan(
        &self,
        target: UnitId,
        tiles: TileSet,
        deed: Deed,
        trace: &mut impl Trace,
    ) -> Option<Plan> {
        let (board, threat) = (self.survey.board, &self.survey.stored.threat);
        let draws_back = deed != Deed::Move && self.assist.shift() == Some(Shift::DrawBack);
        let spots = self.spots.each(tiles).map(|spot| {
            let landing = board.landing(Shift::DrawBack, self.unit, spot.tile, target);
            match landing.filter(|_| draws_back) {
                Some(landing) => Spot { threat: threat.at(landing.user), ..spot },
                None => spot,
            }
        });
        let spot = Tiebreak::<Spot>::new(self.timing.step("IV.G", "VII.G"))
            .step(if self.timing == Timing::BeforeCombat { 1 } else { 2 })
            .lowest("enemy threat", |spot| spot.threat)
            .prefer("requires teleportation", |spot| spot.teleports)
            .lowest("movement required", |spot| spot.movement)
            .highest("tile priority", |spot| spot.priority)
            .named(|spot| spot.tile)
            .best(spots, trace)?;
        Some(Plan { target, spot, deed })
    }

    fn spaces_to(&self, ally: UnitId) -> u8 {
        self.survey.board.tile(self.unit).spaces_to(self.survey.board.tile(ally))
    }

    fn action(&self, plan: Plan) -> Action {
        Action { unit: self.unit, to: plan.spot.tile, deed: plan.deed }
    }
}
