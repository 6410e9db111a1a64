//! The command line.

mod source;
mod verbs;

use std::ffi::OsString;

use clap::Parser;
use tiebreak_support::cli::{Console, Failure};

#[derive(Parser)]
#[command(name = "feh-turn-ai", version, about, arg_required_else_help = true)]
#[command(after_help = "Examples:
  feh-turn-ai turn board.json --explain --svg turn.svg
  feh-turn-ai threat board.json
  feh-turn-ai forecast board.json e2 p1
  feh-turn-ai solve maps/PB020.json --data feh-assets-json
  feh-turn-ai maps Ursula --data feh-assets-json
  feh-turn-ai skills --data feh-assets-json")]
enum Command {
    /// Play the enemy phase
    #[command(after_help = "Examples:
  feh-turn-ai turn board.json --explain --svg turn.svg
  feh-turn-ai turn board.json --any-slot-order
  feh-turn-ai turn board.json --moves moves.json --out next.json")]
    Turn(verbs::Turn),
    /// Show the danger area
    #[command(after_help = "Example:\n  feh-turn-ai threat board.json")]
    Threat(verbs::Threat),
    /// Show one combat, hit by hit
    #[command(after_help = "Example:\n  feh-turn-ai forecast board.json e2 p1 --from 3,3")]
    Forecast(verbs::Forecast),
    /// Search for player moves that win with nobody lost
    #[command(after_help = "Examples:
  feh-turn-ai solve board.json --turns 3
  feh-turn-ai solve maps/PB020.json --data feh-assets-json
  feh-turn-ai solve maps/T0001C.json --data feh-assets-json --team team.json --survive")]
    Solve(verbs::Solve),
    /// Find the game's maps by the name of an enemy
    #[command(after_help = "Example:\n  feh-turn-ai maps Ursula --data feh-assets-json")]
    Maps(verbs::Catalogue),
    /// Report how many of the game's skills are modelled, or how some are
    #[command(after_help = "Examples:
  feh-turn-ai skills --data feh-assets-json
  feh-turn-ai skills 'Wrath 3' --data feh-assets-json --explain")]
    Skills(verbs::Catalogue),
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
        Command::Solve(args) => args.run(console),
        Command::Maps(args) => args.maps(console),
        Command::Skills(args) => args.skills(console),
    }
}
