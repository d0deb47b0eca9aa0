//! A level and its navigation as JSON, for a game in any engine. `docs/export.md` has the fields.
//!
//! `stops` are the waypoints with the clear legs between them. `step` leads from each cell to one,
//! `next` from there to each room, and `errands` on from a key. `shortcuts` adds stops where
//! trips are long, and `guide` puts it all together.

mod errands;
mod fields;
mod guide;
mod next;
mod object;
mod shortcuts;
mod step;
mod stops;
mod work;
mod write;

pub use write::to_json;
