//! A tile as a candidate, with the keys that the guide's lists compare.

use tiebreak_core::{Order, Tiebreak};

use super::ThreatMap;
use crate::rules::{Board, MoveType, Reach, Terrain, Tile, TileSet, UnitId};

#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    pub tile: Tile,
    pub defensive: bool,
    pub threat: u8,
    pub teleports: bool,
    pub terrain: SpecialTerrain,
    /// The spaces to it, or 0 for a warp.
    pub movement: u8,
    pub priority: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum SpecialTerrain {
    Regular,
    Trench,
    Forest,
    FlierTerrain,
}

/// The tiles that one unit can move to.
pub(super) struct Spots<'s> {
    board: &'s Board<'s>,
    threat: &'s ThreatMap,
    start: Tile,
    is_cavalry: bool,
    reach: Reach,
}

impl<'s> Spots<'s> {
    #[inline]
    pub fn new(board: &'s Board<'s>, threat: &'s ThreatMap, unit: UnitId, reach: Reach) -> Self {
        let is_cavalry = board.profile(unit).move_type == MoveType::Cavalry;
        Self { board, threat, start: board.tile(unit), is_cavalry, reach }
    }

    #[inline]
    pub fn tiles(&self) -> TileSet {
        self.reach.tiles
    }

    /// The tiles from which something at `range` can be done to a tile.
    #[inline]
    pub fn around(&self, tile: Tile, range: u8) -> TileSet {
        tile.at_range(range) & self.reach.tiles
    }

    #[inline]
    pub fn each(&self, tiles: TileSet) -> impl Iterator<Item = Spot> {
        tiles.iter().map(|tile| self.at(tile))
    }

    #[inline(always)]
    pub fn at(&self, tile: Tile) -> Spot {
        let field = self.board.field();
        let teleports = !self.reach.by_warp.is_empty() && self.reach.by_warp.contains(tile);
        let terrain = field.terrain(tile);
        Spot {
            tile,
            defensive: terrain.is_defensive(),
            threat: self.threat.at(tile),
            teleports,
            terrain: match terrain {
                Terrain::FliersOnly => SpecialTerrain::FlierTerrain,
                Terrain::Forest | Terrain::DefensiveForest => SpecialTerrain::Forest,
                Terrain::Trench | Terrain::DefensiveTrench if self.is_cavalry => {
                    SpecialTerrain::Trench
                }
                _ => SpecialTerrain::Regular,
            },
            movement: if teleports { 0 } else { self.start.spaces_to(tile) },
            priority: field.priority(tile),
        }
    }
}

/// The tile from which to act: III.C and VII.F, and IV.F and VIII.J, which the guide leaves blank.
#[inline]
pub(super) fn acting_tile(name: &'static str) -> Tiebreak<Spot, impl Order<Spot>> {
    Tiebreak::<Spot>::new(name)
        .prefer("defense tile", |spot| spot.defensive)
        .lowest("enemy threat", |spot| spot.threat)
        .prefer("requires teleportation", |spot| spot.teleports)
        .highest("special terrain", |spot| spot.terrain)
        .lowest("movement required", |spot| spot.movement)
        .highest("tile priority", |spot| spot.priority)
}
