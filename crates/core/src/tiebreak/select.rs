//! The ways in which a list chooses: `scan`, `narrow` and `best`.

use alloc::vec::Vec;
use core::borrow::Borrow;
use core::cmp::Ordering;

use super::Tiebreak;
use super::explain::{Contest, Ground, Naming};
use super::list::{Duel, Order, Sieve, Survivors};
use crate::{Chance, Trace};

impl<T, R: Duel<T>, N: Naming<T>> Tiebreak<T, R, N> {
    /// Whether `a` beats `b` outright.
    #[inline]
    pub fn beats(&self, a: &T, b: &T) -> bool {
        self.rules.duel(a, b) == Some(true)
    }

    /// Pits each candidate in turn against the leader so far, as a game's own loop would. With
    /// `pairwise` or `_among` rules the result can depend on the candidates' order.
    ///
    /// Candidates may be references or values; none is stored unless the trace is on.
    #[inline]
    pub fn scan<C: Borrow<T>>(
        &self,
        candidates: impl IntoIterator<Item = C>,
        trace: &mut impl Trace,
    ) -> Option<C> {
        if trace.is_on() {
            return self.scan_aloud(candidates.into_iter().collect(), trace);
        }
        self.leader(candidates)
    }

    #[inline]
    fn leader<C: Borrow<T>>(&self, candidates: impl IntoIterator<Item = C>) -> Option<C> {
        let keep_better = |leader: C, rival: C| {
            if self.beats(rival.borrow(), leader.borrow()) { rival } else { leader }
        };
        candidates.into_iter().reduce(keep_better)
    }

    #[cold]
    fn scan_aloud<C: Borrow<T>>(&self, candidates: Vec<C>, trace: &mut impl Trace) -> Option<C> {
        let mut leader = 0;
        let mut contests = Vec::new();
        for rival in 1..candidates.len() {
            let takes_lead = self.beats(candidates[rival].borrow(), candidates[leader].borrow());
            let (winner, loser) = if takes_lead { (rival, leader) } else { (leader, rival) };
            contests.push(self.contest(&candidates, winner, loser));
            leader = winner;
        }
        if !candidates.is_empty() {
            self.explain(&candidates, leader, &contests, trace);
        }
        candidates.into_iter().nth(leader)
    }

    fn contest(&self, candidates: &[impl Borrow<T>], winner: usize, loser: usize) -> Contest {
        let verdict = self.rules.verdict(candidates[winner].borrow(), candidates[loser].borrow());
        Contest { winner, loser, ground: verdict.into() }
    }
}

impl<T, R: Sieve<T>, N: Naming<T>> Tiebreak<T, R, N> {
    /// Applies one rule at a time to the candidates that are left, and takes the first survivor.
    /// A candidate that does not qualify for an `_among` rule passes through it.
    ///
    /// It does not allocate for up to 128 candidates.
    #[inline]
    pub fn narrow<'c>(&self, candidates: &'c [T], trace: &mut impl Trace) -> Option<&'c T> {
        self.narrow_then(candidates, |_| None, trace)
    }

    /// Like [`narrow`](Self::narrow), with a fair draw among the survivors as the last resort.
    /// Nothing is drawn when one candidate wins outright.
    pub fn narrow_or_draw<'c>(
        &self,
        candidates: &'c [T],
        chance: &mut (impl Chance + ?Sized),
        trace: &mut impl Trace,
    ) -> Option<&'c T> {
        let draw = |tied: usize| {
            let tied = u32::try_from(tied).unwrap_or(u32::MAX);
            Some(chance.below(self.name, tied) as usize)
        };
        self.narrow_then(candidates, draw, trace)
    }

    #[inline]
    fn narrow_then<'c>(
        &self,
        candidates: &'c [T],
        draw: impl FnOnce(usize) -> Option<usize>,
        trace: &mut impl Trace,
    ) -> Option<&'c T> {
        let mut survivors: Survivors = (0..candidates.len()).collect();
        let mut contests = Vec::new();
        self.rules.sift(candidates, &mut survivors, &mut |winner, loser, verdict| {
            if trace.is_on() {
                contests.push(Contest { winner, loser, ground: Ground::Rule(verdict()) });
            }
        });
        let drawn = if survivors.len() > 1 { draw(survivors.len()) } else { None };
        let chosen = *survivors.get(drawn.unwrap_or(0))?;
        if trace.is_on() {
            contests.extend(survivors.iter().filter(|&&i| i != chosen).map(|&loser| {
                let ground = if drawn.is_some() { Ground::Drawn } else { Ground::ListedFirst };
                Contest { winner: chosen, loser, ground }
            }));
            self.explain(candidates, chosen, &contests, trace);
        }
        Some(&candidates[chosen])
    }
}

impl<T, R: Order<T>, N: Naming<T>> Tiebreak<T, R, N> {
    /// The best candidate, explained against the second best.
    ///
    /// Candidates may be references or values; none is stored unless the trace is on.
    #[inline]
    pub fn best<C: Borrow<T>>(
        &self,
        candidates: impl IntoIterator<Item = C>,
        trace: &mut impl Trace,
    ) -> Option<C> {
        if trace.is_on() {
            return self.best_aloud(candidates.into_iter().collect(), trace);
        }
        self.leader(candidates)
    }

    #[cold]
    fn best_aloud<C: Borrow<T>>(&self, candidates: Vec<C>, trace: &mut impl Trace) -> Option<C> {
        let compare =
            |a: usize, b: usize| self.compare(candidates[a].borrow(), candidates[b].borrow());
        let ranking = ranking(candidates.len(), &compare);
        let (&chosen, rivals) = ranking.split_first()?;
        let shown = if self.every_rival { rivals.len() } else { 1 };
        let contests: Vec<_> = rivals
            .iter()
            .take(shown)
            .map(|&rival| self.contest(&candidates, chosen, rival))
            .collect();
        self.explain(&candidates, chosen, &contests, trace);
        candidates.into_iter().nth(chosen)
    }

    /// Orders two candidates, the better first: `Less` means that `a` beats `b`.
    #[inline]
    pub fn compare(&self, a: &T, b: &T) -> Ordering {
        match self.rules.duel(a, b) {
            Some(true) => Ordering::Less,
            Some(false) => Ordering::Greater,
            None => Ordering::Equal,
        }
    }

    /// Sorts the best to the front. Candidates that tie keep their order.
    pub fn sort(&self, candidates: &mut [T]) {
        candidates.sort_by(|a, b| self.compare(a, b));
    }
}

/// Positions, the best first. It is not generic, or each list would bring its own copy of the sort.
fn ranking(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut ranking: Vec<usize> = (0..count).collect();
    ranking.sort_by(|&a, &b| compare(a, b));
    ranking
}
