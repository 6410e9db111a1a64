//! Exact probabilities.

use core::cmp::Ordering;
use core::fmt::{self, Display};

/// A fraction from 0 to 1 in lowest terms. It displays and serializes as `3/20`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Probability {
    numerator: u128,
    denominator: u128,
}

impl Probability {
    /// Impossible.
    pub const ZERO: Self = Self { numerator: 0, denominator: 1 };
    /// Certain.
    pub const ONE: Self = Self { numerator: 1, denominator: 1 };

    /// The fraction, reduced; `None` unless it lies from 0 to 1.
    pub fn new(numerator: u128, denominator: u128) -> Option<Self> {
        (denominator > 0 && numerator <= denominator).then(|| {
            let common = gcd(numerator, denominator);
            Self { numerator: numerator / common, denominator: denominator / common }
        })
    }

    /// The number above the line.
    pub const fn numerator(self) -> u128 {
        self.numerator
    }

    /// The number below the line.
    pub const fn denominator(self) -> u128 {
        self.denominator
    }

    /// The value as a float.
    pub fn to_f64(self) -> f64 {
        self.numerator as f64 / self.denominator as f64
    }

    /// The chance of one or the other of two exclusive events; `None` past 1 or on overflow.
    pub fn checked_add(self, other: Self) -> Option<Self> {
        let common = gcd(self.denominator, other.denominator);
        let (scale, other_scale) = (other.denominator / common, self.denominator / common);
        let left = self.numerator.checked_mul(scale)?;
        let right = other.numerator.checked_mul(other_scale)?;
        Self::new(left.checked_add(right)?, self.denominator.checked_mul(scale)?)
    }

    /// The chance of both of two independent events; `None` on overflow.
    pub fn checked_mul(self, other: Self) -> Option<Self> {
        let first = gcd(self.numerator, other.denominator);
        let second = gcd(other.numerator, self.denominator);
        Some(Self {
            numerator: (self.numerator / first).checked_mul(other.numerator / second)?,
            denominator: (self.denominator / second).checked_mul(other.denominator / first)?,
        })
    }
}

fn gcd(mut a: u128, mut b: u128) -> u128 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

impl Ord for Probability {
    /// Compares continued fractions, since cross products could overflow.
    fn cmp(&self, other: &Self) -> Ordering {
        let (mut a, mut b) = (self.numerator, self.denominator);
        let (mut c, mut d) = (other.numerator, other.denominator);
        loop {
            let (left_rest, right_rest) = (a % b, c % d);
            let order = (a / b).cmp(&(c / d));
            if order.is_ne() || left_rest == 0 || right_rest == 0 {
                return order.then(left_rest.cmp(&right_rest));
            }
            (a, b, c, d) = (d, right_rest, b, left_rest);
        }
    }
}

impl PartialOrd for Probability {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Display for Probability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.numerator, self.denominator)
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Probability {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Probability {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = alloc::string::String::deserialize(deserializer)?;
        let fraction =
            |(above, below): (&str, &str)| Self::new(above.parse().ok()?, below.parse().ok()?);
        let expected = || serde::de::Error::custom("expected a fraction from 0 to 1, such as 3/20");
        text.split_once('/').and_then(fraction).ok_or_else(expected)
    }
}
