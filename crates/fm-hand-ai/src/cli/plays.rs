//! `odds` and `decide`.

use clap::Args;
use tiebreak_support::cli::{Console, Failure, Input, Output};

use super::options::{Cards, word};
use crate::api::{self, DecideRequest, OddsRequest};
use crate::rules::{Position, Rules};

#[derive(Args)]
pub struct OddsArgs {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    cards: Cards,
    /// The rule set, in place of the position's own: spec or game-code
    #[arg(long, value_parser = word::<Rules>)]
    rules: Option<Rules>,
    #[command(flatten)]
    output: Output,
}

impl OddsArgs {
    pub fn run(self, console: &mut Console<'_>) -> Result<(), Failure> {
        let data = self.cards.load(console)?;
        let request = OddsRequest { rules: self.rules, explain: self.output.explain };
        console.answer(&self.input, self.output, |text| {
            Ok(api::odds(&Position::from_json(text, &data)?, &request))
        })
    }
}

#[derive(Args)]
pub struct DecideArgs {
    #[command(flatten)]
    position: OddsArgs,
    /// The seed; equal seeds give equal plays. Under --lines each position has its own stream
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

impl DecideArgs {
    pub fn run(self, console: &mut Console<'_>) -> Result<(), Failure> {
        let Self { position: OddsArgs { input, cards, rules, output }, seed } = self;
        let (data, mut streams) = (cards.load(console)?, 0..);
        console.answer_in_turn(&input, output, |text| {
            let position = Position::from_json(text, &data)?;
            let stream = streams.next().unwrap_or_default();
            Ok(api::decide(
                &position,
                &DecideRequest { seed, stream, rules, explain: output.explain },
            ))
        })
    }
}
