//! `threat`: the danger area.

use std::fmt;

use serde::{Deserialize, Serialize};
use tiebreak_core::{Explanation, Trace};
use tiebreak_support::show::{Palette, Why};

use super::picture::{Panel, roster, side_by_side};
use super::svg::Picture;
use super::words::Caveat;
use crate::rules::{Battle, Board, Team, Tile, Unit};

/// The options of [`threat`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ThreatRequest {
    /// Whose threat to show.
    pub side: Team,
    /// Adds who can attack whom.
    pub explain: bool,
}

impl Default for ThreatRequest {
    fn default() -> Self {
        Self { side: Team::Enemy, explain: false }
    }
}

/// The tiles that one side can attack, as counts in rows from the top.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ThreatAnswer {
    /// The side.
    pub side: Team,
    /// How many could attack the tile on foot if no unit were in the way.
    pub threat: Vec<Vec<u8>>,
    /// How many could attack it now, with warps and with units in the way.
    pub danger: Vec<Vec<u8>>,
    /// The reasons, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Explanation>,
    /// What the answer leaves out of the real battle.
    pub unmodelled: Vec<String>,
    #[serde(skip)]
    battle: Battle,
}

/// Shows the danger area.
///
/// ```
/// use feh_turn_ai::{Battle, api};
///
/// let battle = Battle::from_json(r#"{"map": ["...."], "units": [
///     {"team": "enemy", "pos": [0, 0], "weapon": "axe", "hp": 40, "atk": 30, "spd": 20, "def": 20, "res": 20},
///     {"team": "player", "pos": [3, 0], "weapon": "axe", "hp": 40, "atk": 45, "spd": 20, "def": 20, "res": 20}
/// ]}"#)?;
/// assert_eq!(api::threat(&battle, &api::ThreatRequest::default()).danger, [[1, 1, 1, 1]]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn threat(battle: &Battle, &ThreatRequest { side, explain }: &ThreatRequest) -> ThreatAnswer {
    let board = &battle.board();
    let (threat, danger) = (board.threat_map(side), board.danger_map(side));
    ThreatAnswer {
        side,
        threat: grid(board, |tile| threat.at(tile)),
        danger: grid(board, |tile| danger.at(tile)),
        explanation: explain.then(|| attackers(board, side)),
        unmodelled: super::unmodelled(battle),
        battle: battle.clone(),
    }
}

fn attackers(board: &Board<'_>, side: Team) -> Explanation {
    let mut why = Explanation::new();
    for unit in board.units().filter(|unit| unit.team() != side) {
        let Some(tile) = unit.tile() else { continue };
        let able = board.units().filter(|it| it.team() == side && it.attack_area().contains(tile));
        let names: Vec<_> = able.map(Unit::title).collect();
        let names = if names.is_empty() { "nobody".to_owned() } else { names.join(", ") };
        why.note("danger", format_args!("{} can be attacked by {names}", unit.title()));
    }
    why
}

fn grid(board: &Board<'_>, count: impl Fn(Tile) -> u8) -> Vec<Vec<u8>> {
    let row = |y| (0..board.width()).filter_map(|x| Tile::new(x, y)).map(&count).collect();
    (0..board.height()).map(row).collect()
}

impl ThreatAnswer {
    /// A picture of the board, with the tiles that the side can attack.
    pub fn svg(&self) -> String {
        Picture { first: &self.battle.board(), side: self.side, steps: &[] }.to_string()
    }
}

impl fmt::Display for ThreatAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (board, side, palette) = (&self.battle.board(), self.side, Palette::of(f));
        let (threat, danger) = (board.threat_map(side), board.danger_map(side));
        let pictures = side_by_side(&[
            Panel::of("Board", board, palette),
            Panel::counts("Danger", board, palette, |tile| danger.at(tile)),
            Panel::counts("Threat", board, palette, |tile| threat.at(tile)),
        ]);
        write!(
            f,
            "{}\n{pictures}\nDanger: how many {side} units could attack the tile now, with warps \
             and with units in the way.\nThreat: how many could on foot if no unit were in the \
             way, which is what the AI weighs.\n{}{}",
            roster(board),
            Why(self.explanation.as_ref()),
            Caveat(&self.unmodelled),
        )
    }
}
