//! The command line.

mod options;
mod verbs;

use std::ffi::OsString;

use clap::Parser;
use tiebreak_support::cli::{Console, Failure};

#[derive(Parser)]
#[command(name = "evo-discard-ai", version, about, arg_required_else_help = true)]
#[command(after_help = "Examples:
  evo-discard-ai decide position.json --explain
  evo-discard-ai check cards.csv
  evo-discard-ai simulate tuned tuned --cards cards.csv --games 20000 --per-card --svg cards.svg
  evo-discard-ai simulate tuned current --sweep income=1..6
  evo-discard-ai watch spec current --seed 7")]
enum Command {
    /// Say what the AI does next in a position
    #[command(
        after_help = "Example:\n  evo-discard-ai decide position.json --cards cards.csv --player search"
    )]
    Decide(verbs::Decide),
    /// Report the faults of a card set
    #[command(after_help = "Example:\n  evo-discard-ai check cards.csv --set income=2")]
    Check(verbs::Check),
    /// Play many games of our own game between two players
    #[command(
        after_help = "Example:\n  evo-discard-ai simulate tuned tuned --games 20000 --set life=60 --per-card"
    )]
    Simulate(verbs::Simulate),
    /// Show one seeded game of our own game, turn by turn
    #[command(
        after_help = "Example:\n  evo-discard-ai watch spec current --seed 7 --cards cards.csv"
    )]
    Watch(verbs::Watch),
}

/// Runs one command; `args` starts with the program's name.
///
/// # Errors
///
/// Fails on bad usage, bad input, or output that cannot be written.
pub fn run(args: Vec<OsString>, console: &mut Console<'_>) -> Result<(), Failure> {
    match Command::try_parse_from(args)? {
        Command::Decide(command) => command.run(console),
        Command::Check(command) => command.run(console),
        Command::Simulate(command) => command.run(console),
        Command::Watch(command) => command.run(console),
    }
}
