//! `rank`, `drops` and `opponents`.

use clap::{ArgGroup, Args};
use tiebreak_support::cli::{Console, Failure, Input, Output};

use super::options::{Cards, State};
use crate::api::{self, DropsRequest, OpponentsRequest, RankRequest};
use crate::rules::Scorecard;

#[derive(Args)]
pub struct RankArgs {
    #[command(flatten)]
    input: Input,
    /// The opponent, which only matters where a mod scores each differently
    #[arg(long)]
    opponent: Option<String>,
    #[command(flatten)]
    cards: Cards,
    #[command(flatten)]
    output: Output,
}

impl RankArgs {
    pub fn run(self, console: &mut Console<'_>) -> Result<(), Failure> {
        let data = self.cards.load(console)?;
        let request = RankRequest { opponent: self.opponent, explain: self.output.explain };
        console.answer(&self.input, self.output, |text| {
            Ok(api::rank(&data, &Scorecard::from_json(text)?, &request)?)
        })
    }
}

#[derive(Args)]
#[command(group = ArgGroup::new("subject").required(true).multiple(true).args(["opponent", "card"]))]
pub struct DropsArgs {
    /// Only this opponent's, by name or number
    #[arg(long)]
    opponent: Option<String>,
    /// Only those of this rank, such as S-POW, or pool: SAPow, BCD or SATec
    #[arg(long)]
    #[expect(clippy::doc_markdown, reason = "this is help text")]
    rank: Option<String>,
    /// Only this card
    #[arg(long)]
    card: Option<String>,
    #[command(flatten)]
    state: State,
    #[command(flatten)]
    cards: Cards,
    #[command(flatten)]
    output: Output,
}

impl DropsArgs {
    pub fn run(self, console: &mut Console<'_>) -> Result<(), Failure> {
        let Self { opponent, rank, card, state, cards, output } = self;
        let request = DropsRequest {
            opponent,
            rank,
            card,
            rng_state: state.generator(),
            explain: output.explain,
        };
        let data = cards.load(console)?;
        console.print(&api::drops(&data, &request)?, output)
    }
}

#[derive(Args)]
pub struct OpponentsArgs {
    /// Only this one, with its deck pool
    #[arg(long)]
    opponent: Option<String>,
    #[command(flatten)]
    cards: Cards,
    #[command(flatten)]
    output: Output,
}

impl OpponentsArgs {
    pub fn run(self, console: &mut Console<'_>) -> Result<(), Failure> {
        let data = self.cards.load(console)?;
        let request = OpponentsRequest { opponent: self.opponent, explain: self.output.explain };
        console.print(&api::opponents(&data, &request)?, self.output)
    }
}
