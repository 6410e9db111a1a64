//! Cheapest paths, by flooding bitboards one point of movement at a time.

use std::cmp::Ordering;
use std::fmt;

use arrayvec::ArrayVec;

use super::{Tile, TileSet};

/// What each tile costs one unit to enter. No move type has more than one kind of slow tile.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ground {
    pub open: TileSet,
    slow: TileSet,
    /// 2 or 3.
    slow_cost: u8,
}

impl Ground {
    pub const fn new(open: TileSet, slow: TileSet, slow_cost: u8) -> Self {
        Self { open, slow, slow_cost }
    }

    /// Ground on which every tile costs 1.
    pub const fn even(open: TileSet) -> Self {
        Self::new(open, TileSet::EMPTY, 2)
    }

    #[inline]
    pub fn without(self, obstacles: TileSet) -> Self {
        Self { open: self.open - obstacles, ..self }
    }

    #[inline]
    fn cost(&self, tile: Tile) -> u8 {
        if self.slow.contains(tile) { self.slow_cost } else { 1 }
    }

    /// The tiles at each cost from `start`, from 0 on. No path goes on from one of `stops`.
    #[inline]
    pub fn flood(self, start: Tile, stops: TileSet) -> Flood {
        Flood {
            ground: self.without(start.into()),
            stops: stops - start,
            coming: [start.into(), TileSet::EMPTY, TileSet::EMPTY],
        }
    }

    /// As [`flood`](Self::flood), where the tiles of `free` cost nothing. They are in no ring,
    /// since units stand on them.
    pub fn flood_over(
        self,
        start: Tile,
        stops: TileSet,
        free: TileSet,
    ) -> impl Iterator<Item = TileSet> {
        let mut flood = self.flood(start, stops);
        std::iter::from_fn(move || {
            let ring = flood.coming[0];
            loop {
                let crossed =
                    (flood.coming[0] - flood.stops).neighbours() & flood.ground.open & free;
                if crossed.is_empty() {
                    return flood.next().map(|_| ring);
                }
                flood.ground.open -= crossed;
                flood.coming[0] |= crossed;
            }
        })
    }

    /// The tiles that cost at most `movement`, with `start`.
    #[inline(always)]
    pub fn within(self, start: Tile, movement: u8, stops: TileSet) -> TileSet {
        if !self.slow.intersects(self.open & start.within(movement)) {
            let (open, through) = (self.open, (self.open - stops) | start);
            let step = |reached: TileSet, _| reached | ((reached & through).neighbours() & open);
            return (0..movement).fold(start.into(), step);
        }
        let mut flood = self.flood(start, stops);
        (0..movement).fold(start.into(), |reached: TileSet, _| {
            flood.advance();
            reached | flood.coming[0]
        })
    }

    /// The distance from `start` to the nearest of `goals`, and the goals that are so near.
    pub fn nearest(self, start: Tile, goals: TileSet) -> (Distance, TileSet) {
        let mut rings = self.flood(start, TileSet::EMPTY).zip(0..);
        let found = rings.find(|(ring, _)| ring.intersects(goals));
        found.map_or((Distance::UNDEFINED, TileSet::EMPTY), |(ring, d)| (Distance(d), ring & goals))
    }

    /// A flood from `start` that is kept, to ask it about several goals.
    #[inline]
    pub fn rings(self, start: Tile) -> Rings {
        Rings { flood: self.flood(start, TileSet::EMPTY), known: ArrayVec::new() }
    }

    /// The distance to `goal` from each of `starts`.
    pub fn distances_to(self, goal: Tile, mut starts: TileSet) -> Distances {
        let mut distances = Distances([Distance::UNDEFINED; Tile::COUNT]);
        if !self.open.contains(goal) {
            return distances;
        }
        // A path costs the same backwards, but that it pays for its other end.
        for (ring, backwards) in self.flood(goal, TileSet::EMPTY).zip(self.cost(goal)..) {
            for tile in (ring & starts).iter() {
                distances.0[tile.index()] = Distance(backwards - self.cost(tile));
            }
            starts -= ring;
            if starts.is_empty() {
                break;
            }
        }
        distances
    }
}

/// See [`Ground::flood`].
pub(crate) struct Flood {
    /// What no path has touched yet.
    ground: Ground,
    stops: TileSet,
    /// The present ring, and the tiles that are known to be in the two after it.
    coming: [TileSet; 3],
}

impl Flood {
    #[inline]
    fn advance(&mut self) {
        let [ring, next, later] = self.coming;
        let border = (ring - self.stops).neighbours() & self.ground.open;
        self.ground.open -= border;
        let (quick, slow) = (border - self.ground.slow, border & self.ground.slow);
        self.coming = match self.ground.slow_cost {
            2 => [next | quick, slow, TileSet::EMPTY],
            _ => [next | quick, later, slow],
        };
    }
}

impl Iterator for Flood {
    type Item = TileSet;

    #[inline]
    fn next(&mut self) -> Option<TileSet> {
        let [ring, next, later] = self.coming;
        (!(ring | next | later).is_empty()).then(|| {
            self.advance();
            ring
        })
    }
}

/// See [`Ground::rings`].
pub(crate) struct Rings {
    flood: Flood,
    /// No path is longer than every tile at the highest cost.
    known: ArrayVec<TileSet, { 3 * Tile::COUNT }>,
}

impl Rings {
    /// As [`Ground::nearest`].
    #[inline]
    pub fn nearest(&mut self, goals: TileSet) -> (Distance, TileSet) {
        if let Some(cost) = self.known.iter().position(|ring| ring.intersects(goals)) {
            return (Distance(cost as u8), self.known[cost] & goals);
        }
        for ring in &mut self.flood {
            self.known.push(ring);
            if ring.intersects(goals) {
                return (Distance(self.known.len() as u8 - 1), ring & goals);
            }
        }
        (Distance::UNDEFINED, TileSet::EMPTY)
    }
}

/// The cost of a cheapest path. Where there is none it is undefined, and larger than any number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Distance(u8);

impl Distance {
    pub const ZERO: Self = Self(0);
    pub const UNDEFINED: Self = Self(u8::MAX);

    pub fn get(self) -> Option<u8> {
        (self != Self::UNDEFINED).then_some(self.0)
    }
}

impl fmt::Debug for Distance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.get() {
            Some(cost) => cost.fmt(f),
            None => f.write_str("undefined"),
        }
    }
}

/// See [`Ground::distances_to`].
pub(crate) struct Distances([Distance; Tile::COUNT]);

impl Distances {
    #[inline]
    pub fn from(&self, tile: Tile) -> Distance {
        self.0[tile.index()]
    }

    /// Those of some tiles whose distance is the least.
    #[inline]
    pub fn nearest(&self, tiles: TileSet) -> TileSet {
        let closer = |(least, nearest): (Distance, TileSet), tile| match self.from(tile).cmp(&least)
        {
            Ordering::Less => (self.from(tile), tile.into()),
            Ordering::Equal => (least, nearest | tile),
            Ordering::Greater => (least, nearest),
        };
        tiles.iter().fold((Distance::UNDEFINED, TileSet::EMPTY), closer).1
    }
}

#[cfg(test)]
mod tests {
    use tiebreak_core::{Chance, Seeded};

    use super::*;

    fn every_tile() -> impl Iterator<Item = Tile> {
        (0..10).flat_map(|y| (0..8).filter_map(move |x| Tile::new(x, y)))
    }

    /// Relaxes every edge until nothing changes.
    fn plain_distances(ground: Ground, start: Tile) -> [u8; Tile::COUNT] {
        let mut costs = [u8::MAX; Tile::COUNT];
        costs[start.index()] = 0;
        loop {
            let before = costs;
            for to in ground.open.iter() {
                for from in to.at_range(1).iter() {
                    let through = costs[from.index()].saturating_add(ground.cost(to));
                    costs[to.index()] = costs[to.index()].min(through);
                }
            }
            if costs == before {
                return costs;
            }
        }
    }

    #[test]
    fn floods_agree_with_plain_relaxation() {
        for game in 0..100 {
            let mut chance = Seeded::for_game(1, game);
            let mut some = |percent| every_tile().filter(|_| chance.percent("", percent)).collect();
            let ground = Ground::new(some(75), some(30), 2 + (game % 2) as u8);
            let goal = ground.open.iter().nth(game as usize % 30).unwrap();
            let backwards = ground.distances_to(goal, ground.open);
            for start in ground.open.iter().step_by(7) {
                let plain = plain_distances(ground, start);
                assert_eq!(backwards.from(start), Distance(plain[goal.index()]));
                assert_eq!(ground.nearest(start, goal.into()).0, Distance(plain[goal.index()]));
                let near = every_tile().filter(|tile| plain[tile.index()] <= 4).collect();
                assert_eq!(ground.within(start, 4, TileSet::EMPTY), near);
            }
        }
    }
}
