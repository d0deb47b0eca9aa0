//! What a saved run holds. `types` is the format, and `stored` ties the working types to it.

mod stored;
mod types;

pub(super) use stored::{Stored, stored};
pub(super) use types::*;
