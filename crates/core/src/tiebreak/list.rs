//! Lists of rules as nested types, and the three traits that say what a list can do.

use alloc::string::String;
use core::fmt::{self, Display};

use smallvec::SmallVec;

use super::rule::{Ranking, Rule, Total};

/// The positions of the candidates that are still in the running.
pub(super) type Survivors = SmallVec<[usize; 128]>;

/// The number or name of a rule within its list: see [`Tiebreak::step`](super::Tiebreak::step).
#[derive(Clone, Copy, Debug)]
pub struct Step {
    number: u32,
    name: Option<&'static str>,
}

impl Step {
    pub(super) const FIRST: Self = Self { number: 1, name: None };

    #[inline]
    pub(super) fn replaced_by(self, other: Self) -> Self {
        if other.name.is_some() { Self { number: self.number, ..other } } else { other }
    }

    #[inline]
    pub(super) fn following(self) -> Self {
        Self { number: self.number.saturating_add(u32::from(self.name.is_none())), name: None }
    }
}

impl From<u32> for Step {
    #[inline]
    fn from(number: u32) -> Self {
        Self { number, name: None }
    }
}

impl From<&'static str> for Step {
    #[inline]
    fn from(name: &'static str) -> Self {
        Self { name: Some(name), ..Self::FIRST }
    }
}

impl Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name {
            Some(name) => f.write_str(name),
            None => self.number.fmt(f),
        }
    }
}

/// The rule that told a winner from a loser.
#[derive(Debug)]
pub struct Verdict {
    /// How many rules come before it: the deeper, the closer the contest.
    pub(super) depth: usize,
    pub(super) step: Step,
    pub(super) label: &'static str,
    pub(super) values: [String; 2],
}

/// The list with no rules.
#[derive(Debug)]
pub struct Empty;

/// A list and one more rule.
#[derive(Debug)]
pub struct Then<R, L> {
    pub(super) earlier: R,
    pub(super) rule: L,
    pub(super) label: &'static str,
    pub(super) step: Step,
}

impl<R, L> Then<R, L> {
    fn last_verdict<T>(&self, winner: &T, loser: &T) -> Verdict
    where
        R: Duel<T>,
        L: Rule<T>,
    {
        let values = [self.rule.show(winner), self.rule.show(loser)];
        Verdict { depth: R::LEN, step: self.step, label: self.label, values }
    }
}

pub trait Sealed {}
impl Sealed for Empty {}
impl<R, L> Sealed for Then<R, L> {}

/// Rules that can compare two candidates. Every list can; only this crate implements it.
pub trait Duel<T>: Sealed {
    #[doc(hidden)]
    const LEN: usize;

    #[doc(hidden)]
    fn duel(&self, a: &T, b: &T) -> Option<bool>;

    #[doc(hidden)]
    fn verdict(&self, winner: &T, loser: &T) -> Option<Verdict>;
}

/// Rules that can be applied one at a time to all remaining candidates: any but `pairwise`.
#[diagnostic::on_unimplemented(
    message = "a list with a `pairwise` rule cannot narrow its candidates",
    note = "a pairwise rule may form cycles: use `scan`"
)]
pub trait Sieve<T>: Duel<T> {
    /// Drops survivors rule by rule, telling `dropped` the leader, the loser and the verdict.
    #[doc(hidden)]
    fn sift<D>(&self, candidates: &[T], survivors: &mut Survivors, dropped: &mut D)
    where
        D: FnMut(usize, usize, &dyn Fn() -> Verdict);
}

/// Rules that rank all candidates consistently: any but `pairwise` and the `_among` rules.
#[diagnostic::on_unimplemented(
    message = "a list with a `pairwise` or `_among` rule is not a total order",
    note = "use `narrow` (for `_among` rules) or `scan`"
)]
pub trait Order<T>: Sieve<T> {}

impl<T> Duel<T> for Empty {
    const LEN: usize = 0;

    #[inline]
    fn duel(&self, _: &T, _: &T) -> Option<bool> {
        None
    }

    fn verdict(&self, _: &T, _: &T) -> Option<Verdict> {
        None
    }
}

impl<T, R: Duel<T>, L: Rule<T>> Duel<T> for Then<R, L> {
    const LEN: usize = R::LEN + 1;

    #[inline]
    fn duel(&self, a: &T, b: &T) -> Option<bool> {
        self.earlier.duel(a, b).or_else(|| self.rule.duel(a, b))
    }

    fn verdict(&self, winner: &T, loser: &T) -> Option<Verdict> {
        let last = || self.rule.duel(winner, loser).map(|_| self.last_verdict(winner, loser));
        self.earlier.verdict(winner, loser).or_else(last)
    }
}

impl<T> Sieve<T> for Empty {
    #[inline]
    fn sift<D>(&self, _: &[T], _: &mut Survivors, _: &mut D) {}
}

impl<T, R: Sieve<T>, L: Ranking<T>> Sieve<T> for Then<R, L> {
    #[inline]
    fn sift<D>(&self, candidates: &[T], survivors: &mut Survivors, dropped: &mut D)
    where
        D: FnMut(usize, usize, &dyn Fn() -> Verdict),
    {
        self.earlier.sift(candidates, survivors, dropped);
        if survivors.len() < 2 {
            return;
        }
        let beats =
            |a: usize, b: usize| self.rule.duel(&candidates[a], &candidates[b]) == Some(true);
        let qualified = survivors.iter().copied().filter(|&i| self.rule.qualifies(&candidates[i]));
        let Some(leader) = qualified.reduce(|leader, i| if beats(i, leader) { i } else { leader })
        else {
            return;
        };
        survivors.retain(|&mut i| {
            let loses = beats(leader, i);
            if loses {
                dropped(leader, i, &|| self.last_verdict(&candidates[leader], &candidates[i]));
            }
            !loses
        });
    }
}

impl<T> Order<T> for Empty {}
impl<T, R: Order<T>, L: Total<T>> Order<T> for Then<R, L> {}
