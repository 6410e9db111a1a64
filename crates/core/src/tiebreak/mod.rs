//! Ordered lists of labelled rules that choose one candidate and can say why.

mod explain;
mod list;
mod rule;
mod select;

use core::fmt::{self, Debug};
use core::marker::PhantomData;

pub use explain::Naming;
use explain::{ByIndex, Named};
pub use list::{Duel, Order, Sieve, Step};
use list::{Empty, Then};
use rule::{Among, Floating, Keyed, Pairwise};

const HIGHEST: bool = true;
const LOWEST: bool = false;

/// An ordered list of labelled rules over candidates of type `T`. The first rule that tells two
/// candidates apart decides between them; a full tie goes to the one listed first.
///
/// Each rule adds to the type `R`, so nothing is boxed and a list costs nothing to build. The
/// weakest rule decides which selections a list offers:
///
/// | Weakest rule | `R` is | Selections |
/// |---|---|---|
/// | `highest`, `lowest`, `prefer`, `avoid` and the float rules | [`Order`] | all |
/// | `highest_among`, `lowest_among` | [`Sieve`] | [`narrow`](Self::narrow), [`scan`](Self::scan) |
/// | `pairwise` | [`Duel`] | [`scan`](Self::scan) |
///
/// Keys are computed at every comparison, so store costly ones in the candidate.
///
/// ```
/// use tiebreak_core::{Explanation, Order, Tiebreak};
///
/// struct Tile { defensive: bool, threat: u8 }
///
/// fn attack_tile() -> Tiebreak<Tile, impl Order<Tile>> {
///     Tiebreak::<Tile>::new("III.C")
///         .prefer("defense tile", |tile| tile.defensive)
///         .lowest("enemy threat", |tile| tile.threat)
/// }
///
/// let tiles = [Tile { defensive: false, threat: 2 }, Tile { defensive: false, threat: 0 }];
/// let mut why = Explanation::new();
/// assert_eq!(attack_tile().best(&tiles, &mut why).map(|tile| tile.threat), Some(0));
/// assert_eq!(why.to_string(), "III.C.2 enemy threat: 0 against 2 (#1 over #0)\n");
/// ```
#[must_use = "a list does nothing until it is asked to choose"]
pub struct Tiebreak<T, R = Empty, N = ByIndex> {
    name: &'static str,
    rules: R,
    naming: N,
    next_step: Step,
    every_rival: bool,
    candidate: PhantomData<fn(&T)>,
}

impl<T> Tiebreak<T> {
    /// A list with no rules. Its rules are explained as `name.1`, `name.2` and so on.
    #[inline]
    pub const fn new(name: &'static str) -> Self {
        Self {
            name,
            rules: Empty,
            naming: ByIndex,
            next_step: Step::FIRST,
            every_rival: false,
            candidate: PhantomData,
        }
    }
}

impl<T, R, N> Tiebreak<T, R, N> {
    /// The higher key wins.
    #[inline]
    pub fn highest<K: Ord + Debug, F: Fn(&T) -> K>(
        self,
        label: &'static str,
        key: F,
    ) -> Tiebreak<T, Then<R, Keyed<F, HIGHEST>>, N> {
        self.then(label, Keyed(key))
    }

    /// The lower key wins.
    #[inline]
    pub fn lowest<K: Ord + Debug, F: Fn(&T) -> K>(
        self,
        label: &'static str,
        key: F,
    ) -> Tiebreak<T, Then<R, Keyed<F, LOWEST>>, N> {
        self.then(label, Keyed(key))
    }

    /// A candidate that passes the test beats one that does not.
    #[inline]
    pub fn prefer<F: Fn(&T) -> bool>(
        self,
        label: &'static str,
        test: F,
    ) -> Tiebreak<T, Then<R, Keyed<F, HIGHEST>>, N> {
        self.highest(label, test)
    }

    /// A candidate that passes the test loses to one that does not.
    #[inline]
    pub fn avoid<F: Fn(&T) -> bool>(
        self,
        label: &'static str,
        test: F,
    ) -> Tiebreak<T, Then<R, Keyed<F, LOWEST>>, N> {
        self.lowest(label, test)
    }

    /// The higher float wins. NaN loses to every number, and the two zeros tie.
    #[inline]
    pub fn highest_float<F: Fn(&T) -> f64>(
        self,
        label: &'static str,
        key: F,
    ) -> Tiebreak<T, Then<R, Floating<F, HIGHEST>>, N> {
        self.then(label, Floating(key))
    }

    /// The lower float wins. NaN loses to every number, and the two zeros tie.
    #[inline]
    pub fn lowest_float<F: Fn(&T) -> f64>(
        self,
        label: &'static str,
        key: F,
    ) -> Tiebreak<T, Then<R, Floating<F, LOWEST>>, N> {
        self.then(label, Floating(key))
    }

    /// The higher key wins, but only between two candidates that both have one. A candidate
    /// whose key is `None` neither wins nor loses here.
    #[inline]
    pub fn highest_among<K: Ord + Debug, F: Fn(&T) -> Option<K>>(
        self,
        label: &'static str,
        key: F,
    ) -> Tiebreak<T, Then<R, Among<F, HIGHEST>>, N> {
        self.then(label, Among(key))
    }

    /// The lower key wins, but only between two candidates that both have one.
    #[inline]
    pub fn lowest_among<K: Ord + Debug, F: Fn(&T) -> Option<K>>(
        self,
        label: &'static str,
        key: F,
    ) -> Tiebreak<T, Then<R, Among<F, LOWEST>>, N> {
        self.then(label, Among(key))
    }

    /// A candidate wins when `beats(its key, the other's key)` holds and the reverse does not.
    /// The relation need not be transitive.
    #[inline]
    pub fn pairwise<K: Debug, F: Fn(&T) -> K, B: Fn(&K, &K) -> bool>(
        self,
        label: &'static str,
        key: F,
        beats: B,
    ) -> Tiebreak<T, Then<R, Pairwise<F, B>>, N> {
        self.then(label, Pairwise { key, beats })
    }

    /// Numbers the next rule: `step(7)` counts on from 7, and `step("4b")` names that one rule
    /// and leaves the count alone.
    #[inline]
    pub fn step(self, step: impl Into<Step>) -> Self {
        Self { next_step: self.next_step.replaced_by(step.into()), ..self }
    }

    /// Explains a choice against every rival, in place of the runner-up alone.
    #[inline]
    pub fn against_every_rival(self) -> Self {
        Self { every_rival: true, ..self }
    }

    /// Names candidates in explanations, in place of `#0`, `#1` and so on.
    #[inline]
    pub fn named<D: fmt::Display, F: Fn(&T) -> D>(self, name: F) -> Tiebreak<T, R, Named<F>> {
        Tiebreak {
            name: self.name,
            rules: self.rules,
            naming: Named(name),
            next_step: self.next_step,
            every_rival: self.every_rival,
            candidate: PhantomData,
        }
    }

    #[inline]
    fn then<L>(self, label: &'static str, rule: L) -> Tiebreak<T, Then<R, L>, N> {
        Tiebreak {
            name: self.name,
            rules: Then { earlier: self.rules, rule, label, step: self.next_step },
            naming: self.naming,
            next_step: self.next_step.following(),
            every_rival: self.every_rival,
            candidate: PhantomData,
        }
    }
}

impl<T, R, N> Debug for Tiebreak<T, R, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tiebreak").field("name", &self.name).finish_non_exhaustive()
    }
}
