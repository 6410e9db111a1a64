//! Questions that take many enemy phases to answer.

mod slot_orders;

pub use slot_orders::{MAX_REORDERED, SlotOrderError, SlotOutcome};
