//! Steps F and H to K of IV and VII: the tile and the target of an assist that moves nobody.

use tiebreak_core::{Tiebreak, Trace};

use super::charts::Kind;
use super::{Assister, Timing};
use crate::policy::spot::{Spot, acting_tile};
use crate::rules::{Action, Assist, CombatModel, Deed, Distance, Heal, UnitId, UnitSet};

/// An eligible ally. A key that is for another type of assist is the same for all.
#[derive(Clone, Copy, Debug)]
struct Target {
    unit: UnitId,
    threatens: bool,
    buffed: i32,
    healed: i32,
    distance: Distance,
    stat_total: i32,
    slot: u8,
}

impl<M: CombatModel> Assister<'_, M> {
    pub(super) fn direct(&self, trace: &mut impl Trace) -> Option<Action> {
        let board = self.survey.board;
        let in_reach = |ally| !self.spots.around(board.tile(ally), self.assist.range()).is_empty();
        let reachable = board.assistable_allies(self.unit).filter(in_reach);
        let target = match *self.assist {
            Assist::Rally { spread: spread @ 1.., .. } => {
                self.rally_up(reachable, spread, trace)?
            }
            _ => {
                let eligible = reachable.filter(|it| self.is_eligible(it) && self.is_safe_for(it));
                match self.assist {
                    Assist::Heal(heal) if self.kind == Kind::Restore => {
                        self.best_to_restore(eligible, heal, trace)?
                    }
                    _ => self.best_target(eligible, trace)?,
                }
            }
        };
        let to = self.best_tile(target, trace)?.tile;
        Some(Action { unit: self.unit, to, deed: Deed::Assist(target) })
    }

    /// IV.F and VII.F.
    fn best_tile(&self, target: UnitId, trace: &mut impl Trace) -> Option<Spot> {
        let tiles = self.spots.around(self.survey.board.tile(target), self.assist.range());
        let list = acting_tile(self.timing.step("IV.F", "VII.F"));
        list.named(|spot| spot.tile).best(self.spots.each(tiles), trace)
    }

    /// IV.H: before combat, a unit does not give its HP from a more threatened tile.
    fn is_safe_for(&self, target: UnitId) -> bool {
        let gives_hp = matches!(self.kind, Kind::Sacrifice | Kind::DonorHeal);
        let is_riskier = |spot: Spot| spot.threat > self.survey.threat_on(target);
        !(gives_hp
            && self.timing == Timing::BeforeCombat
            && self.best_tile(target, &mut ()).is_some_and(is_riskier))
    }

    fn target(&self, unit: UnitId) -> Target {
        let board = self.survey.board;
        let ignores_amount = self.timing == Timing::BeforeCombat
            && matches!(self.assist, Assist::Rally { spread: 1.., .. });
        Target {
            unit,
            threatens: self.kind == Kind::Refresh && self.survey.threatens(unit),
            buffed: if ignores_amount { 0 } else { board.rally_gain(self.assist, unit).total() },
            healed: board.healing(self.assist, self.unit, unit),
            distance: match self.kind {
                Kind::Rally => board.distance_to_closest_foe(unit),
                _ => Distance::ZERO,
            },
            stat_total: board.visible_stats(unit).total(),
            slot: board.at(unit).slot,
        }
    }

    /// IV.I and VII.I. The two swap keys 2 and 3, of which no assist has both.
    fn best_target(&self, eligible: UnitSet, trace: &mut impl Trace) -> Option<UnitId> {
        let (buffed, healed) = if self.timing == Timing::BeforeCombat { (2, 3) } else { (3, 2) };
        let best = Tiebreak::<Target>::new(self.timing.step("IV.I", "VII.I"))
            .prefer("threatens an enemy", |it| it.threatens)
            .step(buffed)
            .highest("amount of stats buffed", |it| it.buffed)
            .step(healed)
            .highest("amount healed", |it| it.healed)
            .step(4)
            .lowest("distance from closest enemy", |it| it.distance)
            .highest("visible stat total", |it| it.stat_total)
            .highest("slot", |it| it.slot)
            .named(|it| self.survey.board.title(it.unit))
            .best(eligible.iter().map(|unit| self.target(unit)), trace);
        best.map(|target| target.unit)
    }

    /// IV.J and VII.J. The intended target need not be in reach itself.
    fn rally_up(&self, reachable: UnitSet, spread: u8, trace: &mut impl Trace) -> Option<UnitId> {
        let board = self.survey.board;
        let buffed_with = |ally| board.rallied(self.unit, ally, spread);
        let covered = reachable.iter().fold(UnitSet::EMPTY, |set, ally| set | buffed_with(ally));
        let eligible = covered.filter(|ally| self.is_eligible(ally));
        let intended = self.best_target(eligible, trace)?;
        let slot = |ally| board.at(ally).slot;
        let is_not_lowest = eligible.iter().any(|ally| slot(ally) < slot(intended));
        Tiebreak::<UnitId>::new(self.timing.step("IV.J", "VII.J"))
            .highest("eligible targets buffed", |&ally| (buffed_with(ally) & eligible).len())
            .prefer("intended and not the lowest slot", |&ally| ally == intended && is_not_lowest)
            .prefer("intended or ineligible", |&ally| ally == intended || !eligible.contains(ally))
            .highest("slot", |&ally| slot(ally))
            .named(|&ally| board.title(ally))
            .best((reachable & buffed_with(intended)).iter(), trace)
    }

    /// IV.K, and VII.K, which has one more key in front.
    fn best_to_restore(
        &self,
        eligible: UnitSet,
        heal: &Heal,
        trace: &mut impl Trace,
    ) -> Option<UnitId> {
        let board = self.survey.board;
        let is_after = self.timing == Timing::AfterCombat;
        let is_clean = |it: &Target| !board.at(it.unit).is_afflicted();
        let is_urgent = |it: &Target| board.missing_hp(it.unit) >= heal.threshold.into();
        let best = Tiebreak::<Target>::new(self.timing.step("IV.K", "VII.K"))
            .step(u32::from(is_after))
            .prefer("no debuffs and badly hurt", |it| is_after && is_clean(it) && is_urgent(it))
            .prefer("no debuffs", is_clean)
            .highest("amount healed", |it| if is_clean(it) { it.healed } else { 0 })
            .highest("visible stat total", |it| if is_clean(it) { it.stat_total } else { 0 })
            .highest("slot", |it| it.slot)
            .named(|it| board.title(it.unit))
            .best(eligible.iter().map(|unit| self.target(unit)), trace);
        best.map(|target| target.unit)
    }
}
