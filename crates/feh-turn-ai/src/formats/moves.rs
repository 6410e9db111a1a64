//! Reading the player's moves, which have the form of an answer's actions.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;
use tiebreak_support::{InputError, json, names};

use crate::rules::{Action, Board, Deed, Unit, UnitId};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Move {
    unit: String,
    action: Kind,
    to: Option<[u8; 2]>,
    target: Option<String>,
    block: Option<[u8; 2]>,
    #[serde(default, rename = "explanation")]
    _explanation: IgnoredAny,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Attack,
    Assist,
    Break,
    Move,
    Canto,
}

/// Reads and checks a list of moves, or an answer that has one under `player` or `actions`.
pub fn read(text: &str, board: Board<'_>) -> Result<Vec<Action>, InputError> {
    let value = json::parse(text)?;
    match ["player", "actions"].into_iter().find_map(|key| Some((key, value.get(key)?))) {
        Some((key, list)) => read_list(list, board).map_err(|error| error.at_key(key)),
        None => read_list(&value, board),
    }
}

/// A Canto that the list leaves out stays put.
fn read_list(list: &Value, mut board: Board<'_>) -> Result<Vec<Action>, InputError> {
    let board = &mut board;
    let mut played = Vec::new();
    let mut play = |board: &mut Board<'_>, action| {
        played.push(action);
        board.play(action)
    };
    let stay = |board: &Board<'_>, unit| Action { unit, to: board.tile(unit), deed: Deed::Canto };
    for (index, step) in json::from_value::<Vec<Move>>(list)?.iter().enumerate() {
        let action = step.resolve(board).map_err(|error| error.at_index(index))?;
        let illegal =
            |error| InputError::new(format_args!("{}: {error}", step.unit)).at_index(index);
        if let Some(unit) = board.pending_canto().filter(|_| action.deed != Deed::Canto) {
            play(board, stay(board, unit)).map_err(illegal)?;
        }
        play(board, action).map_err(illegal)?;
    }
    Ok(played)
}

impl Move {
    fn resolve(&self, board: &Board<'_>) -> Result<Action, InputError> {
        let unit = find_unit(board, &self.unit).map_err(|error| error.at_key("unit"))?;
        let tile = |key, pos| {
            let off_map = || InputError::at(key, format_args!("{pos:?} is off the map"));
            board.field().tile_at(pos).ok_or_else(off_map)
        };
        let target = |name| find_unit(board, name).map_err(|error| error.at_key("target"));
        let deed = match (self.action, &self.target, self.block) {
            (Kind::Attack, Some(name), None) => Deed::Attack(target(name)?),
            (Kind::Assist, Some(name), None) => Deed::Assist(target(name)?),
            (Kind::Break, None, Some(pos)) => Deed::Break(tile("block", pos)?),
            (Kind::Move, None, None) => Deed::Move,
            (Kind::Canto, None, None) => Deed::Canto,
            _ => {
                let rule =
                    "`attack` and `assist` take a `target`, `break` a `block`, the rest neither";
                return Err(InputError::at("action", rule));
            }
        };
        let to = self.to.map_or(Ok(board.tile(unit)), |pos| tile("to", pos))?;
        Ok(Action { unit, to, deed })
    }
}

/// The unit with this id, or else the only one whose id or label matches loosely.
pub fn find_unit(board: &Board<'_>, name: &str) -> Result<UnitId, InputError> {
    if let Some(unit) = board.find(name) {
        return Ok(unit.id());
    }
    let is_label = |label: &String| names::same(label, name);
    let matches = board.units().filter(|unit| {
        names::same(unit.name(), name) || unit.setup().label.as_ref().is_some_and(is_label)
    });
    let (ids, found): (Vec<_>, Vec<_>) = matches.map(|unit| (unit.id(), unit.name())).unzip();
    match ids[..] {
        [id] => Ok(id),
        [] => Err(InputError::new(names::unknown("unit", name, board.units().map(Unit::name)))),
        _ => Err(InputError::new(format_args!("`{name}` could be {}", names::Choices(&found)))),
    }
}
