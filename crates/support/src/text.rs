//! Text as editors and spreadsheets save it: UTF-8 or marked UTF-16, with any line ends.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use tiebreak_core::ReadError;

/// The size limit for one position, board, deck list or line of a batch.
pub const MAX_INPUT_BYTES: u64 = 4 << 20;

/// Enough lines to share between threads.
const READ_AHEAD: u64 = 1 << 20;

/// What to tell the owner of a file in another encoding.
pub const NOT_TEXT: &str =
    "not UTF-8 text, nor UTF-16 with a byte-order mark; save the file as UTF-8";

/// A stream without its byte-order mark, and as UTF-8 if the mark was UTF-16's. Other bytes pass
/// unchanged and unchecked.
pub fn utf8<R: Read>(source: R) -> DecodeReaderBytes<R, Vec<u8>> {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}

/// Reads and decodes all of `source`, with `\n` for every line end.
///
/// # Errors
///
/// Fails past `max_bytes`, when reading fails, and on any other encoding, naming the line.
pub fn read(source: impl Read, max_bytes: u64) -> Result<String, ReadError> {
    let mut source = source.take(max_bytes.saturating_add(1));
    let mut bytes = Vec::new();
    utf8(&mut source).read_to_end(&mut bytes).map_err(ReadError::new)?;
    if source.limit() == 0 {
        return Err(too_large(max_bytes));
    }
    let text = into_text(bytes).map_err(|before| {
        let line = 1 + with_line_feeds(before).matches('\n').count();
        ReadError::at(format_args!("line {line}"), NOT_TEXT)
    })?;
    Ok(with_line_feeds(text))
}

/// [`read`] for a file. The error does not name it.
///
/// # Errors
///
/// Fails when the file cannot be opened, and as [`read`] does.
pub fn read_file(path: &Path, max_bytes: u64) -> Result<String, ReadError> {
    read(File::open(path).map_err(ReadError::new)?, max_bytes)
}

/// The error holds the text before the first bad byte. A NUL is one: no text has it, and unmarked
/// UTF-16 is full of them.
fn into_text(mut bytes: Vec<u8>) -> Result<String, String> {
    if let Some(nul) = memchr::memchr(0, &bytes) {
        bytes[nul] = u8::MAX;
    }
    String::from_utf8(bytes).map_err(|error| {
        String::from_utf8_lossy(&error.as_bytes()[..error.utf8_error().valid_up_to()]).into()
    })
}

fn with_line_feeds(text: String) -> String {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

fn too_large(max_bytes: u64) -> ReadError {
    ReadError::new(format_args!("larger than the limit of {max_bytes} bytes"))
}

/// The lines of a stream, each given as soon as it ends, so that a pipe can be held open.
///
/// The outer error is the stream's and ends it. The inner one spoils that line alone.
#[derive(Debug)]
pub struct Lines<R> {
    source: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    max_line_bytes: u64,
    after_carriage_return: bool,
}

impl<R: Read> Lines<R> {
    /// Splits `source`, refusing lines longer than `max_line_bytes`.
    pub fn new(source: R, max_line_bytes: u64) -> Self {
        let source =
            BufReader::with_capacity(max_line_bytes.clamp(1, READ_AHEAD) as usize, utf8(source));
        Self { source, max_line_bytes, after_carriage_return: false }
    }

    /// Whether the next line has arrived whole, so that asking for it will not wait.
    pub fn is_ready(&self) -> bool {
        let buffer = self.source.buffer();
        let rest = buffer.strip_prefix(b"\n").filter(|_| self.after_carriage_return);
        memchr::memchr2(b'\n', b'\r', rest.unwrap_or(buffer)).is_some()
    }

    fn line(&mut self) -> io::Result<Option<Result<String, ReadError>>> {
        let mut line = Vec::new();
        loop {
            let buffer = self.source.fill_buf()?;
            if std::mem::take(&mut self.after_carriage_return) && buffer.starts_with(b"\n") {
                self.source.consume(1);
                continue;
            }
            if buffer.is_empty() && line.is_empty() {
                return Ok(None);
            }
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            if line.len() as u64 <= self.max_line_bytes {
                line.extend_from_slice(&buffer[..end.unwrap_or(buffer.len())]);
            }
            self.after_carriage_return = end.is_some_and(|end| buffer[end] == b'\r');
            let used = end.map_or(buffer.len(), |end| end + 1);
            self.source.consume(used);
            if end.is_some() || used == 0 {
                break;
            }
        }
        if line.len() as u64 > self.max_line_bytes {
            return Ok(Some(Err(too_large(self.max_line_bytes))));
        }
        Ok(Some(into_text(line).map_err(|_| ReadError::new(NOT_TEXT))))
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = io::Result<Result<String, ReadError>>;

    fn next(&mut self) -> Option<Self::Item> {
        self.line().transpose()
    }
}
