//! A command's view of the outside: its streams, its files, its terminal and its environment.

use std::ffi::OsString;
use std::fmt::{self, Display};
use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;

use tiebreak_core::Progress;

use super::files::Ledger;
use super::pace::Pace;
use super::{Answer, Batch, Failure, Input, Output, OutputFile, lines, render};
use crate::names::Printable;
use crate::text::{self, MAX_INPUT_BYTES};

/// Where a command reads and writes. Fixtures and tests run commands on a captured one.
pub struct Console<'a> {
    out: &'a mut dyn Write,
    /// `None` stands for the process's own input, environment and terminal.
    captured_input: Option<&'a [u8]>,
    files: Ledger,
}

impl<'a> Console<'a> {
    pub(super) fn system(out: &'a mut dyn Write) -> Self {
        Self { out, captured_input: None, files: Ledger::default() }
    }

    /// A console with the given standard input, no terminal and no environment. Warnings go to
    /// `out` too.
    pub fn captured(input: &'a [u8], out: &'a mut dyn Write) -> Self {
        Self { captured_input: Some(input), ..Self::system(out) }
    }

    fn is_process(&self) -> bool {
        self.captured_input.is_none()
    }

    /// An environment variable, unless it is empty.
    pub fn variable(&self, name: &str) -> Option<OsString> {
        std::env::var_os(name).filter(|value| self.is_process() && !value.is_empty())
    }

    /// Keeps outputs off a file that the command reads in some other way than [`open`](Self::open).
    ///
    /// # Errors
    ///
    /// Fails if it is already an output.
    pub fn protect(&mut self, path: &Path) -> Result<(), Failure> {
        self.files.add_input(path)
    }

    /// Opens a file, or standard input for `-`.
    ///
    /// # Errors
    ///
    /// Names the file that cannot be opened, or is also an output.
    pub fn open(&mut self, path: &Path) -> Result<Box<dyn Read + Send + 'a>, Failure> {
        Ok(match self.captured_input {
            _ if path != Path::new("-") => {
                self.protect(path)?;
                Box::new(File::open(path).map_err(|error| Failure::in_file(path, error))?)
            }
            Some(input) => Box::new(input),
            None => Box::new(io::stdin()),
        })
    }

    /// Gives `parse` the decoded text of a file of up to 4 MB, or of standard input for `-`.
    ///
    /// # Errors
    ///
    /// Names the file that cannot be read, is too large, is not text, or that `parse` refuses.
    pub fn read<T, E: Into<Failure>>(
        &mut self,
        path: &Path,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> Result<T, Failure> {
        let text = text::read(self.open(path)?, MAX_INPUT_BYTES).map_err(Failure::from);
        text.and_then(|text| parse(&text).map_err(Into::into))
            .map_err(|error| error.or_in_file(path))
    }

    /// Claims a file to write later. Claim every output before any work, and before writing one.
    ///
    /// # Errors
    ///
    /// Refuses a file that the command reads, or has claimed already.
    pub fn output(&mut self, path: &Path) -> Result<OutputFile, Failure> {
        self.files.add_output(path, self.is_process())
    }

    /// Prints an answer as JSON, or for people and in colour on a terminal, and flushes it.
    ///
    /// # Errors
    ///
    /// Fails when the output is closed or full.
    pub fn print(&mut self, answer: &impl Answer, output: Output) -> Result<(), Failure> {
        if output.json {
            let mut line = Vec::new();
            render::json(answer, &mut line)?;
            return self.write(&line);
        }
        let colored =
            self.is_process() && io::stdout().is_terminal() && self.variable("NO_COLOR").is_none();
        self.write(render::text(answer, colored).as_bytes())
    }

    pub(super) fn write(&mut self, bytes: &[u8]) -> Result<(), Failure> {
        let written = self.out.write_all(bytes).and_then(|()| self.out.flush());
        written.map_err(|error| match error.kind() {
            io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
            _ => Failure::input(format_args!("cannot write the answer: {error}")),
        })
    }

    /// Writes a warning to standard error.
    pub fn warn(&mut self, message: impl Display) {
        let line = format!("warning: {}\n", Printable(&message.to_string()));
        let stream: &mut dyn Write = if self.is_process() { &mut io::stderr() } else { self.out };
        // A warning that cannot be written must not cost the answer.
        let _ = stream.write_all(line.as_bytes());
    }

    /// Answers the input file, or under `--lines` each of its lines that is not blank.
    ///
    /// # Errors
    ///
    /// Gives `answer`'s error, under the input's name unless it names another file. Under
    /// `--lines` a bad line is answered with `{"error": ...}`, and the failure comes after the last.
    pub fn answer<A: Answer>(
        &mut self,
        input: &Input,
        output: Output,
        answer: impl Fn(&str) -> Result<A, Failure> + Sync,
    ) -> Result<(), Failure> {
        if input.lines {
            return lines::answer_in_parallel(self, &input.file, answer);
        }
        self.answer_in_turn(input, output, answer)
    }

    /// As [`answer`](Self::answer), one line after the other: for an answer that depends on the
    /// lines before it, or that has threads of its own.
    ///
    /// # Errors
    ///
    /// As [`answer`](Self::answer).
    pub fn answer_in_turn<A: Answer>(
        &mut self,
        input: &Input,
        output: Output,
        answer: impl FnMut(&str) -> Result<A, Failure>,
    ) -> Result<(), Failure> {
        if input.lines {
            return lines::answer_in_turn(self, &input.file, answer);
        }
        let answer = self.read(&input.file, answer)?;
        self.print(&answer, output)
    }

    /// Plays a batch on its threads, with a progress bar, and prints the answer. `play` hands the
    /// [`Progress`] to `batch::parts`.
    ///
    /// # Errors
    ///
    /// Gives `play`'s error. After Ctrl-C it prints the answer so far, and fails with the games
    /// that are left.
    pub fn batch<A: Answer + Send>(
        &mut self,
        batch: Batch,
        output: Output,
        play: impl FnOnce(&mut dyn Progress) -> Result<A, Failure> + Send,
    ) -> Result<(), Failure> {
        let mut pace = Pace::new(batch.games, batch.threads.count(), self.is_process());
        let answer = batch.threads.run(|| play(&mut pace))??;
        let stopped_after = pace.stopped_after.filter(|&played| played < batch.games);
        drop(pace);
        self.print(&answer, output)?;
        stopped_after.map_or(Ok(()), |played| {
            Err(Failure::Interrupted { rest: batch.first_game + played..batch.range().end })
        })
    }
}

impl fmt::Debug for Console<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Console").finish_non_exhaustive()
    }
}
