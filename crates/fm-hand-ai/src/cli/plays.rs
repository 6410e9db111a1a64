//! `odds` and `decide`.

use clap::Args;
use serde_json::json;
use tiebreak_core::Seeded;
use tiebreak_support::cli::{Console, Failure, Format, Input, Output, Reply};
use tiebreak_support::json;

use super::options::{Cards, word};
use crate::formats::PositionFile;
use crate::formats::answer::plays;
use crate::rules::{Position, Rules};

#[derive(Args)]
pub struct Odds {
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

impl Odds {
    pub fn run(self, console: &mut Console<'_>) -> Result<(), Failure> {
        self.answer(console, |position, ai_name, format| {
            let mut trace = format.trace();
            let odds = position.odds(&mut trace);
            let each = odds.iter().map(|&(play, chance)| plays::json(position, play, chance));
            format.reply(
                trace.as_ref(),
                || json!({ "plays": each.collect::<Vec<_>>() }),
                || plays::text(position, ai_name, &odds, format.palette),
            )
        })
    }

    fn answer(
        self,
        console: &mut Console<'_>,
        mut reply: impl FnMut(&Position<'_>, &str, Format) -> Reply,
    ) -> Result<(), Failure> {
        let data = self.cards.load(console)?;
        console.answer(&self.input, self.output, |text, format| {
            let mut file: PositionFile = json::from_str(text)?;
            file.rules = self.rules.unwrap_or(file.rules);
            let (duelist, position) = file.resolve(&data)?;
            Ok(reply(&position, &duelist.name, format))
        })
    }
}

#[derive(Args)]
pub struct Decide {
    #[command(flatten)]
    position: Odds,
    /// The seed; equal seeds give equal plays. Under --lines each position has its own stream
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

impl Decide {
    pub fn run(self, console: &mut Console<'_>) -> Result<(), Failure> {
        let mut answered = 0;
        self.position.answer(console, |position, ai_name, format| {
            let mut trace = format.trace();
            let play = position.decide(&mut Seeded::for_game(self.seed, answered), &mut trace);
            answered += 1;
            let drawn = position.odds(&mut ()).into_iter().find(|&(other, _)| other == play);
            let drawn @ (_, chance) = drawn.expect("the odds list every possible play");
            format.reply(
                trace.as_ref(),
                || plays::json(position, play, chance),
                || plays::text(position, ai_name, &[drawn], format.palette),
            )
        })
    }
}
