//! What the checked doors and the look-ups refuse.

use std::fmt::Display;
use std::ops::RangeInclusive;

use tiebreak_core::support::names::Printable;

use super::CardId;

/// Plain data that the game could not hold. It displays as `ai.monsters[1]: what is wrong`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {problem}")]
pub struct SetupError {
    place: String,
    problem: String,
}

impl SetupError {
    pub(crate) fn new(place: impl Display, problem: impl Display) -> Self {
        Self { place: place.to_string(), problem: problem.to_string() }
    }

    pub(crate) fn unless_within<N: Display + PartialOrd>(
        place: impl Display,
        value: &N,
        range: RangeInclusive<N>,
    ) -> Result<(), Self> {
        if range.contains(value) {
            return Ok(());
        }
        let (low, high) = range.into_inner();
        Err(Self::new(place, format_args!("expected {low} to {high}, found {value}")))
    }

    /// The part of the setup that is wrong, such as `opponent.hand_size`.
    pub fn place(&self) -> &str {
        &self.place
    }

    /// What is wrong with it.
    pub fn problem(&self) -> &str {
        &self.problem
    }
}

/// A name or number that stands for no card or opponent, or for several. The message offers the
/// nearest names.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct NameError(pub(super) String);

impl NameError {
    pub(crate) fn card_number(number: impl Display) -> Self {
        Self(format!("there is no card {number}; cards are numbered 1 to {}", CardId::MAX))
    }

    pub(super) fn shared(
        name: &str,
        what: &str,
        numbers: impl IntoIterator<Item: Display>,
    ) -> Self {
        let numbers: Vec<_> = numbers.into_iter().map(|number| number.to_string()).collect();
        let (name, numbers) = (Printable(name), numbers.join(", "));
        Self(format!("`{name}` names {what} {numbers}; give the number instead"))
    }
}
