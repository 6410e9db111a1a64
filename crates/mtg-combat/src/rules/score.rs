//! What a combat is worth, and when it ends the game.

use std::fmt::{self, Display};
use std::ops::{Add, Mul, Sub};

use super::setup::LETHAL_POISON;

/// What a combat is worth to the attacker: creatures killed less creatures lost, plus weighted
/// life and poison. The attacker wants it high and the defender low.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Score(pub i32);

impl Score {
    /// The defender loses the game. A score that decides no game is smaller in size.
    pub const LETHAL: Self = Self(1_000_000);
    /// The attacker loses the game, to a trigger or in a [round](crate::round).
    pub const LOST: Self = Self(-Self::LETHAL.0);

    /// Whether the defender loses the game.
    pub fn is_lethal(self) -> bool {
        self == Self::LETHAL
    }

    pub(crate) fn from_points(points: i64) -> Self {
        let limit = i64::from(Self::LETHAL.0);
        Self(points.clamp(-limit, limit) as i32)
    }
}

impl Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_lethal() { f.pad("lethal") } else { self.0.fmt(f) }
    }
}

/// What life, poison and cards are worth, in the units of creature values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Weights {
    /// One point of life, on either side. The default is 1.
    pub life: u32,
    /// One poison counter. The default is 2.
    pub poison: u32,
    /// One card that a trigger draws. The default is 3.
    #[cfg_attr(feature = "serde", serde(default = "Weights::usual_card"))]
    pub card: u32,
}

impl Weights {
    fn usual_card() -> u32 {
        3
    }

    /// Weights for a point of life and a poison counter.
    pub fn new(life: u32, poison: u32) -> Self {
        Self { life, poison, card: Self::usual_card() }
    }
}

impl Default for Weights {
    fn default() -> Self {
        Self::new(1, 2)
    }
}

/// A linear measure of a fight: the score, or something else that a player wants from it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Scoring {
    /// For each point of a dead creature's value.
    pub creature: i64,
    /// For each point of life that the defender loses, net.
    pub life: i64,
    /// For the same in the first damage step, on top of `life`.
    pub early_life: i64,
    /// For each point of life that the attacker gains.
    pub lifelink: i64,
    pub poison: i64,
}

impl Scoring {
    pub const NOTHING: Self = Self { creature: 0, life: 0, early_life: 0, lifelink: 0, poison: 0 };
    /// What reaches the defender. Ten poison counters do the work of twenty damage.
    pub const DAMAGE: Self = Self { life: 1, poison: 2, ..Self::NOTHING };
}

impl From<Weights> for Scoring {
    fn from(weights: Weights) -> Self {
        let (life, poison) = (weights.life.into(), weights.poison.into());
        Self { creature: 1, life, early_life: 0, lifelink: life, poison }
    }
}

/// The sums that a block must keep within limits: three that lose the game, and one that makes
/// the block illegal. Fights are independent, so each adds the most that the attacker can make
/// of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Load(pub [i32; 4]);

impl Load {
    /// Net life lost by the end of combat.
    pub const LIFE: usize = 0;
    /// Net life lost in the first damage step.
    pub const EARLY_LIFE: usize = 1;
    pub const POISON: usize = 2;
    /// Attackers that must be blocked and are not.
    pub const UNMET: usize = 3;
    pub const KINDS: usize = 4;

    /// The most that a player survives, with no limit on unmet requirements.
    pub fn survivable(life: i32, poison: i32) -> Self {
        Self([life - 1, life - 1, LETHAL_POISON - 1 - poison, i32::MAX])
    }

    #[inline]
    pub fn fits(self, limit: Self) -> bool {
        self.0.iter().zip(limit.0).fold(true, |fits, (&load, limit)| fits & (load <= limit))
    }

    #[inline]
    pub fn combine(self, other: Self, with: impl Fn(i32, i32) -> i32) -> Self {
        Self(std::array::from_fn(|kind| with(self.0[kind], other.0[kind])))
    }

    /// Life and poison as one figure, by [`Scoring::DAMAGE`].
    #[inline]
    pub fn danger(self) -> i32 {
        Scoring::DAMAGE.life as i32 * self.0[Self::LIFE]
            + Scoring::DAMAGE.poison as i32 * self.0[Self::POISON]
    }

    /// The load with its gains of life left out.
    #[inline]
    pub fn at_least_zero(self) -> Self {
        self.combine(Self::default(), i32::max)
    }
}

impl Add for Load {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        self.combine(other, i32::add)
    }
}

impl Sub for Load {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.combine(other, i32::sub)
    }
}

impl Mul<i32> for Load {
    type Output = Self;

    #[inline]
    fn mul(self, times: i32) -> Self {
        Self(self.0.map(|load| load * times))
    }
}
