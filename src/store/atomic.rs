//! Writes a file so that, whatever happens, it is the old one or the new one.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// What to do about a file that is already there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Existing {
    Replace,
    Refuse,
}

/// What else came of writing a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use = "the user is to be told of links that were left behind"]
pub(crate) struct Written {
    /// How many other names the old file had. Renaming a new file into place can't change those.
    other_links: u64,
}

impl Written {
    /// A sentence for the user, if there is anything to say.
    pub(crate) fn remark(self) -> Option<String> {
        match self.other_links {
            0 => None,
            1 => Some("Another hard link to it keeps the old text.".to_owned()),
            count => Some(format!("{count} other hard links to it keep the old text.")),
        }
    }
}

/// Makes a write past `ulimit -f` fail as any other does. By default it kills the process.
pub(crate) fn survive_size_limits() {
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default()).ok();
}

/// Writes beside the file, syncs, and renames over it. Permissions and symbolic links are kept.
pub(crate) fn write(path: &Path, bytes: &[u8], existing: Existing) -> io::Result<Written> {
    let target = through_links(path)?;
    let old = fs::metadata(&target).ok();
    match &old {
        Some(_) if existing == Existing::Refuse => return Err(io::ErrorKind::AlreadyExists.into()),
        Some(old) if !old.is_file() => return Err(io::Error::other("it is not a plain file")),
        Some(old) if old.permissions().readonly() => {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        _ => {}
    }
    // Made as any new file is, so that it gets the usual permissions and not a temporary file's.
    let draft = tempfile::Builder::new()
        .prefix(".bungalow-")
        .make_in(folder_of(&target), |path| fs::File::create_new(path))?;
    if let Some(old) = &old {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away; for anyone else it is right as it is.
            fchown(draft.as_file(), Some(old.uid()), Some(old.gid())).ok();
        }
        draft.as_file().set_permissions(old.permissions())?;
    }
    publish(draft, bytes, &target, existing)?;
    #[cfg(unix)]
    let links = old.as_ref().map_or(0, std::os::unix::fs::MetadataExt::nlink);
    #[cfg(not(unix))]
    let links = 0_u64;
    Ok(Written { other_links: links.saturating_sub(1) })
}

/// Fills a temporary file and gives it its lasting name. If that fails, it is deleted.
pub(super) fn publish(
    mut draft: NamedTempFile,
    bytes: &[u8],
    target: &Path,
    existing: Existing,
) -> io::Result<fs::File> {
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    let file = match existing {
        Existing::Replace => draft.persist(target)?,
        Existing::Refuse => draft.persist_noclobber(target)?,
    };
    // This makes the rename itself last. Not every system can sync a folder.
    fs::File::open(folder_of(target)).and_then(|folder| folder.sync_all()).ok();
    Ok(file)
}

pub(super) fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The file that a path leads to, which need not exist yet.
pub(super) fn through_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..40 {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path = path.parent().unwrap_or(Path::new("")).join(target);
    }
    Err(io::Error::other("its symbolic links go round in a circle"))
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn a_link_stays_a_link_and_the_file_keeps_its_permissions() -> io::Result<()> {
        let folder = tempfile::tempdir()?;
        let (file, link) = (folder.path().join("real.map"), folder.path().join("link.map"));
        fs::write(&file, "old")?;
        fs::set_permissions(&file, fs::Permissions::from_mode(0o640))?;
        symlink("real.map", &link)?;
        assert_eq!(write(&link, b"new", Existing::Replace)?.remark(), None);
        assert!(link.is_symlink());
        assert_eq!(fs::read_to_string(&file)?, "new");
        assert_eq!(fs::metadata(&file)?.permissions().mode() & 0o777, 0o640);
        assert_eq!(fs::read_dir(folder.path())?.count(), 2);
        Ok(())
    }

    #[test]
    fn a_refusal_leaves_the_old_file() -> io::Result<()> {
        let folder = tempfile::tempdir()?;
        let file = folder.path().join("a.map");
        fs::write(&file, "old")?;
        assert!(write(&file, b"new", Existing::Refuse).is_err());
        fs::set_permissions(&file, fs::Permissions::from_mode(0o444))?;
        assert!(write(&file, b"new", Existing::Replace).is_err());
        assert_eq!(fs::read_to_string(&file)?, "old");
        Ok(())
    }
}
