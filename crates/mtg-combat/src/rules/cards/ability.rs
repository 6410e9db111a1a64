//! When a card does something, and to what.

use super::{CardType, Effect};
use crate::rules::{Color, Keyword, Set};

/// Effects that happen together, in order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Ability {
    /// When they happen.
    pub trigger: Trigger,
    /// What [`Subject::Target`](super::Subject::Target) may be. A spell cannot be cast without its
    /// targets, and a trigger without them does nothing.
    pub target: Option<Target>,
    /// What happens: up to 16 effects.
    pub effects: Vec<Effect>,
}

impl Ability {
    /// An ability with no target.
    pub fn new(trigger: Trigger, effects: impl IntoIterator<Item = Effect>) -> Self {
        Self { trigger, target: None, effects: effects.into_iter().collect() }
    }

    /// The same with a target.
    #[must_use]
    pub fn targeting(self, target: Target) -> Self {
        Self { target: Some(target), ..self }
    }
}

/// The moment of an [`Ability`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Trigger {
    /// The sorcery or instant is cast.
    Cast,
    /// The creature enters the battlefield.
    Enters,
    /// The creature is declared as an attacker.
    Attacks,
    /// The creature dies.
    Dies,
    /// Its controller taps the creature for it, on their own turn and before attacking.
    Tap,
}

/// Whose things are meant, as the card's controller sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
pub enum Whose {
    /// Both players'.
    #[default]
    Either,
    /// The controller's.
    Yours,
    /// The opponent's.
    Opponents,
}

/// A description of creatures. The default fits them all, and each field narrows it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Filter {
    /// Who controls them.
    pub whose: Whose,
    /// They have one of these colours, if any is given.
    pub colors: Set<Color>,
    /// They have none of these colours.
    pub not_colors: Set<Color>,
    /// They have this keyword.
    pub with: Option<Keyword>,
    /// They lack this keyword.
    pub without: Option<Keyword>,
    /// They have at least this power.
    pub least_power: Option<i32>,
    /// They are tapped.
    pub tapped: bool,
    /// They are attacking.
    pub attacking: bool,
    /// The card itself is left out.
    pub other: bool,
}

impl Filter {
    /// All creatures of a player, or of both.
    pub fn of(whose: Whose) -> Self {
        Self { whose, ..Self::default() }
    }
}

/// What may be chosen as the targets of an [`Ability`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Target {
    /// These creatures.
    pub creatures: Option<Filter>,
    /// These players.
    pub players: Option<Whose>,
    /// These players' lands.
    pub lands: Option<Whose>,
    /// Such cards in the controller's graveyard.
    pub graveyard: Option<CardType>,
    /// The fewest targets: 0 for "up to" and "you may".
    pub least: u8,
    /// The most targets: no fewer than `least`, and up to 20.
    pub most: u8,
}

impl Target {
    pub(crate) const NOTHING: Self =
        Self { creatures: None, players: None, lands: None, graveyard: None, least: 1, most: 1 };

    /// One creature or player.
    pub fn any() -> Self {
        Self { players: Some(Whose::Either), ..Self::creature() }
    }

    /// One creature.
    pub fn creature() -> Self {
        Self::matching(Filter::default())
    }

    /// One creature that fits a description.
    pub fn matching(filter: Filter) -> Self {
        Self { creatures: Some(filter), ..Self::NOTHING }
    }

    /// One player.
    pub fn player() -> Self {
        Self { players: Some(Whose::Either), ..Self::NOTHING }
    }

    /// One land.
    pub fn land() -> Self {
        Self { lands: Some(Whose::Either), ..Self::NOTHING }
    }

    /// One card in the controller's graveyard.
    pub fn in_graveyard(card_type: CardType) -> Self {
        Self { graveyard: Some(card_type), ..Self::NOTHING }
    }

    /// From `least` to `most` different such targets.
    #[must_use]
    pub fn between(self, least: u8, most: u8) -> Self {
        Self { least, most, ..self }
    }
}
