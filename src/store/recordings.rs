//! The files of recordings: reading one, and writing one without harm to any other file.

use std::path::{Path, PathBuf};
use std::{fs, io};

use bungalow::formats;
use bungalow::level::Level;
use bungalow::sim::Recording;

use super::atomic::{self, Existing, Written, folder_of};
use super::origin::{OpenError, Origin};
use super::state::make_private;

/// Reads a recording for a level, with notes that name the file.
pub(crate) fn open_recording(
    path: &Path,
    level: &Level,
) -> Result<(Recording, Vec<String>), OpenError> {
    let (origin, bytes) = Origin::other_file(path, "recording")?;
    let (recording, notes) = formats::read_recording(&bytes, &origin.to_string(), level)?;
    Ok((recording, notes.into_iter().map(|note| format!("{origin}: {note}")).collect()))
}

/// Fails unless a recording can be written at `path`. It may replace an empty file or an earlier
/// recording, but never a map or any other file.
pub(crate) fn check_recordable(path: &Path) -> io::Result<()> {
    if let Ok(old) = fs::metadata(path) {
        let is_recording = || -> io::Result<bool> {
            let bytes = formats::read_bytes(fs::File::open(path)?)?;
            let first = bytes.trim_ascii_start().split(|&byte| byte == b'\n').next();
            Ok(String::from_utf8_lossy(first.unwrap_or_default())
                .contains("\"bungalow-recording\""))
        };
        if !old.is_file() || old.len() > 0 && !is_recording()? {
            return Err(io::Error::other("it is already there, and is not a recording"));
        }
        atomic::check_writable(path)?;
    }
    if !folder_of(path).is_dir() {
        return Err(io::Error::other("its folder is not there"));
    }
    tempfile::tempfile_in(folder_of(path)).map(drop)
}

/// Writes a recording. An earlier one of that name is kept beside it.
pub(crate) fn write_recording(path: &Path, text: &str) -> io::Result<Written> {
    // A map may have been saved under that name since the program began.
    check_recordable(path)?;
    if fs::read(path).is_ok_and(|old| old == text.as_bytes()) {
        return Ok(Written::default());
    }
    atomic::write(path, text.as_bytes(), Existing::BackUp)
}

/// Writes a recording into the state folder, for when its own path can't be written, and returns
/// the new file's path.
pub(crate) fn rescue_recording(folder: &Path, text: &str) -> io::Result<PathBuf> {
    make_private(folder)?;
    let draft = tempfile::Builder::new().prefix("run-").tempfile_in(folder)?;
    let path = draft.path().with_extension("jsonl");
    atomic::publish(draft, text.as_bytes(), &path, Existing::Refuse).map(|_| path)
}
