//! Actions: which are legal, and playing them.

use strum::VariantArray;

use super::grant::Ledger;
use super::{Attack, Board, CombatModel, GameCombat, Reach, Status, Team, Tile, UnitId, UnitSet};

/// One action of one unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Action {
    /// Who acts.
    pub unit: UnitId,
    /// The tile that it acts from, before any assist or skill moves it.
    pub to: Tile,
    /// What it does there.
    pub deed: Deed,
}

impl Action {
    /// `unit` moves to `to`, which may be where it stands, and does `deed` there.
    pub const fn new(unit: UnitId, to: Tile, deed: Deed) -> Self {
        Self { unit, to, deed }
    }
}

/// What a unit does once it has moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Deed {
    /// Attacks this foe.
    Attack(UnitId),
    /// Uses its assist on this ally.
    Assist(UnitId),
    /// Hits the block on this tile.
    Break(Tile),
    /// Nothing more.
    Move,
    /// Nothing more: the move is the Canto that follows its last action.
    Canto,
    /// Presses its Duo or Harmonized button where it stands. That does not use its action.
    Duo,
}

/// Why an action cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum IllegalAction {
    /// The unit has fallen, has not entered, or is of another battle.
    #[error("the unit is not on the board")]
    Absent,
    /// It has acted, or it is the other side's phase.
    #[error("the unit has no action left in this phase")]
    NoAction,
    /// A unit's Canto has to be played first, if only to stay put.
    #[error("a unit's Canto comes first")]
    CantoPending,
    /// The unit has no Canto to play.
    #[error("the unit has no Canto to use now")]
    NoCanto,
    /// The unit cannot end its move on that tile.
    #[error("the unit cannot reach that tile")]
    OutOfReach,
    /// The unit is unarmed, or no such foe or block is at its weapon's range.
    #[error("the unit cannot attack that target from that tile")]
    BadTarget,
    /// The unit has no assist, the ally is out of range, or nothing would happen.
    #[error("the unit cannot assist that target from that tile")]
    BadAssist,
    /// The unit has no Duo or Harmonized button, has used it, or would have to move first.
    #[error("the unit has no button to press now, where it stands")]
    NoButton,
}

impl Board<'_> {
    /// Plays an action of the side whose phase it is.
    ///
    /// # Errors
    ///
    /// Says why the action is illegal, and leaves the board as it was.
    pub fn play(&mut self, action: Action) -> Result<(), IllegalAction> {
        self.check(action)?;
        self.apply(action, &GameCombat);
        Ok(())
    }

    /// Every action that [`play`](Self::play) would accept.
    pub fn legal_actions(&self) -> Vec<Action> {
        let mut actions = Vec::new();
        self.for_each_action(|action| actions.push(action));
        actions
    }

    /// The unit whose Canto has to be played next.
    pub fn pending_canto(&self) -> Option<UnitId> {
        self.state.canto.map(|canto| canto.unit)
    }

    /// The side that has left the other no unit on the board. Reinforcements that have not entered
    /// do not count, and then never do.
    pub fn winner(&self) -> Option<Team> {
        Team::VARIANTS.iter().copied().find(|team| self.team(team.opponent()).is_empty())
    }

    pub(crate) fn for_each_action(&self, mut visit: impl FnMut(Action)) {
        if let Some(canto) = self.state.canto {
            let tiles = self.canto_reach(canto).tiles;
            return tiles.iter().for_each(|to| visit(Action::new(canto.unit, to, Deed::Canto)));
        }
        self.buttons().iter().for_each(|unit| visit(Action::new(unit, self.tile(unit), Deed::Duo)));
        for unit in self.ready().iter() {
            let Reach { tiles, .. } = self.reach(unit);
            let mut offer = |to, deed| visit(Action { unit, to, deed });
            let around = |tile: Tile, range| (tile.at_range(range) & tiles).iter();
            if let Some(range) = self.profile(unit).range {
                for foe in self.foes(unit).iter() {
                    around(self.tile(foe), range).for_each(|to| offer(to, Deed::Attack(foe)));
                }
                for block in self.state.blocks.iter() {
                    around(block, range).for_each(|to| offer(to, Deed::Break(block)));
                }
            }
            if let Some(assist) = self.usable_assist(unit) {
                for ally in self.allies(unit).iter() {
                    around(self.tile(ally), assist.range())
                        .filter(|&to| self.can_assist(unit, to, ally))
                        .for_each(|to| offer(to, Deed::Assist(ally)));
                }
            }
            tiles.iter().for_each(|to| offer(to, Deed::Move));
        }
    }

    fn check(&self, Action { unit, to, deed }: Action) -> Result<(), IllegalAction> {
        let require = |holds: bool, fault| if holds { Ok(()) } else { Err(fault) };
        require(self.living().contains(unit), IllegalAction::Absent)?;
        let reach = match (self.state.canto, deed) {
            (Some(canto), Deed::Canto) if canto.unit == unit => self.canto_reach(canto),
            (Some(_), _) => return Err(IllegalAction::CantoPending),
            (None, Deed::Canto) => return Err(IllegalAction::NoCanto),
            (None, Deed::Duo) => {
                return require(
                    self.buttons().contains(unit) && to == self.tile(unit),
                    IllegalAction::NoButton,
                );
            }
            (None, _) if self.ready().contains(unit) => self.reach(unit),
            (None, _) => return Err(IllegalAction::NoAction),
        };
        require(reach.tiles.contains(to), IllegalAction::OutOfReach)?;
        let in_range = |tile| self.profile(unit).range == Some(to.spaces_to(tile));
        match deed {
            Deed::Attack(foe) => {
                let valid = self.foes(unit).contains(foe) && in_range(self.tile(foe));
                require(valid, IllegalAction::BadTarget)
            }
            Deed::Break(block) => {
                let valid = self.state.blocks.contains(block) && in_range(block);
                require(valid, IllegalAction::BadTarget)
            }
            Deed::Assist(ally) => {
                require(self.can_assist(unit, to, ally), IllegalAction::BadAssist)
            }
            Deed::Move | Deed::Canto | Deed::Duo => Ok(()),
        }
    }

    /// Plays an action that is known to be legal.
    pub(crate) fn apply(&mut self, Action { unit, to, deed }: Action, model: &impl CombatModel) {
        let canto = self.canto_after(Action { unit, to, deed });
        // A combat's conditions may ask how far the attacker came, so it moves itself.
        if !matches!(deed, Deed::Attack(_)) {
            self.relocate(&[(unit, to)]);
        }
        match deed {
            Deed::Attack(target) => self.attack(Attack { attacker: unit, from: to, target }, model),
            Deed::Assist(target) => self.assist(unit, target),
            Deed::Break(block) => {
                if !self.state.sturdy_blocks.contains(block) {
                    self.state.blocks -= block;
                }
                self.state.sturdy_blocks -= block;
                self.end_action(unit);
            }
            Deed::Move => self.end_action(unit),
            Deed::Canto => self.state.spent.canto |= unit,
            Deed::Duo => self.press_button(unit),
        }
        self.state.canto = canto.and_then(|canto| self.trigger_canto(canto));
    }

    /// The player's units whose buttons can be pressed.
    #[inline]
    pub(crate) fn buttons(&self) -> UnitSet {
        let holders = self.unused_buttons() & self.team(self.state.phase);
        holders.filter(|unit| self.select_for(unit, &self.kit(unit).button).next().is_some())
    }

    #[inline]
    pub(crate) fn unused_buttons(&self) -> UnitSet {
        let holders = self.battle.holders.button & self.team(Team::Player);
        holders.filter(|unit| !self.at(unit).status.contains(Status::ButtonUsed))
    }

    fn press_button(&mut self, unit: UnitId) {
        let mut ledger = Ledger::default();
        ledger.add_own(self, unit, &self.kit(unit).button);
        ledger.settle(self);
        self.at_mut(unit).status.insert(Status::ButtonUsed);
    }

    pub(super) fn end_action(&mut self, unit: UnitId) {
        self.state.spent.action |= unit;
        self.at_mut(unit).finish_action();
    }

    /// Gives the unit its one extra action of the turn, and says whether it still had that.
    pub(super) fn act_again(&mut self, unit: UnitId) -> bool {
        let available = !self.state.spent.extra_action.contains(unit);
        if available {
            self.state.spent.extra_action |= unit;
            self.state.spent.action -= unit;
        }
        available
    }
}
