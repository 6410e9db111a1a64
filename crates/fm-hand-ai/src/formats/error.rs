//! The error of every reader.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

use tiebreak_core::support::InputError;

use crate::rules::SetupError;

/// What is wrong with a file, and where. It displays as `ai.hand[3]: what is wrong`, after the
/// file's path if the reader opened it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    file: Option<PathBuf>,
    fault: InputError,
}

impl ReadError {
    pub(super) const fn new(fault: InputError) -> Self {
        Self { file: None, fault }
    }

    pub(super) fn in_file(path: &Path, fault: InputError) -> Self {
        Self { file: Some(path.into()), fault }
    }

    /// Where the fault is, such as `ai.hand[3]` or `line 7`; empty when it concerns the whole.
    pub fn place(&self) -> &str {
        self.fault.place()
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        self.fault.message()
    }
}

impl Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(f, "{}: ", file.display())?;
        }
        self.fault.fmt(f)
    }
}

impl std::error::Error for ReadError {}

impl SetupError {
    /// The same fault as a reader reports it. A `From` would put the core's hidden type in view.
    pub(super) fn into_fault(self) -> InputError {
        InputError::at(self.place(), self.problem())
    }
}
