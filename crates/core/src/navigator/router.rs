//! A navigator and an asker's memory: all that finding a route takes.

use super::finders::Finder;
use super::{Memory, Navigator, Profile, Routing};
use crate::grid::Cell;
use crate::search::{DistanceField, Path, Query};
use crate::waypoints::WaypointId;

pub struct Router<'a> {
    pub(crate) navigator: &'a Navigator,
    memory: &'a mut Memory,
}

impl Navigator {
    /// Lends a router with memory that no other thread is using.
    pub fn with_router<T>(&self, work: impl FnOnce(&mut Router<'_>) -> T) -> T {
        let mut memory = self.spare_memory.lock().pop().unwrap_or_default();
        let result = work(&mut Router::new(self, &mut memory));
        self.spare_memory.lock().push(memory);
        result
    }

    /// The waypoint nearest to a cell by walking, so never one behind a wall.
    pub fn nearest_waypoint(&mut self, cell: Cell) -> Option<WaypointId> {
        self.with_router(|router| router.nearest_waypoint(cell, Profile::PLAIN))
    }
}

impl<'a> Router<'a> {
    /// A run's memory must have been told of every change to the navigator's tiles.
    pub(crate) const fn new(navigator: &'a Navigator, memory: &'a mut Memory) -> Self {
        Self { navigator, memory }
    }

    pub(crate) fn finder(&self, profile: Profile) -> Finder<'a> {
        self.navigator.finder(profile)
    }

    pub(crate) fn query<T>(
        &mut self,
        profile: Profile,
        ask: impl FnOnce(&mut Query<'_>) -> T,
    ) -> T {
        ask(&mut self.memory.query(self.navigator, &self.navigator.finder(profile), profile))
    }

    pub(crate) fn find(&mut self, from: Cell, to: Cell, profile: Profile) -> Path {
        self.query(profile, |query| query.find(from, to))
    }

    /// The waypoint that is nearest by walking. A big agent need only cover it.
    pub(crate) fn nearest_waypoint(&mut self, cell: Cell, profile: Profile) -> Option<WaypointId> {
        let (graph, width) = (self.navigator.graph(), profile.size().min(64) as i32);
        let covered = |corner: Cell| {
            let first = |y| Cell::new(graph.cells().next_set(corner.x, y), y);
            (corner.y..corner.y + width).map(first).find(|mark| mark.x < corner.x + width)
        };
        if width == 1 && !graph.at(cell).is_empty() {
            return Some(graph.at(cell)[0]);
        }
        let way = self.query(profile, |query| query.find_nearest(cell, |at| covered(at).is_some()));
        graph.at(covered(*way.cells().last()?)?).first().copied()
    }

    /// The waypoint from which a cell is nearest, for an agent of one cell.
    pub(super) fn nearest_waypoint_before(
        &mut self,
        cell: Cell,
        profile: Profile,
    ) -> Option<WaypointId> {
        let (finder, graph) = (self.finder(profile), self.navigator.graph());
        if !finder.grid().is_directed() {
            return self.nearest_waypoint(cell, profile);
        }
        let nearest =
            DistanceField::nearest_before(finder.grid(), cell, |at| graph.cells().get(at));
        graph.at(nearest?).first().copied()
    }

    /// Where an agent can stand so as to cover a cell, as far as it can get there from `from`. A
    /// small agent is taken to be able to.
    pub(crate) fn standing_within_reach(
        &mut self,
        from: Cell,
        cell: Cell,
        profile: Profile,
    ) -> Option<Cell> {
        let is_small = profile.size() == 1;
        let options = Routing::default().profile(profile);
        // One that can't be told is not ruled out, so that the route to it says so in its turn.
        let mut may_reach = |stand| {
            self.find_errand(from, &[], stand, options).outcome().is_reachable() != Some(false)
        };
        profile.covering(cell).find(|&stand| is_small || may_reach(stand))
    }
}
