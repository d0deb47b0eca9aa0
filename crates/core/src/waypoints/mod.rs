//! The waypoint graph, its route table and weighted walk, and the rooms found from a plan.
//!
//! A [`Navigator`](crate::navigator::Navigator) makes and owns these; its methods hand out the
//! types here.

mod areas;
mod builder;
mod crossings;
mod doorways;
mod graph;
mod layout;
mod link;
mod pillars;
mod placing;
mod regrouping;
mod rooms;
mod sequences;
mod sets;

pub(crate) use graph::{Graph, Links};
pub(crate) use layout::Layout;
pub(crate) use link::draw;
pub use link::{Link, Origin, Waypoint, WaypointId, odds};
pub use rooms::{Room, is_found_name, is_found_waypoint_name};
pub(crate) use sequences::Sequences;
pub(crate) use sets::DisjointSets;
