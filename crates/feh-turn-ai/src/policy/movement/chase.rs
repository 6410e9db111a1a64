//! Steps VIII.C and VIII.D: whom a unit walks towards.

use tiebreak_core::{Reason, Tiebreak, Trace};

use crate::policy::threats::Survey;
use crate::rules::{Attack, CombatModel, Distance, Tile, TileSet, UnitId};

/// What each turn of walking takes off a foe's chase priority.
const COST_OF_A_TURN: i32 = 5;

#[derive(Clone, Copy, Debug)]
struct Quarry {
    foe: UnitId,
    damage: i32,
    /// The full turns of walking until it could be attacked.
    turns: i32,
    /// The nearest tiles from which it could be attacked.
    posts: TileSet,
}

/// The chase tile.
pub(super) fn goal<M: CombatModel>(
    survey: &Survey<'_, M>,
    unit: UnitId,
    trace: &mut impl Trace,
) -> Option<Tile> {
    if let Some(home) = survey.board.profile(unit).tether {
        trace.note("VIII.C", format_args!("{} is tethered to {home}", survey.board.title(unit)));
        return Some(home);
    }
    chase_foe(survey, unit, trace).or_else(|| follow_ally(survey, unit, trace))
}

fn chase_foe<M: CombatModel>(
    survey: &Survey<'_, M>,
    unit: UnitId,
    trace: &mut impl Trace,
) -> Option<Tile> {
    let board = survey.board;
    let (range, from) = (board.profile(unit).range?, board.tile(unit));
    let mut rings = board.ground_for_distance(unit).rings(from);
    let quarries = board.foes(unit).iter().filter_map(|foe| {
        let (distance, posts) = rings.nearest(board.tile(foe).at_range(range));
        let turns = i32::from(distance.get()? / board.movement(unit));
        let damage =
            survey.model.potential_damage(board, Attack { attacker: unit, from, target: foe });
        Some(Quarry { foe, damage, turns, posts })
    });
    let (mut all, is_on) = (Vec::new(), trace.is_on());
    let quarries = quarries.inspect(|&it| {
        if is_on {
            all.push(it);
        }
    });
    let quarry = Tiebreak::<Quarry>::new("VIII.C")
        .highest("chase priority", |it| it.damage.saturating_sub(COST_OF_A_TURN * it.turns))
        .highest("slot", |it| board.at(it.foe).slot)
        .named(|it| board.title(it.foe))
        .best(quarries, trace)?;
    for Quarry { foe, damage, turns, .. } in all {
        let figures =
            format_args!("would take {damage} damage, {turns} full turn(s) of walking away");
        trace.record(Reason::new("VIII.C", figures).choosing(board.title(foe)));
    }
    let tile = board.tile(quarry.foe);
    match rings.nearest(tile.into()) {
        (Distance::UNDEFINED, _) => {
            quarry.posts.iter().max_by_key(|&it| board.field().priority(it))
        }
        _ => Some(tile),
    }
}

fn follow_ally<M>(survey: &Survey<'_, M>, unit: UnitId, trace: &mut impl Trace) -> Option<Tile> {
    let board = survey.board;
    let mut rings = board.ground_for_distance(unit).rings(board.tile(unit));
    let mut distance_to = |ally| rings.nearest(board.tile(ally).into()).0;
    if board.allies(unit).iter().any(|ally| distance_to(ally) == Distance::UNDEFINED) {
        return None;
    }
    let (ally, _) = Tiebreak::<(UnitId, Distance)>::new("VIII.D")
        .lowest("distance", |&(_, distance)| distance)
        .highest("slot", |&(ally, _)| board.at(ally).slot)
        .named(|&(ally, _)| board.title(ally))
        .best(board.allies(unit).iter().map(|ally| (ally, distance_to(ally))), trace)?;
    Some(board.tile(ally))
}
