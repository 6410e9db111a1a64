//! Actions and units in words.

use std::fmt::{self, Display, Write};

use tiebreak_support::names::Printable;

use crate::rules::{Action, Board, Deed, Skill, UnitId};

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
        Deed::Duo => format!("presses the button {}", skill_name(before, unit, Skill::is_button)),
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
pub struct Caveat<'a>(pub &'a [String]);

impl Display for Caveat<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_empty() {
            return Ok(());
        }
        writeln!(
            f,
            "\nNot wholly modelled, so the game may differ: {}",
            Printable(&self.0.join(", "))
        )
    }
}
