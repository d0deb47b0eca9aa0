//! Where maps are kept: finding one by its name, replacing a file safely, recordings and recovery files.

mod atomic;
mod flags;
mod origin;
mod progress;
mod recordings;
mod recovery;
mod state;
mod watcher;

pub(crate) use atomic::{Existing, Written, catch_file_size_signal, write};
pub(crate) use flags::ReadFlags;
pub(crate) use origin::{OpenError, Origin, patched};
pub(crate) use progress::Progress;
pub(crate) use recordings::{check_recordable, open_recording, rescue_recording, write_recording};
pub(crate) use recovery::{Backup, EditBase, Recoveries, Recovery, hash};
pub(crate) use state::state_folder;
pub(crate) use watcher::Watcher;
