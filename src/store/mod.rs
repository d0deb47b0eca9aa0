//! Where maps are kept: finding one by its name, replacing a file safely, recordings and recovery files.

mod atomic;
mod origin;
mod recordings;
mod recovery;

pub(crate) use atomic::{Existing, Written, survive_size_limits, write};
pub(crate) use origin::{OpenError, Origin};
pub(crate) use recordings::{check_recordable, open_recording};
pub(crate) use recovery::{Base, Recoveries, Recovery};
