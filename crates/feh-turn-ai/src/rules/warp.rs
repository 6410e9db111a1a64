//! Warps: moves that need no path.

use super::path::Ground;
use super::situation::Party;
use super::{Area, Board, Status, TileSet, UnitId, UnitSet};

/// How far the Charge status warps.
const CHARGE_RANGE: u8 = 3;

impl Board<'_> {
    /// The allies near which the unit may warp, and the tiles that they offer.
    #[inline]
    pub(crate) fn warp_anchors(&self, unit: UnitId) -> (UnitSet, TileSet) {
        let warps = &self.kit(unit).warps;
        let guides = self.allies(unit) & self.battle.holders.guide;
        let has_own = warps.iter().any(|warp| !self.lacks_status_for(unit, &warp.when));
        match if has_own { self.allies(unit) } else { guides } {
            UnitSet::EMPTY => (UnitSet::EMPTY, TileSet::EMPTY),
            candidates => self.anchors_among(unit, candidates),
        }
    }

    fn anchors_among(&self, unit: UnitId, allies: UnitSet) -> (UnitSet, TileSet) {
        let (mover, mut anchors, mut tiles) =
            (Party::of(self, unit), UnitSet::EMPTY, TileSet::EMPTY);
        for ally in allies.iter() {
            let anchor = Party::of(self, ally);
            let spaces = anchor.tile.spaces_to(mover.tile);
            let own = self.situation(&mover, &anchor).links(&self.kit(unit).warps, spaces);
            let lent = self.situation(&anchor, &mover).links(&self.kit(ally).guides, spaces);
            for link in own.chain(lent) {
                anchors |= ally;
                tiles |= anchor.tile.at_range(1) | anchor.tile.at_range(1 + u8::from(link.wide));
            }
        }
        (anchors, tiles)
    }

    #[inline]
    pub(crate) fn warp_tiles(&self, unit: UnitId) -> TileSet {
        let may_warp = !self.kit(unit).warps.is_empty()
            || !self.battle.holders.guide.is_empty()
            || self.at(unit).status.contains(Status::Charge);
        if may_warp { self.find_warp_tiles(unit) } else { TileSet::EMPTY }
    }

    fn find_warp_tiles(&self, unit: UnitId) -> TileSet {
        let mut tiles = self.warp_anchors(unit).1;
        if self.at(unit).status.contains(Status::Charge) {
            tiles |= self.charge_tiles(unit);
        }
        if tiles.is_empty() { tiles } else { self.open_to_warps(unit, tiles) }
    }

    /// Those of some tiles on which a warp of the unit may end.
    pub(super) fn open_to_warps(&self, unit: UnitId, tiles: TileSet) -> TileSet {
        let mut tiles = (tiles & self.footing(unit)) - self.occupied();
        let bubbles = self.battle.holders.warp_bubble & self.foes(unit);
        for foe in bubbles.iter().filter(|_| !self.has_pass(unit)) {
            for &spaces in self.select_for(foe, &self.kit(foe).warp_bubbles) {
                tiles -= self.tile(foe).within(spaces);
            }
        }
        tiles
    }

    /// The tiles in a straight line from the unit, as far as nothing stops it.
    fn charge_tiles(&self, unit: UnitId) -> TileSet {
        let (ground, stops) = self.hindered(unit, Ground::even(self.footing(unit)));
        let start = self.tile(unit);
        let lines = self.tiles().filter(|tile| Area::Cross(0).covers(start, tile));
        Ground::even(ground.open & lines).within(start, CHARGE_RANGE, stops)
    }
}
