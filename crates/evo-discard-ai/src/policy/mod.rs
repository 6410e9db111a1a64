//! The post's AI. R-numbers are the rows of the manual's table.

mod assessment;
mod build;
mod decision;
mod discard;
mod emergency;
pub(crate) mod evolve;
pub(crate) mod hand;
mod mage;
mod placement;
mod relation;
pub(crate) mod scan;
pub(crate) mod spec;

pub use assessment::{Assessment, Flags};
pub use decision::{Decision, Routine};
pub use relation::{Relation, RelationType};
pub use scan::Status;
