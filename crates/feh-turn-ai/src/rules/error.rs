//! Why a setup or a name was refused.

use tiebreak_core::{BadLength, OutOfRange};
use tiebreak_support::names::Printable;

use super::limits::{
    MAX_EFFECTS, MAX_HEIGHT, MAX_NAME, MAX_NESTING, MAX_PER_TEAM, MAX_TERMS, MAX_WIDTH,
};
use super::{MoveType, Team, Terrain, Tile};

/// Why a [`Setup`](crate::Setup) is no battle. It displays as
/// `units[3].hp: expected a number from 1 to 999, found 0`.
pub type SetupError = tiebreak_core::SetupError<SetupErrorKind>;

/// What is wrong in a [`SetupError`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub enum SetupErrorKind {
    /// A number is too small or too large.
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    /// A name or a list is too long.
    #[error(transparent)]
    BadLength(#[from] BadLength),
    /// The map is empty or too large.
    #[error(
        "{width} wide and {height} high; it must be from 1 by 1 to {MAX_WIDTH} wide and \
         {MAX_HEIGHT} high"
    )]
    #[non_exhaustive]
    MapSize {
        /// The tiles of its first row.
        width: usize,
        /// Its rows.
        height: usize,
    },
    /// A row of the map differs in length from the first.
    #[error("{length} tiles, but the first row has {width}; rows must be equal")]
    #[non_exhaustive]
    RaggedRow {
        /// The tiles of this row.
        length: usize,
        /// The tiles of the first.
        width: usize,
    },
    /// This character is the [`symbol`](Terrain::symbol) of no terrain.
    #[error("unknown tile {0:?}; expected one of . F = D G E ^ # 1 2")]
    UnknownTerrain(char),
    /// One side has too many units on the board.
    #[error("{found} {team} units on the board; the limit is {MAX_PER_TEAM} a side")]
    #[non_exhaustive]
    TeamTooLarge {
        /// The side.
        team: Team,
        /// Its units, without the fallen and the reinforcements.
        found: usize,
    },
    /// A position is outside the map.
    #[error("{pos:?} is off the map, which is {width} wide and {height} high")]
    #[non_exhaustive]
    OffMap {
        /// The `[x, y]` given.
        pos: [u8; 2],
        /// The map's columns.
        width: u8,
        /// The map's rows.
        height: u8,
    },
    /// The unit is on a tile that it cannot enter.
    #[error("{move_type} cannot stand on the `{}` at {tile}", terrain.symbol())]
    #[non_exhaustive]
    CannotStand {
        /// How the unit moves.
        move_type: MoveType,
        /// What the tile is.
        terrain: Terrain,
        /// Where the unit was put.
        tile: Tile,
    },
    /// An earlier unit is on the same tile.
    #[error("{} already stands on {tile}", Printable(other))]
    #[non_exhaustive]
    TileTaken {
        /// Where both were put.
        tile: Tile,
        /// The id of the earlier unit.
        other: String,
    },
    /// An earlier unit has this id.
    #[error("two units are called `{}`", Printable(.0))]
    RepeatedId(String),
    /// An earlier unit of the same side has this slot.
    #[error("two units of one side have slot {0}")]
    RepeatedSlot(u8),
    /// A reinforcement watches this id, which no unit has.
    #[error("no unit is called `{}`", Printable(.0))]
    UnknownId(String),
    /// With the skill of this name, the unit has too many effects.
    #[error("`{}` takes the unit past the limit of {MAX_EFFECTS} effects", Printable(.0))]
    TooManyEffects(String),
    /// With the skill of this name, the unit's effects have too many conditions, targets and
    /// changes.
    #[error(
        "`{}` takes the unit past the limit of {MAX_TERMS} conditions, targets and changes",
        Printable(.0)
    )]
    TooManyTerms(String),
    /// The skill of this name has a condition that is too deep.
    #[error("`{}` nests its conditions more than {MAX_NESTING} deep", Printable(.0))]
    NestedTooDeep(String),
    /// The skill of this name puts conditions on an effect that always works.
    #[error("`{}` has conditions on an effect that takes none", Printable(.0))]
    NeedlessCondition(String),
    /// The skill of this name is an assist or a special, and the unit has one already.
    #[error("`{}` is a second assist or a second special; keep one", Printable(.0))]
    SecondOfItsKind(String),
    /// The skill of this name is an assist or a special, but is given as the weapon.
    #[error("`{}` is an assist or a special, not a weapon", Printable(.0))]
    NotAWeapon(String),
}

pub(super) fn check_name(place: &str, name: &str) -> Result<(), SetupError> {
    SetupError::unless_of_length(place, name.chars().count(), 0..=MAX_NAME)
}
