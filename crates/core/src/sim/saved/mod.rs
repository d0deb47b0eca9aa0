//! Saving a run, and restoring it. `schema` is what is stored, and `stored` ties the working types to it.

mod run;
pub(super) mod schema;
mod stored;

pub use run::{Run, RunError};
pub(super) use stored::{Stored, stored};
