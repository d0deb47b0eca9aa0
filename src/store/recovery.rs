//! The files that hold a map's unsaved edits, in case a program ends before they are saved.
//!
//! Each is a map, named `{stem}-{path's hash}-{base}-{random}.recovery`, and is locked by the
//! program that it belongs to. Release 0.1 wrote `{stem}-{path's hash}.recovery`.

use std::cmp::Reverse;
use std::fs::{self, File, TryLockError};
use std::io::{self, Seek};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fmt};

use super::atomic::{self, Existing};
use super::origin::Origin;

const ENDING: &str = ".recovery";

/// The text of the map's file that edits were made to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Base {
    /// By its hash. A file that is missing counts as an empty one.
    Text(u64),
    Unknown,
}

impl Base {
    pub(crate) fn of(bytes: &[u8]) -> Self {
        Self::Text(hash(bytes))
    }

    fn parse(word: &str) -> Self {
        u64::from_str_radix(word, 16).map_or(Self::Unknown, Self::Text)
    }
}

impl fmt::Display for Base {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(hash) => write!(f, "{hash:016x}"),
            Self::Unknown => f.write_str("unknown"),
        }
    }
}

/// FNV-1a, which unlike the standard hasher is the same in every release. The library has one too,
/// but keeps it private, and the names of the files that are already on disk depend on this one.
fn hash(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, |hash, &byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

/// Where one map's recovery files are: in the user's state folder, since the map's own may be what
/// can't be written to.
#[derive(Debug)]
pub(crate) struct Recoveries {
    folder: PathBuf,
    /// How their names begin.
    prefix: String,
    /// How release 0.1 began the name while the map had no file yet, with no link followed.
    literal_prefix: String,
}

impl Recoveries {
    /// Where recovery files go for this user.
    pub(crate) fn usual_folder() -> PathBuf {
        let variable =
            |name| env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
        let state = variable("XDG_STATE_HOME").or_else(|| variable("LOCALAPPDATA"));
        state
            .or_else(|| Some(env::home_dir()?.join(".local/state")))
            .unwrap_or_else(env::temp_dir)
            .join("bungalow")
    }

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

    /// Writes a new one, which only this user can read. It is locked before it can be found.
    pub(crate) fn keep(&self, bytes: &[u8], base: Base) -> io::Result<Recovery> {
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(&self.folder)?;
        let draft =
            tempfile::Builder::new().prefix(".").rand_bytes(10).tempfile_in(&self.folder)?;
        // Where there are no locks, the edits are still worth keeping.
        draft.as_file().try_lock().ok();
        let random = draft.path().file_name().unwrap_or_default().to_string_lossy();
        let random = random.trim_start_matches('.');
        let path = self.folder.join(format!("{}-{base}-{random}{ENDING}", self.prefix));
        let file = atomic::publish(draft, bytes, &path, Existing::Replace)?;
        Ok(Recovery { path, file, base })
    }

    /// Those that no running program holds, the newest first.
    pub(crate) fn abandoned(&self) -> Vec<Recovery> {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let claim = |entry: fs::DirEntry| {
            Recovery::claim(entry.path(), self.base_in(entry.file_name().to_str()?)?)
        };
        let mut found: Vec<_> = entries.filter_map(claim).collect();
        found.sort_by_cached_key(|recovery| Reverse(recovery.written()));
        found
    }

    /// The base that a file's name gives, if the file is one of these.
    fn base_in(&self, name: &str) -> Option<Base> {
        let name = name.strip_suffix(ENDING)?;
        let rest = name.strip_prefix(&self.prefix).or(name.strip_prefix(&self.literal_prefix))?;
        Some(rest.split('-').nth(1).map_or(Base::Unknown, Base::parse))
    }
}

fn prefix(map: &Path) -> String {
    let stem = map.file_stem().unwrap_or_default().to_string_lossy();
    let stem: String = stem.chars().filter(char::is_ascii_alphanumeric).take(40).collect();
    format!("{stem}-{:016x}", hash(map.to_string_lossy().as_bytes()))
}

/// The one path of a file, which is the same before it is made and after it is deleted.
fn real_path(path: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(path).or_else(|_| {
        let path = atomic::through_links(path)?;
        Ok(fs::canonicalize(atomic::folder_of(&path))?.join(path.file_name().unwrap_or_default()))
    })
}

/// A recovery file that this program holds. Dropping it leaves the file for another to find.
#[derive(Debug)]
pub(crate) struct Recovery {
    path: PathBuf,
    file: File,
    base: Base,
}

impl Recovery {
    fn claim(path: PathBuf, base: Base) -> Option<Self> {
        // Over NFS, only a file that is open for writing can be locked.
        let file = File::options().read(true).write(true).open(&path);
        let file = file.or_else(|_| File::open(&path)).ok()?;
        // Its owner may have replaced it, and so let go of it, since it was opened.
        if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) || !path.is_file() {
            return None;
        }
        // Release 0.1 left them readable by all.
        #[cfg(unix)]
        file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o600)).ok();
        Some(Self { path, file, base })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) const fn base(&self) -> Base {
        self.base
    }

    pub(crate) fn written(&self) -> Option<SystemTime> {
        self.file.metadata().and_then(|file| file.modified()).ok()
    }

    pub(crate) fn bytes(&self) -> io::Result<Vec<u8>> {
        (&self.file).rewind()?;
        bungalow::formats::read_bytes(&self.file)
    }

    pub(crate) fn discard(self) {
        fs::remove_file(&self.path).ok();
    }
}

impl Drop for Recovery {
    fn drop(&mut self) {
        // Closing is not enough while a child that is being started has a copy of the handle.
        self.file.unlock().ok();
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    fn mode(path: &Path) -> u32 {
        fs::metadata(path).unwrap().permissions().mode() & 0o777
    }

    #[test]
    fn one_is_private_and_is_found_only_once_it_is_let_go() -> io::Result<()> {
        let folder = tempfile::tempdir()?;
        let state = folder.path().join("state");
        let recoveries = Recoveries::of(&Origin::Stdin, &state);
        let held = recoveries.keep(b"new", Base::of(b"old"))?;
        assert_eq!((mode(&state), mode(held.path())), (0o700, 0o600));
        assert!(recoveries.abandoned().is_empty());
        drop(held);
        let found = recoveries.abandoned();
        assert_eq!((found[0].bytes()?, found[0].base()), (b"new".to_vec(), Base::of(b"old")));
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
        of("/levels/my-house.map").keep(b"new", Base::of(b""))?;
        of("/others/my-house.map").keep(b"another map's", Base::of(b""))?;
        let found = of("/levels/my-house.map").abandoned();
        let bases: Vec<_> = found.iter().map(Recovery::base).collect();
        assert_eq!(bases, [Base::of(b""), Base::Unknown]);
        assert_eq!((found[1].bytes()?, mode(&old)), (b"old".to_vec(), 0o600));
        Ok(())
    }

    #[test]
    fn one_is_found_after_its_map_is_made_behind_a_link() -> io::Result<()> {
        let folder = tempfile::tempdir()?;
        symlink(".", folder.path().join("link"))?;
        let map = folder.path().join("link/new.map");
        let recoveries = || Recoveries::of(&Origin::File(map.clone()), folder.path());
        recoveries().keep(b"edits", Base::of(b""))?;
        fs::write(&map, "made")?;
        assert_eq!(recoveries().abandoned().len(), 1);
        Ok(())
    }
}
