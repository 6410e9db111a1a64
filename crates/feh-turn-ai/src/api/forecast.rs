//! `forecast`: one combat, hit by hit.

use std::fmt;

use serde::{Deserialize, Serialize};
use tiebreak_core::{Explanation, NameError};
use tiebreak_support::names::Printable;
use tiebreak_support::show::Why;

use super::words::{Caveat, skill_name, title};
use crate::formats::find_unit;
use crate::rules::{Attack, Battle, Board, Fate, Hit, IllegalAction, Skill, Tile, UnitId};

/// The options of [`forecast`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ForecastRequest {
    /// The id or the label of the unit that attacks.
    pub attacker: String,
    /// That of the unit that is attacked.
    pub target: String,
    /// The tile to attack from. Left out, it is the nearest that fits.
    pub from: Option<Tile>,
    /// Adds the terms on which each fights.
    pub explain: bool,
}

impl ForecastRequest {
    /// The combat of these two.
    pub fn new(attacker: impl Into<String>, target: impl Into<String>) -> Self {
        Self { attacker: attacker.into(), target: target.into(), ..Self::default() }
    }
}

/// Why [`forecast`] has no answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[non_exhaustive]
pub enum ForecastError {
    /// A name is that of no unit, or of several.
    #[error(transparent)]
    Name(#[from] NameError),
    /// The first cannot attack the second.
    #[error("{0} on {1}: {2}")]
    Illegal(String, String, IllegalAction),
}

/// One combat.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ForecastAnswer {
    /// The unit that starts it.
    pub attacker: Fighter,
    /// The target, or the savior that fights in its place.
    pub target: Fighter,
    /// The tile that the attack comes from.
    pub from: Tile,
    /// Whether the attacker can get there now.
    pub reachable: bool,
    /// The hits, in order.
    pub hits: Vec<ForecastHit>,
    /// The reasons, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Explanation>,
    /// What the answer leaves out of the real battle.
    pub unmodelled: Vec<String>,
    #[serde(skip)]
    battle: Battle,
}

/// How a combat goes for one unit.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Fighter {
    /// Its id.
    pub id: String,
    /// Its HP at the start.
    pub hp_before: i32,
    /// Its HP at the end.
    pub hp: i32,
    /// Its special count at the end, if it has a special.
    pub cooldown: Option<u8>,
    #[serde(skip)]
    unit: UnitId,
}

/// A [`Hit`] with its striker named.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are those of `Hit`")]
pub struct ForecastHit {
    pub unit: String,
    pub damage: i32,
    pub healed: i32,
    pub hp_left: i32,
    pub area: bool,
    pub special: bool,
    pub shielded: bool,
}

/// Shows one combat, whoever's phase it is.
///
/// ```
/// use feh_turn_ai::{Battle, api};
///
/// let battle = Battle::from_json(r#"{"map": ["...."], "units": [
///     {"team": "enemy", "pos": [0, 0], "weapon": "axe", "hp": 40, "atk": 30, "spd": 20, "def": 20, "res": 20},
///     {"team": "player", "pos": [3, 0], "weapon": "axe", "hp": 40, "atk": 45, "spd": 20, "def": 20, "res": 20}
/// ]}"#)?;
/// let answer = api::forecast(&battle, &api::ForecastRequest::new("p1", "e1"))?;
/// assert_eq!((answer.hits[0].damage, answer.target.hp), (25, 15));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// Fails on an unknown unit, and on an attack that cannot be made from that tile.
pub fn forecast(
    battle: &Battle,
    request: &ForecastRequest,
) -> Result<ForecastAnswer, ForecastError> {
    let board = &battle.board();
    let (attacker, target) =
        (find_unit(board, &request.attacker)?, find_unit(board, &request.target)?);
    let from = request.from.unwrap_or_else(|| nearest_post(board, attacker, target));
    let mut explanation = request.explain.then(Explanation::new);
    let illegal =
        |error| ForecastError::Illegal(request.attacker.clone(), request.target.clone(), error);
    let combat =
        board.combat(Attack { attacker, from, target }, &mut explanation).map_err(illegal)?;
    let fighter = |unit, fate: Fate| Fighter {
        id: board.name(unit).to_owned(),
        hp_before: board.at(unit).hp,
        hp: fate.hp,
        cooldown: board.kit(unit).special.as_ref().and(fate.cooldown),
        unit,
    };
    let named = |&Hit { striker, damage, healed, hp_left, area, special, shielded }| {
        let unit = board.name(striker).to_owned();
        ForecastHit { unit, damage, healed, hp_left, area, special, shielded }
    };
    Ok(ForecastAnswer {
        attacker: fighter(attacker, combat.forecast.attacker),
        target: fighter(combat.defender, combat.forecast.target),
        from,
        reachable: board.reach(attacker).tiles.contains(from),
        hits: combat.hits.iter().map(named).collect(),
        explanation,
        unmodelled: super::unmodelled(battle),
        battle: battle.clone(),
    })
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

impl fmt::Display for ForecastAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (board, Self { attacker, target, from, .. }) = (&self.battle.board(), self);
        let reach = if self.reachable { "" } else { ", which it cannot reach now" };
        let [first, second] = [attacker, target].map(|it| title(board, it.unit));
        writeln!(f, "{first} attacks {second} from {from}{reach}\n")?;
        let special = |it: &Fighter| skill_name(board, it.unit, Skill::is_special);
        for (number, hit) in (1..).zip(&self.hits) {
            let (striker, struck) =
                if hit.unit == attacker.id { (attacker, target) } else { (target, attacker) };
            let remarks = [
                hit.special.then(|| format!(" with {}", special(striker))),
                hit.area.then(|| " before the combat".to_owned()),
                hit.shielded.then(|| format!(" against {}", special(struck))),
                (hit.healed > 0).then(|| format!(" and regains {}", hit.healed)),
            ];
            let remarks: String = remarks.into_iter().flatten().collect();
            write!(f, "{number:>2}. {} deals {}{remarks}", Printable(&hit.unit), hit.damage)?;
            writeln!(f, ": {} has {} HP", Printable(&struck.id), hit.hp_left)?;
        }
        writeln!(f)?;
        for Fighter { id, hp_before, hp, .. } in [attacker, target] {
            writeln!(f, "{}: {hp_before} -> {hp} HP", Printable(id))?;
        }
        write!(f, "{}{}", Why(self.explanation.as_ref()), Caveat(&self.unmodelled))
    }
}
