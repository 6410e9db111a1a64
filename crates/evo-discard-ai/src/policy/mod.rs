//! The post's AI, our tuned one and the baselines. R-numbers are the rows of the manual's table.

mod baselines;
mod build;
mod decision;
mod discard;
mod emergency;
mod evolve;
mod hand;
mod mage;
mod placement;
mod player;
mod relation;
mod scan;
mod spec;
mod survey;
mod tuned;

pub use decision::{Decision, Routine};
pub use player::{Contender, Player, Policy, decide};
pub use relation::{Relation, RelationType};
pub use scan::Status;
pub use survey::{Flags, Survey};
