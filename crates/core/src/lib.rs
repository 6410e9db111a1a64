#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;
#[cfg(any(feature = "json", feature = "rayon"))]
extern crate std;

mod budget;
mod chance;
mod explanation;
#[doc(hidden)]
pub mod support;
mod tiebreak;

pub use budget::{Budget, Exhausted};
pub use chance::{Chance, Exhaustive, OddsError, Probability, Seeded, SeededState, odds};
pub use explanation::{Explanation, Reason, Trace};
pub use tiebreak::{Duel, Naming, Order, Sieve, Step, Tiebreak};
