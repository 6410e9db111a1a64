//! When an assist may be used, and what it does.

use super::grant::Ledger;
use super::limits::MAX_MODIFIER;
use super::situation::Party;
use super::{
    Assist, AssistFamily, Board, Heal, Modifiers, Rider, Shift, Special, Stats, Status, Tile,
    UnitId, UnitSet,
};

impl<'a> Board<'a> {
    /// The unit's assist, unless Isolation forbids it.
    #[inline]
    pub(crate) fn usable_assist(&self, unit: UnitId) -> Option<&'a Assist> {
        self.kit(unit).assist.as_ref().filter(|_| !self.is_isolated(unit))
    }

    /// The allies that are open to its assist.
    pub(crate) fn assistable_allies(&self, unit: UnitId) -> UnitSet {
        self.allies(unit).filter(|ally| !self.is_isolated(ally))
    }

    fn is_isolated(&self, unit: UnitId) -> bool {
        self.at(unit).status.contains(Status::Isolation)
    }

    /// Whether the game allows the assist from that tile: it must be in range and do something.
    pub(crate) fn can_assist(&self, user: UnitId, from: Tile, target: UnitId) -> bool {
        let Some(assist) = self.usable_assist(user) else { return false };
        let in_range = from.spaces_to(self.tile(target)) == assist.range();
        if !in_range || !self.allies(user).contains(target) || self.is_isolated(target) {
            return false;
        }
        let heals = self.healing(assist, user, target) > 0;
        let state = self.at(target);
        let shifts = |shift| self.landing(shift, user, from, target).is_some();
        match *assist {
            Assist::Refresh => {
                self.has_acted(target) && self.kit(target).assist != Some(Assist::Refresh)
            }
            Assist::Heal(Heal { rider, .. }) => match rider {
                Some(Rider::Cure) => heals || state.is_afflicted(),
                Some(Rider::Shift(shift)) => heals || shifts(shift),
                Some(Rider::Mutual) => heals || self.healable_hp(user) > 0,
                _ => heals,
            },
            Assist::Rally { spread, .. } => {
                let gains = |ally| self.rally_gain(assist, ally).total() > 0;
                self.rallied(user, target, spread).iter().any(gains)
                    || self.reacts(user, AssistFamily::Rally, false)
                    || self.reacts(target, AssistFamily::Rally, true)
            }
            Assist::HarshCommand { cure } => {
                !state.penalties.is_none() || (cure && state.is_afflicted())
            }
            Assist::Sacrifice { cure } => {
                heals || !state.penalties.is_none() || (cure && state.is_afflicted())
            }
            Assist::Donate(_) => heals && self.at(user).hp > 1,
            Assist::SwapHp => heals || self.healing(assist, target, user) > 0,
            Assist::Move { shift, .. } => shifts(shift),
            Assist::DistantSwap => shifts(Shift::Swap),
        }
    }

    fn reacts(&self, unit: UnitId, family: AssistFamily, as_target: bool) -> bool {
        self.kit(unit).after_assist.iter().any(|clause| clause.then.answers(family, as_target))
    }

    /// The target of a rally, and the allies that it spreads to.
    pub(crate) fn rallied(&self, user: UnitId, target: UnitId, spread: u8) -> UnitSet {
        self.near(self.allies(user), self.tile(target), spread)
    }

    /// By how much a rally would raise each of the target's bonuses.
    pub(crate) fn rally_gain(&self, assist: &Assist, target: UnitId) -> Stats {
        let state = self.at(target);
        let offered = match *assist {
            Assist::Rally { bonus, .. } => bonus,
            Assist::HarshCommand { .. } => -state.penalties,
            _ => Modifiers::NONE,
        };
        offered.widen().zip(state.bonuses.widen(), |new, present| (new - present).max(0))
    }

    /// The HP that the assist itself would restore to the target.
    pub(crate) fn healing(&self, assist: &Assist, user: UnitId, target: UnitId) -> i32 {
        let amount = match *assist {
            Assist::Heal(ref heal) => self.staff_amount(heal, user, target),
            Assist::Donate(amount) => amount.into(),
            Assist::SwapHp => self.at(user).hp - self.at(target).hp,
            Assist::Sacrifice { .. } => self.at(user).hp - 1,
            _ => 0,
        };
        amount.clamp(0, self.healable_hp(target))
    }

    fn staff_amount(&self, heal: &Heal, user: UnitId, target: UnitId) -> i32 {
        let share = self.visible_stats(user).atk * i32::from(heal.atk_percent) / 100;
        let (amount, minimum) = (share + i32::from(heal.flat), i32::from(heal.minimum));
        match heal.rider {
            Some(Rider::Martyr) => minimum.max(amount + self.missing_hp(user)),
            Some(Rider::Rehabilitate) => {
                let below_half = self.profile(target).max_hp / 2 - self.at(target).hp;
                minimum.max(amount) + 2 * below_half.max(0)
            }
            _ => minimum.max(amount),
        }
    }

    /// Plays a legal assist from the tile on which the user stands.
    pub(super) fn assist(&mut self, user: UnitId, target: UnitId) {
        let Some(assist) = self.kit(user).assist.as_ref() else { return };
        let (healing, target_hp) = (self.healing(assist, user, target), self.at(target).hp);
        let target_tile = self.tile(target);
        match *assist {
            Assist::Refresh => self.state.spent.action -= target,
            Assist::Heal(ref heal) => self.heal(heal, user, target, healing),
            Assist::Rally { bonus, spread } => {
                let bonus = bonus.map(|value| value.clamp(0, MAX_MODIFIER));
                self.rallied(user, target, spread)
                    .iter()
                    .for_each(|u| self.at_mut(u).modify(bonus));
            }
            Assist::HarshCommand { cure } => self.invert_penalties(target, cure),
            Assist::Sacrifice { cure } => {
                self.invert_penalties(target, cure);
                self.change_hp(target, healing);
                self.change_hp(user, -healing);
            }
            Assist::Donate(amount) => {
                self.change_hp(target, healing);
                self.change_hp(user, -i32::from(amount));
            }
            Assist::SwapHp => {
                let gap = self.at(user).hp - target_hp;
                self.change_hp(target, gap);
                self.change_hp(user, -gap);
            }
            Assist::Move { shift, .. } => self.shift(shift, user, target),
            Assist::DistantSwap => self.shift(Shift::Swap, user, target),
        }
        self.end_action(user);
        // A heal such as Rescue is a movement assist only if somebody moves.
        let is_idle =
            |family: &_| *family == AssistFamily::Movement && self.tile(target) == target_tile;
        if let Some(family) =
            assist.family().filter(|family| !matches!(assist, Assist::Heal(_)) || !is_idle(family))
        {
            self.react_to_assist(family, user, target);
        }
        if matches!(assist, Assist::Move { again: true, .. }) {
            self.act_again(user);
        }
    }

    fn invert_penalties(&mut self, unit: UnitId, cure: bool) {
        let state = self.at_mut(unit);
        state.modify(-state.penalties);
        state.penalties = Modifiers::NONE;
        if cure {
            state.cure();
        }
    }

    fn heal(&mut self, heal: &Heal, user: UnitId, target: UnitId, healing: i32) {
        let regained = match heal.rider {
            Some(Rider::Mutual) => self.staff_amount(heal, user, target),
            Some(Rider::Martyr) => self.missing_hp(user) / 2,
            _ => 0,
        };
        let target_hp = self.at(target).hp;
        self.change_hp(target, healing);
        match heal.rider {
            Some(Rider::Shift(shift)) => {
                self.shift(shift, user, target);
                if healing > 0 && self.at(user).cooldown == 0 {
                    self.charge_by_healing(user, target);
                }
            }
            Some(Rider::Cure) => {
                self.at_mut(target).cure();
                self.charge_by_healing(user, target);
            }
            _ => self.charge_by_healing(user, target),
        }
        let shared = (self.at(target).hp - target_hp) * i32::from(self.kit(user).healing_share);
        self.change_hp(user, regained + shared / 100);
    }

    fn charge_by_healing(&mut self, user: UnitId, target: UnitId) {
        let (kit, cooldown) = (self.kit(user), self.at(user).cooldown);
        if let (Some(Special::OnHeal(grant)), 0) = (&kit.special, cooldown) {
            let mut ledger = Ledger::default();
            ledger.add(grant, self.situation(&Party::of(self, user), &Party::of(self, target)));
            ledger.settle(self);
            self.at_mut(user).cooldown = kit.full_count;
        } else if !kit.no_charge_by_healing {
            self.at_mut(user).cooldown = cooldown.saturating_sub(1);
        }
    }

    fn react_to_assist(&mut self, family: AssistFamily, user: UnitId, target: UnitId) {
        if !self.reacts(user, family, false) && !self.reacts(target, family, true) {
            return;
        }
        let mut ledger = Ledger::default();
        let (user, target) = (Party::of(self, user), Party::of(self, target));
        for (holder, partner, as_target) in [(&user, &target, false), (&target, &user, true)] {
            let situation = self.situation(holder, partner);
            for reaction in situation.select(&self.kit(holder.unit).after_assist) {
                if reaction.answers(family, as_target) {
                    ledger.add(&reaction.grant, situation);
                }
            }
        }
        ledger.settle(self);
    }
}
