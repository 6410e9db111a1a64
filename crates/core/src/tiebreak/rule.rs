//! The kinds of single rule. None can be named outside the crate.

use alloc::format;
use alloc::string::String;
use core::fmt::Debug;

/// One comparison of two candidates.
pub trait Rule<T> {
    /// Whether `a` beats `b`, or `None` for a tie. This compiles tighter than an `Ordering`.
    fn duel(&self, a: &T, b: &T) -> Option<bool>;

    /// The candidate's key, for an explanation.
    fn show(&self, candidate: &T) -> String;
}

/// A rule that ranks the candidates that qualify for it, and ignores the others.
pub trait Ranking<T>: Rule<T> {
    /// Whether the rule applies to this candidate.
    #[inline]
    fn qualifies(&self, _: &T) -> bool {
        true
    }
}

/// A rule that ranks all candidates.
pub trait Total<T>: Ranking<T> {}

#[inline]
fn compare<K: PartialOrd, const HIGHEST: bool>(a: &K, b: &K) -> Option<bool> {
    if a == b { None } else { Some((a > b) == HIGHEST) }
}

/// Compares a key.
#[derive(Debug)]
pub struct Keyed<F, const HIGHEST: bool>(pub(super) F);

impl<T, K: Ord + Debug, F: Fn(&T) -> K, const HIGHEST: bool> Rule<T> for Keyed<F, HIGHEST> {
    #[inline]
    fn duel(&self, a: &T, b: &T) -> Option<bool> {
        compare::<K, HIGHEST>(&self.0(a), &self.0(b))
    }

    fn show(&self, candidate: &T) -> String {
        format!("{:?}", self.0(candidate))
    }
}

impl<T, K: Ord + Debug, F: Fn(&T) -> K, const HIGHEST: bool> Ranking<T> for Keyed<F, HIGHEST> {}
impl<T, K: Ord + Debug, F: Fn(&T) -> K, const HIGHEST: bool> Total<T> for Keyed<F, HIGHEST> {}

/// Compares a float, with NaN last.
#[derive(Debug)]
pub struct Floating<F, const HIGHEST: bool>(pub(super) F);

impl<T, F: Fn(&T) -> f64, const HIGHEST: bool> Rule<T> for Floating<F, HIGHEST> {
    #[inline]
    fn duel(&self, a: &T, b: &T) -> Option<bool> {
        let (a, b) = (self.0(a), self.0(b));
        match (a.is_nan(), b.is_nan()) {
            (false, false) => compare::<f64, HIGHEST>(&a, &b),
            (true, true) => None,
            (_, b_is_nan) => Some(b_is_nan),
        }
    }

    fn show(&self, candidate: &T) -> String {
        format!("{:?}", self.0(candidate))
    }
}

impl<T, F: Fn(&T) -> f64, const HIGHEST: bool> Ranking<T> for Floating<F, HIGHEST> {}
impl<T, F: Fn(&T) -> f64, const HIGHEST: bool> Total<T> for Floating<F, HIGHEST> {}

/// Compares a key that only some candidates have.
#[derive(Debug)]
pub struct Among<F, const HIGHEST: bool>(pub(super) F);

impl<T, K, F, const HIGHEST: bool> Rule<T> for Among<F, HIGHEST>
where
    K: Ord + Debug,
    F: Fn(&T) -> Option<K>,
{
    #[inline]
    fn duel(&self, a: &T, b: &T) -> Option<bool> {
        compare::<K, HIGHEST>(&self.0(a)?, &self.0(b)?)
    }

    fn show(&self, candidate: &T) -> String {
        self.0(candidate).map_or_else(String::new, |key| format!("{key:?}"))
    }
}

impl<T, K, F, const HIGHEST: bool> Ranking<T> for Among<F, HIGHEST>
where
    K: Ord + Debug,
    F: Fn(&T) -> Option<K>,
{
    #[inline]
    fn qualifies(&self, candidate: &T) -> bool {
        self.0(candidate).is_some()
    }
}

/// Compares keys by any relation.
#[derive(Debug)]
pub struct Pairwise<F, B> {
    pub(super) key: F,
    pub(super) beats: B,
}

impl<T, K: Debug, F: Fn(&T) -> K, B: Fn(&K, &K) -> bool> Rule<T> for Pairwise<F, B> {
    #[inline]
    fn duel(&self, a: &T, b: &T) -> Option<bool> {
        let (a, b) = ((self.key)(a), (self.key)(b));
        let a_wins = (self.beats)(&a, &b);
        (a_wins != (self.beats)(&b, &a)).then_some(a_wins)
    }

    fn show(&self, candidate: &T) -> String {
        format!("{:?}", (self.key)(candidate))
    }
}
