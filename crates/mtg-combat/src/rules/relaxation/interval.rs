//! Interval arithmetic, for numbers that depend on how a combat goes.

use std::ops::{Add, AddAssign, Index, IndexMut, Mul, Sub};

use super::WIDE;
use crate::rules::game::Seat;

/// The least and the most that a number may be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Span(pub i32, pub i32);

impl Span {
    pub const ZERO: Self = Self(0, 0);
    pub const ONE: Self = Self(1, 1);
    /// A count of which nothing is known.
    pub const ANY: Self = Self(0, WIDE);

    pub fn exactly(number: i32) -> Self {
        Self(number, number)
    }

    pub fn is_exact(self) -> bool {
        self.0 == self.1
    }

    pub fn hull(self, other: Self) -> Self {
        Self(self.0.min(other.0), self.1.max(other.1))
    }

    /// This, or nothing.
    pub fn perhaps(self) -> Self {
        self.hull(Self::ZERO)
    }

    pub fn at_least(self, least: i32) -> Self {
        Self(self.0.max(least), self.1.max(least))
    }

    pub fn end(self, is_upper: bool) -> i32 {
        if is_upper { self.1 } else { self.0 }.clamp(-WIDE, WIDE)
    }
}

impl Add for Span {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0), self.1.saturating_add(other.1))
    }
}

impl Sub<i32> for Span {
    type Output = Self;

    fn sub(self, number: i32) -> Self {
        Self(self.0.saturating_sub(number), self.1.saturating_sub(number))
    }
}

impl Mul for Span {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let times = |factor: i32| {
            Self::exactly(self.0.saturating_mul(factor))
                .hull(Self::exactly(self.1.saturating_mul(factor)))
        };
        times(other.0).hull(times(other.1))
    }
}

/// The parts of a [`Payoff`].
#[derive(Clone, Copy)]
pub(super) enum Yield {
    /// The attacker's points, apart from poison.
    Points,
    /// The life that the attacker loses.
    Backlash,
    /// The life that the defender loses.
    Drain,
    /// The life that the defender gains.
    Healing,
    /// The defender's poison counters.
    Poison,
}

/// What triggers yield.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Payoff([Span; 5]);

impl Payoff {
    pub const NOTHING: Self = Self([Span::ZERO; 5]);

    pub fn of(part: Yield, amount: Span) -> Self {
        let mut payoff = Self::NOTHING;
        payoff[part] = amount;
        payoff
    }

    /// So much worth for a player.
    pub fn worth(seat: Seat, each: i64, count: Span) -> Self {
        let each = each.clamp((-WIDE).into(), WIDE.into()) as i32;
        Self::of(
            Yield::Points,
            count * Span::exactly(if seat == Seat::Active { each } else { -each }),
        )
    }

    pub fn hull(self, other: Self) -> Self {
        Self(std::array::from_fn(|part| self.0[part].hull(other.0[part])))
    }

    /// This, or nothing.
    pub fn perhaps(self) -> Self {
        self.hull(Self::NOTHING)
    }

    /// What both allow.
    pub fn within(self, other: Self) -> Self {
        Self(std::array::from_fn(|part| {
            Span(self.0[part].0.max(other.0[part].0), self.0[part].1.min(other.0[part].1))
        }))
    }

    /// Whether it leaves the life that decides a game alone.
    pub fn is_only_points(self) -> bool {
        self == Self::of(Yield::Points, self[Yield::Points])
    }

    /// Whether some part is too large to calculate with.
    pub fn is_unbounded(self) -> bool {
        self.0.iter().any(|span| span.0 <= -WIDE || span.1 >= WIDE)
    }
}

impl Index<Yield> for Payoff {
    type Output = Span;

    fn index(&self, part: Yield) -> &Span {
        &self.0[part as usize]
    }
}

impl IndexMut<Yield> for Payoff {
    fn index_mut(&mut self, part: Yield) -> &mut Span {
        &mut self.0[part as usize]
    }
}

impl Add for Payoff {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(std::array::from_fn(|part| self.0[part] + other.0[part]))
    }
}

impl AddAssign for Payoff {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Mul<Span> for Payoff {
    type Output = Self;

    fn mul(self, count: Span) -> Self {
        Self(self.0.map(|span| span * count))
    }
}
