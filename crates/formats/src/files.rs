//! The files that a map refers to, such as its tilesets. The caller says where they come from.

use std::io::Read;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use bungalow_core::level::quoted;

use crate::Problem;
use crate::decode::Decoded;
use crate::limits::{MOST_BYTES, read_bytes};

/// Where a reader gets the files that a map refers to: the [`Disk`], an archive, or memory.
pub trait Files: Send + Sync {
    /// A file's content.
    ///
    /// # Errors
    /// Of the kind `NotFound` if there is no such file.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// At least a file's first 1,024 bytes, for when only its header is needed.
    ///
    /// # Errors
    /// As [`read`](Self::read).
    fn read_start(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.read(path)
    }

    /// The paths of the files and folders in a folder. There are none if it is no folder.
    fn list(&self, _folder: &Path) -> Vec<PathBuf> {
        Vec::new()
    }

    /// A folder's path from the root, so that a project's file can be looked for above it.
    fn full_path(&self, folder: &Path) -> PathBuf {
        folder.to_owned()
    }
}

/// The file system.
#[derive(Clone, Copy, Debug)]
pub struct Disk;

fn open_file(path: &Path) -> io::Result<fs::File> {
    // A pipe or a device could keep the reader waiting for ever.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    fs::File::open(path)
}

impl Files for Disk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        read_bytes(open_file(path)?)
    }

    fn read_start(&self, path: &Path) -> io::Result<Vec<u8>> {
        read_bytes(open_file(path)?.take(1024))
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
    }

    fn full_path(&self, folder: &Path) -> PathBuf {
        Path::new(".").join(folder).canonicalize().unwrap_or_else(|_| folder.to_owned())
    }
}

/// One map's use of [`Files`]. All that it reads is held to the limit on one file's size.
pub(crate) struct SideFiles<'a> {
    files: Option<&'a dyn Files>,
    map: &'a Path,
    bytes_read: usize,
    /// Every file that was asked for, whether it was there or not.
    pub(crate) paths: Vec<PathBuf>,
}

impl<'a> SideFiles<'a> {
    pub(crate) const fn new(files: Option<&'a dyn Files>, map: &'a Path) -> Self {
        Self { files, map, bytes_read: 0, paths: Vec::new() }
    }

    /// The folder that the map is in.
    pub(crate) fn folder(&self) -> PathBuf {
        let folder = self.map.parent().unwrap_or(self.map);
        self.files.map_or_else(|| folder.to_owned(), |files| files.full_path(folder))
    }

    /// The map's own path, in that folder.
    pub(crate) fn own_path(&self) -> PathBuf {
        self.folder().join(self.map.file_name().unwrap_or("map".as_ref()))
    }

    /// A file's first line, if there is such a file. The map does not come to depend on it.
    pub(crate) fn first_line(&self, path: &Path) -> Option<String> {
        let start = self.files?.read_start(path).ok()?;
        let line = start.split(|&byte| byte == b'\n').next()?;
        Some(String::from_utf8_lossy(line).trim_start_matches('\u{feff}').to_owned())
    }

    /// The files and folders in a folder, in the order of their names.
    pub(crate) fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let mut paths = self.files.map(|files| files.list(folder)).unwrap_or_default();
        paths.sort();
        paths
    }

    /// What `parse` makes of a file, or `None` if there is no such file. `what` is its kind.
    pub(crate) fn read<T>(
        &mut self,
        what: &str,
        path: &Path,
        parse: impl FnOnce(&str) -> Result<T, Problem>,
    ) -> Result<Option<T>, Problem> {
        let unread = |why: &str, help: &str| {
            let name = quoted(&path.file_name().unwrap_or_default().to_string_lossy());
            Problem::new(format!("the {what} {name} can't be read: {why}"), help)
        };
        let Some(files) = self.files else { return Ok(None) };
        self.paths.push(path.to_owned());
        let bytes = match files.read(path) {
            Ok(bytes) => bytes,
            // A name that was written on another system may be no path at all on this one.
            Err(error) => match error.kind() {
                io::ErrorKind::NotFound
                | io::ErrorKind::NotADirectory
                | io::ErrorKind::InvalidFilename => return Ok(None),
                _ => return Err(unread(&error.to_string(), "")),
            },
        };
        self.bytes_read += bytes.len();
        if self.bytes_read > MOST_BYTES {
            let why = "the files that the map refers to are larger than the limit of 64 MiB";
            return Err(unread(why, "split the level"));
        }
        let parsed = Decoded::new(&bytes).and_then(|file| parse(file.body()));
        parsed.map(Some).map_err(|problem| unread(problem.message(), problem.help()))
    }
}

/// Where a name in a file leads from that file's folder, by one path however it is written.
pub(crate) fn resolve(folder: &Path, name: &str) -> PathBuf {
    let mut path = folder.to_owned();
    for part in Path::new(&name.replace('\\', "/")).components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if path.file_name().is_some() => _ = path.pop(),
            _ => path.push(part),
        }
    }
    path
}
