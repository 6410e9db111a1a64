//! One function for each verb of the command: a typed request in, a typed answer out.
//!
//! An answer serializes as the command's `--json` form, and displays as its text (`{:#}` adds a
//! terminal's colours). Nothing here needs a file, a clock or a thread.

mod apply;
mod best;
mod board;
mod deal;
mod drops;
mod duel;
mod field;
mod log;
mod narrator;
mod opponents;
mod plays;
mod predict;
mod rank;
mod text;
mod warnings;

pub use self::apply::{ApplyAnswer, ApplyRequest, apply};
pub use self::best::{Advised, BestAnswer, BestRequest, Buildable, best};
pub use self::board::{ShownBoard, ShownMonster, ShownSide};
pub use self::deal::{DealAnswer, DealRequest, FindAnswer, Match, deal, find};
pub use self::drops::{DropRow, DropsAnswer, DropsRequest, drops};
pub use self::duel::{
    Difference, DuelAnswer, DuelRequest, Lengths, Pairing, Player, Record, Victories, duel,
};
pub use self::field::{FieldAnswer, FieldOutcome, FieldRequest, field};
pub use self::log::{LogAnswer, log};
pub use self::opponents::{OpponentsAnswer, OpponentsRequest, PoolCard, Profile, opponents};
pub use self::plays::{
    DecideAnswer, DecideRequest, Made, OddsAnswer, OddsRequest, PlayOdds, decide, odds,
};
pub use self::predict::{
    AtLeast, Attack, PredictAnswer, PredictRequest, PredictedPlay, Share, predict,
};
pub use self::rank::{RankAnswer, RankRequest, rank};
