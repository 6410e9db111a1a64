//! Downloads as they come. The content says how one is packed, since names get it wrong.

use std::io::{self, BufReader, Cursor, Read};

use tiebreak_core::ReadError;

/// Enough for the dictionary of `xz -9`.
const MAX_XZ_KILOBYTES: u32 = 128 << 10;
/// A zip has its index at its end, so it is held in memory, still packed.
const MAX_ZIP_BYTES: u64 = 1 << 30;

type Visit<'a> = dyn FnMut(&mut dyn Read) -> Result<(), ReadError> + 'a;

/// Visits the unpacked content of a download, or of each JSON file in a zip.
pub(super) fn each_file(download: &mut dyn Read, visit: &mut Visit<'_>) -> Result<(), ReadError> {
    let mut magic = Vec::new();
    download.take(6).read_to_end(&mut magic).map_err(unreadable)?;
    let mut whole = BufReader::with_capacity(1 << 15, magic.as_slice().chain(download));
    match magic[..] {
        [0x1f, 0x8b, ..] => visit(&mut flate2::bufread::MultiGzDecoder::new(whole)),
        [b'B', b'Z', b'h', ..] => visit(&mut bzip2::bufread::MultiBzDecoder::new(whole)),
        [0xfd, b'7', b'z', b'X', b'Z', 0] => {
            visit(&mut lzma_rust2::XzReader::new_mem_limit(whole, true, MAX_XZ_KILOBYTES))
        }
        [b'P', b'K', ..] => each_member(whole, visit),
        _ => visit(&mut whole),
    }
}

fn each_member(zip: impl Read, visit: &mut Visit<'_>) -> Result<(), ReadError> {
    let mut packed = Vec::new();
    zip.take(MAX_ZIP_BYTES).read_to_end(&mut packed).map_err(unreadable)?;
    let broken =
        |error| ReadError::new(format_args!("the zip is cut off, damaged or over 1 GB: {error}"));
    let mut archive = zip::ZipArchive::new(Cursor::new(packed)).map_err(broken)?;
    for index in 0..archive.len() {
        let mut member = archive.by_index(index).map_err(broken)?;
        let name = String::from_utf8_lossy(member.name_raw()).into_owned();
        let is_json =
            [".json", ".jsonl"].iter().any(|suffix| name.to_lowercase().ends_with(suffix));
        // macOS adds a twin of each file, with its attributes.
        if is_json && !name.starts_with("__MACOSX") {
            visit(&mut member).map_err(|error| error.at_key(&name))?;
        }
    }
    Ok(())
}

#[expect(clippy::needless_pass_by_value, reason = "it serves `map_err`")]
pub(super) fn unreadable(error: io::Error) -> ReadError {
    match error.kind() {
        io::ErrorKind::UnexpectedEof => ReadError::new("the file is cut off; download it again"),
        _ => ReadError::new(format_args!("not a readable card file: {error}")),
    }
}
