//! Where maps are kept: finding one by its name, replacing a file safely, and recovery files.

mod atomic;
mod origin;
mod recovery;

pub(crate) use atomic::{Existing, Written, survive_size_limits, write};
pub(crate) use origin::{OpenError, Origin};
pub(crate) use recovery::{Base, Recoveries, Recovery};
