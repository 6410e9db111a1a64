#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod budget;
mod chance;
mod error;
mod explanation;
mod progress;
mod set;
#[cfg(feature = "std")]
mod stats;
mod tiebreak;

pub use budget::{Budget, Exhausted};
pub use chance::{Chance, Exhaustive, OddsError, Probability, Seeded, SeededState, odds};
#[cfg(feature = "std")]
pub use error::ReadError;
pub use error::{BadLength, NameError, OutOfRange, SetupError};
pub use explanation::{Explanation, Reason, Trace};
pub use progress::Progress;
pub use set::Set;
#[cfg(feature = "std")]
pub use stats::{Mean, Rate};
pub use tiebreak::{Duel, Naming, Order, Sieve, Step, Tiebreak};
