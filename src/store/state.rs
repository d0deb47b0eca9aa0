//! The user's state folder, which holds recovery files and rescued recordings.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// The folder for the program's state. Earlier releases have left recovery files in it, so it must
/// not move. It is worked out by hand because the usual crates ignore `XDG_STATE_HOME` on Windows.
pub(crate) fn state_folder() -> PathBuf {
    let variable = |name| env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    let state = variable("XDG_STATE_HOME").or_else(|| variable("LOCALAPPDATA"));
    state
        .or_else(|| Some(env::home_dir()?.join(".local/state")))
        .unwrap_or_else(env::temp_dir)
        .join("bungalow")
}

/// Makes a folder that only this user can read, unless it is there.
pub(super) fn make_private(folder: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}
