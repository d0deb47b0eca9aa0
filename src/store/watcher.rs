//! Noticing that files have changed.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

/// Follows files by their paths, so that an editor's renaming a new one over one of them is seen.
#[derive(Debug, Default)]
pub(crate) struct Watcher {
    seen: BTreeMap<PathBuf, Option<Stamp>>,
    is_settling: bool,
    since_poll: Duration,
}

impl Watcher {
    /// The least time from one look to the next, and the time for each file, so that a thousand are
    /// looked at twice a second.
    const MIN_INTERVAL: Duration = Duration::from_millis(80);
    const INTERVAL_PER_FILE: Duration = Duration::from_micros(500);

    /// A file that it followed already keeps what was seen of it, so that no change is missed.
    pub(crate) fn watch(&mut self, paths: impl IntoIterator<Item = PathBuf>) {
        let stamped = paths.into_iter().map(|path| {
            let stamp = self.seen.get(&path).copied().unwrap_or_else(|| Stamp::of(&path));
            (path, stamp)
        });
        self.seen = stamped.collect();
    }

    /// Whether the files have changed and then stayed the same for a moment, as a half-written one doesn't.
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
    /// Tells apart files that were given the same time.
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
