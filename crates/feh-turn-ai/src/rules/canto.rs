//! Canto: moving again after an action.

use super::situation::Party;
use super::{Action, Board, Canto, Deed, Reach, Status, Tile, TileSet, UnitId};

/// A unit that may move again before anything else happens, and where to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PendingCanto {
    pub unit: UnitId,
    /// Its points of movement.
    allowance: u8,
    /// The tile that it may be recalled to.
    home: Option<Tile>,
    /// It may warp next to the allies within so many spaces.
    ally_range: u8,
}

impl PendingCanto {
    /// All of it in one number, which is not 0.
    pub fn word(self) -> u64 {
        let home = self.home.map_or(u8::MAX, |tile| tile.index() as u8);
        u64::from_le_bytes([
            self.unit.index() as u8,
            self.allowance,
            home,
            self.ally_range,
            1,
            0,
            0,
            0,
        ])
    }

    const fn walking(unit: UnitId, allowance: u8) -> Self {
        Self { unit, allowance, home: None, ally_range: 0 }
    }
}

impl Board<'_> {
    /// The Canto that an action would give. Ask before the unit moves.
    #[inline]
    pub(super) fn canto_after(&self, action: Action) -> Option<PendingCanto> {
        let Action { unit, to, deed } = action;
        let cantos = &self.kit(unit).cantos;
        if cantos.is_empty()
            || self.state.spent.canto.contains(unit)
            || matches!(deed, Deed::Move | Deed::Canto | Deed::Duo)
        {
            return None;
        }
        let party = Party { assists: matches!(deed, Deed::Assist(_)), ..Party::of(self, unit) };
        let mut pending = PendingCanto::walking(unit, 0);
        for &canto in self.situation(&party, &party).select(cantos) {
            let mut allow = |spaces: u8| pending.allowance = pending.allowance.max(spaces);
            match canto {
                Canto::Fixed(spaces) => allow(spaces),
                Canto::Remaining(plus) => allow(self.movement_left(unit, to).saturating_add(plus)),
                Canto::Distance(plus, max) => {
                    allow(party.tile.spaces_to(to).saturating_add(plus).min(max));
                }
                Canto::Recall => pending.home = Some(party.tile),
                Canto::Ally(spaces) => pending.ally_range = pending.ally_range.max(spaces),
            }
        }
        (pending != PendingCanto::walking(unit, 0)).then_some(pending)
    }

    /// What is left of a Canto once the action is over. An extra action comes first, and leaves
    /// Canto for after it.
    pub(super) fn trigger_canto(&mut self, canto: PendingCanto) -> Option<PendingCanto> {
        let unit = canto.unit;
        if !self.has_acted(unit) || !self.living().contains(unit) || self.winner().is_some() {
            return None;
        }
        let controls = |foe| {
            let spaces = self.tile(foe).spaces_to(self.tile(unit));
            self.select_for(foe, &self.kit(foe).canto_control).any(|&range| spaces <= range)
        };
        if (self.battle.holders.canto_control & self.foes(unit)).iter().any(controls) {
            self.at_mut(unit).status.insert(Status::CantoControl);
        }
        if !self.at(unit).status.contains(Status::CantoControl) {
            return Some(canto);
        }
        if self.profile(unit).weapon.range() == 1 {
            return Some(PendingCanto::walking(unit, 1));
        }
        self.state.spent.canto |= unit;
        None
    }

    pub(crate) fn canto_reach(&self, canto: PendingCanto) -> Reach {
        let PendingCanto { unit, allowance, home, ally_range } = canto;
        let start = self.tile(unit);
        let allies = self.near(self.allies(unit), start, ally_range);
        let beside = allies.iter().map(|ally| self.tile(ally)).collect::<TileSet>().neighbours();
        let granted = self.open_to_warps(unit, beside | TileSet::from_iter(home));
        let warps = self.warp_tiles(unit) & start.within(allowance);
        self.reach_over(unit, self.ground(unit), allowance, warps | granted)
    }
}
