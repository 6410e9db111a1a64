//! The command line.

mod options;
mod plays;

use std::ffi::OsString;

use clap::Parser;
use tiebreak_core::support::cli::{Console, Failure};

const EXAMPLES: &str = "\
Examples:
  fm-hand-ai odds position.json --cards Cards.json --explain
  fm-hand-ai decide position.json --seed 7 --json

A position:
  {\"opponent\": \"Jono\", \"ai\": {\"hand\": [\"Baby Dragon\", \"Time Wizard\", \"Fake Trap\"]}}";

#[derive(Parser)]
#[command(name = "fm-hand-ai", version, about, after_help = EXAMPLES)]
enum Command {
    /// Every play that the AI may make from its hand, with its exact probability
    #[command(
        after_help = "Example:\n  fm-hand-ai odds position.json --cards Cards.json --explain"
    )]
    Odds(plays::Odds),
    /// One play from the hand, drawn with those probabilities
    #[command(after_help = "Example:\n  fm-hand-ai decide position.json --seed 7 --json")]
    Decide(plays::Decide),
}

/// Runs one command; `args` starts with the program's name.
///
/// # Errors
///
/// Fails on bad usage, bad input, or output that cannot be written.
pub fn run(args: Vec<OsString>, console: &mut Console<'_>) -> Result<(), Failure> {
    match Command::try_parse_from(args)? {
        Command::Odds(odds) => odds.run(console),
        Command::Decide(decide) => decide.run(console),
    }
}
