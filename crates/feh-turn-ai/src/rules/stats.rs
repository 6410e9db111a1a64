//! Atk, Spd, Def and Res.

use std::ops::{Add, AddAssign, Index, IndexMut, Neg};

use enumset::EnumSetType;
use strum::{Display, IntoStaticStr, VariantArray};

use super::Set;

/// One of the four stats that bonuses and penalties change.
#[derive(Debug, PartialOrd, Ord, Hash, EnumSetType, Display, IntoStaticStr, VariantArray)]
#[enumset(no_ops)]
#[strum(serialize_all = "snake_case")]
#[expect(missing_docs, reason = "the names say it all")]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Stat {
    Atk,
    Spd,
    Def,
    Res,
}

/// A value for each of the four stats. `Stats<i8>` holds changes to them: bonuses are positive and
/// penalties negative. In files, a stat that is left out is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[cfg_attr(feature = "serde", serde(bound(deserialize = "T: Default + serde::Deserialize<'de>")))]
pub struct Stats<T = i32> {
    /// Attack.
    pub atk: T,
    /// Speed.
    pub spd: T,
    /// Defense.
    pub def: T,
    /// Resistance.
    pub res: T,
}

/// Changes to stats: bonuses are positive and penalties negative.
pub(crate) type Modifiers = Stats<i8>;

impl<T: Copy> Stats<T> {
    /// The four values, in the game's order.
    pub const fn new(atk: T, spd: T, def: T, res: T) -> Self {
        Self { atk, spd, def, res }
    }

    #[inline]
    pub(crate) fn map<U: Copy>(self, f: impl Fn(T) -> U) -> Stats<U> {
        Stats::new(f(self.atk), f(self.spd), f(self.def), f(self.res))
    }

    #[inline]
    pub(crate) fn zip(self, other: Self, f: impl Fn(T, T) -> T) -> Self {
        let Self { atk, spd, def, res } = other;
        Self::new(f(self.atk, atk), f(self.spd, spd), f(self.def, def), f(self.res, res))
    }

    #[inline]
    pub(crate) const fn values(self) -> [T; 4] {
        [self.atk, self.spd, self.def, self.res]
    }
}

impl Stats {
    #[inline]
    pub(crate) fn total(self) -> i32 {
        self.values().iter().sum()
    }

    pub(crate) fn total_of(self, stats: Set<Stat>) -> i32 {
        stats.iter().map(|stat| self[stat]).sum()
    }
}

impl Modifiers {
    pub(crate) const NONE: Self = Self::new(0, 0, 0, 0);

    #[inline]
    pub(crate) fn widen(self) -> Stats {
        self.map(i32::from)
    }

    #[inline]
    pub(crate) fn is_none(&self) -> bool {
        *self == Self::NONE
    }

    /// The same, with 0 for each of `stats`.
    pub(crate) fn without(mut self, stats: Set<Stat>) -> Self {
        stats.iter().for_each(|stat| self[stat] = 0);
        self
    }
}

impl Neg for Modifiers {
    type Output = Self;

    fn neg(self) -> Self {
        self.map(i8::saturating_neg)
    }
}

impl Add for Stats {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        self.zip(other, i32::wrapping_add)
    }
}

impl AddAssign for Stats {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<T> Index<Stat> for Stats<T> {
    type Output = T;

    #[inline]
    fn index(&self, stat: Stat) -> &T {
        match stat {
            Stat::Atk => &self.atk,
            Stat::Spd => &self.spd,
            Stat::Def => &self.def,
            Stat::Res => &self.res,
        }
    }
}

impl<T> IndexMut<Stat> for Stats<T> {
    #[inline]
    fn index_mut(&mut self, stat: Stat) -> &mut T {
        match stat {
            Stat::Atk => &mut self.atk,
            Stat::Spd => &mut self.spd,
            Stat::Def => &mut self.def,
            Stat::Res => &mut self.res,
        }
    }
}
