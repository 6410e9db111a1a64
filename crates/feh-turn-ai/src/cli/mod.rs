//! The command line.

mod forecast;
mod source;
mod threat;
mod turn;

use std::ffi::OsString;

use clap::Parser;
use tiebreak_core::support::cli::{Console, Failure};

#[derive(Parser)]
#[command(name = "feh-turn-ai", version, about, arg_required_else_help = true)]
#[command(after_help = "Examples:
  feh-turn-ai turn board.json --explain --svg turn.svg
  feh-turn-ai threat board.json
  feh-turn-ai forecast board.json e2 p1")]
enum Command {
    /// Play the enemy phase
    #[command(after_help = "Examples:
  feh-turn-ai turn board.json --explain --svg turn.svg
  feh-turn-ai turn board.json --any-slot-order
  feh-turn-ai turn board.json --moves moves.json --out next.json")]
    Turn(turn::Args),
    /// Show the danger area
    #[command(after_help = "Example:\n  feh-turn-ai threat board.json")]
    Threat(threat::Args),
    /// Show one combat, hit by hit
    #[command(after_help = "Example:\n  feh-turn-ai forecast board.json e2 p1 --from 3,3")]
    Forecast(forecast::Args),
}

/// Runs one command; `args` starts with the program's name.
///
/// # Errors
///
/// Fails on bad usage, bad input, or output that cannot be written.
pub fn run(args: Vec<OsString>, console: &mut Console<'_>) -> Result<(), Failure> {
    match Command::try_parse_from(args)? {
        Command::Turn(args) => args.run(console),
        Command::Threat(args) => args.run(console),
        Command::Forecast(args) => args.run(console),
    }
}
