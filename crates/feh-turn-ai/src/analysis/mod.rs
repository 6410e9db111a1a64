//! Questions that take many enemy phases to answer.

mod slot_orders;
mod solve;

pub use slot_orders::{SlotOrderError, SlotOutcome};
pub use solve::{Goal, Turn, Verdict};
