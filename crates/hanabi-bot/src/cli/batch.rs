//! The verbs that take many decks.

use std::path::PathBuf;

use clap::Args;
use clap::builder::ArgPredicate;
use tiebreak_support::cli::{Batch, Console, Failure, Output};

use super::Effort;
use super::dealing::{Dealing, VariantList};
use crate::analysis::{Builtin, Decks, Solver, Verdict};
use crate::api::{self, DealRequest, SimulateRequest, SurveyRequest};
use crate::rules::Game;

#[derive(Args)]
#[command(mut_arg("games", |games| games.default_value_if("decks", ArgPredicate::IsPresent, "1000000")))]
struct Deals {
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    batch: Batch,
    /// Use the site's seeds: game 7 for two players is p2v0s7
    #[arg(long, conflicts_with_all = ["seed", "decks"])]
    site: bool,
    /// Use the decks of this file: on each line a game, a link, a site seed or a list of cards
    #[arg(long, value_name = "FILE")]
    decks: Option<PathBuf>,
    #[command(flatten)]
    variants: VariantList,
    #[command(flatten)]
    dealing: Dealing,
}

impl Deals {
    /// The decks, and the batch cut down to those that exist.
    fn open(&self, console: &mut Console<'_>) -> Result<(Decks, Batch), Failure> {
        let variants = self.variants.open(console)?;
        let decks = match &self.decks {
            Some(path) => {
                let rules =
                    self.dealing.players.map(|_| self.dealing.rules(&variants)).transpose()?;
                Decks::from_reader(console.open(path)?, rules, &variants)
                    .map_err(|error| Failure::from(error).or_in_file(path))?
            }
            None if self.site => Decks::site(self.dealing.rules(&variants)?)?,
            None => Decks::seeded(self.dealing.rules(&variants)?, self.batch.seed),
        };
        let games = decks.within(self.batch.range()).end.saturating_sub(self.batch.first_game);
        Ok((decks, Batch { games, ..self.batch }))
    }
}

/// The solver's options, where each deck has them anew.
#[derive(Args, Clone, Copy)]
#[command(mut_arg("budget", |budget| budget.help(format!(
    "Leave a deck undecided after this many positions searched for it [default: {}]",
    Solver::DEFAULT_BUDGET
))))]
#[command(mut_arg("time_limit", |limit| {
    limit.help("Leave a deck undecided after this long on it; the run as a whole has no limit")
}))]
struct EffortOnEach {
    #[command(flatten)]
    effort: Effort,
}

impl EffortOnEach {
    fn solve(self, game: &Game) -> Verdict {
        let solver = api::solver(self.effort.no_sat);
        self.effort.limits.run(Solver::DEFAULT_BUDGET, |budget| solver.solve(game, budget, &mut ()))
    }
}

#[derive(Args)]
pub struct Simulate {
    /// Who plays: spec, tuned (the fastest), search (the strongest), or blind (never sees its own hand)
    #[arg(long, value_name = "NAME", default_value_t = SimulateRequest::default().strategy)]
    strategy: Builtin,
    /// Let this strategy play the same decks, and compare the two
    #[arg(long, visible_alias = "compare", value_name = "NAME")]
    against: Option<Builtin>,
    /// List each game's score
    #[arg(long)]
    list: bool,
    /// List the games that were not perfect, with their replay links
    #[arg(long, conflicts_with = "list")]
    lost: bool,
    #[command(flatten)]
    deals: Deals,
}

impl Simulate {
    pub fn run(&self, console: &mut Console<'_>) -> Result<(), Failure> {
        let Self { strategy, against, list, lost, deals: Deals { output, .. } } = *self;
        let (decks, batch @ Batch { first_game, games, .. }) = self.deals.open(console)?;
        let request = SimulateRequest {
            strategy,
            against,
            first_game,
            games,
            list,
            lost,
            explain: output.explain,
        };
        console.batch(batch, output, |progress| Ok(api::simulate(&decks, &request, progress)?))
    }
}

#[derive(Args)]
#[command(mut_arg("games", |games| games.help("How many decks to solve")))]
pub struct Survey {
    /// List the decks that are not winnable, with their reasons
    #[arg(long, visible_alias = "list")]
    lost: bool,
    #[command(flatten)]
    deals: Deals,
    #[command(flatten)]
    effort: EffortOnEach,
}

impl Survey {
    pub fn run(&self, console: &mut Console<'_>) -> Result<(), Failure> {
        let Self { lost, effort, deals: Deals { output, .. } } = *self;
        let (decks, batch @ Batch { first_game, games, .. }) = self.deals.open(console)?;
        let request = SurveyRequest {
            first_game,
            games,
            lost,
            explain: output.explain,
            ..Default::default()
        };
        console.batch(batch, output, |progress| {
            Ok(api::survey_with(&decks, &request, progress, |game| effort.solve(game))?)
        })
    }
}

#[derive(Args)]
#[command(mut_arg("games", |games| games.default_value("1").help("How many decks to deal")))]
#[command(mut_arg("threads", |threads| threads.help("Has no effect: decks are dealt in turn")))]
pub struct Deal {
    /// Skip the decks that are not proved winnable
    #[arg(long)]
    winnable: bool,
    /// Give each game an opening clue, without which the site does not open its JSON
    #[arg(long)]
    for_site: bool,
    #[command(flatten)]
    deals: Deals,
    #[command(flatten)]
    effort: EffortOnEach,
}

impl Deal {
    pub fn run(&self, console: &mut Console<'_>) -> Result<(), Failure> {
        let Self { winnable, for_site, effort, deals: Deals { output, .. } } = *self;
        let ((decks, _), Batch { first_game, games, .. }) =
            (self.deals.open(console)?, self.deals.batch);
        let request = DealRequest {
            first_game,
            games,
            winnable,
            for_site,
            explain: output.explain,
            ..Default::default()
        };
        api::deal_with(&decks, &request, |game| effort.solve(game))
            .try_for_each(|answer| console.print(&answer?, output))
    }
}
