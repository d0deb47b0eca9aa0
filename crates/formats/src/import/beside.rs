//! The files that a map refers to, which together are held to the limit on one file's size.

use std::path::Path;
use std::{fs, io};

use crate::Problem;
use crate::decode::Decoded;
use crate::options::{MOST_BYTES, read_bytes};
use bungalow_core::level::quoted;

#[derive(Default)]
pub(super) struct Beside {
    bytes_read: usize,
}

impl Beside {
    /// What `parse` makes of a file, or `None` if there is no such file. `what` is its kind.
    pub(super) fn read<T>(
        &mut self,
        what: &str,
        path: &Path,
        parse: impl FnOnce(&str) -> Result<T, Problem>,
    ) -> Result<Option<T>, Problem> {
        let unread = |why: &dyn std::fmt::Display, help: &str| {
            let name = quoted(&path.file_name().unwrap_or_default().to_string_lossy());
            Problem::new(format!("the {what} {name} can't be read: {why}"), help)
        };
        // A pipe or a device could keep the reader waiting for ever.
        let bytes = match fs::metadata(path) {
            Err(_) => return Ok(None),
            Ok(file) if file.is_file() => fs::File::open(path).and_then(read_bytes),
            Ok(_) => Err(io::Error::other("it is not a file")),
        };
        let bytes = bytes.map_err(|error| unread(&error, ""))?;
        self.bytes_read += bytes.len();
        if self.bytes_read > MOST_BYTES {
            let why = "the files that the map refers to are larger than the limit of 64 MiB";
            return Err(unread(&why, "split the level"));
        }
        let parsed = Decoded::new(&bytes).and_then(|file| parse(file.body()));
        parsed.map(Some).map_err(|problem| unread(&problem.message(), problem.help()))
    }
}
