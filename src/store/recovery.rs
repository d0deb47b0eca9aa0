//! The file that holds a map's unsaved edits, in case the program does not end by being asked to.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use super::{Existing, Origin};

/// It is in the user's state folder, since the map's own may be what can't be written to.
#[derive(Clone, Debug)]
pub(crate) struct Recovery(PathBuf);

impl Recovery {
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
        let whole = |path: &Path| {
            let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path));
            path.unwrap_or_default().to_string_lossy().into_owned()
        };
        let name = origin.path().map_or_else(|| origin.to_string(), whole);
        // FNV-1a: unlike the standard hasher, it is the same in every release.
        let hash = name.bytes().fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
        });
        let stem = Path::new(&name).file_stem().unwrap_or_default().to_string_lossy();
        let stem: String = stem.chars().filter(char::is_ascii_alphanumeric).take(40).collect();
        Self(folder.join(format!("{stem}-{hash:016x}.recovery")))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.0
    }

    pub(crate) fn keep(&self, bytes: &[u8]) -> io::Result<()> {
        self.0.parent().map_or(Ok(()), fs::create_dir_all)?;
        super::write(&self.0, bytes, Existing::Replace)
    }

    pub(crate) fn bytes(&self) -> Option<Vec<u8>> {
        fs::File::open(&self.0).and_then(bungalow::formats::read_bytes).ok()
    }

    pub(crate) fn discard(&self) {
        fs::remove_file(&self.0).ok();
    }
}
