//! What a checked door refuses.

use core::fmt::{self, Debug, Display};
use core::ops::RangeInclusive;

use super::place::Place;

/// Why plain data was refused: the field at fault, and a game's own kind of fault.
///
/// ```
/// use tiebreak_core::{OutOfRange, SetupError};
///
/// let error = SetupError::<OutOfRange>::unless_in_range("life", 0, 1..=9).unwrap_err();
/// assert_eq!(error.within("units[2]").to_string(), "units[2].life: expected a number from 1 to 9, found 0");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct SetupError<Kind> {
    place: Place,
    kind: Kind,
}

impl<Kind> SetupError<Kind> {
    /// A fault at a place such as `attacker.life`.
    #[cold]
    pub fn at(place: impl Display, kind: Kind) -> Self {
        Self { place: Place::new(place), kind }
    }

    /// The same fault, seen from the value that holds it at `outer`.
    #[must_use]
    pub fn within(self, outer: impl Display) -> Self {
        Self { place: self.place.within(outer), ..self }
    }

    /// The field at fault, as a path into the setup; empty when the fault concerns the whole.
    pub fn place(&self) -> &str {
        self.place.as_str()
    }

    /// What is wrong there.
    pub fn kind(&self) -> &Kind {
        &self.kind
    }

    /// Checks a number.
    ///
    /// # Errors
    ///
    /// Gives [`OutOfRange`] unless `allowed` holds it.
    #[inline]
    pub fn unless_in_range<N: Copy + PartialOrd + TryInto<i64>>(
        place: impl Display,
        found: N,
        allowed: RangeInclusive<N>,
    ) -> Result<(), Self>
    where
        Kind: From<OutOfRange>,
    {
        if allowed.contains(&found) {
            return Ok(());
        }
        let wide = |number: N| number.try_into().unwrap_or(i64::MAX);
        let allowed = wide(*allowed.start())..=wide(*allowed.end());
        Err(Self::at(place, OutOfRange { found: wide(found), allowed }.into()))
    }

    /// Checks the length of a list or a name.
    ///
    /// # Errors
    ///
    /// Gives [`BadLength`] unless `allowed` holds it.
    #[inline]
    pub fn unless_of_length(
        place: impl Display,
        found: usize,
        allowed: RangeInclusive<impl Copy + Into<usize>>,
    ) -> Result<(), Self>
    where
        Kind: From<BadLength>,
    {
        let allowed = (*allowed.start()).into()..=(*allowed.end()).into();
        if allowed.contains(&found) {
            return Ok(());
        }
        Err(Self::at(place, BadLength { found, allowed }.into()))
    }
}

impl<Kind: Display> Display for SetupError<Kind> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.place.introduce(&self.kind, f)
    }
}

impl<Kind: Debug + Display> core::error::Error for SetupError<Kind> {}

/// A number is too small or too large.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[error("expected a number from {} to {}, found {found}", allowed.start(), allowed.end())]
pub struct OutOfRange {
    /// The number given.
    pub found: i64,
    /// The numbers allowed.
    pub allowed: RangeInclusive<i64>,
}

/// A list or a name is too short or too long.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct BadLength {
    /// The length given.
    pub found: usize,
    /// The lengths allowed.
    pub allowed: RangeInclusive<usize>,
}

impl Display for BadLength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (found, least, most) = (self.found, self.allowed.start(), self.allowed.end());
        if least == most {
            write!(f, "expected a length of {least}, found {found}")
        } else {
            write!(f, "expected a length from {least} to {most}, found {found}")
        }
    }
}
