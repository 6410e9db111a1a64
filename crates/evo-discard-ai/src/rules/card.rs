//! One card, and the two orders on cards.

use std::fmt::{self, Debug};

use strum::{Display, IntoStaticStr, VariantArray};

use super::SetupError;
use super::error::MAX_NUMBER;
use super::parameters::MAX_COPIES;

const MAX_NAME_CHARS: usize = 100;

/// A card's strength class. It is not the card's place in its family: that is its [`Stage`].
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "snake_case")]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Rank {
    /// The weakest class.
    Private = 1,
    /// The second class.
    Corporal,
    /// The weakest class that a build may end in.
    Sergeant,
    /// The strongest class.
    Captain,
}

/// A line of cards that evolve into one another, numbered from 1. A higher number breaks ties in
/// value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Family(pub u32);

/// A card's place in its family, from 1. Stage N+1 evolves stage N.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Stage(pub u32);

/// A card as it is printed. [`CardSet::new`](super::CardSet::new) checks it.
///
/// ```
/// use evo_discard_ai::{Card, Family, Rank};
///
/// let mut witch = Card::new("Witch", Family(6), Rank::Sergeant).with_cost(6).with_figures(9, 4, 2);
/// witch.mage = true;
/// assert_eq!((witch.stage.0, witch.attack), (3, 4));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Card {
    /// Unique in its set, whatever its case, spaces and hyphens. It has no effect on play.
    pub name: String,
    /// The family that it belongs to.
    pub family: Family,
    /// Its place in that family.
    pub stage: Stage,
    /// Its strength class.
    pub rank: Rank,
    /// The spawn points that it takes to play.
    pub cost: u32,
    /// Its full life, at least 1.
    pub life: u32,
    /// The strength of its hits.
    pub attack: u32,
    /// What it takes off each hit on it.
    pub defense: u32,
    /// It attacks every square of the facing row.
    pub mage: bool,
    /// The life that it gives each other card of its row each turn.
    pub heal: u32,
    /// It is never placed on the front row, like the post's Red Mage.
    pub rear_only: bool,
    /// It is never sent against a mage, like the post's Fire Knight and Master Cleric.
    pub no_assassin: bool,
    /// It is a build by itself and goes before all others, like the post's Merlin.
    pub always_build: bool,
    /// How many a pile holds, up to 100; `None` leaves it to the game's parameter.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Option::is_none"))]
    pub copies: Option<u32>,
}

impl Card {
    /// A free card with one life and nothing else. Its stage is its rank's number, 1 to 4.
    pub fn new(name: impl Into<String>, family: Family, rank: Rank) -> Self {
        Self {
            name: name.into(),
            family,
            stage: Stage(rank as u32),
            rank,
            cost: 0,
            life: 1,
            attack: 0,
            defense: 0,
            mage: false,
            heal: 0,
            rear_only: false,
            no_assassin: false,
            always_build: false,
            copies: None,
        }
    }

    /// The same card at another stage.
    #[must_use]
    pub fn with_stage(self, stage: Stage) -> Self {
        Self { stage, ..self }
    }

    /// The same card at another cost.
    #[must_use]
    pub fn with_cost(self, cost: u32) -> Self {
        Self { cost, ..self }
    }

    /// The same card with other fighting figures.
    #[must_use]
    pub fn with_figures(self, life: u32, attack: u32, defense: u32) -> Self {
        Self { life, attack, defense, ..self }
    }

    pub(crate) fn evolves(&self, earlier: &Self) -> bool {
        self.family == earlier.family && self.stage.0 == earlier.stage.0 + 1
    }

    /// Whether it is of a rank that the post wants on the board.
    pub(crate) fn is_strong(&self) -> bool {
        self.rank >= Rank::Sergeant
    }

    pub(crate) fn value(&self) -> Value {
        let figures = self.life + self.attack + self.defense;
        Value { cost: self.cost, figures, family: self.family, stage: self.stage }
    }

    pub(crate) fn evolution(&self) -> Evolution {
        Evolution { rank: self.rank, stage: self.stage }
    }

    pub(super) fn check(&self) -> Result<(), SetupError> {
        SetupError::unless_of_length("name", self.name.trim().chars().count(), 1..=MAX_NAME_CHARS)?;
        SetupError::unless_in_range("copies", self.copies.unwrap_or(0), 0..=MAX_COPIES)?;
        [
            ("family", self.family.0, 1),
            ("stage", self.stage.0, 1),
            ("cost", self.cost, 0),
            ("life", self.life, 1),
            ("attack", self.attack, 0),
            ("defense", self.defense, 0),
            ("heal", self.heal, 0),
        ]
        .into_iter()
        .try_for_each(|(key, number, min)| {
            SetupError::unless_in_range(key, number, min..=MAX_NUMBER)
        })
    }
}

/// The post's card value (R8), compared field by field. No two cards of a set tie.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Value {
    pub cost: u32,
    /// Life, attack and defense added up.
    pub figures: u32,
    pub family: Family,
    pub stage: Stage,
}

// Explanations show keys through `Debug`.
impl Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { cost, figures, family: Family(family), stage: Stage(stage) } = self;
        write!(f, "[cost {cost}, figures {figures}, family {family}, stage {stage}]")
    }
}

/// How evolved a card is (R2): by rank, then by stage.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Evolution {
    rank: Rank,
    stage: Stage,
}

impl Debug for Evolution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at stage {}", self.rank, self.stage.0)
    }
}
