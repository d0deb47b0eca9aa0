//! Atomic writes: whatever happens, the file has either all of its old content or all of the new.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use bungalow::level::printable;
use tempfile::NamedTempFile;

/// What to do about a file that is already there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Existing {
    Replace,
    /// Replace the file, and keep a numbered copy of it, such as `run.1.jsonl` for `run.jsonl`.
    BackUp,
    Refuse,
}

/// The side effects of a write that the user should hear of, such as a backup, in sentences.
#[derive(Clone, Debug, Default)]
#[must_use = "the user is to be told"]
pub(crate) struct Written(Vec<String>);

impl Written {
    pub(crate) fn remark(self) -> Option<String> {
        (!self.0.is_empty()).then(|| printable(&self.0.join(" ")))
    }
}

/// Catches `SIGXFSZ`, so that a write past `ulimit -f` returns an error and does not kill the
/// process.
pub(crate) fn catch_file_size_signal() {
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default()).ok();
}

/// Writes a temporary file beside `path`, syncs it, and renames it over `path`. Symbolic links are
/// followed and kept, and the file keeps its permissions.
pub(crate) fn write(path: &Path, bytes: &[u8], existing: Existing) -> io::Result<Written> {
    let target = through_links(path)?;
    let Ok(old) = fs::metadata(&target) else {
        return publish(draft_for(&target)?, bytes, &target, existing).map(|_| Written::default());
    };
    if existing == Existing::Refuse {
        return Err(io::ErrorKind::AlreadyExists.into());
    }
    check_writable(&target)?;
    let mut remarks = Vec::new();
    if existing == Existing::BackUp && old.len() > 0 {
        remarks.push(format!("What it held is kept in {}.", back_up(&target)?.display()));
    }
    let draft = draft_like(&target)?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        if draft.as_file().metadata()?.gid() != old.gid() {
            remarks.push("It has your group now, since you are not in its old one.".to_owned());
        }
        // Renaming a new file into place can't change the old one's other names.
        match old.nlink().saturating_sub(1) {
            0 => {}
            1 => remarks.push("Another hard link to it keeps the old text.".to_owned()),
            count => remarks.push(format!("{count} other hard links to it keep the old text.")),
        }
    }
    publish(draft, bytes, &target, existing).map(|_| Written(remarks))
}

/// Fails unless `path` is a plain file that this user may write. A rename would replace even a
/// read-only file, so this has to be checked separately.
pub(super) fn check_writable(path: &Path) -> io::Result<()> {
    let file = fs::metadata(path)?;
    if !file.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    if file.permissions().readonly() {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    fs::File::options().write(true).open(path).map(drop)
}

/// Copies a file to the first numbered name beside it that is free.
fn back_up(path: &Path) -> io::Result<PathBuf> {
    let ending = path.extension().map(|ending| format!(".{}", ending.display()));
    let numbered =
        |number| path.with_extension(format!("{number}{}", ending.as_deref().unwrap_or("")));
    let free = (1..u32::MAX).map(numbered).find(|copy| !copy.exists() && !copy.is_symlink());
    let copy = free.ok_or(io::ErrorKind::AlreadyExists)?;
    publish(draft_like(path)?, &fs::read(path)?, &copy, Existing::Refuse).map(|_| copy)
}

/// A temporary file beside the target. It is made as any new file is, so that
/// it gets the usual permissions and not a temporary file's.
fn draft_for(target: &Path) -> io::Result<NamedTempFile> {
    let create = |path: &Path| fs::File::create_new(path);
    tempfile::Builder::new().prefix(".bungalow-").make_in(folder_of(target), create)
}

/// An empty temporary file beside `model`, with its permissions and, as far as is allowed, its
/// owner, group and ACL.
fn draft_like(model: &Path) -> io::Result<NamedTempFile> {
    let (draft, old) = (draft_for(model)?, fs::metadata(model)?);
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Any member of a group may set a file's group, but only root may set its owner. These are
        // two calls, so that failing to set the owner does not lose the group too.
        fchown(&draft, None, Some(old.gid())).ok();
        fchown(&draft, Some(old.uid()), None).ok();
    }
    #[cfg(target_os = "linux")]
    {
        use rustix::fs::{XattrFlags, fsetxattr, getxattr};
        const ACL: &str = "system.posix_acl_access";
        const LONGEST_ATTRIBUTE: usize = 1 << 16;
        let mut acl = vec![0; LONGEST_ATTRIBUTE];
        if let Ok(length) = getxattr(model, ACL, &mut acl) {
            fsetxattr(&draft, ACL, &acl[..length], XattrFlags::empty()).ok();
        }
    }
    draft.as_file().set_permissions(old.permissions())?;
    Ok(draft)
}

/// Writes `bytes` to a temporary file, syncs it and renames it to `target`. On failure the
/// temporary file is deleted.
pub(super) fn publish(
    mut draft: NamedTempFile,
    bytes: &[u8],
    target: &Path,
    existing: Existing,
) -> io::Result<fs::File> {
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    let file = match existing {
        Existing::Replace | Existing::BackUp => draft.persist(target)?,
        Existing::Refuse => draft.persist_noclobber(target)?,
    };
    // Syncing the folder makes the rename survive a crash. Not every system can sync a folder.
    fs::File::open(folder_of(target)).and_then(|folder| folder.sync_all()).ok();
    Ok(file)
}

pub(super) fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Follows symbolic links to the file that `path` finally names, which need not exist yet.
pub(super) fn through_links(path: &Path) -> io::Result<PathBuf> {
    /// As many as Linux follows.
    const MAX_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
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
    fn each_backup_has_a_name_of_its_own_and_is_as_private_as_the_file() -> io::Result<()> {
        let folder = tempfile::tempdir()?;
        let file = |name| folder.path().join(name);
        fs::write(file("run.jsonl"), "first")?;
        fs::set_permissions(file("run.jsonl"), fs::Permissions::from_mode(0o600))?;
        for text in ["second", "third"] {
            _ = write(&file("run.jsonl"), text.as_bytes(), Existing::BackUp)?;
        }
        for (name, text) in
            [("run.1.jsonl", "first"), ("run.2.jsonl", "second"), ("run.jsonl", "third")]
        {
            assert_eq!(fs::read_to_string(file(name))?, text);
            assert_eq!(fs::metadata(file(name))?.permissions().mode() & 0o777, 0o600);
        }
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
