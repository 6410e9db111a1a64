//! From one phase to the next: what ends, who enters, who wakes and what skills grant.

use std::cmp::Reverse;

use super::board::Spent;
use super::grant::Ledger;
use super::limits::{MAX_PER_TEAM, MAX_TURN};

use super::{Board, Modifiers, Status, Team, UnitId, UnitSet, WeaponType};

/// What roused a movement group.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Alarm {
    Attacked,
    FoeInRange,
}

impl Board<'_> {
    /// Ends this phase and starts the other side's. Units that have not acted wait, the new
    /// side's bonuses end, reinforcements enter if a turn begins, and start-of-turn skills work.
    /// The count of turns stops at 99.
    pub fn end_phase(&mut self) {
        self.wait_all();
        self.state.phase = self.state.phase.opponent();
        if self.state.phase == Team::Player {
            self.state.turn = (self.state.turn + 1).min(MAX_TURN);
            self.admit_reinforcements();
        }
        for unit in self.team(self.state.phase).iter() {
            let state = self.at_mut(unit);
            if state.status.contains(Status::GrandStrategy) {
                state.penalties = Modifiers::NONE;
            }
            state.bonuses = Modifiers::NONE;
            state.status = state.status - Status::GOOD - Status::UsedThisTurn;
        }
        self.start_phase();
    }

    /// Ends the action of each unit that still has one, and forgets who has done what.
    pub(crate) fn wait_all(&mut self) {
        for unit in self.ready().iter() {
            self.at_mut(unit).finish_action();
        }
        self.state.spent = Spent::default();
        self.state.canto = None;
    }

    /// Applies the start-of-turn skills of the side that is to act. [`end_phase`](Self::end_phase)
    /// does that itself, so this is for a setup that was written down before them.
    pub fn start_phase(&mut self) {
        let side = self.team(self.state.phase);
        for beast in side.filter(|unit| self.kit(unit).transform_atk.is_some()).iter() {
            self.transform(beast);
        }
        let mut ledger = Ledger::default();
        for unit in side.iter().filter(|&unit| !self.at(unit).status.contains(Status::FalseStart)) {
            ledger.add_own(self, unit, &self.kit(unit).start_of_turn);
        }
        for unit in ((self.battle.holders.start_of_foes_turn & self.living()) - side).iter() {
            ledger.add_own(self, unit, &self.kit(unit).start_of_foes_turn);
        }
        ledger.settle(self);
    }

    /// A beast transforms unless it stands next to an ally that is neither beast nor dragon.
    fn transform(&mut self, beast: UnitId) {
        let kin = WeaponType::BEASTS | WeaponType::BREATHS;
        let mut adjacent = self.near(self.allies(beast), self.tile(beast), 1).iter();
        let transforms = self.kit(beast).always_transforms
            || adjacent.all(|ally| kin.contains(self.profile(ally).weapon));
        let status = &mut self.at_mut(beast).status;
        *status =
            if transforms { *status | Status::Transformed } else { *status - Status::Transformed };
    }

    fn admit_reinforcements(&mut self) {
        if self.winner().is_some() {
            return;
        }
        for unit in self.state.waiting.iter() {
            let profile = self.profile(unit);
            if !self.is_due(unit) || self.team(profile.team).len() == MAX_PER_TEAM {
                continue;
            }
            let wanted = self.tile(unit);
            let nearest = (self.footing(unit) - self.occupied())
                .iter()
                .min_by_key(|&tile| (tile.spaces_to(wanted), Reverse(self.field().priority(tile))));
            let Some(tile) = nearest else { continue };
            self.take_next_slot(unit);
            self.at_mut(unit).tile = tile;
            self.state.enter(unit, profile.team);
        }
    }

    fn is_due(&self, unit: UnitId) -> bool {
        let entry = self.profile(unit).entry;
        let fallen = entry.watched - self.living() - self.state.waiting;
        let standing = entry.watched & self.living();
        self.state.turn >= entry.turn
            && fallen.len() >= entry.defeated.into()
            && entry.remaining.is_none_or(|remaining| standing.len() <= remaining.into())
    }

    /// Trades slots with the reinforcement that holds the lowest, so that slots follow the order
    /// of arrival and stay unique.
    fn take_next_slot(&mut self, unit: UnitId) {
        let team = self.profile(unit).team;
        let queue = self.state.waiting.filter(|other| self.profile(other).team == team);
        if let Some(first) = queue.iter().min_by_key(|&other| self.at(other).slot) {
            let (own, lowest) = (self.at(unit).slot, self.at(first).slot);
            self.at_mut(first).slot = own;
            self.at_mut(unit).slot = lowest;
        }
    }

    /// The units of a team that sleep, on the board or not yet.
    #[inline]
    pub(crate) fn sleepers(&self, team: Team) -> UnitSet {
        (self.team(team) | self.state.waiting).filter(|unit| !self.is_awake(unit))
    }

    /// Wakes an engaged unit at once, and the rest of its group after their delays.
    pub(crate) fn engage(&mut self, unit: UnitId, alarm: Alarm) {
        let turn = self.state.turn;
        for member in self.profile(unit).group.iter() {
            let delay = if member == unit { 0 } else { self.profile(member).delay };
            let wakes_on = match delay.saturating_sub(u8::from(alarm == Alarm::Attacked)) {
                0 => 0,
                delay => (turn + delay).min(MAX_TURN),
            };
            let state = self.at_mut(member);
            state.wakes_on = state.wakes_on.min(wakes_on);
        }
    }
}
