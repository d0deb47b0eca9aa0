//! Noticing that a file has changed on disk.

use std::fs;
use std::path::Path;
use std::time::{Duration, SystemTime};

/// Follows a file by its path, so that an editor's renaming a new one over it is seen.
#[derive(Debug, Default)]
pub(super) struct Watcher {
    seen: Option<Stamp>,
    is_settling: bool,
    since_look: Duration,
}

impl Watcher {
    const INTERVAL: Duration = Duration::from_millis(80);

    pub(super) fn new(path: Option<&Path>) -> Self {
        Self { seen: path.and_then(Stamp::of), ..Self::default() }
    }

    /// Whether the file has changed and then stayed the same for a moment, as a half-written one doesn't.
    pub(super) fn has_news(&mut self, path: &Path, elapsed: Duration) -> bool {
        self.since_look += elapsed;
        if self.since_look < Self::INTERVAL {
            return false;
        }
        let (stamp, was_settling) = (Stamp::of(path), self.is_settling);
        *self = Self { is_settling: stamp != self.seen, seen: stamp, since_look: Duration::ZERO };
        was_settling && !self.is_settling && stamp.is_some()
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
        let file = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
        Some(Self {
            length: file.len(),
            modified: file.modified().ok(),
            #[cfg(unix)]
            identity: (file.ino(), file.ctime(), file.ctime_nsec()),
        })
    }
}
