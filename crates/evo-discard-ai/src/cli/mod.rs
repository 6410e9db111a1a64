//! The command line.

use std::ffi::OsString;

use clap::Parser;
use tiebreak_core::support::cli::{Console, Failure};

#[derive(Parser)]
#[command(name = "evo-discard-ai", version, about, arg_required_else_help = true)]
struct Command {}

/// Runs one command; `args` starts with the program's name.
///
/// # Errors
///
/// Fails on bad usage, bad input, or output that cannot be written.
pub fn run(args: Vec<OsString>, _console: &mut Console<'_>) -> Result<(), Failure> {
    let Command {} = Command::try_parse_from(args)?;
    Ok(())
}
