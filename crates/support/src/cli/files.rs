//! Output files, which are written whole and never over another file of the same command.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use same_file::{Handle, is_same_file};

use super::Failure;

/// The files that a command has read, and those that it means to write.
#[derive(Default)]
pub(super) struct Ledger {
    inputs: Vec<PathBuf>,
    outputs: Vec<PathBuf>,
}

impl Ledger {
    pub fn add_input(&mut self, path: &Path) -> Result<(), Failure> {
        if let Some(output) = self.outputs.iter().find(|output| collide(output, path)) {
            return Err(over_an_input(output));
        }
        self.inputs.push(path.into());
        Ok(())
    }

    /// `is_process` says that the standard streams count too: a shell may have tied them to files.
    pub fn add_output(&mut self, path: &Path, is_process: bool) -> Result<OutputFile, Failure> {
        let is_stream = |stream: io::Result<Handle>| {
            is_process
                && path.is_file()
                && matches!((stream, Handle::from_path(path)), (Ok(a), Ok(b)) if a == b)
        };
        if self.inputs.iter().any(|input| collide(path, input)) || is_stream(Handle::stdin()) {
            return Err(over_an_input(path));
        }
        if self.outputs.iter().any(|other| collide(path, other)) || is_stream(Handle::stdout()) {
            return Err(Failure::in_file(path, "two outputs name this file; give each its own"));
        }
        self.outputs.push(path.into());
        Ok(OutputFile(path.into()))
    }
}

fn over_an_input(output: &Path) -> Failure {
    Failure::in_file(output, "this output would overwrite an input file; give it another name")
}

/// Whether writing to `output` would replace `other`. Devices and pipes lose nothing.
fn collide(output: &Path, other: &Path) -> bool {
    if output.exists() {
        return output.is_file() && other.is_file() && is_same_file(output, other).unwrap_or(false);
    }
    resolve(output).is_ok_and(|output| resolve(other).is_ok_and(|other| other == output))
}

/// Where a file is or will be, however its path is spelt.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize().or_else(|error| {
        let path = std::path::absolute(path)?;
        let (folder, name) = path.parent().zip(path.file_name()).ok_or(error)?;
        Ok(folder.canonicalize()?.join(name))
    })
}

/// A file that a command may write.
#[derive(Debug)]
pub struct OutputFile(PathBuf);

impl OutputFile {
    /// Writes the file whole or not at all.
    ///
    /// # Errors
    ///
    /// Names the file when it cannot be written.
    pub fn write(&self, content: impl AsRef<[u8]>) -> Result<(), Failure> {
        let write = || -> io::Result<()> {
            // Renaming would replace a link, a device or a pipe, not write to it.
            let existing = self.0.metadata().ok();
            if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
                return std::fs::write(&self.0, content);
            }
            let target = resolve(&self.0)?;
            let folder = target.parent().unwrap_or(Path::new(""));
            let mut draft =
                tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
            draft.write_all(content.as_ref())?;
            if let Some(metadata) = existing {
                draft.as_file().set_permissions(metadata.permissions())?;
            }
            draft.persist(&target)?;
            Ok(())
        };
        write().map_err(|error| Failure::in_file(&self.0, error))
    }
}
