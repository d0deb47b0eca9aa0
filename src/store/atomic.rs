//! Writes a file so that, whatever happens, it is the old one or the new one.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// What to do about a file that is already there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Existing {
    Replace,
    Refuse,
}

/// Writes beside the file, syncs, and renames over it. Permissions and symbolic links are kept.
pub(crate) fn write(path: &Path, bytes: &[u8], existing: Existing) -> io::Result<()> {
    let target = through_links(path)?;
    let folder =
        target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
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
    let mut file = tempfile::Builder::new()
        .prefix(".bungalow-")
        .make_in(folder, |path| fs::File::create_new(path))?;
    if let Some(old) = old {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away; for anyone else it is right as it is.
            fchown(file.as_file(), Some(old.uid()), Some(old.gid())).ok();
        }
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    match existing {
        Existing::Replace => file.persist(&target)?,
        Existing::Refuse => file.persist_noclobber(&target)?,
    };
    // This makes the rename itself last. Not every system can sync a folder.
    fs::File::open(folder).and_then(|folder| folder.sync_all()).ok();
    Ok(())
}

/// The file that a path leads to, which need not exist yet.
fn through_links(path: &Path) -> io::Result<PathBuf> {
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
        write(&link, b"new", Existing::Replace)?;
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
