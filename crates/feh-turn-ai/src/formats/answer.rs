//! Actions and boards, as JSON and in words.

use std::fmt::Write;

use serde_json::{Value, json};
use tiebreak_support::names::Printable;

use crate::rules::{Action, Battle, Board, Deed, Skill, Tile, Unit, UnitId};

pub fn action_json(board: &Board<'_>, action: Action) -> Value {
    let (kind, object) = match action.deed {
        Deed::Attack(target) => ("attack", Some(("target", json!(board.name(target))))),
        Deed::Assist(target) => ("assist", Some(("target", json!(board.name(target))))),
        Deed::Break(block) => ("break", Some(("block", json!(block.pos())))),
        Deed::Move => ("move", None),
        Deed::Canto => ("canto", None),
    };
    let mut answer =
        json!({ "unit": board.name(action.unit), "action": kind, "to": action.to.pos() });
    if let Some((key, value)) = object {
        answer[key] = value;
    }
    answer
}

pub fn actions_json(board: &Board<'_>, actions: &[Action]) -> Value {
    actions.iter().map(|&action| action_json(board, action)).collect()
}

pub fn units_json(board: &Board<'_>) -> Value {
    let unit = |unit: Unit<'_>| json!({ "id": unit.name(), "pos": unit.tile().map(Tile::pos), "hp": unit.hp() });
    board.units().map(unit).collect()
}

/// `actions`, and the units and the map that they leave.
pub fn phase_json(actions: Value, board: &Board<'_>) -> Value {
    [("actions", actions), ("units", units_json(board)), ("map", json!(board.rows()))]
        .into_iter()
        .collect()
}

/// A unit's id, with its label if it has one.
pub fn title(board: &Board<'_>, unit: UnitId) -> String {
    let name = Printable(board.name(unit));
    match &board.battle.setup.units[unit.index()].label {
        Some(label) => format!("{name} ({})", Printable(label)),
        None => name.to_string(),
    }
}

/// The name of a unit's assist or special.
pub fn skill_name<'a>(board: &Board<'a>, unit: UnitId, is_it: fn(&Skill) -> bool) -> Printable<'a> {
    let setup = &board.battle.setup.units[unit.index()];
    let skill = setup.weapon_skill.iter().chain(&setup.skills).find(|skill| is_it(skill));
    Printable(skill.map_or("", |skill| &skill.name))
}

/// One sentence on an action and on what came of it.
pub fn sentence(before: &Board<'_>, action: Action, after: &Board<'_>) -> String {
    let Action { unit, to, deed } = action;
    let stays = before.tile(unit) == to;
    let approach = if stays { String::new() } else { format!("moves to {to} and ") };
    let what = match deed {
        Deed::Attack(target) => format!("{approach}attacks {}", title(before, target)),
        Deed::Assist(target) => {
            let assist = skill_name(before, unit, Skill::is_assist);
            format!("{approach}uses {assist} on {}", title(before, target))
        }
        Deed::Break(block) => format!("{approach}hits the block at {block}"),
        Deed::Move if stays => "waits".to_owned(),
        Deed::Move => format!("moves to {to}"),
        Deed::Canto if stays => "stays put with Canto".to_owned(),
        Deed::Canto => format!("moves on to {to} with Canto"),
    };
    let mut text = format!("{} {what}", title(before, unit));
    let mut joint = ':';
    for other in before.living().iter() {
        let (old, new) = (before.at(other), after.at(other));
        let stood = if other == unit { to } else { old.tile };
        let changes = [
            (new.hp == 0).then(|| "falls".to_owned()),
            (new.hp > 0 && new.hp != old.hp).then(|| format!("{} -> {} HP", old.hp, new.hp)),
            (new.hp > 0 && new.tile != stood).then(|| format!("lands on {}", new.tile)),
        ];
        for change in changes.into_iter().flatten() {
            _ = write!(text, "{joint} {} {change}", Printable(before.name(other)));
            joint = ',';
        }
    }
    text
}

/// A closing paragraph on what is not modelled, if anything.
pub fn caveat(battle: &Battle) -> String {
    match battle.unmodelled().join(", ") {
        names if names.is_empty() => names,
        names => format!("\nNot wholly modelled, so the game may differ: {}\n", Printable(&names)),
    }
}
