//! `forecast`: one combat, hit by hit.

use std::fmt::Write;

use serde_json::{Value, json};
use tiebreak_support::cli::{Console, Failure};
use tiebreak_support::names::Printable;

use super::source::Source;
use crate::formats::answer::{skill_name, title};
use crate::formats::moves::find_unit;
use crate::rules::{Attack, Board, Combat, Fate, Hit, Skill, Team, Tile, UnitId};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// The id of the unit that attacks
    attacker: String,
    /// The id of the unit that is attacked
    target: String,
    /// The tile to attack from (the nearest that fits if left out)
    #[arg(long, value_name = "X,Y", value_parser = tile)]
    from: Option<Tile>,
}

fn tile(text: &str) -> Result<Tile, &'static str> {
    let parse = || {
        let (x, y) = text.trim_matches(['[', ']']).split_once(',')?;
        Tile::new(x.trim().parse().ok()?, y.trim().parse().ok()?)
    };
    parse().ok_or("expected a tile of the map, such as 3,4")
}

impl Args {
    pub fn run(&self, console: &mut Console<'_>) -> Result<(), Failure> {
        self.source.answer(console, Team::Enemy, |battle, format| {
            let board = &battle.board();
            let (attacker, target) =
                (find_unit(board, &self.attacker)?, find_unit(board, &self.target)?);
            let from = self.from.unwrap_or_else(|| nearest_post(board, attacker, target));
            let attack = Attack { attacker, from, target };
            let combat = board.combat(attack, &mut ()).map_err(|error| {
                Failure::input(format_args!("{} on {}: {error}", self.attacker, self.target))
            })?;
            let mut trace = format.trace();
            _ = board.combat(attack, &mut trace);
            let attack = Attack { target: combat.defender, ..attack };
            let reachable = board.reach(attacker).tiles.contains(from);
            Ok(format.reply(
                trace.as_ref(),
                || as_json(board, attack, reachable, &combat),
                || as_text(board, attack, reachable, &combat),
            ))
        })
    }
}

/// The tile in range of the target that is in reach, or else free, and nearest.
fn nearest_post(board: &Board<'_>, attacker: UnitId, target: UnitId) -> Tile {
    let (start, reach) = (board.tile(attacker), board.reach(attacker).tiles);
    let posts = board.tile(target).at_range(board.profile(attacker).weapon.range());
    let effort = |&tile: &Tile| {
        (!reach.contains(tile), board.occupied().contains(tile), tile.spaces_to(start))
    };
    (posts & board.footing(attacker)).iter().min_by_key(effort).unwrap_or(start)
}

fn as_json(board: &Board<'_>, attack: Attack, reachable: bool, combat: &Combat) -> Value {
    let side = |unit, fate: Fate| {
        json!({
            "id": board.name(unit),
            "hp_before": board.at(unit).hp,
            "hp": fate.hp,
            "cooldown": board.kit(unit).special.as_ref().and(fate.cooldown),
        })
    };
    let hit = |hit: &Hit| {
        json!({
            "unit": board.name(hit.striker),
            "damage": hit.damage,
            "healed": hit.healed,
            "hp_left": hit.hp_left,
            "area": hit.area,
            "special": hit.special,
            "shielded": hit.shielded,
        })
    };
    json!({
        "attacker": side(attack.attacker, combat.forecast.attacker),
        "target": side(attack.target, combat.forecast.target),
        "from": attack.from.pos(),
        "reachable": reachable,
        "hits": combat.hits.iter().map(hit).collect::<Value>(),
    })
}

fn as_text(board: &Board<'_>, attack: Attack, reachable: bool, combat: &Combat) -> String {
    let Attack { attacker, from, target } = attack;
    let reach = if reachable { "" } else { ", which it cannot reach now" };
    let mut text = format!(
        "{} attacks {} from {from}{reach}\n\n",
        title(board, attacker),
        title(board, target)
    );
    let name = |unit| Printable(board.name(unit));
    let special = |unit| skill_name(board, unit, Skill::is_special);
    for (number, hit) in (1..).zip(&combat.hits) {
        let struck = if hit.striker == attacker { target } else { attacker };
        _ = write!(text, "{number:>2}. {} deals {}", name(hit.striker), hit.damage);
        let remarks = [
            hit.special.then(|| format!(" with {}", special(hit.striker))),
            hit.area.then(|| " before the combat".to_owned()),
            hit.shielded.then(|| format!(" against {}", special(struck))),
            (hit.healed > 0).then(|| format!(" and regains {}", hit.healed)),
        ];
        text.extend(remarks.into_iter().flatten());
        _ = writeln!(text, ": {} has {} HP", name(struck), hit.hp_left);
    }
    text.push('\n');
    for (unit, fate) in [(attacker, combat.forecast.attacker), (target, combat.forecast.target)] {
        _ = writeln!(text, "{}: {} -> {} HP", name(unit), board.at(unit).hp, fate.hp);
    }
    text
}
