//! Noticing that files have changed.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

/// Polls files for changes. It goes by their paths, so it also notices an editor that saves by
/// renaming a new file over the old one.
#[derive(Debug, Default)]
pub(crate) struct Watcher {
    seen: BTreeMap<PathBuf, Option<Stamp>>,
    /// Whether the last poll found a change, which is reported once a poll finds no more.
    is_settling: bool,
    since_poll: Duration,
}

impl Watcher {
    /// The time between polls is at least `MIN_INTERVAL`, and grows by `INTERVAL_PER_FILE` with the
    /// number of files, so that a thousand files are polled twice a second.
    const MIN_INTERVAL: Duration = Duration::from_millis(80);
    const INTERVAL_PER_FILE: Duration = Duration::from_micros(500);

    /// Sets the files to watch. A file that was already watched keeps its last stamp, so that no
    /// change is missed.
    pub(crate) fn watch(&mut self, paths: impl IntoIterator<Item = PathBuf>) {
        let stamped = paths.into_iter().map(|path| {
            let stamp = self.seen.get(&path).copied().unwrap_or_else(|| Stamp::of(&path));
            (path, stamp)
        });
        self.seen = stamped.collect();
    }

    /// Polls if that is due. Returns true once the files have changed and then stayed the same for
    /// one interval, so that a half-written file is not reported.
    pub(crate) fn has_changed(&mut self, elapsed: Duration) -> bool {
        self.since_poll += elapsed;
        if self.since_poll
            < Self::MIN_INTERVAL.max(Self::INTERVAL_PER_FILE * self.seen.len() as u32)
        {
            return false;
        }
        let was_settling = std::mem::take(&mut self.is_settling);
        self.since_poll = Duration::ZERO;
        for (path, seen) in &mut self.seen {
            let stamp = Stamp::of(path);
            self.is_settling |= std::mem::replace(seen, stamp) != stamp;
        }
        was_settling && !self.is_settling
    }
}

/// The metadata by which a change to a file is noticed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
    /// The inode, and the `ctime` in seconds and nanoseconds. They tell apart two versions with the
    /// same length and modification time.
    #[cfg(unix)]
    identity: (u64, i64, i64),
}

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;
        let file = fs::metadata(path).ok().filter(|it| it.is_file() || it.is_dir())?;
        Some(Self {
            length: file.len(),
            modified: file.modified().ok(),
            #[cfg(unix)]
            identity: (file.ino(), file.ctime(), file.ctime_nsec()),
        })
    }
}
