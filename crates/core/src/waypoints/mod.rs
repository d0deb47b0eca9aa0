//! The waypoint graph, its route table and weighted walk, and the rooms found from a plan.
//!
//! A [`Navigator`](crate::navigator::Navigator) makes and owns these; its methods hand out the
//! types here.

mod areas;
mod cover;
mod crossings;
mod doorways;
mod graph;
mod layout;
mod mending;
mod net;
mod placing;
mod regrouping;
mod rooms;
mod sequences;
mod sets;
mod skeleton;
mod walk;

pub(crate) use graph::{Graph, Links};
pub use graph::{Link, Origin, Waypoint, WaypointId};
pub(crate) use layout::{Layout, Written};
pub use rooms::{Room, is_found_name, is_found_waypoint_name};
pub(crate) use sequences::Sequences;
pub(crate) use sets::Sets;
pub(crate) use walk::draw;
pub use walk::odds;
