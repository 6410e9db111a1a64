//! The options that say which battle a verb is about.

use serde_json::json;
use tiebreak_core::support::cli::{Console, Failure, Format, Input, Output, Reply};
use tiebreak_core::support::json;

use crate::formats::{answer, board};
use crate::rules::{Battle, Team};

#[derive(clap::Args)]
pub struct Source {
    #[command(flatten)]
    input: Input,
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
        console.answer(&self.input, self.output, |text, format| {
            let setup = board::read(&json::parse(text)?, phase)?;
            let battle = Battle::new(setup).map_err(Failure::input)?;
            Ok::<_, Failure>(match answer(&battle, format)? {
                Reply::Text(text) => Reply::Text(text + &answer::caveat(&battle)),
                Reply::Json(mut value) => {
                    value["unmodelled"] = json!(battle.unmodelled());
                    Reply::Json(value)
                }
            })
        })
    }
}
