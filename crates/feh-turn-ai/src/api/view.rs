//! A board as plain data, for a program that draws it.

use serde::Serialize;

use crate::rules::{Board, MoveType, Skill, Stats, Team, Tile, Unit, WeaponType};

/// A board at one moment.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct View {
    /// The rows of terrain, as in a board file.
    pub map: Vec<String>,
    /// The turn, from 1.
    pub turn: u8,
    /// The side that is to act.
    pub phase: Team,
    /// Every unit, in the order of the setup.
    pub units: Vec<UnitView>,
}

/// A unit at one moment, with all that its hero and its skills supply.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct UnitView {
    /// Its name in moves.
    pub id: String,
    /// Its name for people.
    pub label: Option<String>,
    /// Its side.
    pub team: Team,
    /// Where it stands, unless it has fallen or is yet to enter.
    pub pos: Option<[u8; 2]>,
    /// How it moves.
    #[serde(rename = "move")]
    pub move_type: MoveType,
    /// How it fights.
    pub weapon: WeaponType,
    /// Its HP.
    pub hp: i32,
    /// Its HP when unhurt.
    pub max_hp: i32,
    /// Its stats, with bonuses and penalties.
    #[serde(flatten)]
    pub stats: Stats,
    /// The names of its weapon and all its other skills.
    pub skills: Vec<String>,
    /// Its special's count.
    pub cooldown: Option<u8>,
    /// Whether it is awake.
    pub active: bool,
    /// Whether it has used its action in this phase.
    pub acted: bool,
}

impl View {
    /// The view of a board.
    pub fn of(board: &Board<'_>) -> Self {
        let units = board.units().map(UnitView::of).collect();
        Self { map: board.rows(), turn: board.turn(), phase: board.phase(), units }
    }
}

impl UnitView {
    fn of(unit: Unit<'_>) -> Self {
        let setup = unit.setup();
        let name = |skill: &Skill| skill.name.clone();
        Self {
            id: unit.name().to_owned(),
            label: setup.label.clone(),
            team: unit.team(),
            pos: unit.tile().map(Tile::pos),
            move_type: unit.move_type(),
            weapon: unit.weapon(),
            hp: unit.hp(),
            max_hp: unit.max_hp(),
            stats: unit.stats(),
            skills: setup.weapon_skill.iter().chain(&setup.skills).map(name).collect(),
            cooldown: unit.cooldown(),
            active: unit.is_awake(),
            acted: unit.has_acted(),
        }
    }
}
