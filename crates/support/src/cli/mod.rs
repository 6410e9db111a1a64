//! What the five binaries share: options, input and output, and exit statuses.

mod console;
mod failure;
mod files;
mod interrupt;
mod lines;
mod options;
mod pace;
mod render;

use std::ffi::OsString;
use std::io;
use std::process::ExitCode;

pub use console::Console;
pub use failure::Failure;
pub use files::OutputFile;
pub use options::{Batch, Input, Limits, Output, Threads, choice};
pub use render::Answer;

/// A binary's whole behaviour. The arguments start with the program's name.
pub type Entry = fn(Vec<OsString>, &mut Console<'_>) -> Result<(), Failure>;

/// Runs a binary on the process's own arguments and streams.
pub fn main(entry: Entry) -> ExitCode {
    let mut stdout = io::stdout();
    match entry(std::env::args_os().collect(), &mut Console::system(&mut stdout)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}
