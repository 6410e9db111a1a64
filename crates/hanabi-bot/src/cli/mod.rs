//! The command line.

mod batch;
mod deck_file;
mod play;
mod simulate;
mod source;
mod strategy;
mod text;

use std::ffi::OsString;

use clap::Parser;
use tiebreak_core::support::cli::{Console, Failure};

/// Plays, solves and reviews Hanabi with open hands, in the formats of hanab.live
#[derive(Parser)]
#[command(name = "hanabi-bot", version, arg_required_else_help = true, after_help = EXAMPLES)]
enum Command {
    /// Choose the move of the player whose turn it is
    #[command(after_help = "Example:\n  hanabi-bot next game.json --explain")]
    Next(play::Next),
    /// Play a game to its end
    #[command(after_help = "Example:\n  hanabi-bot play --site-seed p2v0s1")]
    Play(play::Play),
    /// Check and score the recorded actions
    #[command(after_help = "Example:\n  hanabi-bot replay game.json")]
    Replay(play::Recount),
    /// Play many games and count the scores
    #[command(
        after_help = "Example:\n  hanabi-bot simulate --players 3 --games 100000 --against spec"
    )]
    Simulate(simulate::Simulate),
}

const EXAMPLES: &str = "\
Examples:
  hanabi-bot next game.json --explain
  hanabi-bot play --site-seed p2v0s1
  hanabi-bot replay game.json
  hanabi-bot simulate --players 3 --games 100000 --against spec";

/// Runs one command; `args` starts with the program's name.
///
/// # Errors
///
/// Fails on bad usage, bad input, or output that cannot be written.
pub fn run(args: Vec<OsString>, console: &mut Console<'_>) -> Result<(), Failure> {
    match Command::try_parse_from(args)? {
        Command::Next(command) => command.run(console),
        Command::Play(command) => command.run(console),
        Command::Replay(command) => command.run(console),
        Command::Simulate(command) => command.run(console),
    }
}
