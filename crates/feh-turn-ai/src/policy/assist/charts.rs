//! The guide's charts A to F: who may assist, and whom.

use std::fmt;

use super::{Assister, Timing};
use crate::policy::forecast::{CombatResult, Debuff};
use crate::policy::threats::Survey;
use crate::rules::{Assist, Board, CombatModel, Heal, Rider, Shift, Team, UnitId};

/// A unit that deals this much would rather attack than refresh or rally.
const WORTHWHILE_DAMAGE: i32 = 5;
/// Before and after combat, a rally has to raise one bonus by this much.
const WORTHWHILE_BONUS: i32 = 2;

/// Charts A and C: the types of assist.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Refresh,
    Heal,
    /// A heal that keeps a refresher's conditions.
    Sacrifice,
    Restore,
    Rally,
    DonorHeal,
    Movement,
}

/// VII.M.1, from the last to the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    Movement,
    WeaponlessMovement,
    DonorHealOrRally,
    WeaponlessRally,
    RefreshOrHeal,
    WeaponlessRefreshOrHeal,
}

impl Kind {
    /// Pivot has none: it is only used while moving.
    pub fn of(assist: &Assist) -> Option<Self> {
        Some(match assist {
            Assist::Refresh => Self::Refresh,
            Assist::Heal(Heal { rider: Some(Rider::Cure), .. }) => Self::Restore,
            Assist::Heal(_) => Self::Heal,
            Assist::Sacrifice { .. } => Self::Sacrifice,
            Assist::Rally { .. } | Assist::HarshCommand { .. } => Self::Rally,
            Assist::Donate(_) | Assist::SwapHp => Self::DonorHeal,
            Assist::Move { shift: Shift::Pivot, .. } => return None,
            Assist::Move { .. } | Assist::DistantSwap => Self::Movement,
        })
    }

    pub fn rank(self, armed: bool) -> Rank {
        match (self, armed) {
            (Self::Movement, true) => Rank::Movement,
            (Self::Movement, false) => Rank::WeaponlessMovement,
            (Self::DonorHeal | Self::Rally, true) => Rank::DonorHealOrRally,
            (Self::Rally, false) => Rank::WeaponlessRally,
            (_, true) => Rank::RefreshOrHeal,
            (_, false) => Rank::WeaponlessRefreshOrHeal,
        }
    }
}

/// Why a unit does not use its assist now.
pub(super) enum Refusal<'s> {
    Asleep,
    Armed,
    NobodyThreatens,
    CanAttack(&'s str),
    Wins(&'s str),
    Deals(i32, &'s str),
    Afflicts(&'s str),
    Debuffs(&'s str),
}

impl fmt::Display for Refusal<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Asleep => write!(f, "it is asleep"),
            Self::Armed => write!(f, "it has a weapon"),
            Self::NobodyThreatens => write!(f, "no ally threatens a foe"),
            Self::CanAttack(foe) => write!(f, "it can attack {foe}"),
            Self::Wins(foe) => write!(f, "it can defeat {foe}"),
            Self::Deals(damage, foe) => {
                write!(f, "it deals {damage} to {foe}, and {WORTHWHILE_DAMAGE} is enough")
            }
            Self::Debuffs(foe) => write!(f, "it can lower the Def or Res of {foe}"),
            Self::Afflicts(foe) => write!(f, "it can afflict {foe}"),
        }
    }
}

impl<'s, M: CombatModel> Assister<'s, M> {
    /// Chart A, and what sleep rules out at any time.
    pub(super) fn refusal(&self) -> Option<Refusal<'s>> {
        let (survey, board, unit) = (self.survey, self.survey.board, self.unit);
        if matches!(self.kind, Kind::Movement | Kind::DonorHeal) && !board.is_awake(unit) {
            return Some(Refusal::Asleep);
        }
        match self.kind {
            _ if self.timing == Timing::AfterCombat => None,
            Kind::DonorHeal => board.profile(unit).range.map(|_| Refusal::Armed),
            Kind::Movement => {
                let target = survey.targets(unit, &self.spots).next();
                target.map(|(foe, _)| Refusal::CanAttack(board.title(foe)))
            }
            Kind::Restore
                if !(board.team(Team::Enemy) - unit).iter().any(|ally| survey.threatens(ally)) =>
            {
                Some(Refusal::NobodyThreatens)
            }
            _ => self.better_attack(),
        }
    }

    fn better_attack(&self) -> Option<Refusal<'s>> {
        let minds_damage = matches!(self.kind, Kind::Refresh | Kind::Sacrifice | Kind::Rally);
        self.survey.forecasts_for_assists(self.unit, &self.spots).find_map(|prospect| {
            let foe = self.survey.board.title(prospect.attack.target);
            let damage = prospect.forecast.round_damage();
            match prospect.result {
                CombatResult::Win => Some(Refusal::Wins(foe)),
                _ if minds_damage && damage >= WORTHWHILE_DAMAGE => {
                    Some(Refusal::Deals(damage, foe))
                }
                result if self.kind == Kind::Rally => match self.survey.hindrance(&prospect) {
                    (Debuff::Yes | Debuff::UpperTier, _) => Some(Refusal::Debuffs(foe)),
                    (_, afflicts) => {
                        (afflicts && result == CombatResult::Draw).then_some(Refusal::Afflicts(foe))
                    }
                },
                _ => None,
            }
        })
    }

    /// Charts B, D and F, for any assist but a movement one.
    pub(super) fn is_eligible(&self, target: UnitId) -> bool {
        let (survey, board) = (self.survey, self.survey.board);
        let is_before = self.timing == Timing::BeforeCombat;
        let (own_hp, missing) = (board.at(self.unit).hp, board.healable_hp(target));
        match *self.assist {
            Assist::Refresh => {
                board.has_acted(target) && board.kit(target).assist != Some(Assist::Refresh)
            }
            Assist::Heal(Heal { threshold, .. }) => {
                missing >= if is_before { threshold.max(1).into() } else { 1 }
                    || (self.kind == Kind::Restore && board.at(target).is_afflicted())
            }
            Assist::Sacrifice { .. } => missing > 0 && own_hp > 1,
            Assist::Donate(amount) => {
                missing >= amount.max(1).into() && own_hp > amount.max(1).into()
            }
            Assist::SwapHp => {
                missing > 0
                    && board.at(target).hp < own_hp
                    && own_hp <= board.profile(target).max_hp
            }
            Assist::Rally { .. } | Assist::HarshCommand { .. } => {
                gains_at_least(board, self.assist, target, WORTHWHILE_BONUS)
                    && match self.timing {
                        Timing::BeforeCombat => survey.attackers().contains(target),
                        Timing::AfterCombat => {
                            survey.is_in_the_fight(target) && may_rally(survey, self.unit, target)
                        }
                    }
            }
            Assist::Move { .. } | Assist::DistantSwap => false,
        }
    }
}

/// Whether a rally would raise one of the target's bonuses by so much.
pub(in crate::policy) fn gains_at_least(
    board: &Board<'_>,
    assist: &Assist,
    target: UnitId,
    gain: i32,
) -> bool {
    board.rally_gain(assist, target).values().into_iter().any(|raise| raise >= gain)
}

/// A unit that sleeps only rallies an ally that threatens a foe.
pub(in crate::policy) fn may_rally<M: CombatModel>(
    survey: &Survey<'_, M>,
    unit: UnitId,
    target: UnitId,
) -> bool {
    survey.board.is_awake(unit) || survey.threatens(target)
}
