//! Finds a route by any mode; here, those that go by the grid alone.

use std::sync::Arc;

use super::{Navigator, PlaceError, Profile, Reason, Route, RouteOptions, Router, Trip};
use crate::grid::{Cell, Cost, Point};
use crate::level::{AgentSpec, Mode, Place, did_you_mean};
use crate::motion::{Body, Obstacles, Potential, Shape, linear_path};
use crate::search::{Goal, KeySearch, Outcome, Pathfinder, Reach, places_passed, smooth};
use crate::waypoints::{Link, WaypointId};

/// The length of a step when steering, in cells.
pub(crate) const STRIDE: f64 = 0.5;

impl Navigator {
    /// A route between two places. Many threads can ask at once.
    ///
    /// To a room, a table route looks up the entry for the room that it starts in, and joins that
    /// sequence without going back to a waypoint that is behind it. Any other trip by table or
    /// walk joins and leaves the graph at the waypoints nearest by walking; by table, it does not
    /// double back to one unless its links run one way.
    ///
    /// # Errors
    /// If a place is not in the level. That there is no way is no error, but an [`Outcome`].
    pub fn find_route(
        &self,
        from: impl Into<Place>,
        to: impl Into<Place>,
        options: RouteOptions,
    ) -> Result<Route, PlaceError> {
        self.find_route_via(from, &[], to, options)
    }

    /// A route that goes by some places in order. It fetches a key on whichever leg that is cheapest.
    ///
    /// # Errors
    /// If a place is not in the level.
    pub fn find_route_via(
        &self,
        from: impl Into<Place>,
        via: &[Place],
        to: impl Into<Place>,
        options: RouteOptions,
    ) -> Result<Route, PlaceError> {
        let goal = to.into();
        let (from, to) = (self.locate(from)?, self.locate(&goal)?);
        let via: Vec<_> = via.iter().map(|place| self.locate(place)).collect::<Result<_, _>>()?;
        let room = if options.mode == Mode::Table { self.room_meant(&goal) } else { None };
        Ok(self.with_router(|router| router.plan(Trip { from, to, room }, &via, options)))
    }

    /// Every cell that can be reached from a place for at most a cost, which may be infinite. Of the
    /// options, those that say how the agent moves count.
    ///
    /// # Errors
    /// If the place is not in the level.
    #[doc(alias = "movement range", alias = "Dijkstra map")]
    pub fn reach(
        &self,
        from: impl Into<Place>,
        cost: f64,
        options: RouteOptions,
    ) -> Result<Reach, PlaceError> {
        let (from, finder) = (self.locate(from)?, self.finder(options.profile));
        Ok(KeySearch { grid: finder.grid(), from, turn: options.turn }.reach(cost))
    }

    /// The options for an A* route of one of the level's agents: its size, costs, keys and turn cost.
    /// They are for this navigator and its clones. Ask again after an edit of the legend, which may
    /// give the keys other numbers.
    ///
    /// # Errors
    /// If there is no agent of that name.
    pub fn options_of(&self, agent: &str) -> Result<RouteOptions, PlaceError> {
        let agents = &self.level.settings().agents;
        let agent = if agent == "@" { AgentSpec::YOU } else { agent };
        let spec =
            agents.iter().find(|spec| spec.name == agent).ok_or_else(|| PlaceError::NoAgent {
                name: agent.to_owned(),
                advice: did_you_mean(agent, agents.iter().map(|spec| spec.name.as_str())),
            })?;
        Ok(RouteOptions::default().profile(self.profile_of(spec)).turn_cost(spec.turn_cost))
    }

    /// A new pathfinder for the grid as an agent that moves by these options meets it.
    pub fn pathfinder_for(&self, options: RouteOptions) -> Pathfinder {
        Pathfinder::new(self.finder(options.profile).grid().clone())
            .with_turn_cost(Cost::to_f64(options.turn))
    }

    /// An agent's profile at its start.
    pub(crate) fn profile_of(&self, agent: &AgentSpec) -> Profile {
        Profile::of(agent, self.level.settings().legend.keys_named(&agent.keys))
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
    pub(crate) fn plan(&mut self, trip: Trip, via: &[Cell], options: RouteOptions) -> Route {
        let finder = self.finder(options.profile);
        let is_lookup = options.mode == Mode::Table && via.is_empty();
        let route = if let Some(route) = is_lookup.then(|| self.by_entry(trip, options)).flatten() {
            route
        } else if self.is_errand(via, options) {
            self.by_errand(trip, via, options)
        } else {
            self.plan_leg(trip, options)
        };
        if options.partial && matches!(route.outcome, Outcome::Unreachable | Outcome::GoalBlocked) {
            let near = self.as_near_as_can_be(trip, via, options.partial(false));
            if near.outcome == Outcome::OverLimit {
                return near;
            }
            return Route { outcome: Outcome::Partial, reason: route.reason, ..near };
        }
        route.noting_keys(finder.grid())
    }

    /// The route that ends where a partial path does.
    fn as_near_as_can_be(&mut self, trip: Trip, via: &[Cell], options: RouteOptions) -> Route {
        let goal = Goal::at(trip.to).via(via.iter().copied()).partial(true);
        let path =
            self.query(options.profile, |query| query.answer(trip.from, &goal, options.turn));
        if path.outcome() == Outcome::OverLimit {
            return Route::none(Outcome::OverLimit, Reason::OverLimit);
        }
        // Where the grid has a whole path, it is the mode that can't get there.
        let end = path.cells().last().filter(|_| !path.is_found());
        let via = &via[..places_passed(path.cells(), via).count()];
        let near = end.map(|&to| self.plan(Trip { to, room: None, ..trip }, via, options));
        near.filter(|near| !near.path.is_empty() || near.outcome == Outcome::OverLimit)
            .unwrap_or_else(|| Route::starting(trip.from))
    }

    /// A route on which no key is fetched.
    pub(super) fn plan_leg(&mut self, trip: Trip, options: RouteOptions) -> Route {
        let Trip { from, to, .. } = trip;
        let blocked = Outcome::of_blocked_end(self.finder(options.profile).grid(), from, to);
        match (blocked, options.mode) {
            (Some(outcome), _) => {
                Route::none(outcome, self.explain_grid(from, to, options.profile))
            }
            (None, Mode::Table) => self.by_table(trip, options.profile),
            (None, Mode::Walk) => self.by_walk(trip, options),
            (None, Mode::Linear | Mode::Potential) => self.by_steering(trip, options),
            (None, _) => self.by_search(trip, options),
        }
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
        if options.smooth {
            return Route::over(grid, smooth(grid, found.cells()), expanded);
        }
        // A path's own cost is in fixed point, and differs in the tenth digit from that of its legs.
        let cost = if found.portals().is_empty() {
            grid.cost_of_steps(found.cells())
        } else {
            found.cost()
        };
        Route { cost, ..Route::of_path(found) }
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
                && last.is_between(before, point)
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
        let all = self.navigator.links_for(at, profile);
        let Some(first) = all.iter().find(|link| link.is_for_walkers()) else {
            return Err(self.navigator.explain_rest(at, profile));
        };
        if profile.size() == 1 {
            return Ok(all);
        }
        let fits = |link: &&Link| {
            link.is_for_walkers()
                && self
                    .standing_within_reach(here, self.navigator.graph().cell(link.to), profile)
                    .is_some()
        };
        let links: Arc<[Link]> = all.iter().filter(fits).copied().collect();
        if links.is_empty() {
            return Err(self.explain_grid(here, self.navigator.graph().cell(first.to), profile));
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
