//! The serde forms of the types that keep an invariant. Reading one checks it.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::limits::MAX_UNITS;
use super::{Battle, Board, Setup, Tile, TileSet, UnitId};

/// Writes a type as a plain one, and with a third argument reads it back.
macro_rules! serde_as {
    ($type:ty, $write:expr) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                $write(self).serialize(serializer)
            }
        }
    };
    ($type:ty, $write:expr, $read:expr) => {
        serde_as!($type, $write);

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $read(Deserialize::deserialize(deserializer)?).map_err(D::Error::custom)
            }
        }
    };
}

serde_as!(Tile, |tile: &Tile| tile.pos(), |[x, y]: [u8; 2]| Tile::new(x, y)
    .ok_or("no map has this tile"));
serde_as!(TileSet, |set: &TileSet| Vec::from_iter(set.iter()), |tiles: Vec<Tile>| Ok::<_, &str>(
    TileSet::from_iter(tiles)
));
serde_as!(UnitId, |id: &UnitId| id.0, |index: u8| (usize::from(index) < MAX_UNITS)
    .then_some(UnitId(index))
    .ok_or("no battle has this unit"));
serde_as!(Battle, |battle: &Battle| battle.board().to_setup(), |setup: Setup| Battle::new(setup));
serde_as!(Board<'_>, Board::to_setup);
