//! Step I: what the AI notes as its phase starts, and the enemy threat that follows from it.

use arrayvec::ArrayVec;
use tiebreak_core::{Order, Tiebreak};

use crate::rules::limits::MAX_PER_TEAM;
use crate::rules::{Board, Distance, Team, Tile, TileSet, Unit, UnitId, UnitSet};

/// For each tile, how many units of one team have it in their
/// [threat range](crate::Unit::threat_range).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ThreatMap([u8; Tile::COUNT]);

/// The counts, as the rows of the largest map.
#[cfg(feature = "serde")]
impl serde::Serialize for ThreatMap {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.chunks(crate::rules::limits::MAX_WIDTH.into()))
    }
}

impl ThreatMap {
    fn of(ranges: impl Iterator<Item = TileSet>) -> Self {
        let mut counts = [0; Tile::COUNT];
        ranges.for_each(|range| range.count_into(&mut counts));
        Self(counts)
    }

    /// How many units threaten the tile.
    #[inline]
    pub fn at(&self, tile: Tile) -> u8 {
        self.0[tile.index()]
    }
}

impl Board<'_> {
    /// The threat that a team makes. That of the player is the "enemy threat" of the guide.
    pub fn threat_map(&self, team: Team) -> ThreatMap {
        ThreatMap::of(self.units().filter(|u| u.team() == team).map(Unit::threat_range))
    }

    /// How many of a team have each tile in their [attack area](Unit::attack_area).
    pub fn danger_map(&self, team: Team) -> ThreatMap {
        ThreatMap::of(self.units().filter(|u| u.team() == team).map(Unit::attack_area))
    }
}

#[derive(Clone, Debug)]
pub(super) struct Stored {
    /// I.A.1, for the foes.
    passing: UnitSet,
    /// I.A.2. It only matters to foes with Pass.
    ally_tiles: TileSet,
    /// I.A.4.
    blocks: TileSet,
    /// I.B.
    pub movement_order: ArrayVec<Mover, MAX_PER_TEAM>,
    /// I.C, for the armed foes.
    foes: ArrayVec<StoredFoe, MAX_PER_TEAM>,
    /// II.D. It only changes when the lists above do, or the foes' places, so it is kept.
    pub threat: ThreatMap,
}

#[derive(Clone, Copy, Debug)]
struct StoredFoe {
    unit: UnitId,
    movement: u8,
    range: u8,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Mover {
    pub unit: UnitId,
    has_assist: bool,
    attack_type: AttackType,
    distance: Distance,
    slot: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum AttackType {
    Weaponless,
    Ranged,
    Melee,
}

pub(super) fn movement_order() -> Tiebreak<Mover, impl Order<Mover>> {
    Tiebreak::<Mover>::new("I.B")
        .avoid("has an assist", |mover| mover.has_assist)
        .highest("attack type", |mover| mover.attack_type)
        .lowest("distance to closest enemy", |mover| mover.distance)
        .lowest("slot", |mover| mover.slot)
}

impl Stored {
    pub fn new(board: &Board<'_>) -> Self {
        let mover = |unit| Mover {
            unit,
            has_assist: board.kit(unit).assist.is_some(),
            attack_type: match board.profile(unit).range {
                Some(1) => AttackType::Melee,
                Some(_) => AttackType::Ranged,
                None => AttackType::Weaponless,
            },
            distance: board.distance_to_closest_foe(unit),
            slot: board.at(unit).slot,
        };
        let mut order: ArrayVec<_, MAX_PER_TEAM> =
            board.team(Team::Enemy).iter().map(mover).collect();
        order.sort_unstable_by(|a, b| movement_order().compare(a, b));
        let foes = board.team(Team::Player);
        let armed = foes.iter().filter_map(|unit| {
            Some(StoredFoe {
                unit,
                movement: board.movement(unit),
                range: board.profile(unit).range?,
            })
        });
        let mut stored = Self {
            passing: foes,
            ally_tiles: board.tiles_of(Team::Enemy),
            blocks: board.state.blocks,
            movement_order: order,
            foes: armed.collect(),
            threat: ThreatMap([0; Tile::COUNT]),
        };
        stored.refresh(board);
        stored
    }

    /// VI.G: after a foe has fallen or been displaced, the lists lose what no longer holds.
    pub fn refresh(&mut self, board: &Board<'_>) {
        self.foes.retain(|foe| board.living().contains(foe.unit));
        self.passing = self.passing.filter(|foe| board.has_pass(foe));
        self.ally_tiles = self.ally_tiles & board.tiles_of(Team::Enemy);
        self.blocks = self.blocks & board.state.blocks;
        self.threat = ThreatMap::of(self.foes.iter().map(|foe| self.threat_range(board, foe)));
    }

    fn threat_range(&self, board: &Board<'_>, foe: &StoredFoe) -> TileSet {
        let ground = board.ground_for_move(foe.unit, foe.movement).without(self.blocks);
        let mut stands = ground.within(board.tile(foe.unit), foe.movement, TileSet::EMPTY);
        if self.passing.contains(foe.unit) {
            stands -= self.ally_tiles;
        }
        stands.at_range(foe.range)
    }
}
