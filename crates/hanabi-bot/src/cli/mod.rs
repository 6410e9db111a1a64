//! The command line.

mod batch;
mod dealing;
mod game;
mod source;

use std::ffi::OsString;

use clap::{Args, Parser};
use tiebreak_support::cli::{Console, Failure, Limits};

use crate::api;

/// Plays, solves and reviews Hanabi, in the formats of hanab.live
#[derive(Parser)]
#[command(name = "hanabi-bot", version, arg_required_else_help = true, after_help = EXAMPLES)]
enum Command {
    /// Choose the move of the player whose turn it is
    #[command(after_help = "Example:\n  hanabi-bot next game.json --explain")]
    Next(game::Player),
    /// Play a game to its end
    #[command(after_help = "Example:\n  hanabi-bot play --site-seed p2v0s1")]
    Play(game::Player),
    /// Check and score the recorded actions
    #[command(after_help = "Example:\n  hanabi-bot replay game.json")]
    Replay(source::Source),
    /// Play many games and count the scores
    #[command(
        after_help = "Example:\n  hanabi-bot simulate --players 3 --games 100000 --against spec"
    )]
    Simulate(batch::Simulate),
    /// Decide, with the order of the deck known, whether the top score can be reached
    #[command(after_help = "Example:\n  hanabi-bot solve --site-seed p2v0s1 --best-score")]
    Solve(game::Solve),
    /// Find every action that cost points, and tell mistakes from bad luck
    #[command(after_help = "Example:\n  hanabi-bot review game.json")]
    Review(game::Solving),
    /// Deal decks, or only winnable ones
    #[command(after_help = "Example:\n  hanabi-bot deal --players 2 --seed 7 --winnable")]
    Deal(batch::Deal),
    /// Count the winnable decks in a range of seeds
    #[command(
        after_help = "Example:\n  hanabi-bot survey --players 2 --site --first-game 1 --games 10000"
    )]
    Survey(batch::Survey),
}

const EXAMPLES: &str = "\
Examples:
  hanabi-bot next game.json --explain
  hanabi-bot play --site-seed p2v0s1
  hanabi-bot replay game.json
  hanabi-bot simulate --players 3 --games 100000 --against spec
  hanabi-bot solve --site-seed p2v0s1 --best-score
  hanabi-bot review game.json
  hanabi-bot deal --players 2 --seed 7 --winnable
  hanabi-bot survey --players 2 --site --first-game 1 --games 10000";

/// Runs one command; `args` starts with the program's name.
///
/// # Errors
///
/// Fails on bad usage, bad input, or output that cannot be written.
pub fn run(args: Vec<OsString>, console: &mut Console<'_>) -> Result<(), Failure> {
    match Command::try_parse_from(args)? {
        Command::Next(command) => command.run(console, api::next),
        Command::Play(command) => command.run(console, api::play),
        Command::Replay(source) => game::replay(&source, console),
        Command::Simulate(command) => command.run(console),
        Command::Solve(command) => command.run(console),
        Command::Review(command) => command.review(console),
        Command::Deal(command) => command.run(console),
        Command::Survey(command) => command.run(console),
    }
}

/// The solver's options.
#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Limits")]
struct Effort {
    #[command(flatten)]
    limits: Limits,
    /// Never hand a hard deck to the SAT solver
    #[arg(long)]
    no_sat: bool,
}

impl From<api::Error> for Failure {
    fn from(error: api::Error) -> Self {
        if error == api::Error::ListTooLong { Self::usage(error) } else { Self::input(error) }
    }
}
