//! What is kept of the graph for one profile.

use std::collections::HashMap;
use std::sync::Arc;

use crate::cache::Cache;
use crate::waypoints::{Link, Table, WaypointId};

/// A big agent goes by those of a small one that is otherwise alike.
#[derive(Debug, Default)]
pub(super) struct Ways {
    pub(super) table: Table,
    pub(super) links: Cache<HashMap<WaypointId, Arc<[Link]>>>,
}
