//! Shared by the readers of engines' projects: finding files in any letter case, and limiting the
//! memory that instancing takes.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use bungalow_core::level::quoted;

use crate::files::SideFiles;
use crate::{Problem, Result};

/// The most levels of nesting: of instanced scenes, inherited objects, calls, or values in a file.
pub(super) const MAX_DEPTH: usize = 64;

/// A project's folder. Most are made on Windows, where a name's letter case does not matter.
pub(super) struct Folder<'a> {
    pub(super) files: &'a mut SideFiles,
    pub(super) root: PathBuf,
    /// The entries of each folder that has been listed, by their names in lower case.
    listings: HashMap<PathBuf, HashMap<String, PathBuf>>,
}

impl<'a> Folder<'a> {
    pub(super) fn new(files: &'a mut SideFiles, root: PathBuf) -> Self {
        Self { files, root, listings: HashMap::new() }
    }

    /// What `parse` makes of a file, or `None` if there is none by that name in any letter case.
    pub(super) fn read<T: Clone + Send + Sync + 'static>(
        &mut self,
        what: &str,
        path: &Path,
        parse: impl Fn(&str) -> Result<T>,
    ) -> Result<Option<T>> {
        if let Some(parsed) = self.files.read_cached(what, path, &parse)? {
            return Ok(Some(parsed));
        }
        self.in_any_case(path).map_or(Ok(None), |path| self.files.read_cached(what, &path, &parse))
    }

    fn in_any_case(&mut self, path: &Path) -> Option<PathBuf> {
        let lower = |name: &OsStr| name.to_string_lossy().to_lowercase();
        let mut found = self.root.clone();
        for part in path.strip_prefix(&self.root).ok()? {
            let listing = self.listings.entry(found).or_insert_with_key(|folder| {
                let paths = self.files.list(folder).into_iter();
                paths.map(|path| (lower(path.file_name().unwrap_or_default()), path)).collect()
            });
            found = listing.get(&lower(part)).cloned()?;
        }
        Some(found)
    }
}

/// The error for a missing file that the level can't do without, since walls may be in it.
pub(super) fn not_found(what: &str, name: &str, help: &str) -> Problem {
    Problem::new(format!("the {what} {} was not found", quoted(name)), help)
}

/// Counts the bytes that a level takes once everything instanced or inherited is copied. Without a
/// limit, ten small files, each with ten instances of the next, would fill any memory.
#[derive(Default)]
pub(super) struct Budget(usize);

impl Budget {
    /// The most bytes that one level may take.
    const MAX_BYTES: usize = 256 << 20;
    /// The bytes charged for a node or an instance, without its text and shapes.
    pub(super) const OBJECT: usize = 256;
    /// The bytes charged for a property, without its text.
    pub(super) const PROPERTY: usize = 64;
    /// The bytes charged for a name or a value, on top of its length.
    pub(super) const TEXT: usize = 32;
    /// The bytes charged for a tile's cell, or a shape's corner.
    pub(super) const POINT: usize = 16;

    pub(super) fn spend(&mut self, bytes: usize) -> Result<()> {
        self.0 = self.0.saturating_add(bytes);
        if self.0 <= Self::MAX_BYTES {
            return Ok(());
        }
        let message = "with all that it instances and inherits, the level is larger than the limit of 256 MiB";
        Err(Problem::new(message, "split the level, or open a part of it"))
    }
}
