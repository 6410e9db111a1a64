//! One function for each verb of the command line: a typed request in, a typed answer out.
//!
//! An answer serializes to the verb's `--json` form, and displays as its text: plain, or with a
//! terminal's colours under `{:#}`. A [`BattleReader`](crate::BattleReader) makes the battle from a
//! file's text, and [`GameData::from_files`](crate::GameData::from_files) the game's data from bytes.

mod forecast;
mod maps;
mod narration;
mod picture;
mod skills;
mod solve;
mod story;
mod svg;
mod threat;
mod turn;
mod view;
mod words;

pub use forecast::{
    Fighter, ForecastAnswer, ForecastError, ForecastHit, ForecastRequest, forecast,
};
pub use maps::{MapEntry, MapsAnswer, MapsRequest, maps};
pub use skills::{Coverage, MissingSkill, Share, SkillEntry, SkillsAnswer, SkillsRequest, skills};
pub use solve::{SolveAnswer, SolveError, SolveRequest, SolvedTurn, solve};
pub use story::{Described, Frame, Playback, Standing, UnitAfter, playback, standing};
pub use threat::{ThreatAnswer, ThreatRequest, threat};
pub use turn::{OrderOutcome, TurnAnswer, TurnError, TurnRequest, turn};
pub use view::{UnitView, View};

use crate::rules::Battle;

fn unmodelled(battle: &Battle) -> Vec<String> {
    battle.unmodelled().into_iter().map(str::to_owned).collect()
}
