//! Savior: an ally that fights in the target's place.

use super::Attack;
use crate::rules::situation::Party;
use crate::rules::{Board, Status, Tile, UnitId};

/// A savior that shares the target's tile for one combat. The target counts as an ally that is
/// near but not adjacent, and what follows the combat spares it.
#[derive(Clone, Copy)]
pub(super) struct Rescue {
    savior: UnitId,
    home: Tile,
    saved: UnitId,
}

impl<'a> Board<'a> {
    /// The board and the attack as they are once a savior has stepped in, if one does.
    #[inline]
    pub(crate) fn with_savior(&self, attack: Attack) -> Option<(Board<'a>, Attack)> {
        let savior = self.savior(attack)?;
        let mut board = *self;
        board.step_in(savior, attack.target);
        Some((board, Attack { target: savior, ..attack }))
    }

    /// Nobody steps in for a unit that could itself, nor where two could.
    #[inline]
    pub(super) fn savior(&self, attack: Attack) -> Option<UnitId> {
        let holders = self.battle.holders.savior & self.foes(attack.attacker);
        if holders.is_empty() || self.at(attack.target).status.contains(Status::Undefended) {
            return None;
        }
        let [attacker, target] = attack.parties(self);
        let able = holders.filter(|unit| {
            let holder = Party::of(self, unit);
            let spaces = holder.tile.spaces_to(target.tile);
            self.situation(&holder, &attacker).links(&self.kit(unit).saves, spaces).next().is_some()
        });
        let savior = able.iter().next().filter(|&unit| able.len() == 1 && unit != attack.target)?;
        self.footing(savior).contains(target.tile).then_some(savior)
    }

    pub(super) fn step_in(&mut self, savior: UnitId, saved: UnitId) -> Rescue {
        let rescue = Rescue { savior, home: self.tile(savior), saved };
        self.relocate(&[(savior, self.tile(saved))]);
        let status = &mut self.at_mut(savior).status;
        *status = *status | Status::Saving;
        rescue
    }

    pub(super) fn step_out(&mut self, Rescue { savior, home, saved }: Rescue) {
        let status = &mut self.at_mut(savior).status;
        *status = *status - Status::Saving;
        if self.living().contains(savior) {
            self.relocate(&[(savior, home)]);
        }
        self.state.enter(saved, self.profile(saved).team);
    }
}
