//! What is kept of the graph for one profile.

use std::collections::HashMap;
use std::sync::Arc;

use super::Profile;
use crate::cache::Cache;
use crate::waypoints::{Link, Table, WaypointId};

/// A big agent goes by those of a small one that is otherwise alike.
#[derive(Debug, Default)]
pub(super) struct Ways {
    pub(super) table: Table,
    pub(super) links: Cache<HashMap<WaypointId, Arc<[Link]>>>,
    /// The sequences that go by keys; or on a large level, the keys in turn from each start.
    pub(super) by_keys: Cache<HashMap<(WaypointId, WaypointId), Option<Sequence>>>,
    pub(super) fetches: Cache<HashMap<WaypointId, Arc<[Fetched]>>>,
}

type Sequence = Vec<WaypointId>;

/// A sequence, and how an agent moves that has taken the keys along it.
#[derive(Debug)]
pub(super) struct Fetched {
    pub(super) sequence: Sequence,
    pub(super) profile: Profile,
}

impl Fetched {
    pub(super) fn nothing(start: WaypointId) -> Self {
        Self { sequence: vec![start], profile: Profile::PLAIN }
    }
}
