//! Asking about waypoints, links and rooms.

use std::sync::Arc;

use super::{Navigator, Profile};
use crate::grid::Cell;
use crate::level::WaypointSpec;
use crate::waypoints::{Graph, Link, Room, Waypoint, WaypointId};

const FEWER: &str = "write fewer waypoints or rooms, or list the links under [links]";
const IN_PARTS: &str = "export the level in smaller parts";

/// What was asked for would be too large to be of use, or take too long.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TooMany {
    /// Links in one listing.
    #[error("the level has more links than the limit of 1,000,000 for one listing; {FEWER}")]
    Links,
    /// Entries of the table in one listing.
    #[error("the level has more table rows than the limit of 1,000,000 for one listing; {FEWER}")]
    Rows,
    /// Waypoints to write out.
    #[error("the level has more waypoints than the limit of 20,000 that a map may list; {FEWER}")]
    Waypoints,
    /// Links to work out the traffic on.
    #[error(
        "the level has more links between far places than its traffic can be worked out for; {FEWER}"
    )]
    Tangles,
    /// Sets of keys to search through for one route.
    #[error(
        "a route that fetches its keys is past the limit for one search; use fewer keys that can be taken in any order"
    )]
    KeySets,
    /// Cells to make lookups for.
    #[error("the level has more cells than the limit of 4,194,304 for `step`; {IN_PARTS}")]
    LookupCells,
    /// Entries of the lookups.
    #[error("`next` would have more entries than the limit of 2,000,000; {IN_PARTS}")]
    LookupEntries,
    /// Cells to search in making the lookups.
    #[error("making `next` takes more than the limit of 100,000,000 cells searched; {IN_PARTS}")]
    LookupWork,
}

impl TooMany {
    pub(super) const MAX_LISTED: usize = 1_000_000;
}

impl Navigator {
    /// The author's waypoints in their order, and then the found ones.
    pub fn waypoints(&self) -> &[Waypoint] {
        self.graph().waypoints()
    }

    /// The waypoint of an id. One from another navigator, or from before an edit, may have none.
    pub fn waypoint(&self, id: WaypointId) -> Option<&Waypoint> {
        self.waypoints().get(id.index())
    }

    /// The settings of a waypoint, if it is one that the author has written.
    pub(crate) fn written_waypoint(&self, id: WaypointId) -> Option<&WaypointSpec> {
        self.level.settings().waypoints.get(id.index())
    }

    /// The cells at which a link starts and ends, unless it is another level's.
    pub fn ends_of(&self, link: &Link) -> Option<(Cell, Cell)> {
        Some((self.waypoint(link.from)?.cell, self.waypoint(link.to)?.cell))
    }

    /// The waypoint of a name.
    pub fn waypoint_named(&self, name: &str) -> Option<&Waypoint> {
        self.graph().named(name).map(|id| self.graph().waypoint(id))
    }

    /// The waypoint on a cell; the first, if there are several.
    pub fn waypoint_at(&self, cell: Cell) -> Option<&Waypoint> {
        self.graph().at(cell).first().map(|&id| self.graph().waypoint(id))
    }

    /// The links that leave a waypoint, blocked ones included. An unknown id has none.
    pub fn links(&self, from: WaypointId) -> Arc<[Link]> {
        self.waypoint(from).map_or_else(Arc::default, |_| self.graph().links(self.grid(), from))
    }

    /// Every link, unless there are more than a million.
    pub(super) fn all_links(&self) -> Result<Vec<Link>, TooMany> {
        let mut links = Vec::with_capacity(self.count_links()?);
        self.waypoints().iter().for_each(|from| links.extend_from_slice(&self.links(from.id)));
        Ok(links)
    }

    /// Every link. If there are more than a million, only enough of them to connect the same waypoints.
    pub fn links_or_skeleton(&self) -> Vec<Link> {
        self.all_links().unwrap_or_else(|_| self.graph().skeleton(self.grid()))
    }

    /// The number of links, or an error above a million. Counting is far quicker than tracing them.
    pub(crate) fn count_links(&self) -> Result<usize, TooMany> {
        let (graph, mut count) = (self.graph(), 0);
        for waypoint in graph.waypoints() {
            count += graph.targets(self.grid(), waypoint.id).len();
            if count > TooMany::MAX_LISTED {
                return Err(TooMany::Links);
            }
        }
        Ok(count)
    }

    /// The listed rooms in the order of their keys, and then the found ones.
    pub fn rooms(&self) -> &[Room] {
        &self.layout().rooms
    }

    /// The number in [`rooms`](Self::rooms) of the room that a cell is in.
    pub fn room_at(&self, cell: Cell) -> Option<usize> {
        self.layout().room_at(cell)
    }

    /// The id of the waypoint on a cell, working out as little as it can. It tries the author's
    /// waypoints, then the found ones, and last those that are added to lead round locked doors. In
    /// a game of several maps, only the author's count.
    pub(crate) fn waypoint_id_at(&self, cell: Cell) -> Option<WaypointId> {
        let found =
            || self.layout().graph.at(cell).first().or_else(|| self.graph().at(cell).first());
        let is_one_map = self.level.settings().map_of(cell).is_none();
        self.names.waypoint_at(cell).or_else(|| is_one_map.then(found)?.copied())
    }

    /// The current id of the waypoint that had this id and cell before some edits, unless it has gone.
    pub(crate) fn waypoint_again(&self, id: WaypointId, cell: Cell) -> Option<WaypointId> {
        let has_it = |graph: &Graph| graph.at(cell).contains(&id);
        let is_listed = self.written_waypoint(id).is_some_and(|it| it.at == cell);
        if is_listed || has_it(&self.layout().graph) || has_it(self.graph()) {
            return Some(id);
        }
        self.waypoint_id_at(cell)
    }

    /// A walkable position from which an agent's body covers a cell. It may not be reachable.
    pub(crate) fn standing_over(&self, cell: Cell, profile: Profile) -> Option<Cell> {
        let finder = self.finder(profile);
        profile.covering(cell).find(|&stand| finder.grid().tile(stand).is_walkable())
    }
}
