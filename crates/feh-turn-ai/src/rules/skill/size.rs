//! Keeping skills within the limits, before anything copies or judges them.

use super::{Condition, Effect, Grant, Skill, Special};
use crate::rules::error::check_name;
use crate::rules::limits::{MAX_EFFECTS, MAX_NESTING, MAX_TERMS};
use crate::rules::{SetupError, SetupErrorKind};

const NEAR_WEIGHT: usize = 8;

/// The size of some skills together.
#[derive(Default)]
pub(crate) struct Size {
    effects: usize,
    /// Conditions, targets and changes.
    terms: usize,
}

impl Size {
    /// Counts one more skill, and fails if that passes a limit.
    pub fn add(&mut self, skill: &Skill) -> Result<(), SetupError> {
        check_name("name", &skill.name)?;
        let fault = |kind: fn(_) -> _| SetupError::at("", kind(skill.name.clone()));
        let count = |conditions| {
            terms_of(conditions, MAX_NESTING).ok_or_else(|| fault(SetupErrorKind::NestedTooDeep))
        };
        self.effects += skill.effects.len();
        if self.effects > MAX_EFFECTS {
            return Err(fault(SetupErrorKind::TooManyEffects));
        }
        for clause in &skill.effects {
            self.terms += count(&clause.when)?;
            if let Some(grant) = grant_of(&clause.then) {
                self.terms += count(&grant.only)? + grant.to.len() + grant.changes.len();
            }
        }
        if self.terms > MAX_TERMS { Err(fault(SetupErrorKind::TooManyTerms)) } else { Ok(()) }
    }
}

/// How many conditions these are with those within them, unless they nest deeper than `levels`.
fn terms_of(conditions: &[Condition], levels: u8) -> Option<usize> {
    let terms = |condition: &Condition| {
        let inner = match condition {
            Condition::Other(inner)
            | Condition::Not(inner)
            | Condition::Afterwards(inner)
            | Condition::Holder(inner) => std::slice::from_ref(&**inner),
            Condition::Any(parts) | Condition::All(parts) | Condition::Near { only: parts, .. } => {
                parts
            }
            _ => &[],
        };
        // The conditions of `Near` are judged for each ally, so nesting it multiplies the work.
        let weight = if matches!(condition, Condition::Near { .. }) { NEAR_WEIGHT } else { 1 };
        Some(1 + terms_of(inner, levels.checked_sub(1)?)?.min(MAX_TERMS) * weight)
    };
    conditions.iter().map(terms).sum()
}

pub(super) fn grant_of(effect: &Effect) -> Option<&Grant> {
    match effect {
        Effect::StartOfTurn(grant)
        | Effect::StartOfFoesTurn(grant)
        | Effect::Button(grant)
        | Effect::AfterCombat(grant)
        | Effect::AfterAssist { grant, .. }
        | Effect::Special { effect: Special::OnHeal(grant) | Special::Encore(grant), .. } => {
            Some(grant)
        }
        _ => None,
    }
}
