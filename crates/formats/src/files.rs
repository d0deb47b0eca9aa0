//! The files that a map refers to, such as its tilesets. The caller says where they come from.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::io::Read;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::{fs, io};

use bungalow_core::level::quoted;

use crate::decode::Decoded;
use crate::limits::{MAX_BYTES, read_bytes};
use crate::{Problem, Result};

/// How many bytes [`Files::read_start`] must give.
const HEADER_BYTES: u64 = 1024;

/// The most files and folders that are listed below one folder.
const MAX_ENTRIES: usize = 200_000;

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

    /// The paths of the files and folders in a folder. The list is empty if the path is not a
    /// folder.
    fn list(&self, _folder: &Path) -> Vec<PathBuf> {
        Vec::new()
    }

    /// A folder's absolute path, so that a project's file can be looked for above it.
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
        read_bytes(open_file(path)?.take(HEADER_BYTES))
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
    }

    fn full_path(&self, folder: &Path) -> PathBuf {
        Path::new(".").join(folder).canonicalize().unwrap_or_else(|_| folder.to_owned())
    }
}

/// A cached value of any type, such as a parsed tileset.
type Cached = Arc<dyn Any + Send + Sync>;
type Cache = HashMap<(PathBuf, TypeId), Arc<OnceLock<Cached>>>;

/// Reads the files that one map refers to, through [`Files`]. The texts that it reads share the
/// limit on one file's size.
pub(crate) struct SideFiles {
    files: Option<Arc<dyn Files>>,
    map: PathBuf,
    bytes_read: usize,
    /// Shared by all the maps of a game, so that a tileset is parsed once.
    cache: Arc<Mutex<Cache>>,
    /// Every file that was asked for, whether it was there or not.
    pub(crate) paths: Vec<PathBuf>,
}

impl SideFiles {
    pub(crate) fn new(files: Option<Arc<dyn Files>>, map: &Path) -> Self {
        Self { files, map: map.to_owned(), bytes_read: 0, cache: Arc::default(), paths: Vec::new() }
    }

    /// Resets the count of bytes read, before another map of the game is read.
    pub(crate) fn reset_limit(&mut self) {
        self.bytes_read = 0;
    }

    /// A reader for another map of the same game, which shares this one's cache and may be used on
    /// another thread.
    pub(crate) fn for_map(&self, map: &Path) -> Self {
        Self { cache: Arc::clone(&self.cache), ..Self::new(self.files.clone(), map) }
    }

    /// The cached value of type `T` for a path. `make` is called only if there is none yet.
    pub(crate) fn cached<T: Clone + Send + Sync + 'static>(
        &mut self,
        path: &Path,
        make: impl Fn(&mut Self) -> T,
    ) -> T {
        let value = self.cached_any(path, TypeId::of::<T>(), &|files| Arc::new(make(files)));
        value.downcast_ref::<T>().expect("it is filed under its type").clone()
    }

    /// The part of [`Self::cached`] that does not depend on the value's type. The map is unlocked
    /// while `make` runs, so only threads that want the same entry wait.
    fn cached_any(
        &mut self,
        path: &Path,
        kind: TypeId,
        make: &dyn Fn(&mut Self) -> Cached,
    ) -> Cached {
        let mut all = self.cache.lock().unwrap_or_else(PoisonError::into_inner);
        let slot = Arc::clone(all.entry((path.to_owned(), kind)).or_default());
        drop(all);
        Arc::clone(slot.get_or_init(|| make(self)))
    }

    /// Like [`Self::read`], but caches the result, for a file that many maps may refer to.
    pub(crate) fn read_cached<T: Clone + Send + Sync + 'static>(
        &mut self,
        what: &str,
        path: &Path,
        parse: impl Fn(&str) -> Result<T>,
    ) -> Result<Option<T>> {
        self.paths.extend(self.files.as_ref().map(|_| path.to_owned()));
        self.cached(path, |files| files.read(what, path, &parse))
    }

    /// A folder's absolute path.
    pub(crate) fn full_path(&self, folder: &Path) -> PathBuf {
        self.files.as_ref().map_or_else(|| folder.to_owned(), |files| files.full_path(folder))
    }

    /// The absolute path of the folder that the map is in.
    pub(crate) fn folder(&self) -> PathBuf {
        self.full_path(folder_of(&self.map))
    }

    /// The absolute path of the map's own file.
    pub(crate) fn own_path(&self) -> PathBuf {
        self.folder().join(self.map.file_name().unwrap_or("map".as_ref()))
    }

    /// A file's first line, if the file exists. The file is not recorded as a dependency of the
    /// map.
    pub(crate) fn first_line(&self, path: &Path) -> Option<String> {
        let start = self.files.as_ref()?.read_start(path).ok()?;
        let line = start.split(|&byte| byte == b'\n').next()?;
        Some(String::from_utf8_lossy(line).trim_start_matches('\u{feff}').to_owned())
    }

    /// The files and folders in a folder, in the order of their names.
    pub(crate) fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let listed = if folder == "" { self.full_path(folder) } else { folder.to_owned() };
        let paths = self.files.as_ref().map(|files| files.list(&listed)).unwrap_or_default();
        let mut paths: Vec<_> =
            paths.iter().filter_map(|path| Some(folder.join(path.file_name()?))).collect();
        paths.sort_unstable();
        paths
    }

    /// Every file and folder below a folder, sorted, except hidden ones. A folder is not entered if
    /// `is_skipped` says so, given its path and entries. `help` is shown if there are too many
    /// files.
    pub(crate) fn walk(
        &self,
        folder: &Path,
        is_skipped: impl Fn(&Path, &[PathBuf]) -> bool,
        help: &str,
    ) -> Result<Vec<PathBuf>> {
        let (mut all, mut next) = (self.list(folder), 0);
        while let Some(path) = all.get(next) {
            let inside = if is_hidden(path) { Vec::new() } else { self.list(path) };
            if !is_skipped(path, &inside) {
                all.extend(inside);
            }
            // Symbolic links can make a folder tree endless.
            if all.len() > MAX_ENTRIES {
                let message = "the folder has more files than the limit of 200,000";
                return Err(Problem::new(message, help));
            }
            next += 1;
        }
        all.retain(|path| !is_hidden(path));
        all.sort_unstable();
        Ok(all)
    }

    /// A file's content, or `None` if there is no such file.
    pub(crate) fn bytes(&mut self, path: &Path) -> Result<Option<Vec<u8>>> {
        use io::ErrorKind::{InvalidFilename, NotADirectory, NotFound};
        let Some(files) = &self.files else { return Ok(None) };
        self.paths.push(path.to_owned());
        match files.read(path) {
            // A name that was written on another system may be no path at all on this one.
            Err(error) if matches!(error.kind(), NotFound | NotADirectory | InvalidFilename) => {
                Ok(None)
            }
            bytes => Ok(Some(bytes?)),
        }
    }

    /// Reads and parses a file, or gives `None` if it does not exist. `what` names its kind in
    /// errors, as in "tileset".
    pub(crate) fn read<T>(
        &mut self,
        what: &str,
        path: &Path,
        parse: impl FnOnce(&str) -> Result<T>,
    ) -> Result<Option<T>> {
        let Some(text) = self.text(what, path)? else { return Ok(None) };
        parse(&text).map(Some).map_err(|problem| side_file_problem(what, path, &problem))
    }

    /// A file's text, or `None` if it does not exist. `what` names its kind in errors, as in
    /// "tileset".
    pub(crate) fn text(&mut self, what: &str, path: &Path) -> Result<Option<String>> {
        let unread = |problem: Problem| side_file_problem(what, path, &problem);
        let Some(bytes) = self.bytes(path).map_err(unread)? else { return Ok(None) };
        self.bytes_read += bytes.len();
        if self.bytes_read > MAX_BYTES {
            let why = "the files that the map refers to are larger than the limit of 64 MiB";
            return Err(unread(Problem::new(why, "split the level")));
        }
        Ok(Some(Decoded::new(&bytes).map_err(unread)?.body().to_owned()))
    }
}

/// Rewords a problem in a side file as a problem of the map that refers to it.
fn side_file_problem(what: &str, path: &Path, problem: &Problem) -> Problem {
    let name = quoted(&path.file_name().unwrap_or_default().to_string_lossy());
    Problem::new(format!("the {what} {name} can't be read: {}", problem.message()), problem.help())
}

pub(crate) fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

pub(crate) fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

pub(crate) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

/// Joins a path that is written in a file to that file's folder. Backslashes, `.` and `..` are
/// normalised, so that different spellings give equal paths.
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
