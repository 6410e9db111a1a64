//! The options that say which battle a verb is about.

use std::path::PathBuf;

use serde_json::json;
use tiebreak_support::cli::{Console, Failure, Format, Input, Output, Reply};
use tiebreak_support::json;

use crate::formats::{GameData, answer, board};
use crate::rules::{Battle, Team};

#[derive(clap::Args)]
pub struct Source {
    #[command(flatten)]
    input: Input,
    /// The game's data, for its map files, heroes and skills: a checkout of feh-assets-json, or its joined form
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// The player's units, placed in order on the starting places of a map file
    #[arg(long, value_name = "FILE", requires = "data")]
    team: Option<PathBuf>,
    #[command(flatten)]
    output: Output,
}

impl Source {
    /// Answers each battle of the input, and names in each answer what is not modelled. `phase`
    /// holds for a board that gives none.
    pub fn answer(
        &self,
        console: &mut Console<'_>,
        phase: Team,
        mut answer: impl FnMut(&Battle, Format) -> Result<Reply, Failure>,
    ) -> Result<(), Failure> {
        let data = self.data.as_deref().map(GameData::load).transpose().map_err(Failure::input)?;
        let team = data.as_ref().zip(self.team.as_deref()).map(|(data, path)| {
            data.team(&console.read(path)?).map_err(|error| Failure::in_file(path, error))
        });
        let team = team.transpose()?;
        console.answer(&self.input, self.output, |text, format| {
            let value = json::parse(text)?;
            let battle = match &data {
                Some(data) => data.read_battle(&value, team.as_deref(), phase)?,
                None => board::read(&value, phase)?,
            };
            Ok(with_caveat(answer(&battle, format)?, &battle))
        })
    }
}

fn with_caveat(reply: Reply, battle: &Battle) -> Reply {
    match reply {
        Reply::Text(text) => Reply::Text(text + &answer::caveat(battle)),
        Reply::Json(mut value) => {
            value["unmodelled"] = json!(battle.unmodelled());
            Reply::Json(value)
        }
    }
}
