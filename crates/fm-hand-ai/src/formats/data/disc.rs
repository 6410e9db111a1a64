//! Finding the game's two files in a disc image.

use std::io::{Read, Seek, SeekFrom};

use tiebreak_core::ReadError;
use tiebreak_support::names::Printable;

use super::game_files::{self, ARCHIVE, ARCHIVE_BYTES, EXECUTABLE, EXECUTABLE_BYTES};
use crate::rules::GameData;

/// The data bytes of a sector.
const SECTOR: usize = 2048;
const DESCRIPTOR_SECTOR: u32 = 16;
const DESCRIPTOR_MARK: &[u8] = b"\x01CD001";
const ROOT_RECORD: usize = 156;
const MAX_DIRECTORY_BYTES: usize = 1 << 20;

/// How an image stores its sectors.
#[derive(Clone, Copy)]
struct Layout {
    stride: u64,
    header: u64,
}

/// Raw MODE2/2352 sectors, as in a `.bin`, and bare data, as in an `.iso`.
const LAYOUTS: [Layout; 2] =
    [Layout { stride: 2352, header: 24 }, Layout { stride: 2048, header: 0 }];

/// A file or folder, as its ISO 9660 directory record has it.
struct DirectoryRecord {
    name: String,
    sector: u32,
    size: u32,
}

impl DirectoryRecord {
    fn parse(bytes: &[u8]) -> Option<Self> {
        let number = |at: usize| bytes.get(at..)?.first_chunk().copied().map(u32::from_le_bytes);
        let name = String::from_utf8_lossy(bytes.get(33..33 + usize::from(*bytes.get(32)?))?);
        let without_version = name.split(';').next()?;
        Some(Self { name: without_version.into(), sector: number(2)?, size: number(10)? })
    }
}

pub struct Image<R> {
    source: R,
    length: u64,
    layout: Layout,
}

impl<R: Read + Seek> Image<R> {
    /// The image, or `None` if the source has no ISO 9660 volume.
    pub fn open(mut source: R) -> Option<Self> {
        let length = source.seek(SeekFrom::End(0)).ok()?;
        let mut image = Self { source, length, layout: LAYOUTS[0] };
        for layout in LAYOUTS {
            image.layout = layout;
            let mark = image.read(DESCRIPTOR_SECTOR, DESCRIPTOR_MARK.len(), "the volume");
            if mark.is_ok_and(|mark| mark == DESCRIPTOR_MARK) {
                return Some(image);
            }
        }
        None
    }

    pub fn game_data(mut self) -> Result<GameData, ReadError> {
        let descriptor = self.read(DESCRIPTOR_SECTOR, SECTOR, "the volume descriptor")?;
        let root =
            DirectoryRecord::parse(&descriptor[ROOT_RECORD..]).ok_or_else(damaged_directory)?;
        let root = self.list(&root)?;
        let executable = self.file(find(&root, EXECUTABLE)?, EXECUTABLE_BYTES)?;
        let data_folder = self.list(find(&root, "DATA")?)?;
        let archive = self.file(find(&data_folder, ARCHIVE)?, ARCHIVE_BYTES)?;
        game_files::parse(&executable, &archive)
    }

    fn list(&mut self, folder: &DirectoryRecord) -> Result<Vec<DirectoryRecord>, ReadError> {
        if folder.size as usize > MAX_DIRECTORY_BYTES {
            return Err(damaged_directory());
        }
        let mut records = Vec::new();
        for mut rest in
            self.read(folder.sector, folder.size as usize, "a directory")?.chunks(SECTOR)
        {
            // No record crosses into the next sector, and zeros fill what is left of this one.
            while let Some(&length @ 1..) = rest.first() {
                let (record, after) =
                    rest.split_at_checked(length.into()).ok_or_else(damaged_directory)?;
                records.push(DirectoryRecord::parse(record).ok_or_else(damaged_directory)?);
                rest = after;
            }
        }
        Ok(records)
    }

    /// The first bytes of a file, all of which must be in the image.
    fn file(&mut self, file: &DirectoryRecord, wanted: usize) -> Result<Vec<u8>, ReadError> {
        self.require(file.sector, file.size.into(), &file.name)?;
        self.read(file.sector, wanted.min(file.size as usize), &file.name)
    }

    fn offset(&self, sector: u32, byte: u64) -> u64 {
        let (sectors, within) = (byte / SECTOR as u64, byte % SECTOR as u64);
        (u64::from(sector) + sectors) * self.layout.stride + self.layout.header + within
    }

    fn require(&self, sector: u32, size: u64, what: &str) -> Result<(), ReadError> {
        let (end, length) = (self.offset(sector, size.saturating_sub(1)) + 1, self.length);
        if end <= length {
            return Ok(());
        }
        Err(ReadError::new(format_args!(
            "the disc image is truncated: it has {length} bytes, and {what} ends at byte {end}"
        )))
    }

    fn read(&mut self, sector: u32, size: usize, what: &str) -> Result<Vec<u8>, ReadError> {
        self.require(sector, size as u64, what)?;
        let mut bytes = vec![0; size];
        for (start, chunk) in (0..).step_by(SECTOR).zip(bytes.chunks_mut(SECTOR)) {
            let at = SeekFrom::Start(self.offset(sector, start));
            (self.source.seek(at).and_then(|_| self.source.read_exact(chunk)))
                .map_err(ReadError::new)?;
        }
        Ok(bytes)
    }
}

fn find<'a>(folder: &'a [DirectoryRecord], name: &str) -> Result<&'a DirectoryRecord, ReadError> {
    folder.iter().find(|record| record.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
        // The first two records stand for the folder itself and its parent.
        let others: Vec<_> = folder.iter().skip(2).take(6).map(|one| one.name.as_str()).collect();
        ReadError::new(format_args!(
            "not the North American disc of Forbidden Memories: it has no {name} (found: {})",
            Printable(&others.join(", "))
        ))
    })
}

fn damaged_directory() -> ReadError {
    ReadError::new("the disc image's directory is damaged")
}

pub fn not_an_image() -> ReadError {
    ReadError::new(
        "not a disc image, or a truncated one: it has no ISO 9660 volume; expected an uncompressed \
         .bin (MODE2/2352) or .iso",
    )
}

impl GameData {
    /// Reads an image of the North American disc or of a mod of it: a `.bin` of raw sectors, or
    /// an `.iso`. It holds about 18 MB of it in memory.
    ///
    /// # Errors
    ///
    /// Fails on what is no disc image, a truncated one, another game's, and as
    /// [`from_game_files`](Self::from_game_files) does.
    pub fn from_disc(image: impl Read + Seek) -> Result<Self, ReadError> {
        Image::open(image).ok_or_else(not_an_image)?.game_data()
    }
}
