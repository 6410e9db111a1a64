//! Actions by name: the player's moves in a file, and everyone's in an answer.

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use tiebreak_core::{Explanation, NameError, ReadError};
use tiebreak_support::{json, names};

use crate::rules::{Action, Board, Deed, Unit, UnitId};

/// An [`Action`] with its units named by their ids.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Move {
    /// Who acts. Where it is read, a label will do.
    pub unit: String,
    /// What it does.
    pub action: MoveKind,
    /// The tile that it acts from. Left out, it does not move.
    pub to: Option<[u8; 2]>,
    /// Whom it attacks or assists.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<String>,
    /// The block that it hits.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub block: Option<[u8; 2]>,
    /// Why the AI did it, if that was asked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Explanation>,
}

/// The kinds of [`Deed`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "they are those of `Deed`")]
#[non_exhaustive]
pub enum MoveKind {
    Attack,
    Assist,
    Break,
    Move,
    Canto,
    Duo,
}

/// An answer that holds moves.
#[derive(Deserialize)]
struct Played {
    player: Option<Vec<Move>>,
    actions: Option<Vec<Move>>,
}

impl Move {
    /// An action of this board's battle, by name.
    pub fn of(board: &Board<'_>, Action { unit, to, deed }: Action) -> Self {
        let name = |unit| board.unit(unit).map(|it| it.name().to_owned());
        let (action, target, block) = match deed {
            Deed::Attack(target) => (MoveKind::Attack, name(target), None),
            Deed::Assist(target) => (MoveKind::Assist, name(target), None),
            Deed::Break(block) => (MoveKind::Break, None, Some(block.pos())),
            Deed::Move => (MoveKind::Move, None, None),
            Deed::Canto => (MoveKind::Canto, None, None),
            Deed::Duo => (MoveKind::Duo, None, None),
        };
        let unit = name(unit).unwrap_or_default();
        Self { unit, action, to: Some(to.pos()), target, block, explanation: None }
    }

    /// Reads a list of moves, or an answer that has one under `player` or `actions`.
    ///
    /// # Errors
    ///
    /// Names the place of what is wrong.
    pub fn list_from_json(text: &str) -> Result<Vec<Self>, ReadError> {
        if json::from_str::<Vec<IgnoredAny>>(text).is_ok() {
            return json::from_str(text);
        }
        let Played { player, actions } = json::from_str(text)?;
        player.or(actions).ok_or_else(|| ReadError::new("expected a list of moves"))
    }

    /// The actions that the moves stand for, each checked. A Canto that they leave out stays put.
    pub(crate) fn check_all(
        moves: &[Self],
        mut board: Board<'_>,
    ) -> Result<Vec<Action>, ReadError> {
        let board = &mut board;
        let mut played = Vec::new();
        let mut play = |board: &mut Board<'_>, action| {
            played.push(action);
            board.play(action)
        };
        let stay =
            |board: &Board<'_>, unit| Action { unit, to: board.tile(unit), deed: Deed::Canto };
        for (index, step) in moves.iter().enumerate() {
            let action = step.resolve(board).map_err(|error| error.at_index(index))?;
            let illegal =
                |error| ReadError::new(format_args!("{}: {error}", step.unit)).at_index(index);
            if let Some(unit) = board.pending_canto().filter(|_| action.deed != Deed::Canto) {
                play(board, stay(board, unit)).map_err(illegal)?;
            }
            play(board, action).map_err(illegal)?;
        }
        Ok(played)
    }

    fn resolve(&self, board: &Board<'_>) -> Result<Action, ReadError> {
        let unit = find_unit(board, &self.unit).map_err(|error| ReadError::at("unit", error))?;
        let tile = |key, pos| {
            let off_map = || ReadError::at(key, format_args!("{pos:?} is off the map"));
            board.field().tile_at(pos).ok_or_else(off_map)
        };
        let target = |name| find_unit(board, name).map_err(|error| ReadError::at("target", error));
        let deed = match (self.action, &self.target, self.block) {
            (MoveKind::Attack, Some(name), None) => Deed::Attack(target(name)?),
            (MoveKind::Assist, Some(name), None) => Deed::Assist(target(name)?),
            (MoveKind::Break, None, Some(pos)) => Deed::Break(tile("block", pos)?),
            (MoveKind::Move, None, None) => Deed::Move,
            (MoveKind::Canto, None, None) => Deed::Canto,
            (MoveKind::Duo, None, None) => Deed::Duo,
            _ => {
                let rule =
                    "`attack` and `assist` take a `target`, `break` a `block`, the rest neither";
                return Err(ReadError::at("action", rule));
            }
        };
        let to = self.to.map_or(Ok(board.tile(unit)), |pos| tile("to", pos))?;
        Ok(Action { unit, to, deed })
    }
}

/// The unit with this id, or else the only one whose id or label matches loosely.
pub fn find_unit(board: &Board<'_>, name: &str) -> Result<UnitId, NameError> {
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
        [] => Err(names::unknown("unit", name, board.units().map(Unit::name))),
        _ => Err(NameError::new(format!("`{name}` could be {}", names::Choices(&found)))),
    }
}
