//! How much a file may hold.

use std::io::{self, Read};

use crate::{Problem, Result};

/// The most bytes in a file, also once it is decompressed.
pub(crate) const MAX_BYTES: usize = 64 << 20;

/// Reads to the end, unless that would pass the limit on a file's size.
///
/// # Errors
/// If reading fails, or there is more than 64 MiB.
pub fn read_bytes(reader: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if reader.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)? > MAX_BYTES {
        let message = "it is larger than the limit of 64 MiB";
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
    }
    Ok(bytes)
}

/// Refuses a text with too many values or elements, counted by the bytes in `marks` that start one.
/// A parser allocates hundreds of bytes for a value that is written in three, so the limit on bytes
/// is not enough.
pub(crate) fn check_parts(text: &str, marks: &[u8], what: &str) -> Result<()> {
    const MAX_PARTS: usize = 1_000_000;
    let count = || text.bytes().filter(|byte| marks.contains(byte)).count();
    if text.len() <= MAX_PARTS || count() <= MAX_PARTS {
        return Ok(());
    }
    let message = format!("the file has more {what} than the limit of 1,000,000");
    Err(Problem::new(message, "split the level"))
}
