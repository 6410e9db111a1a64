//! Why a decision came out as it did.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Display};

/// Where a decision function sends its reasons.
///
/// Pass `&mut ()` for silence, which compiles to nothing, or an [`Explanation`] to keep them. An
/// `Option<Explanation>` chooses at run time.
pub trait Trace {
    /// Whether anybody listens. Skip work that only serves the explanation when this is false.
    fn is_on(&self) -> bool;

    /// Takes one reason.
    fn record(&mut self, reason: Reason);

    /// Records a remark under a rule. `text` is only formatted when the trace is on, so
    /// `format_args!` costs nothing otherwise.
    #[inline]
    fn note(&mut self, rule: &str, text: impl Display)
    where
        Self: Sized,
    {
        if self.is_on() {
            self.record(Reason::new(rule, text));
        }
    }
}

impl Trace for () {
    #[inline]
    fn is_on(&self) -> bool {
        false
    }

    #[inline]
    fn record(&mut self, _: Reason) {}
}

impl<T: Trace> Trace for Option<T> {
    #[inline]
    fn is_on(&self) -> bool {
        self.as_ref().is_some_and(T::is_on)
    }

    fn record(&mut self, reason: Reason) {
        if let Some(trace) = self {
            trace.record(reason);
        }
    }
}

impl<T: Trace + ?Sized> Trace for &mut T {
    #[inline]
    fn is_on(&self) -> bool {
        T::is_on(self)
    }

    fn record(&mut self, reason: Reason) {
        T::record(self, reason);
    }
}

/// One step of an [`Explanation`]: a remark, or a comparison that a rule decided.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Reason {
    /// The rule's number or name, such as `VI.D.4`.
    pub rule: String,
    /// What the rule compares, or the remark.
    pub text: String,
    /// The candidate that won.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Option::is_none"))]
    pub chosen: Option<String>,
    /// The candidate that it beat.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Option::is_none"))]
    pub runner_up: Option<String>,
    /// The values compared, the winner's first.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Option::is_none"))]
    pub values: Option<[String; 2]>,
}

impl Reason {
    /// A remark under a rule.
    pub fn new(rule: impl Display, text: impl Display) -> Self {
        Self {
            rule: rule.to_string(),
            text: text.to_string(),
            chosen: None,
            runner_up: None,
            values: None,
        }
    }

    /// Names the candidate that won.
    #[must_use]
    pub fn choosing(self, chosen: impl Display) -> Self {
        Self { chosen: Some(chosen.to_string()), ..self }
    }

    /// Names the candidate that lost.
    #[must_use]
    pub fn over(self, runner_up: impl Display) -> Self {
        Self { runner_up: Some(runner_up.to_string()), ..self }
    }

    /// Gives the two values compared.
    #[must_use]
    pub fn comparing(self, chosen: impl Display, runner_up: impl Display) -> Self {
        Self { values: Some([chosen.to_string(), runner_up.to_string()]), ..self }
    }
}

impl Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.values {
            Some([won, lost]) => write!(f, "{} {}: {won} against {lost}", self.rule, self.text)?,
            None => write!(f, "{}: {}", self.rule, self.text)?,
        }
        match (&self.chosen, &self.runner_up) {
            (Some(chosen), Some(runner_up)) => write!(f, " ({chosen} over {runner_up})"),
            (Some(chosen), None) => write!(f, " ({chosen})"),
            (None, Some(runner_up)) => write!(f, " (not {runner_up})"),
            (None, None) => Ok(()),
        }
    }
}

/// The reasons for a decision, in the order that they arose. It displays as one line a reason,
/// and serializes as an array of them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Explanation {
    reasons: Vec<Reason>,
}

impl Explanation {
    /// An explanation with no reasons yet.
    pub const fn new() -> Self {
        Self { reasons: Vec::new() }
    }

    /// The reasons so far.
    pub fn reasons(&self) -> &[Reason] {
        &self.reasons
    }
}

impl Trace for Explanation {
    fn is_on(&self) -> bool {
        true
    }

    fn record(&mut self, reason: Reason) {
        self.reasons.push(reason);
    }
}

impl Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.reasons.iter().try_for_each(|reason| writeln!(f, "{reason}"))
    }
}
