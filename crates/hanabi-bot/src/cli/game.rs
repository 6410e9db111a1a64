//! The verbs that take one game.

use clap::Args;
use tiebreak_core::Budget;
use tiebreak_support::cli::{Answer, Console, Failure};

use super::Effort;
use super::source::Source;
use crate::analysis::{Builtin, Solver};
use crate::api::{self, NextRequest, ReplayRequest, ReviewRequest, SolveRequest};
use crate::formats::Replay;

#[derive(Args)]
pub struct Player {
    /// Who plays: spec, tuned, search (the strongest), or blind (never sees its own hand)
    #[arg(long, value_name = "NAME", default_value_t = NextRequest::default().strategy)]
    strategy: Builtin,
    #[command(flatten)]
    source: Source,
}

impl Player {
    pub fn run<A: Answer>(
        &self,
        console: &mut Console<'_>,
        verb: fn(&Replay, &NextRequest, &mut Budget<'_>) -> Result<A, api::Error>,
    ) -> Result<(), Failure> {
        let request = NextRequest { strategy: self.strategy, explain: self.source.output.explain };
        self.source.answer(console, |game| verb(game, &request, &mut Budget::unlimited()))
    }
}

pub fn replay(source: &Source, console: &mut Console<'_>) -> Result<(), Failure> {
    let request = ReplayRequest { explain: source.output.explain };
    source.answer(console, |game| Ok(api::replay(game, &request)))
}

#[derive(Args)]
pub struct Solve {
    /// If the top score is out of reach, find the best that is not
    #[arg(long)]
    best_score: bool,
    #[command(flatten)]
    search: Solving,
}

impl Solve {
    pub fn run(&self, console: &mut Console<'_>) -> Result<(), Failure> {
        let (no_sat, explain) = (self.search.effort.no_sat, self.search.source.output.explain);
        let request = SolveRequest { best_score: self.best_score, no_sat, explain };
        self.search.answer(console, |game, budget| api::solve(game, &request, budget))
    }
}

/// One game and the solver's limits, which is all that `review` takes.
#[derive(Args)]
#[command(mut_arg("budget", |budget| budget.help(format!(
    "Leave a game undecided after this many positions searched for it [default: {}]",
    Solver::DEFAULT_BUDGET
))))]
#[command(mut_arg("time_limit", |limit| {
    limit.help("Leave a game undecided after this long on it; lifts the default budget")
}))]
pub struct Solving {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    effort: Effort,
}

impl Solving {
    pub fn review(&self, console: &mut Console<'_>) -> Result<(), Failure> {
        let request =
            ReviewRequest { no_sat: self.effort.no_sat, explain: self.source.output.explain };
        self.answer(console, |game, budget| api::review(game, &request, budget))
    }

    fn answer<A: Answer>(
        &self,
        console: &mut Console<'_>,
        verb: impl Fn(&Replay, &mut Budget<'_>) -> Result<A, api::Error> + Sync,
    ) -> Result<(), Failure> {
        let (limits, units) = (self.effort.limits, Solver::DEFAULT_BUDGET);
        self.source.answer(console, |game| {
            limits.run_long(self.source.lines, units, |budget| verb(game, budget))
        })
    }
}
