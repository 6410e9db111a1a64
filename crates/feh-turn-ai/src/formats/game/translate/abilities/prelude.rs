//! The vocabulary of the tables of abilities.

pub(super) use strum::VariantArray;

pub(super) use super::entry::timing::*;
pub(super) use super::entry::{Ability, family, single};
pub(super) use super::shared::*;
pub(super) use crate::formats::game::rows::{Five, WEAPON, class};
pub(super) use crate::formats::game::translate::draft::Draft;
pub(super) use crate::formats::game::translate::limits::{self, Moment};
pub(super) use crate::formats::game::translate::scope::Scope;
pub(super) use crate::formats::game::translate::words::*;
pub(super) use crate::rules::Area::Within;
pub(super) use crate::rules::AssistFamily::{Movement, Rally, Refresh};
pub(super) use crate::rules::CombatEffect::{
    Block, BoostBy, Damage, Delay, Drain, Effective, Hasten, HealPerHit, HealPerHitBy, HitDamage,
    HitDrain, HitEndure, HitHealing, HitShield, IgnoreAuras, IgnoreFoeBonuses, IgnorePenalties,
    InflictBy, InflictLast, Mend, Rebound, Reduce, Retort, SpecialBlock, SpecialBoost,
    SpecialShield, Triangle, WeakenBy,
};
pub(super) use crate::rules::Condition::*;
pub(super) use crate::rules::Stat::*;
pub(super) use crate::rules::{
    Amount, Area, Assist, Blast, Change, Class, CombatEffect, Condition, Effect, Grant, Heal, Hits,
    Measure, Modifiers, MoveType, Perk, Pick, Rider, Set, Shift, Special, Stat, Status, Strike,
    Targets, Team, WeaponType,
};
