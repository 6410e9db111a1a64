//! Skills as data. The rules and the AI look at effects and conditions, never at names.

mod assist;
mod builtin;
mod class;
mod combat;
mod condition;
mod effect;
mod kit;
mod size;
mod special;

pub use assist::{Assist, AssistFamily, Heal, Rider, Shift};
pub use class::Class;
pub(crate) use combat::Stage;
pub use combat::{CombatEffect, Hits, Perk};
pub use condition::{Amount, Condition, Measure};
pub use effect::{Area, Canto, Change, Effect, Grant, Pick, Targets};
pub(crate) use kit::{Kit, Link, Rule};
pub(crate) use size::Size;
pub use special::{Blast, Special, Strike};

/// A weapon, assist, special or passive skill: a name, and what it does under which conditions.
/// The [module](crate::skill) has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct Skill {
    /// What it is called.
    pub name: String,
    /// What it does. Permanent changes to stats are part of a unit's stats, not of its skills.
    pub effects: Vec<Clause>,
    /// The real skill does more than this. Answers then name it.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "std::ops::Not::not"))]
    pub unmodelled: bool,
}

impl Skill {
    /// A skill that does nothing yet.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), effects: Vec::new(), unmodelled: false }
    }

    /// The same skill with one more effect, which works when all the conditions hold.
    #[must_use]
    pub fn with(mut self, when: impl Into<Vec<Condition>>, then: impl Into<Effect>) -> Self {
        self.effects.push(Clause { when: when.into(), then: then.into() });
        self
    }

    /// Whether it is an assist.
    pub fn is_assist(&self) -> bool {
        self.effects.iter().any(|clause| matches!(clause.then, Effect::Assist(_)))
    }

    /// Whether it is a Duo or Harmonized button.
    pub fn is_button(&self) -> bool {
        self.effects.iter().any(|clause| matches!(clause.then, Effect::Button(_)))
    }

    /// Whether it is a special.
    pub fn is_special(&self) -> bool {
        self.effects.iter().any(|clause| matches!(clause.then, Effect::Special { .. }))
    }
}

/// One effect of a skill, with its conditions. [`Skill::with`] makes one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct Clause {
    /// All of these must hold.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Vec::is_empty"))]
    pub when: Vec<Condition>,
    /// The effect.
    pub then: Effect,
}
