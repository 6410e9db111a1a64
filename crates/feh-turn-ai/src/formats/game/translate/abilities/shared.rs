//! Parts that abilities of several families have.

use crate::formats::game::translate::draft::Draft;
use crate::formats::game::translate::limits;
use crate::formats::game::translate::scope::Scope;
use crate::formats::game::translate::words::*;
use crate::rules::{CombatEffect, Condition, Grant, Hits, Measure};

/// The first parameters as changes to stats, of which the first says whose they are.
pub fn by_mode<'d>(d: &'d Draft<'_>) -> Scope<'d> {
    d.combat().by_mode(d.first(0), d.stats())
}

/// The first parameter as the HP lost after a combat in which the unit attacked.
pub fn recoil<'d>(d: &'d Draft<'_>) -> Scope<'d> {
    d.after().when(Condition::Attacked).grant(unit().hp(d.first(0)));
    d.combat()
}

/// In one variant of an ability, the second parameters start with a cut of the first hit.
pub fn first_hit_in_variant(d: &Draft<'_>, variant: i32) {
    if d.first_is(4, variant) {
        d.combat().with(cut(Hits::First, d.second(0)));
    }
}

/// An effect by a percentage that is 20, and 10 more for each point of the special's full count.
pub fn by_full_count(d: &Draft<'_>, effect: fn(i32) -> CombatEffect) {
    d.combat().by_count(Measure::FullCount, 1..=6, |count| effect(20 + 10 * count));
}

/// A start-of-turn grant, for those that the target masks and the limits on targets allow.
pub fn chosen(d: &Draft<'_>, grant: Grant) -> Grant {
    // Here this limit only repeats that the target masks pick the units.
    d.take_limit(limits::FOE_CLASS);
    let rare = d
        .take_limit(limits::RARE_MOVE_TYPE)
        .map(|[_, most]| !at_least(Measure::MoveTypeOnTeam, most + 1));
    grant.such_that(d.filter()).such_that(d.outmatched()).such_that(all(rare))
}
