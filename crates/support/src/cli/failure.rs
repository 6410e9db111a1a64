//! The ways in which a command ends early, and their exit statuses.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;
use std::process::ExitCode;

use tiebreak_core::{NameError, ReadError, SetupError};

use crate::names::Printable;

/// Why a command stopped.
#[derive(Debug)]
pub enum Failure {
    /// The arguments are wrong (status 2), or ask for help (status 0).
    Usage(clap::Error),
    /// The input is wrong, or output could not be written (status 1).
    Input(ReadError),
    /// Ctrl-C ended a batch, whose tally so far has been printed (status 130, as in a shell).
    Interrupted {
        /// The games that were not played.
        rest: Range<u64>,
    },
    /// Nobody reads the output any more, which is no error.
    ClosedPipe,
}

impl Failure {
    /// Bad input that belongs to no file.
    pub fn input(message: impl Display) -> Self {
        Self::Input(ReadError::new(message))
    }

    /// Bad input in a file; `-` is standard input.
    pub fn in_file(path: &Path, message: impl Display) -> Self {
        Self::input(message).or_in_file(path)
    }

    /// The same failure, in this file unless it already names one.
    #[must_use]
    pub fn or_in_file(self, path: &Path) -> Self {
        let name = if path == Path::new("-") { Path::new("standard input") } else { path };
        match self {
            Self::Input(error) => Self::Input(error.in_file(name)),
            other => other,
        }
    }

    /// Arguments that parse but make no sense together.
    pub fn usage(message: impl Display) -> Self {
        let kind = clap::error::ErrorKind::ArgumentConflict;
        Self::Usage(clap::Error::raw(kind, format_args!("{message}\n")))
    }

    /// The exit status that this calls for.
    pub fn status(&self) -> u8 {
        match self {
            Self::Usage(error) if error.use_stderr() => 2,
            Self::Input(_) => 1,
            Self::Interrupted { .. } => 130,
            Self::Usage(_) | Self::ClosedPipe => 0,
        }
    }

    pub(super) fn report(self) -> ExitCode {
        // If even the message cannot be written, the status is all that is left to give.
        let _ = match &self {
            Self::Usage(error) => error.print(),
            Self::Input(error) => {
                writeln!(io::stderr(), "error: {}", Printable(&error.to_string()))
            }
            Self::Interrupted { .. } => writeln!(io::stderr(), "{self}"),
            Self::ClosedPipe => Ok(()),
        };
        ExitCode::from(self.status())
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Usage(error) => error.fmt(f),
            Self::Input(error) => error.fmt(f),
            Self::Interrupted { rest } => write!(
                f,
                "interrupted; to play the rest, run it again with --first-game {} --games {}",
                rest.start,
                rest.end - rest.start
            ),
            Self::ClosedPipe => f.write_str("the output was closed"),
        }
    }
}

impl std::error::Error for Failure {}

impl From<clap::Error> for Failure {
    fn from(error: clap::Error) -> Self {
        Self::Usage(error)
    }
}

impl From<ReadError> for Failure {
    fn from(error: ReadError) -> Self {
        Self::Input(error)
    }
}

impl<Kind: Display> From<SetupError<Kind>> for Failure {
    fn from(error: SetupError<Kind>) -> Self {
        Self::Input(error.into())
    }
}

impl From<NameError> for Failure {
    fn from(error: NameError) -> Self {
        Self::Input(error.into())
    }
}
