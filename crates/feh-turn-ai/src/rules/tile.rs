//! Tiles, and sets of them as bitboards.

use std::fmt;

use super::bit_set::bit_set;
use super::limits::{MAX_HEIGHT, MAX_WIDTH};

/// A place on the map: `x` from the left and `y` from the top, both from 0.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile(u8);

/// A step from one tile to another.
pub(crate) type Offset = (i8, i8);

impl Tile {
    pub(crate) const COUNT: usize = (MAX_WIDTH * MAX_HEIGHT) as usize;

    /// The tile at `[x, y]`, if the largest map, 8 by 10, has one there.
    pub const fn new(x: u8, y: u8) -> Option<Self> {
        if x < MAX_WIDTH && y < MAX_HEIGHT { Some(Self(y * MAX_WIDTH + x)) } else { None }
    }

    /// The column.
    pub const fn x(self) -> u8 {
        self.0 % MAX_WIDTH
    }

    /// The row.
    pub const fn y(self) -> u8 {
        self.0 / MAX_WIDTH
    }

    /// `[x, y]`, as a [`UnitSetup`](crate::UnitSetup) and the files have it.
    pub const fn pos(self) -> [u8; 2] {
        [self.x(), self.y()]
    }

    /// The number of spaces between two tiles, whatever lies between them.
    #[inline]
    pub const fn spaces_to(self, other: Self) -> u8 {
        self.x().abs_diff(other.x()) + self.y().abs_diff(other.y())
    }

    /// How far the tile is from a diagonal through `other`.
    pub(crate) const fn off_diagonal(self, other: Self) -> u8 {
        self.x().abs_diff(other.x()).abs_diff(self.y().abs_diff(other.y()))
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    pub(crate) const fn offset_to(self, other: Self) -> Offset {
        (other.x() as i8 - self.x() as i8, other.y() as i8 - self.y() as i8)
    }

    pub(crate) fn offset_by(self, (dx, dy): Offset) -> Option<Self> {
        Self::new(self.x().checked_add_signed(dx)?, self.y().checked_add_signed(dy)?)
    }

    /// The tiles at exactly a weapon's or an assist's range: 1, 2 or 3.
    #[inline]
    pub(crate) fn at_range(self, range: u8) -> TileSet {
        static RINGS: [[TileSet; 4]; Tile::COUNT] = {
            let mut rings = [[TileSet::EMPTY; 4]; Tile::COUNT];
            let mut index = 0;
            while index < Tile::COUNT {
                let tile = TileSet(1 << index);
                let (one, two) = (tile.neighbours(), tile.two_away());
                rings[index] = [tile, one, two, TileSet(two.neighbours().0 & !one.0)];
                index += 1;
            }
            rings
        };
        RINGS[self.index()][usize::from(range & 3)]
    }

    /// The tiles at most so many spaces away.
    #[inline]
    pub(crate) fn within(self, spaces: u8) -> TileSet {
        /// From one corner of the largest map to the other.
        const FARTHEST: usize = (MAX_WIDTH + MAX_HEIGHT - 2) as usize;
        static DISCS: [[TileSet; Tile::COUNT]; FARTHEST + 1] = {
            let mut discs = [[TileSet::EMPTY; Tile::COUNT]; FARTHEST + 1];
            let mut index = 0;
            while index < Tile::COUNT {
                let (mut disc, mut spaces) = (TileSet(1 << index), 0);
                while spaces <= FARTHEST {
                    discs[spaces][index] = disc;
                    disc.0 |= disc.neighbours().0;
                    spaces += 1;
                }
                index += 1;
            }
            discs
        };
        DISCS[usize::from(spaces).min(FARTHEST)][self.index()]
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}, {}]", self.x(), self.y())
    }
}

impl fmt::Debug for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A set of tiles, one bit each. It iterates row by row from the top left.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct TileSet(u128);

const ALL: u128 = (1 << Tile::COUNT) - 1;
const LEFT_EDGE: u128 = ALL / 0xff;
const RIGHT_EDGE: u128 = LEFT_EDGE << (MAX_WIDTH - 1);

const fn left(bits: u128) -> u128 {
    (bits & !LEFT_EDGE) >> 1
}

const fn right(bits: u128) -> u128 {
    (bits & !RIGHT_EDGE) << 1
}

const fn up_and_down(bits: u128, rows: u8) -> u128 {
    (bits >> (rows * MAX_WIDTH) | bits << (rows * MAX_WIDTH)) & ALL
}

impl TileSet {
    pub(crate) const fn words(self) -> [u64; 2] {
        [self.0 as u64, (self.0 >> 64) as u64]
    }

    /// Adds 1 to the count of each tile of the set, a whole row in one addition.
    #[inline]
    pub(crate) fn count_into(self, counts: &mut [u8; Tile::COUNT]) {
        /// Each bit of a row, as a byte of its own.
        static SPREAD: [u64; 256] = {
            let mut spread = [0; 256];
            let mut row = 1;
            while row < spread.len() {
                spread[row] = spread[row >> 1] << 8 | row as u64 & 1;
                row += 1;
            }
            spread
        };
        for (counts, row) in counts.as_chunks_mut().0.iter_mut().zip(self.0.to_le_bytes()) {
            *counts = (u64::from_le_bytes(*counts) + SPREAD[usize::from(row)]).to_le_bytes();
        }
    }

    /// The tiles next to a tile of the set.
    #[inline]
    pub(crate) const fn neighbours(self) -> Self {
        Self(left(self.0) | right(self.0) | up_and_down(self.0, 1))
    }

    const fn two_away(self) -> Self {
        let (west, east) = (left(self.0), right(self.0));
        Self(left(west) | right(east) | up_and_down(west | east, 1) | up_and_down(self.0, 2))
    }

    /// The tiles at exactly a weapon's range, 1 or 2, from a tile of the set.
    #[inline]
    pub(crate) const fn at_range(self, range: u8) -> Self {
        if range > 1 { self.two_away() } else { self.neighbours() }
    }
}

bit_set!(TileSet of Tile);

impl fmt::Debug for TileSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rings_hold_the_tiles_at_that_distance_and_never_wrap() {
        for centre in TileSet(ALL).iter() {
            for range in [1, 2, 3] {
                let plain = TileSet(ALL).iter().filter(|tile| tile.spaces_to(centre) == range);
                assert_eq!(centre.at_range(range), plain.collect());
            }
            for spaces in 0..20 {
                let plain = TileSet(ALL).filter(|tile| tile.spaces_to(centre) <= spaces);
                assert_eq!(centre.within(spaces), plain);
            }
        }
    }
}
