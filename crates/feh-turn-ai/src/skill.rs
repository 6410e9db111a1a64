//! Skills, and the words in which they are written.
//!
//! A [`Skill`] is a name and some [`Clause`]s, each an [`Effect`] under some [`Condition`]s. The
//! rules and the AI look only at those, so a skill of your own works like a built-in one.
//!
//! ```
//! use feh_turn_ai::skill::{CombatEffect, Condition, Skill};
//! use feh_turn_ai::{Stats, Team, UnitSetup, WeaponType};
//!
//! let when = [Condition::Initiates, Condition::HpAtLeast(100).of_other()];
//! let ambush = Skill::new("Ambush").with(when, CombatEffect::Boost(Stats::new(7, 0, 0, 0)));
//! let unit = UnitSetup::new(Team::Enemy, [0, 0], WeaponType::Axe, 40, Stats::new(45, 30, 25, 20))
//!     .with(ambush)
//!     .with(Skill::builtin("moonbow")?);
//! assert!(unit.skills[1].is_special());
//! # Ok::<(), feh_turn_ai::NameError>(())
//! ```
//!
//! | To say | Use |
//! |---|---|
//! | When | [`Condition`], with [`Measure`], [`Class`] and [`Stat`] |
//! | What happens in a combat | [`CombatEffect`], with [`Perk`], [`Hits`] and [`Amount`] |
//! | What happens outside one | [`Grant`], with [`Targets`], [`Area`], [`Pick`] and [`Change`] |
//! | An assist | [`Assist`], with [`Heal`], [`Rider`], [`Shift`] and [`AssistFamily`] |
//! | A special | [`Special`], with [`Strike`] and [`Blast`] |
//! | A status | [`Status::skill`](crate::Status::skill) gives its effects in these words |
//! | A move after acting | [`Canto`] |
//!
//! Saved boards hold skills in the serde form of these types, which `docs/skills.md` describes.
//! Later releases add words, and go on reading all of these.

pub use crate::rules::{
    Amount, Area, Assist, AssistFamily, Blast, Canto, Change, Class, Clause, CombatEffect,
    Condition, Effect, Grant, Heal, Hits, Measure, Perk, Pick, Rider, Shift, Skill, Special, Stat,
    Strike, Targets,
};
