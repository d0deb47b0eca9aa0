//! The files that hold a map's unsaved edits, in case a program ends before they are saved.
//!
//! Each is a map, named `{stem}-{path's hash}-{text's hash}-{random}.recovery`, and is locked by
//! the program that it belongs to. Its last line is a comment with the flags that the map was read
//! with. Releases 0.1 and 0.2 wrote no such line, and 0.1 only `{stem}-{path's hash}.recovery`.

use std::cmp::Reverse;
use std::fs::{self, File, TryLockError};
use std::hash::Hasher;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use bungalow::formats;
use fnv::FnvHasher;

use super::atomic::{self, Existing};
use super::flags::ReadFlags;
use super::origin::Origin;
use super::state::make_private;

const ENDING: &str = ".recovery";
/// How many characters of a map's name begin the names of its recovery files. Files from earlier
/// releases are found by that prefix, so this must not change.
const MAX_STEM_CHARS: usize = 40;
/// What comes before the flags, which are a JSON list of words.
const FLAGS_COMMENT: &str = "\n# The map was read with ";

/// How long after an edit the recovery file is written, and how often it is looked for after that.
const BACKUP_DELAY: Duration = Duration::from_secs(1);

/// The version of a map that unsaved edits were made to. A field is `None` if it is not known.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct EditBase {
    /// The [`hash`] of the map's file. A missing file is hashed as an empty one.
    pub(crate) text: Option<u64>,
    pub(crate) flags: Option<ReadFlags>,
}

/// FNV-1a, which unlike the standard hasher is the same in every release.
pub(crate) fn hash(bytes: &[u8]) -> u64 {
    let mut hasher = FnvHasher::default();
    hasher.write(bytes);
    hasher.finish()
}

/// The recovery files of one map. They are kept in the user's state folder, since the map's own
/// folder may be read-only.
#[derive(Debug)]
pub(crate) struct Recoveries {
    folder: PathBuf,
    /// The start of each file's name: the map's stem, and the hash of its canonical path.
    prefix: String,
    /// The prefix from the map's path with no symbolic link resolved, which release 0.1 used for a
    /// map that had no file yet.
    literal_prefix: String,
}

impl Recoveries {
    pub(crate) fn of(origin: &Origin, folder: &Path) -> Self {
        let literal = origin.path().and_then(|path| std::path::absolute(path).ok());
        let literal = literal.unwrap_or_else(|| origin.to_string().into());
        let real = origin.path().and_then(|path| real_path(path).ok());
        Self {
            folder: folder.to_owned(),
            prefix: prefix(real.as_ref().unwrap_or(&literal)),
            literal_prefix: prefix(&literal),
        }
    }

    /// Writes a new recovery file, which only this user can read. It is locked before it can be found.
    pub(crate) fn keep(&self, map: &str, base: EditBase) -> io::Result<Recovery> {
        let words = base.flags.as_ref().map(|flags| serde_json::json!(flags.words()));
        let comment = words.map(|words| format!("{FLAGS_COMMENT}{words}\n"));
        let bytes = (map.to_owned() + &comment.unwrap_or_default()).into_bytes();
        make_private(&self.folder)?;
        let draft =
            tempfile::Builder::new().prefix(".").rand_bytes(10).tempfile_in(&self.folder)?;
        // Where there are no locks, the edits are still worth keeping.
        draft.as_file().try_lock().ok();
        let random = draft.path().file_name().unwrap_or_default().to_string_lossy();
        let random = random.trim_start_matches('.');
        let text = base.text.map_or("unknown".to_owned(), |hash| format!("{hash:016x}"));
        let path = self.folder.join(format!("{}-{text}-{random}{ENDING}", self.prefix));
        let file = atomic::publish(draft, &bytes, &path, Existing::Replace)?;
        Ok(Recovery { path, file, bytes, base })
    }

    /// The recovery files that no running program holds, the newest first.
    pub(crate) fn abandoned(&self) -> Vec<Recovery> {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let mut found: Vec<_> = entries.filter_map(|entry| self.claim(entry.path())).collect();
        found.sort_by_cached_key(|recovery| Reverse(recovery.written()));
        found
    }

    /// Locks and reads `path`, if it is a recovery file of this map that no running program has
    /// locked.
    fn claim(&self, path: PathBuf) -> Option<Recovery> {
        let name = path.file_name()?.to_str()?.strip_suffix(ENDING)?;
        let rest = name.strip_prefix(&self.prefix).or(name.strip_prefix(&self.literal_prefix))?;
        let text = rest.split('-').nth(1).and_then(|hash| u64::from_str_radix(hash, 16).ok());
        // Over NFS, only a file that is open for writing can be locked.
        let file = File::options().read(true).write(true).open(&path);
        let file = file.or_else(|_| File::open(&path)).ok()?;
        // The file's owner may have deleted it, and so released its lock, since we opened it.
        if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) || !path.is_file() {
            return None;
        }
        // Release 0.1 left them readable by all.
        #[cfg(unix)]
        file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o600)).ok();
        let bytes = formats::read_bytes(&file).ok()?;
        let base = EditBase { text, flags: flags_in(&bytes) };
        Some(Recovery { path, file, bytes, base })
    }
}

fn flags_in(bytes: &[u8]) -> Option<ReadFlags> {
    let (_, words) = str::from_utf8(bytes).ok()?.rsplit_once(FLAGS_COMMENT)?;
    ReadFlags::from_words(&serde_json::from_str::<Vec<_>>(words).ok()?)
}

fn prefix(map: &Path) -> String {
    let stem = map.file_stem().unwrap_or_default().to_string_lossy();
    let stem: String =
        stem.chars().filter(char::is_ascii_alphanumeric).take(MAX_STEM_CHARS).collect();
    format!("{stem}-{:016x}", hash(map.to_string_lossy().as_bytes()))
}

/// The canonical path of a file, which is the same whether or not the file exists.
fn real_path(path: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(path).or_else(|_| {
        let path = atomic::through_links(path)?;
        Ok(fs::canonicalize(atomic::folder_of(&path))?.join(path.file_name().unwrap_or_default()))
    })
}

/// A recovery file that this program has locked. Dropping it unlocks the file and leaves it on
/// disk, for another run of the program to find.
#[derive(Debug)]
pub(crate) struct Recovery {
    pub(crate) path: PathBuf,
    file: File,
    pub(crate) bytes: Vec<u8>,
    pub(crate) base: EditBase,
}

impl Recovery {
    pub(crate) fn written(&self) -> Option<SystemTime> {
        self.file.metadata().and_then(|file| file.modified()).ok()
    }

    pub(crate) fn discard(self) {
        fs::remove_file(&self.path).ok();
    }
}

impl Drop for Recovery {
    fn drop(&mut self) {
        // Closing the file would not unlock it while a child process that is being started has a
        // copy of the handle.
        self.file.unlock().ok();
    }
}

/// This program's own recovery file, and when it is to be written.
#[derive(Debug, Default)]
pub(crate) struct Backup {
    file: Option<Recovery>,
    /// Whether the level has changed since the file was written.
    is_stale: bool,
    /// The time since the file became stale, or was last checked. `None` stops the timer: before
    /// the first edit, and after a failed write until the next edit.
    pub(crate) waited: Option<Duration>,
}

impl Backup {
    /// Where the file is, if it is still there: a state folder may be cleared at any time.
    pub(crate) fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(|file| file.path.as_path()).filter(|path| path.exists())
    }

    pub(crate) fn is_current(&self) -> bool {
        !self.is_stale && self.path().is_some()
    }

    /// Notes an edit. Further edits do not restart the timer, so steady editing can't delay the
    /// write.
    pub(crate) fn mark_stale(&mut self) {
        let waited = self.waited.filter(|_| self.is_stale).unwrap_or_default();
        (self.is_stale, self.waited) = (true, Some(waited));
    }

    /// Advances the timer, and returns whether it is time to check the file and rewrite it if need
    /// be.
    pub(crate) fn is_due(&mut self, elapsed: Duration) -> bool {
        let Some(waited) = &mut self.waited else { return false };
        *waited += elapsed;
        let is_due = *waited >= BACKUP_DELAY;
        if is_due {
            *waited = Duration::ZERO;
        }
        is_due
    }

    /// Adopts `file`, which already holds the level as it is now, and deletes the older recovery
    /// file.
    pub(crate) fn replace(&mut self, file: Recovery) {
        self.discard();
        *self = Self { file: Some(file), is_stale: false, waited: Some(Duration::ZERO) };
    }

    pub(crate) fn discard(&mut self) {
        if let Some(file) = std::mem::take(self).file {
            file.discard();
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    fn base_of(text: &str) -> EditBase {
        EditBase { text: Some(hash(text.as_bytes())), flags: None }
    }

    fn mode(path: &Path) -> u32 {
        fs::metadata(path).unwrap().permissions().mode() & 0o777
    }

    #[test]
    fn one_is_private_and_is_found_only_once_it_is_let_go() -> io::Result<()> {
        let folder = tempfile::tempdir()?;
        let state = folder.path().join("state");
        let recoveries = Recoveries::of(&Origin::Stdin, &state);
        let held = recoveries.keep("new", base_of("old"))?;
        assert_eq!((mode(&state), mode(&held.path)), (0o700, 0o600));
        assert!(recoveries.abandoned().is_empty());
        drop(held);
        let found = recoveries.abandoned();
        assert_eq!(
            (found[0].bytes.clone(), found[0].base.clone()),
            (b"new".to_vec(), base_of("old"))
        );
        assert!(recoveries.abandoned().is_empty());
        Ok(())
    }

    #[test]
    fn the_newest_comes_first_and_the_first_releases_is_among_them() -> io::Result<()> {
        let folder = tempfile::tempdir()?;
        let old = folder.path().join("myhouse-831ea9bfa2fae451.recovery");
        fs::write(&old, "old")?;
        File::open(&old)?.set_modified(SystemTime::UNIX_EPOCH)?;
        let of = |map: &str| Recoveries::of(&Origin::File(map.into()), folder.path());
        of("/levels/my-house.map").keep("new", base_of(""))?;
        of("/others/my-house.map").keep("another map's", base_of(""))?;
        let found = of("/levels/my-house.map").abandoned();
        let bases: Vec<_> = found.iter().map(|it| it.base.clone()).collect();
        assert_eq!(bases, [base_of(""), EditBase::default()]);
        assert_eq!((found[1].bytes.clone(), mode(&old)), (b"old".to_vec(), 0o600));
        Ok(())
    }

    #[test]
    fn one_is_found_after_its_map_is_made_behind_a_link() -> io::Result<()> {
        let folder = tempfile::tempdir()?;
        symlink(".", folder.path().join("link"))?;
        let map = folder.path().join("link/new.map");
        let recoveries = || Recoveries::of(&Origin::File(map.clone()), folder.path());
        recoveries().keep("edits", base_of(""))?;
        fs::write(&map, "made")?;
        assert_eq!(recoveries().abandoned().len(), 1);
        Ok(())
    }
}
