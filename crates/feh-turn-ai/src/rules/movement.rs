//! Where a unit can go: walking and being shifted.

use super::path::Ground;
use super::{Board, Distance, Shift, Status, Tile, TileSet, UnitId};

/// The tiles on which a unit can end a move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reach {
    /// Its own tile too.
    pub tiles: TileSet,
    /// Those that it cannot walk to.
    pub by_warp: TileSet,
}

/// Where a shift leaves its user and its target.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Landing {
    pub user: Tile,
    pub target: Tile,
}

impl Board<'_> {
    #[inline]
    pub(crate) fn movement(&self, unit: UnitId) -> u8 {
        let status = self.at(unit).status;
        let stalls = status.contains(Status::Stall) && status.contains(Status::ExtraMove);
        if status.contains(Status::Gravity) || stalls {
            return 1;
        }
        self.profile(unit).move_type.movement() + u8::from(status.contains(Status::ExtraMove))
    }

    /// What each tile costs the unit, with blocks as plains.
    #[inline]
    pub(super) fn ground(&self, unit: UnitId) -> Ground {
        let ground = self.field().ground(self.profile(unit).move_type);
        let is_unhindered = self.battle.holders.unhindered.contains(unit)
            && self.select_for(unit, &self.kit(unit).unhindered).next().is_some();
        if is_unhindered { Ground::even(ground.open) } else { ground }
    }

    /// The ground for a move of `movement`. A unit that is held to one space may enter any tile
    /// that it can stand on.
    #[inline]
    pub(crate) fn ground_for_move(&self, unit: UnitId, movement: u8) -> Ground {
        let ground = self.ground(unit);
        if movement == 1 { Ground::even(ground.open) } else { ground }
    }

    /// The tiles that the unit gets to over `ground` for at most `movement`, with its own.
    #[inline]
    pub(crate) fn walk(
        &self,
        unit: UnitId,
        ground: Ground,
        movement: u8,
        stops: TileSet,
    ) -> TileSet {
        if self.battle.holders.pathfinder.is_empty() {
            return ground.within(self.tile(unit), movement, stops);
        }
        let rings = ground.flood_over(self.tile(unit), stops, self.free_tiles(unit));
        rings.take(usize::from(movement) + 1).fold(TileSet::EMPTY, |all, ring| all | ring)
    }

    /// The tiles of its allies with Pathfinder.
    fn free_tiles(&self, unit: UnitId) -> TileSet {
        let holders = self.battle.holders.pathfinder & self.allies(unit);
        let finds =
            |&ally: &UnitId| self.select_for(ally, &self.kit(ally).pathfinder).next().is_some();
        holders.iter().filter(finds).map(|ally| self.tile(ally)).collect()
    }

    /// The movement that it has left after walking to a tile. After a warp that is none.
    pub(super) fn movement_left(&self, unit: UnitId, to: Tile) -> u8 {
        let movement = self.movement(unit);
        let (ground, stops) = self.hindered(unit, self.ground_for_move(unit, movement));
        let rings = ground.flood_over(self.tile(unit), stops, self.free_tiles(unit));
        rings.zip((0..=movement).rev()).find(|(ring, _)| ring.contains(to)).map_or(0, |it| it.1)
    }

    /// The ground for the AI's distances, on which a unit that breaks blocks walks through them.
    #[inline]
    pub(crate) fn ground_for_distance(&self, unit: UnitId) -> Ground {
        let ground = self.ground(unit);
        if self.profile(unit).breaks_blocks { ground } else { ground.without(self.state.blocks) }
    }

    pub(crate) fn distance_to_closest_foe(&self, unit: UnitId) -> Distance {
        let foes = self.tiles_of(self.profile(unit).team.opponent());
        self.ground_for_distance(unit).nearest(self.tile(unit), foes).0
    }

    /// The tiles that it could stand on if they were empty.
    #[inline]
    pub(crate) fn footing(&self, unit: UnitId) -> TileSet {
        self.field().ground(self.profile(unit).move_type).open - self.state.blocks
    }

    /// The tiles that it could walk to if no other unit were on the map.
    #[inline]
    pub(crate) fn open_walk(&self, unit: UnitId) -> TileSet {
        let movement = self.movement(unit);
        let ground = self.ground_for_move(unit, movement).without(self.state.blocks);
        self.walk(unit, ground, movement, TileSet::EMPTY)
    }

    /// False if no walk of the unit can end within `range` of one of some tiles.
    #[inline]
    pub(crate) fn could_come_within(&self, unit: UnitId, range: u8, tiles: TileSet) -> bool {
        !self.battle.holders.pathfinder.is_empty()
            || self.tile(unit).within(self.movement(unit) + range).intersects(tiles)
    }

    #[inline]
    pub(crate) fn has_pass(&self, unit: UnitId) -> bool {
        self.kit(unit).pass.iter().any(|clause| self.holds_for(unit, &clause.when))
    }

    /// `ground` less what the unit cannot walk through, and the tiles on which it must stop.
    #[inline]
    pub(super) fn hindered(&self, unit: UnitId, ground: Ground) -> (Ground, TileSet) {
        let ground = ground.without(self.state.blocks);
        if self.has_pass(unit) {
            return (ground, TileSet::EMPTY);
        }
        let (mut stops, is_ranged) = (TileSet::EMPTY, || self.profile(unit).weapon.range() == 2);
        for foe in (self.foes(unit) & self.battle.holders.obstruct).iter() {
            for &is_bulwark in self.select_for(foe, &self.kit(foe).obstruct) {
                stops |= self.tile(foe).at_range(1);
                if is_bulwark && is_ranged() {
                    stops |= self.tile(foe).at_range(2);
                }
            }
        }
        (ground.without(self.tiles_of(self.profile(unit).team.opponent())), stops)
    }

    pub(crate) fn reach(&self, unit: UnitId) -> Reach {
        let movement = self.movement(unit);
        let ground = self.ground_for_move(unit, movement);
        self.reach_over(unit, ground, movement, self.warp_tiles(unit))
    }

    /// Its reach, with the occupied tiles that it could walk through.
    pub(crate) fn passage(&self, unit: UnitId) -> TileSet {
        let movement = self.movement(unit);
        let (ground, stops) = self.hindered(unit, self.ground_for_move(unit, movement));
        self.walk(unit, ground, movement, stops) | self.warp_tiles(unit)
    }

    #[inline]
    pub(super) fn reach_over(
        &self,
        unit: UnitId,
        ground: Ground,
        movement: u8,
        warps: TileSet,
    ) -> Reach {
        let start = self.tile(unit);
        let (ground, stops) = self.hindered(unit, ground);
        let on_foot = (self.walk(unit, ground, movement, stops) - self.occupied()) | start;
        Reach { tiles: on_foot | warps, by_warp: warps - on_foot }
    }

    /// Where a shift from `from` would leave the two units, if both can stand there.
    pub(crate) fn landing(
        &self,
        shift: Shift,
        user: UnitId,
        from: Tile,
        target: UnitId,
    ) -> Option<Landing> {
        let at = self.tile(target);
        let others = self.occupied() - self.tile(user) - at;
        let fits = |unit, tile| (self.footing(unit) - others).contains(tile);
        // Lunge and Drag Back only bring the target to the tile that the user leaves.
        let (has_fallen, follows) =
            (!self.living().contains(target), matches!(shift, Shift::Swap | Shift::DrawBack));
        let land = |user_tile: Option<Tile>, target_tile: Option<Tile>| {
            let landing = Landing { user: user_tile?, target: target_tile? };
            let target_fits = fits(target, landing.target) || (has_fallen && follows);
            (fits(user, landing.user) && target_fits).then_some(landing)
        };
        let (dx, dy) = from.offset_to(at);
        let (ahead, back) = ((dx.signum(), dy.signum()), (-dx.signum(), -dy.signum()));
        let (beyond, behind) = (at.offset_by(ahead), from.offset_by(back));
        match shift {
            Shift::Swap => land(Some(at), Some(from)),
            _ if dx != 0 && dy != 0 => None,
            Shift::Reposition => land(Some(from), behind),
            Shift::DrawBack => land(behind, Some(from)),
            Shift::Retreat => land(behind, Some(at)),
            Shift::Pivot => land(beyond, Some(at)),
            Shift::Shove => land(Some(from), beyond),
            Shift::Smite => {
                let solid = self.field().walls | self.state.blocks;
                let crossed = beyond.filter(|&tile| !solid.contains(tile))?;
                land(Some(from), crossed.offset_by(ahead)).or_else(|| land(Some(from), beyond))
            }
        }
    }

    /// Shifts the two units if they fit. A target that has fallen stays gone.
    pub(super) fn shift(&mut self, shift: Shift, user: UnitId, target: UnitId) {
        let Some(landing) = self.landing(shift, user, self.tile(user), target) else { return };
        if self.living().contains(target) {
            self.relocate(&[(user, landing.user), (target, landing.target)]);
        } else {
            self.relocate(&[(user, landing.user)]);
        }
    }
}
