//! Effects that abilities of several timings share.

use super::draft::Draft;
use crate::rules::CombatEffect::{self, Reduce};
use crate::rules::Condition::Attacked;
use crate::rules::{Amount, Area, Change, Grant, Hits, Targets};

pub(super) fn target_and_around(draft: &mut Draft<'_>) -> [Targets; 2] {
    [Targets::Other, Targets::FoesNearOther(Area::Within(draft.range()))]
}

/// HP lost after a combat in which the unit attacked.
pub(super) fn recoil(draft: &mut Draft<'_>) -> Option<()> {
    match draft.first.number(0)? {
        0 => Some(()),
        hp => draft.after_combat(&[Attacked], Grant::new([Targets::Unit], [Change::Hp(hp)])),
    }
}

pub(super) fn reduce(hits: Hits, percent: i16) -> Option<CombatEffect> {
    Some(Reduce(hits, Amount::flat(percent.try_into().ok()?)))
}
