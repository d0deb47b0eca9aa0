//! What has been worked out about the graph for one profile, until the next edit.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::cache::Cache;
use crate::grid::Cell;
use crate::search::DistanceField;
use crate::waypoints::{Link, Sequences, WaypointId};

/// A big agent shares that of a small one that is otherwise alike.
#[derive(Debug, Default)]
pub(super) struct GraphCache {
    pub(super) sequences: Sequences,
    pub(super) links: Cache<FxHashMap<WaypointId, Arc<[Link]>>>,
    /// By the waypoint of the first key, and that of the goal.
    pub(super) key_tours: Cache<FxHashMap<(WaypointId, WaypointId), Option<KeyTour>>>,
    /// The last start that was asked about, and where the grid can lead from it.
    pub(super) reach: Cache<Option<(Cell, DistanceField)>>,
}

/// What an agent looks for the nearest of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Sought {
    WaypointToGoTo,
    WaypointToComeFrom,
    /// A cell on the line of the table's entry for two rooms.
    Line(usize, usize),
}

/// The waypoints of the keys that a route fetches, in order, and what the route costs.
#[derive(Clone, Debug)]
pub(super) struct KeyTour {
    pub(super) keys: Vec<WaypointId>,
    pub(super) cost: f64,
}
