//! Kinds of tile, and the part of a map that never changes.

use super::limits::{MAX_HEIGHT, MAX_WIDTH};
use super::path::Ground;
use super::{MoveType, SetupError, SetupErrorKind, Tile, TileSet};

/// What a tile is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Terrain {
    /// `.`: costs everyone 1.
    Plain,
    /// `F`: costs infantry 2, and stops cavalry.
    Forest,
    /// `=`: costs cavalry 3.
    Trench,
    /// `D`: a unit here has 30% more Def and Res.
    DefensivePlain,
    /// `G`: a forest that is also defensive.
    DefensiveForest,
    /// `E`: a trench that is also defensive.
    DefensiveTrench,
    /// `^`: mountain, water or lava.
    FliersOnly,
    /// `#`: nobody can enter it.
    Wall,
    /// `1`: a block that one more hit turns into a plain.
    CrackedBlock,
    /// `2`: a block that takes two hits.
    Block,
}

impl Terrain {
    const ALL: [Self; 10] = [
        Self::Plain,
        Self::Forest,
        Self::Trench,
        Self::DefensivePlain,
        Self::DefensiveForest,
        Self::DefensiveTrench,
        Self::FliersOnly,
        Self::Wall,
        Self::CrackedBlock,
        Self::Block,
    ];

    /// Its character in a row of a map.
    pub const fn symbol(self) -> char {
        b".F=DGE^#12"[self as usize] as char
    }

    /// Whether a unit here has 30% more Def and Res.
    pub const fn is_defensive(self) -> bool {
        matches!(self, Self::DefensivePlain | Self::DefensiveForest | Self::DefensiveTrench)
    }

    fn from_symbol(symbol: char) -> Option<Self> {
        Self::ALL.into_iter().find(|terrain| terrain.symbol() == symbol.to_ascii_uppercase())
    }
}

/// A map's size and terrain. Blocks are as the battle began; the board knows which still stand.
#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub width: u8,
    pub height: u8,
    pub tiles: TileSet,
    pub walls: TileSet,
    pub blocks: TileSet,
    pub sturdy_blocks: TileSet,
    terrain: [Terrain; Tile::COUNT],
    /// For each move type, with blocks as plains.
    grounds: [Ground; 4],
}

impl Field {
    pub fn parse(rows: &[String]) -> Result<Self, SetupError> {
        let (width, height) = (rows.first().map_or(0, |row| row.chars().count()), rows.len());
        if !(1..=MAX_WIDTH.into()).contains(&width) || height > MAX_HEIGHT.into() {
            return Err(SetupError::at("map", SetupErrorKind::MapSize { width, height }));
        }
        let mut terrain = [Terrain::Wall; Tile::COUNT];
        let mut by_terrain = [TileSet::EMPTY; Terrain::ALL.len()];
        for (y, row) in (0..).zip(rows) {
            let fault = |kind| SetupError::at(format_args!("map[{y}]"), kind);
            let length = row.chars().count();
            if length != width {
                return Err(fault(SetupErrorKind::RaggedRow { length, width }));
            }
            for (tile, symbol) in (0..).map_while(|x| Tile::new(x, y)).zip(row.chars()) {
                terrain[tile.index()] = Terrain::from_symbol(symbol)
                    .ok_or_else(|| fault(SetupErrorKind::UnknownTerrain(symbol)))?;
                by_terrain[terrain[tile.index()] as usize] |= tile;
            }
        }
        Ok(Self::classify([width as u8, height as u8], terrain, &by_terrain))
    }

    fn classify(
        [width, height]: [u8; 2],
        terrain: [Terrain; Tile::COUNT],
        by_terrain: &[TileSet],
    ) -> Self {
        use Terrain::*;
        let of = |kinds: &[Terrain]| {
            kinds.iter().fold(TileSet::EMPTY, |tiles, &kind| tiles | by_terrain[kind as usize])
        };
        let tiles = of(&Terrain::ALL);
        let (blocks, sturdy_blocks) = (of(&[CrackedBlock, Block]), of(&[Block]));
        let (forests, trenches) = (of(&[Forest, DefensiveForest]), of(&[Trench, DefensiveTrench]));
        let walls = of(&[Wall]);
        let land = tiles - walls - of(&[FliersOnly]);
        let grounds = [
            Ground::new(land, forests, 2),
            Ground::even(land),
            Ground::new(land - forests, trenches, 3),
            Ground::even(tiles - walls),
        ];
        Self { width, height, tiles, walls, blocks, sturdy_blocks, terrain, grounds }
    }

    #[inline]
    pub fn terrain(&self, tile: Tile) -> Terrain {
        self.terrain[tile.index()]
    }

    #[inline]
    pub fn ground(&self, move_type: MoveType) -> Ground {
        self.grounds[move_type as usize]
    }

    pub fn tile_at(&self, [x, y]: [u8; 2]) -> Option<Tile> {
        Tile::new(x, y).filter(|&tile| self.tiles.contains(tile))
    }

    /// The tile priority value: lowest at the bottom left, highest at the top right.
    #[inline]
    pub fn priority(&self, tile: Tile) -> u8 {
        tile.x() + self.width * (self.height - 1 - tile.y())
    }
}
