//! What a caller can read from a board.

use std::fmt;

use super::unit::NEVER;
use super::{
    Battle, Board, Modifiers, MoveType, Set, Setup, Stats, Status, Team, Terrain, Tile, TileSet,
    UnitId, UnitSetup, WeaponType,
};

impl<'a> Board<'a> {
    /// The battle that this is a moment of.
    pub fn battle(&self) -> &'a Battle {
        self.battle
    }

    /// This moment as a value that borrows nothing, to keep in a struct of your own.
    ///
    /// ```
    /// # use feh_turn_ai::*;
    /// # let unit = |team, x| UnitSetup::new(team, [x, 0], WeaponType::Axe, 40, Stats::new(30, 20, 20, 20));
    /// let mut battle = Battle::new(Setup::new([".."], [unit(Team::Enemy, 0), unit(Team::Player, 1)]))?;
    /// battle = battle.board().enemy_phase(&mut ()).board().to_battle();
    /// assert_eq!(battle.board().find("p1").map(Unit::hp), Some(30));
    /// # Ok::<(), SetupError>(())
    /// ```
    pub fn to_battle(&self) -> Battle {
        Battle { start: self.state, ..self.battle.clone() }
    }

    /// The turn, from 1.
    pub fn turn(&self) -> u8 {
        self.state.turn
    }

    /// The side that is to act.
    pub fn phase(&self) -> Team {
        self.state.phase
    }

    /// How many columns the map has.
    pub fn width(&self) -> u8 {
        self.field().width
    }

    /// How many rows the map has.
    pub fn height(&self) -> u8 {
        self.field().height
    }

    /// Every tile of the map.
    pub fn tiles(&self) -> TileSet {
        self.field().tiles
    }

    /// What a tile is now. Outside the map it is a wall.
    pub fn terrain(&self, tile: Tile) -> Terrain {
        match self.field().terrain(tile) {
            _ if self.state.sturdy_blocks.contains(tile) => Terrain::Block,
            _ if self.state.blocks.contains(tile) => Terrain::CrackedBlock,
            Terrain::Block | Terrain::CrackedBlock => Terrain::Plain,
            lasting => lasting,
        }
    }

    /// The map as it is now, in the form of [`Setup::map`].
    pub fn rows(&self) -> Vec<String> {
        let (width, height) = (self.width(), self.height());
        let row = |y| (0..width).filter_map(move |x| Tile::new(x, y));
        (0..height).map(|y| row(y).map(|tile| self.terrain(tile).symbol()).collect()).collect()
    }

    /// Every unit of the setup in its order, the fallen and the reinforcements too.
    pub fn units(&self) -> impl Iterator<Item = Unit<'_>> {
        (0..self.battle.profiles.len()).map(|index| Unit { board: self, id: UnitId(index as u8) })
    }

    /// One unit, unless the id is of a larger battle.
    pub fn unit(&self, id: UnitId) -> Option<Unit<'_>> {
        (id.index() < self.battle.profiles.len()).then_some(Unit { board: self, id })
    }

    /// The unit with this [`name`](Unit::name).
    pub fn find(&self, name: &str) -> Option<Unit<'_>> {
        self.units().find(|unit| unit.name() == name)
    }

    /// The unit that stands on a tile.
    pub fn unit_on(&self, tile: Tile) -> Option<Unit<'_>> {
        self.unit(self.occupant(tile)?)
    }

    /// A setup from which the battle goes on as it does from here. A Canto that is
    /// pending is lost.
    pub fn to_setup(&self) -> Setup {
        Setup {
            map: self.rows(),
            units: self.units().map(Unit::to_setup).collect(),
            turn: self.state.turn,
            phase: self.state.phase,
            ..Setup::clone(&self.battle.setup)
        }
    }
}

/// One unit as it is on a [`Board`].
#[derive(Clone, Copy)]
pub struct Unit<'a> {
    board: &'a Board<'a>,
    id: UnitId,
}

impl<'a> Unit<'a> {
    /// How actions refer to it.
    pub fn id(self) -> UnitId {
        self.id
    }

    /// Its [`UnitSetup::id`], such as `e1`.
    pub fn name(self) -> &'a str {
        self.board.name(self.id)
    }

    /// What people call it: its [`label`](UnitSetup::label), with its id if another unit has the
    /// same, or else its id.
    pub fn title(self) -> &'a str {
        self.board.title(self.id)
    }

    /// The unit as it was at the start, with its skills.
    pub fn setup(self) -> &'a UnitSetup {
        &self.board.battle.setup.units[self.id.index()]
    }

    /// Its side.
    pub fn team(self) -> Team {
        self.setup().team
    }

    /// Its place in the team's order.
    pub fn slot(self) -> u8 {
        self.board.at(self.id).slot
    }

    /// How it moves.
    pub fn move_type(self) -> MoveType {
        self.setup().move_type
    }

    /// Its weapon type.
    pub fn weapon(self) -> WeaponType {
        self.setup().weapon
    }

    /// Where it stands, unless it has fallen or is yet to enter.
    pub fn tile(self) -> Option<Tile> {
        self.board.living().contains(self.id).then(|| self.board.tile(self.id))
    }

    /// Its present HP: 0 once it has fallen.
    pub fn hp(self) -> i32 {
        self.board.at(self.id).hp
    }

    /// Its full HP.
    pub fn max_hp(self) -> i32 {
        self.board.profile(self.id).max_hp
    }

    /// Its stats with bonuses and penalties.
    pub fn stats(self) -> Stats {
        self.board.visible_stats(self.id)
    }

    /// Its bonuses.
    pub fn buffs(self) -> Modifiers {
        self.board.at(self.id).bonuses
    }

    /// Its penalties, as negative numbers.
    pub fn debuffs(self) -> Modifiers {
        self.board.at(self.id).penalties
    }

    /// Its statuses.
    pub fn status(self) -> Set<Status> {
        self.board.at(self.id).status
    }

    /// The count of its special, if it has one. At 0 it is ready.
    pub fn cooldown(self) -> Option<u8> {
        self.board.kit(self.id).special.as_ref().map(|_| self.board.at(self.id).cooldown)
    }

    /// Whether the AI moves it towards foes.
    pub fn is_awake(self) -> bool {
        self.board.is_awake(self.id)
    }

    /// Whether it has used its action in this phase.
    pub fn has_acted(self) -> bool {
        self.board.has_acted(self.id)
    }

    /// The tiles on which it could end its move, warps included.
    pub fn reach(self) -> TileSet {
        self.tile().map_or(TileSet::EMPTY, |_| self.board.reach(self.id).tiles)
    }

    /// The tiles that it could attack now, with the other units in its way.
    pub fn attack_area(self) -> TileSet {
        let range = self.board.profile(self.id).range;
        range.map_or(TileSet::EMPTY, |range| self.reach().at_range(range) & self.board.tiles())
    }

    /// Its threat range: the tiles that it could attack on foot if no unit were in its way.
    pub fn threat_range(self) -> TileSet {
        let Some(range) = self.tile().and(self.board.profile(self.id).range) else {
            return TileSet::EMPTY;
        };
        self.board.open_walk(self.id).at_range(range) & self.board.tiles()
    }

    fn to_setup(self) -> UnitSetup {
        let (state, original) = (self.board.at(self.id), self.setup());
        let spent = self.board.state.spent;
        let is_waiting = self.board.state.waiting.contains(self.id);
        UnitSetup {
            slot: Some(state.slot),
            pos: state.tile.pos(),
            hp: state.hp.max(1),
            max_hp: Some(self.max_hp()),
            buffs: state.bonuses,
            debuffs: state.penalties,
            status: state.status,
            cooldown: self.cooldown(),
            active: self.is_awake(),
            start_turn: (!self.is_awake() && state.wakes_on != NEVER).then_some(state.wakes_on),
            arrival: original.arrival.clone().filter(|_| is_waiting),
            defeated: state.hp == 0,
            acted: spent.action.contains(self.id),
            acted_again: spent.extra_action.contains(self.id),
            used_canto: spent.canto.contains(self.id),
            fought: spent.first_combat.contains(self.id),
            ..original.clone()
        }
    }
}

impl fmt::Debug for Unit<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple(self.name()).field(self.board.at(self.id)).finish()
    }
}
