//! Finds a route by any mode; here, those that go by the grid alone.

use std::sync::Arc;

use super::{Navigator, PlaceError, Profile, Reason, Route, RouteOptions, Router, Trip};
use crate::grid::{Cell, Point};
use crate::level::{Mode, Place};
use crate::motion::{Body, Obstacles, Potential, Shape, linear_path};
use crate::search::{Outcome, smooth};
use crate::waypoints::{Link, WaypointId};

/// The length of a step when steering, in cells.
pub(crate) const STRIDE: f64 = 0.5;

impl Navigator {
    /// A route between two places. Many threads can ask at once.
    ///
    /// To a room, a table route looks up the entry for the room that it starts in, and joins that
    /// sequence without going back to a waypoint that is behind it. Any other trip by table or
    /// walk joins and leaves the graph at the waypoints nearest by walking; by table, it does not
    /// double back to one unless the author has written its links.
    ///
    /// # Errors
    /// If a place is not in the level. That there is no way is no error, but an [`Outcome`].
    pub fn find_route(
        &self,
        from: impl Into<Place>,
        to: impl Into<Place>,
        options: RouteOptions,
    ) -> Result<Route, PlaceError> {
        let goal = to.into();
        let (from, to) = (self.locate(from)?, self.locate(&goal)?);
        let room = if options.mode == Mode::Table { self.room_meant(&goal) } else { None };
        Ok(self.with_router(|router| router.plan(Trip { from, to, room }, options)))
    }

    /// The same as [`find_route`](Self::find_route).
    ///
    /// # Errors
    /// If a place is not in the level.
    pub fn route(
        &mut self,
        from: impl Into<Place>,
        to: impl Into<Place>,
        options: RouteOptions,
    ) -> Result<Route, PlaceError> {
        self.find_route(from, to, options)
    }
}

impl Router<'_> {
    pub(crate) fn plan(&mut self, trip: Trip, options: RouteOptions) -> Route {
        let Trip { from, to, .. } = trip;
        let blocked = Outcome::of_blocked_end(self.finder(options.profile).grid(), from, to);
        let route = match (blocked, options.mode) {
            (Some(outcome), _) => {
                Route::none(outcome, self.explain_grid(from, to, options.profile))
            }
            (None, Mode::Table) => self.by_table(trip, options.profile),
            (None, Mode::Walk) => self.by_walk(trip, options),
            (None, Mode::Linear | Mode::Potential) => self.by_steering(trip, options),
            (None, _) => self.by_search(trip, options),
        };
        if !options.partial || !matches!(route.outcome, Outcome::Unreachable | Outcome::GoalBlocked)
        {
            return route;
        }
        let nearest = self.query(options.profile, |query| query.find_partial(from, to));
        let end = nearest.cells().last().copied().filter(|&end| end != to);
        let near = end.map(|to| self.plan(Trip { from, to, room: None }, options.partial(false)));
        let near =
            near.filter(|near| !near.path.is_empty()).unwrap_or_else(|| Route::starting(from));
        Route { outcome: Outcome::Partial, reason: route.reason, ..near }
    }

    fn by_search(&mut self, Trip { from, to, .. }: Trip, options: RouteOptions) -> Route {
        let finder = self.finder(options.profile);
        let found = self.find(from, to, options.profile);
        let expanded = found.expanded();
        if !found.is_found() {
            return Route {
                expanded,
                ..Route::none(found.outcome(), self.explain_grid(from, to, options.profile))
            };
        }
        let grid = finder.grid();
        let cells = if options.smooth { smooth(grid, found.cells()) } else { found.into_cells() };
        let cost = grid.path_cost(&cells);
        Route::over(cells, cost, expanded)
    }

    fn by_steering(&mut self, Trip { from, to, .. }: Trip, options: RouteOptions) -> Route {
        let finder = self.finder(options.profile);
        let grid = finder.grid();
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

    /// The links that a walker, which is on the floor of `here`, draws from at a waypoint.
    /// If it can take none, the reason.
    pub(crate) fn links_for_walker(
        &mut self,
        at: WaypointId,
        here: Cell,
        profile: Profile,
    ) -> Result<Arc<[Link]>, Reason> {
        let all = self.navigator.links(at);
        let Some(first) = all.iter().find(|link| link.is_for_walkers()) else {
            return Err(self.navigator.explain_rest(at));
        };
        if profile.size() == 1 {
            return Ok(all);
        }
        let fits = |link: &&Link| {
            link.is_for_walkers()
                && self
                    .standing_within_reach(here, self.navigator.waypoint(link.to).cell, profile)
                    .is_some()
        };
        let links: Arc<[Link]> = all.iter().filter(fits).copied().collect();
        if links.is_empty() {
            return Err(self.explain_grid(here, self.navigator.waypoint(first.to).cell, profile));
        }
        Ok(links)
    }

    /// The trip of an agent that is sent to a place, unless that is not in the level.
    pub(crate) fn trip(
        &mut self,
        from: Cell,
        goal: &Place,
        mode: Mode,
        profile: Profile,
    ) -> Option<Trip> {
        let cell = self.navigator.find_place(goal)?;
        let room = (mode == Mode::Table || profile.size() > 1)
            .then(|| self.navigator.room_meant(goal))
            .flatten();
        // In a room, a big agent need only cover the waypoint.
        let stand = room.and_then(|_| {
            self.standing_within_reach(from, cell, profile)
                .or_else(|| self.navigator.standing_over(cell, profile))
        });
        Some(Trip { from, to: stand.unwrap_or(cell), room: room.filter(|_| mode == Mode::Table) })
    }
}
