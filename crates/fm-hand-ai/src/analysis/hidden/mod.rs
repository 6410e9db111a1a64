//! What the AI's earlier turns say about its hidden hand.
//!
//! It looks at up to 20 cards and plays the best, so what it has played caps what it still holds.

mod past;
mod prediction;
mod prior;
mod replay;
mod sampler;
mod situation;

pub use past::PastTurn;
pub(super) use past::veil;
pub use prediction::{Forecast, Prediction};
pub(super) use replay::Evidence;
pub(super) use sampler::Sampler;
pub use situation::{HiddenCard, Situation, SituationSetup};
