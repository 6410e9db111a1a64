//! Step II: who threatens whom, and who wakes.

use std::fmt::Display;

use tiebreak_core::Trace;

use super::spot::Spots;
use super::stored::Stored;
use crate::rules::{Alarm, Board, CombatModel, Team, TileSet, UnitId, UnitSet};

/// What the AI knows as it chooses one action.
pub(super) struct Survey<'s, M> {
    pub board: &'s Board<'s>,
    pub stored: &'s Stored,
    pub model: &'s M,
    /// The allies with an action.
    pub ready: UnitSet,
    /// Those of them that threaten a foe.
    attackers: UnitSet,
}

impl<'s, M: CombatModel> Survey<'s, M> {
    pub fn assess(
        board: &'s mut Board<'_>,
        stored: &'s Stored,
        model: &'s M,
        trace: &mut impl Trace,
    ) -> Self {
        wake(board, trace);
        let ready = board.ready();
        let attackers = ready.filter(|unit| !threatened_foes(board, unit).is_empty());
        Self { board, stored, model, ready, attackers }
    }

    /// III.A and V.A: the allies with an action that threaten a foe.
    pub fn attackers(&self) -> UnitSet {
        self.attackers
    }

    /// II.B. It holds whether or not the ally has acted.
    pub fn threatens(&self, ally: UnitId) -> bool {
        if self.ready.contains(ally) {
            self.attackers.contains(ally)
        } else {
            !threatened_foes(self.board, ally).is_empty()
        }
    }

    /// The enemy threat of the ally's tile. Above 0 it is "threatened by enemy" (II.D).
    pub fn threat_on(&self, ally: UnitId) -> u8 {
        self.stored.threat.at(self.board.tile(ally))
    }

    /// Whether the ally threatens a foe or is threatened.
    pub fn is_in_the_fight(&self, ally: UnitId) -> bool {
        self.threat_on(ally) > 0 || self.threatens(ally)
    }

    #[inline]
    pub fn spots(&self, unit: UnitId) -> Spots<'s> {
        Spots::new(self.board, &self.stored.threat, unit, self.board.reach(unit))
    }

    /// Says the same of each of some units, by name.
    pub fn note_each(
        &self,
        units: UnitSet,
        rule: &str,
        text: impl Display,
        trace: &mut impl Trace,
    ) {
        if trace.is_on() {
            for unit in units.iter() {
                trace.note(rule, format_args!("{} {text}", self.board.title(unit)));
            }
        }
    }
}

/// The tiles of the foes in an ally's threat range, which its warps widen.
#[inline]
pub(super) fn threatened_foes(board: &Board<'_>, ally: UnitId) -> TileSet {
    let Some(range) = board.profile(ally).range else { return TileSet::EMPTY };
    let (foes, warps) = (board.tiles_of(Team::Player), board.warp_tiles(ally));
    let walks = if board.could_come_within(ally, range, foes) {
        board.open_walk(ally)
    } else {
        TileSet::EMPTY
    };
    (walks | warps).at_range(range) & foes
}

/// Wakes each group in which a unit threatens a foe, or could walk to a foe's tile.
fn wake(board: &mut Board<'_>, trace: &mut impl Trace) {
    let mut sleepers = board.sleepers(Team::Enemy);
    for unit in board.team(Team::Enemy).iter() {
        if sleepers.is_empty() {
            return;
        }
        if board.profile(unit).group.intersects(sleepers) && is_engaged(board, unit) {
            board.engage(unit, Alarm::FoeInRange);
            let before = std::mem::replace(&mut sleepers, board.sleepers(Team::Enemy));
            if sleepers != before {
                let name = board.title(unit);
                trace.note("II", format_args!("a foe is in range of {name}, so its group wakes"));
            }
        }
    }
}

fn is_engaged(board: &Board<'_>, unit: UnitId) -> bool {
    !threatened_foes(board, unit).is_empty()
        || board.open_walk(unit).intersects(board.tiles_of(Team::Player))
}
