//! Steps VIII.C and VIII.D: whom a unit walks towards.

use tiebreak_core::{Tiebreak, Trace};

use crate::policy::threats::Survey;
use crate::rules::{Attack, CombatModel, Distance, Tile, TileSet, UnitId};

/// What each turn of walking takes off a foe's chase priority.
const COST_OF_A_TURN: i32 = 5;

#[derive(Clone, Copy, Debug)]
struct Quarry {
    foe: UnitId,
    priority: i32,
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
        trace.note("VIII.C", format_args!("{} is tethered to {home}", survey.board.name(unit)));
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
        Some(Quarry { foe, priority: damage.saturating_sub(COST_OF_A_TURN * turns), posts })
    });
    let quarry = Tiebreak::<Quarry>::new("VIII.C")
        .highest("chase priority", |it| it.priority)
        .highest("slot", |it| board.at(it.foe).slot)
        .named(|it| board.name(it.foe))
        .best(quarries, trace)?;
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
        .named(|&(ally, _)| board.name(ally))
        .best(board.allies(unit).iter().map(|ally| (ally, distance_to(ally))), trace)?;
    Some(board.tile(ally))
}
