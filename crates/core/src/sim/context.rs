//! What an agent's behaviours can use during a tick.

use super::planner::Planner;
use super::{Event, EventKind};
use crate::grid::{Cell, Grid, Keys, Point};
use crate::level::{AgentSpec, Mode, Place};
use crate::navigator::{Finder, Itinerary, Navigator, Profile, Reason, Router, Routing, Trip};

/// What one agent's behaviours can use: the run's shared state, and the agent's own settings and keys.
pub(super) struct Context<'a> {
    pub(super) navigator: &'a Navigator,
    pub(super) planner: &'a mut Planner,
    pub(super) events: &'a mut Vec<Event>,
    /// The tick being run, or between ticks the next.
    pub(super) tick: u64,
    pub(super) index: usize,
    pub(super) spec: &'a AgentSpec,
    /// The keys that it holds.
    pub(super) keys: Keys,
}

impl<'a> Context<'a> {
    pub(super) const fn profile(&self) -> Profile {
        Profile::of(self.spec, self.keys)
    }

    /// The agent's routing options for a mode.
    pub(super) const fn options(&self, mode: Mode) -> Routing {
        Routing::by(mode).profile(self.profile()).turn_cost(self.spec.turn_cost)
    }

    /// The pathfinder for the agent's profile, whose grid says where the agent can go.
    pub(super) fn finder(&self) -> Finder<'a> {
        self.navigator.finder(self.profile())
    }

    pub(super) const fn router(&mut self) -> Router<'_> {
        self.planner.router(self.navigator)
    }

    /// A cell's centre on the plane.
    pub(super) fn centre(&self, cell: Cell) -> Point {
        self.navigator.grid().centre(cell)
    }

    /// The cell that a point of the plane lies in.
    pub(super) fn cell_at(&self, point: Point) -> Cell {
        self.navigator.grid().cell_at(point)
    }

    /// The cell that the agent stands on at a point.
    pub(super) fn standing_cell(&self, point: Point) -> Cell {
        // The agent's own grid may be costly to make, and only matters near a cell's edge.
        const WELL_INSIDE: f64 = 0.49;
        let cell = self.cell_at(point);
        let is_inside = self.centre(cell).distance(point) < WELL_INSIDE;
        if is_inside { cell } else { cell_under(self.finder().grid(), point) }
    }

    /// The trip to a place, unless that is no longer in the level.
    pub(super) fn trip(&mut self, from: Point, place: &Place, mode: Mode) -> Result<Trip, Reason> {
        let (from, profile) = (self.standing_cell(from), self.profile());
        self.router()
            .trip(from, place, mode, profile)
            .ok_or_else(|| Reason::Gone(place.to_string()))
    }

    /// The trip to a place, with the cells of the places on its way.
    pub(super) fn trip_via(
        &mut self,
        from: Point,
        via: &[Place],
        goal: &Place,
        mode: Mode,
    ) -> Result<(Trip, Vec<Cell>), Reason> {
        let cells = via.iter().map(|place| Ok(self.trip(from, place, Mode::AStar)?.to));
        let cells = cells.collect::<Result<_, _>>()?;
        Ok((self.trip(from, goal, mode)?, cells))
    }

    /// A route, or `None` if there is no time for it in this tick.
    pub(super) fn route(&mut self, trip: Trip, via: &[Cell], mode: Mode) -> Option<Itinerary> {
        self.planner.route(self.navigator, self.index, trip, via, self.options(mode))
    }

    pub(super) fn report(&mut self, kind: EventKind) {
        self.events.push(Event { tick: self.tick, agent: self.index, kind });
    }
}

/// The cell that someone at a point stands on, sees from and is seen on.
pub(super) fn cell_under(grid: &Grid, point: Point) -> Cell {
    grid.standing_cell(point).unwrap_or_else(|| grid.cell_at(point))
}
