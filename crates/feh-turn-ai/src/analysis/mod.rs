//! Questions that take many enemy phases to answer.

mod slot_orders;
mod solve;

pub use slot_orders::{MAX_REORDERED, SlotOrderError, SlotOutcome};
pub use solve::{Goal, PHASE_COST, Turn, Verdict};
