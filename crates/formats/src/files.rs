//! The files that a map refers to, such as its tilesets. The caller says where they come from.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::io::Read;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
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
    /// Of the kind `NotFound` if there is no such file.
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

type Known = Arc<OnceLock<Box<dyn Any + Send + Sync>>>;

/// One level's use of [`Files`]. All that one of its maps reads is held to the limit on one file's size.
pub(crate) struct SideFiles<'a> {
    files: Option<&'a dyn Files>,
    map: PathBuf,
    bytes_read: usize,
    /// What has been worked out for a path, which the maps of a game share.
    known: Arc<Mutex<HashMap<(PathBuf, TypeId), Known>>>,
    /// Every file that was asked for, whether it was there or not.
    pub(crate) paths: Vec<PathBuf>,
}

impl<'a> SideFiles<'a> {
    pub(crate) fn new(files: Option<&'a dyn Files>, map: &Path) -> Self {
        Self { files, map: map.to_owned(), bytes_read: 0, known: Arc::default(), paths: Vec::new() }
    }

    /// Goes on to another map of the game.
    pub(crate) fn turn_to(&mut self, map: &Path) {
        (self.map, self.bytes_read) = (map.to_owned(), 0);
    }

    /// Those of another map of the game, for another thread.
    pub(crate) fn for_map(&self, map: &Path) -> Self {
        Self { known: Arc::clone(&self.known), ..Self::new(self.files, map) }
    }

    /// What `make` gave when it was first asked for this path and this type.
    pub(crate) fn once<T: Clone + Send + Sync + 'static>(
        &mut self,
        path: &Path,
        make: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let key = (path.to_owned(), TypeId::of::<T>());
        let known = self
            .known
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry(key)
            .or_default()
            .clone();
        let value = known.get_or_init(|| Box::new(make(self))).downcast_ref::<T>();
        value.expect("it is filed under its type").clone()
    }

    /// What `parse` makes of a file that many maps may refer to, or `None` if there is no such file.
    pub(crate) fn read_once<T: Clone + Send + Sync + 'static>(
        &mut self,
        what: &str,
        path: &Path,
        parse: impl FnOnce(&str) -> Result<T, Problem>,
    ) -> Result<Option<T>, Problem> {
        self.paths.extend(self.files.map(|_| path.to_owned()));
        self.once(path, |files| files.read(what, path, parse))
    }

    /// A folder's path from the root.
    pub(crate) fn full_path(&self, folder: &Path) -> PathBuf {
        self.files.map_or_else(|| folder.to_owned(), |files| files.full_path(folder))
    }

    /// The folder that the map is in.
    pub(crate) fn folder(&self) -> PathBuf {
        self.full_path(folder_of(&self.map))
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
        let listed = if folder == "" { self.full_path(folder) } else { folder.to_owned() };
        let paths = self.files.map(|files| files.list(&listed)).unwrap_or_default();
        let mut paths: Vec<_> =
            paths.iter().filter_map(|path| Some(folder.join(path.file_name()?))).collect();
        paths.sort();
        paths
    }

    /// Every file and folder below a folder, but for hidden ones and what lies in those that are
    /// skipped. `is_skipped` is given a folder and its content, and `help` is for when there is too much.
    pub(crate) fn walk(
        &self,
        folder: &Path,
        is_skipped: impl Fn(&Path, &[PathBuf]) -> bool,
        help: &str,
    ) -> Result<Vec<PathBuf>, Problem> {
        let (mut all, mut next) = (self.list(folder), 0);
        while let Some(path) = all.get(next) {
            let inside = if is_hidden(path) { Vec::new() } else { self.list(path) };
            if !is_skipped(path, &inside) {
                all.extend(inside);
            }
            // Links can make a folder endless.
            if all.len() > 200_000 {
                return Err(Problem::new(
                    "the folder has more files than the limit of 200,000",
                    help,
                ));
            }
            next += 1;
        }
        all.retain(|path| !is_hidden(path));
        all.sort();
        Ok(all)
    }

    /// A file's content, or `None` if there is no such file.
    pub(crate) fn bytes(&mut self, path: &Path) -> io::Result<Option<Vec<u8>>> {
        use io::ErrorKind::{InvalidFilename, NotADirectory, NotFound};
        let Some(files) = self.files else { return Ok(None) };
        self.paths.push(path.to_owned());
        match files.read(path) {
            // A name that was written on another system may be no path at all on this one.
            Err(error) if matches!(error.kind(), NotFound | NotADirectory | InvalidFilename) => {
                Ok(None)
            }
            bytes => bytes.map(Some),
        }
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
        let Some(bytes) = self.bytes(path).map_err(|error| unread(&error.to_string(), ""))? else {
            return Ok(None);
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

pub(crate) fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

pub(crate) fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

pub(crate) fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|own| endings.iter().any(|it| own.eq_ignore_ascii_case(it)))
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
