//! The options that limit the solver.

use clap::Args;
use tiebreak_core::Budget;
use tiebreak_support::cli::Limits;

use crate::analysis::Solver;

pub const UNDECIDED: &str = "Undecided: the budget ran out.";

/// The solver's options.
#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Limits")]
pub struct Effort {
    #[command(flatten)]
    limits: Limits,
    /// Never hand a hard deck to the SAT solver
    #[arg(long)]
    no_sat: bool,
}

impl Effort {
    pub fn run<T>(self, work: impl FnOnce(Solver, &mut Budget<'_>) -> T) -> T {
        let solver = if self.no_sat { Solver::new() } else { Solver::new().with_sat() };
        self.limits.run(Solver::DEFAULT_BUDGET, |budget| work(solver, budget))
    }
}
