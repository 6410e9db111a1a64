//! Turning the contests of one selection into reasons.

use alloc::format;
use alloc::string::{String, ToString};
use core::borrow::Borrow;
use core::fmt::Display;

use super::Tiebreak;
use super::list::{Sealed, Verdict};
use crate::{Reason, Trace};

/// How a list names its candidates: see [`Tiebreak::named`]. Only this crate implements it.
pub trait Naming<T>: Sealed {
    #[doc(hidden)]
    fn name(&self, position: usize, candidate: &T) -> String;
}

/// Names a candidate by its position.
#[derive(Debug)]
pub struct ByIndex;

impl Sealed for ByIndex {}
impl<T> Naming<T> for ByIndex {
    fn name(&self, position: usize, _: &T) -> String {
        format!("#{position}")
    }
}

/// Names a candidate by the caller's function.
#[derive(Debug)]
pub struct Named<F>(pub(super) F);

impl<F> Sealed for Named<F> {}
impl<T, D: Display, F: Fn(&T) -> D> Naming<T> for Named<F> {
    fn name(&self, _: usize, candidate: &T) -> String {
        self.0(candidate).to_string()
    }
}

/// One candidate beating another, both by position.
pub(super) struct Contest {
    pub winner: usize,
    pub loser: usize,
    pub ground: Ground,
}

/// What decided a contest.
pub(super) enum Ground {
    Rule(Verdict),
    ListedFirst,
    Drawn,
}

impl From<Option<Verdict>> for Ground {
    fn from(verdict: Option<Verdict>) -> Self {
        verdict.map_or(Self::ListedFirst, Self::Rule)
    }
}

impl Contest {
    /// How many rules failed to tell the two apart.
    pub fn closeness(&self) -> usize {
        match &self.ground {
            Ground::Rule(verdict) => verdict.depth,
            Ground::ListedFirst | Ground::Drawn => usize::MAX,
        }
    }
}

impl<T, R, N: Naming<T>> Tiebreak<T, R, N> {
    /// Records all contests, or the first of the closest that `chosen` took part in.
    pub(super) fn explain(
        &self,
        candidates: &[impl Borrow<T>],
        chosen: usize,
        contests: &[Contest],
        trace: &mut impl Trace,
    ) {
        let name = |position: usize| self.naming.name(position, candidates[position].borrow());
        let reason = |contest: &Contest| {
            self.reason(&contest.ground).choosing(name(contest.winner)).over(name(contest.loser))
        };
        let closest = contests.iter().rev().max_by_key(|c| (c.winner == chosen, c.closeness()));
        match closest {
            None => trace.record(Reason::new(self.name, "only candidate").choosing(name(chosen))),
            Some(_) if self.every_rival => contests.iter().for_each(|c| trace.record(reason(c))),
            Some(contest) => trace.record(reason(contest)),
        }
    }

    fn reason(&self, ground: &Ground) -> Reason {
        match ground {
            Ground::Rule(Verdict { step, label, values: [won, lost], .. }) => {
                Reason::new(format_args!("{}.{step}", self.name), label).comparing(won, lost)
            }
            Ground::ListedFirst => Reason::new(self.name, "full tie, the first listed wins"),
            Ground::Drawn => Reason::new(self.name, "full tie, drawn at random"),
        }
    }
}
