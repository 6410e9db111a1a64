//! A file that the user chose. It is read in pieces, since a disc image or all of Magic's cards
//! would not fit in a phone's memory.

use std::io::{self, BufReader, Read, Seek, SeekFrom};

use tiebreak_core::ReadError;
use tiebreak_support::text;
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

/// Each read is a round trip to the browser's storage.
const PIECE_BYTES: usize = 1 << 20;

#[wasm_bindgen]
extern "C" {
    /// The worker's handle on a file.
    #[derive(Clone, Debug)]
    pub type Source;

    /// Its name, after those of the folders that were chosen with it.
    #[wasm_bindgen(method, getter)]
    pub fn path(this: &Source) -> String;

    #[wasm_bindgen(method, getter)]
    fn size(this: &Source) -> f64;

    #[wasm_bindgen(method, catch)]
    fn read(this: &Source, offset: f64, into: &mut [u8]) -> Result<usize, JsValue>;
}

impl Source {
    /// The same fault, in this file.
    pub fn blame(&self, error: ReadError) -> ReadError {
        error.in_file(self.path().as_ref())
    }

    /// All of a small file, decoded as the binaries do.
    ///
    /// # Errors
    ///
    /// Fails on a file that is too large or is no text.
    pub fn text(&self) -> Result<String, ReadError> {
        text::read(self.open(), text::MAX_INPUT_BYTES)
    }

    /// A reader from its start.
    pub fn open(&self) -> BufReader<File> {
        let capacity = PIECE_BYTES.min(self.size() as usize);
        BufReader::with_capacity(capacity, File { source: self.clone(), offset: 0 })
    }
}

/// A [`Source`] that is being read.
#[derive(Debug)]
pub struct File {
    source: Source,
    offset: u64,
}

impl Read for File {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let read = self.source.read(self.offset as f64, into);
        let count = read.map_err(|_| io::Error::other("cannot be read; choose it again"))?;
        self.offset += count as u64;
        Ok(count)
    }
}

impl Seek for File {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let offset = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::Current(step) => self.offset.checked_add_signed(step),
            SeekFrom::End(step) => (self.source.size() as u64).checked_add_signed(step),
        };
        self.offset = offset.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.offset)
    }
}

/// The names and contents of files in a folder of `fixtures/`, for a module's example.
#[macro_export]
macro_rules! example_files {
    ($folder:literal: $($name:literal),+) => {
        &[$(($name, include_bytes!(concat!("../../../fixtures/", $folder, "/", $name)))),+]
    };
}
