//! Finds a route by any mode; here, those that go by the grid alone.

use super::{Navigator, PlaceError, Reason, Route, RouteOptions};
use crate::grid::{Cell, Point};
use crate::level::{Mode, Place};
use crate::motion::{Body, Obstacles, Potential, Shape, linear_path};
use crate::search::{Outcome, smooth};

/// The length of a step when steering, in cells.
pub(crate) const STRIDE: f64 = 0.5;

/// A trip with its ends worked out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Trip {
    pub(crate) from: Cell,
    pub(crate) to: Cell,
    /// The room that is the goal, where that matters to the mode.
    pub(crate) room: Option<usize>,
}

impl Navigator {
    /// Where a big agent stands to be in a room: anywhere that covers its waypoint, at `cell`.
    /// `None` for a small agent or another kind of place, which is stood on exactly.
    pub(crate) fn standing_in_room(
        &mut self,
        place: &Place,
        cell: Cell,
        size: usize,
    ) -> Option<Cell> {
        let is_loose = size > 1 && self.room_meant(place).is_some();
        is_loose.then(|| self.standing_over(cell, size)).flatten()
    }

    /// A route between two places.
    ///
    /// To a room, a table route looks up the entry for the room that it starts in, and joins that
    /// sequence without going back to a waypoint that is behind it. Any other trip by table or
    /// walk joins and leaves the graph at the waypoints nearest by walking.
    ///
    /// # Errors
    /// If a place is not in the level. That there is no way is no error, but an [`Outcome`].
    pub fn route(
        &mut self,
        from: impl Into<Place>,
        to: impl Into<Place>,
        options: RouteOptions,
    ) -> Result<Route, PlaceError> {
        let goal = to.into();
        let (from, to) = (self.locate(from)?, self.locate(&goal)?);
        let room = if options.mode == Mode::Table { self.room_meant(&goal) } else { None };
        Ok(self.plan(Trip { from, to, room }, options))
    }

    pub(crate) fn plan(&mut self, trip: Trip, options: RouteOptions) -> Route {
        let Trip { from, to, .. } = trip;
        let blocked = Outcome::of_blocked_end(self.finder(options.size).grid(), from, to);
        let route = match (blocked, options.mode) {
            (Some(outcome), _) => Route::none(outcome, self.explain_grid(from, to, options.size)),
            (None, Mode::Table) => self.by_table(trip, options.size),
            (None, Mode::Walk) => self.by_walk(trip, options),
            (None, Mode::Linear | Mode::Potential) => self.by_steering(trip, options),
            (None, _) => self.by_search(trip, options),
        };
        if !options.partial || !matches!(route.outcome, Outcome::Unreachable | Outcome::GoalBlocked)
        {
            return route;
        }
        let nearest = self.finder(options.size).find_partial(from, to);
        let end = nearest.cells().last().copied().filter(|&end| end != to);
        let near = end.map(|to| self.plan(Trip { from, to, room: None }, options.partial(false)));
        let near =
            near.filter(|near| !near.path.is_empty()).unwrap_or_else(|| Route::starting(from));
        Route { outcome: Outcome::Partial, reason: route.reason, ..near }
    }

    fn by_search(&mut self, Trip { from, to, .. }: Trip, options: RouteOptions) -> Route {
        let finder = self.finder(options.size);
        let found = finder.find(from, to);
        let expanded = found.expanded();
        if !found.is_found() {
            return Route {
                expanded,
                ..Route::none(found.outcome(), self.explain_grid(from, to, options.size))
            };
        }
        let grid = finder.grid();
        let cells = if options.smooth { smooth(grid, found.cells()) } else { found.into_cells() };
        let cost = grid.path_cost(&cells);
        Route::over(cells, cost, expanded)
    }

    fn by_steering(&mut self, Trip { from, to, .. }: Trip, options: RouteOptions) -> Route {
        let grid = self.finder(options.size).grid();
        let (mut body, goal) = (Body::new(from.into(), Shape::point()), Point::from(to));
        body.heading = (goal - body.position).angle();
        let attempt = match options.mode {
            Mode::Linear => linear_path(&body, goal, STRIDE, &Obstacles::of_grid(grid)),
            _ => Potential::default().path(&body, goal, STRIDE, &Obstacles::of_grid(grid)),
        };
        let mut path: Vec<Point> = Vec::new();
        for &point in attempt.track.points() {
            if let [.., before, last] = path[..]
                && (last - before).dot(point - last)
                    > before.distance(last) * last.distance(point) * (1.0 - 1e-12)
            {
                path.pop();
            }
            path.push(point);
        }
        let end = path.last().and_then(|&end| grid.footing(end)).unwrap_or(from);
        let route = Route { cost: grid.path_cost(&path), path, ..Route::starting(from) };
        if attempt.reached {
            route
        } else {
            Route { outcome: Outcome::Partial, reason: Some(Reason::Stuck(end)), ..route }
        }
    }

    /// Where an agent of a size can stand so as to cover a cell.
    pub(crate) fn standing_over(&mut self, cell: Cell, size: usize) -> Option<Cell> {
        let (grid, size) = (self.finder(size).grid(), size.min(64) as i32);
        let mut offsets =
            (0..size.max(1)).flat_map(|dy| (0..size.max(1)).map(move |dx| cell.offset(-dx, -dy)));
        offsets.find(|&stand| grid.is_walkable(stand))
    }
}
