//! One function for each verb of the command: a typed request in, a typed answer out.
//!
//! An answer serializes as the command's `--json` form, and displays as its text (`{:#}` adds a
//! terminal's colours). Nothing here needs a file, a clock or a thread.

mod deal;
mod duel;
mod log;
mod plays;
mod predict;
mod text;

pub use self::deal::{DealAnswer, DealRequest, FindAnswer, Match, deal, find};
pub use self::duel::{DuelAnswer, DuelRequest, Lengths, Pairing, Record, Victories, duel};
pub use self::log::{LogAnswer, log};
pub use self::plays::{
    DecideAnswer, DecideRequest, Made, OddsAnswer, OddsRequest, PlayKind, PlayOdds, decide, odds,
};
pub use self::predict::{
    AtLeast, Attack, PredictAnswer, PredictRequest, PredictedPlay, Share, predict,
};
