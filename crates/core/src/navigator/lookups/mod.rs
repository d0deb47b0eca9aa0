//! Tables that take an agent from any cell to any room with no search, for a game in any engine.
//!
//! `stops` are the waypoints, with the clear legs between them. `step` leads from each cell to one,
//! `next` from there to each room, and `keys` on from a key. Where the level's waypoints leave a gap
//! or a detour, more are added.

mod keys;
mod next;
mod step;
mod stops;
mod tables;
mod work;

pub use stops::Stop;
pub(super) use tables::Effort;
pub use tables::{Lookups, StopRoute};
