//! What has been worked out about the graph for one profile, until the next edit.

use std::collections::HashMap;
use std::sync::Arc;

use crate::cache::Cache;
use crate::grid::Cell;
use crate::search::DistanceField;
use crate::waypoints::{Link, Sequences, WaypointId};

/// A big agent shares that of a small one that is otherwise alike.
#[derive(Debug, Default)]
pub(super) struct GraphCache {
    pub(super) sequences: Sequences,
    pub(super) links: Cache<HashMap<WaypointId, Arc<[Link]>>>,
    /// By the waypoint of the first key, and that of the goal.
    pub(super) key_tours: Cache<HashMap<(WaypointId, WaypointId), Option<KeyTour>>>,
    /// The last start that was asked about, and where the grid can lead from it.
    pub(super) reach: Cache<Option<(Cell, DistanceField)>>,
}

/// The waypoints of the keys that a route fetches, in order, and its cost from the first to its goal.
#[derive(Clone, Debug)]
pub(super) struct KeyTour {
    pub(super) keys: Vec<WaypointId>,
    pub(super) cost: f64,
}
