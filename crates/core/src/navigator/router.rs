//! Finds a route by any mode, with a navigator and a caller's memory. The modes that go by the grid
//! alone are here, and the others in `by_graph` and `walks`.

use std::sync::Arc;

use super::finders::Finder;
use super::graph_cache::NearestTarget;
use super::memory::OPEN_DOORS;
use super::{AgentGraph, Change, Itinerary, Memory, Navigator, Profile, Reason, Routing, Trip};
use crate::grid::{Cell, Flow, Point};
use crate::level::{Mode, Place};
use crate::motion::{Body, Obstacles, Potential, Shape, linear_path};
use crate::search::{Account, Goal, Outcome, Path, Query, places_passed, smooth};
use crate::waypoints::{Link, WaypointId};

/// Plans routes on a shared navigator, writing only to the caller's own [`Memory`].
pub(crate) struct Router<'a> {
    pub(crate) navigator: &'a Navigator,
    memory: &'a mut Memory,
}

impl<'a> Router<'a> {
    /// A router over `memory`. A run's memory must have been told of every change to the
    /// navigator's tiles.
    pub(crate) const fn new(navigator: &'a Navigator, memory: &'a mut Memory) -> Self {
        Self { navigator, memory }
    }

    /// Tells a run's engines of what has been edited.
    pub(crate) fn apply_change(&mut self, change: &Change) {
        self.memory.apply_change(&self.navigator.finders, self.navigator.level.plan(), change);
    }

    /// Restores a run's engines from saved accounts.
    pub(crate) fn set_accounts(&mut self, accounts: Vec<(Profile, Account)>) {
        self.memory.set_accounts(&self.navigator.finders, accounts);
    }

    pub(crate) fn finder(&self, profile: Profile) -> Finder<'a> {
        self.navigator.finder(profile)
    }

    pub(super) const fn graph(&self, profile: Profile) -> AgentGraph<'a> {
        AgentGraph::new(self.navigator, profile)
    }

    pub(crate) fn query<T>(
        &mut self,
        profile: Profile,
        ask: impl FnOnce(&mut Query<'_>) -> T,
    ) -> T {
        ask(&mut self.memory.query(
            &self.navigator.finders,
            &self.navigator.finder(profile),
            profile,
        ))
    }

    pub(crate) fn find(&mut self, from: Cell, to: Cell, profile: Profile) -> Path {
        // Few trips meet a locked door, and the grid with none stays prepared while locks turn.
        if profile == Profile::PLAIN && self.memory.has_seen_locks_turn() {
            let path = self.find(from, to, OPEN_DOORS);
            if path.is_legal_on(self.navigator.grid()) {
                return path;
            }
        }
        self.query(profile, |query| query.find(from, to))
    }

    /// The value of `mark` on the nearest cell, by walking, for which it has one. Among equally
    /// near cells, the lowest value wins.
    pub(super) fn nearest(
        &mut self,
        target: NearestTarget,
        cell: Cell,
        profile: Profile,
        mark: impl Fn(Cell) -> Option<u32>,
    ) -> Option<u32> {
        let flow =
            if target == NearestTarget::WaypointToComeFrom { Flow::Towards } else { Flow::Away };
        let (finder, scratch) = (self.finder(profile), self.memory.scratch());
        self.navigator.nearest.mark((profile, target), (finder.grid(), scratch), (cell, flow), mark)
    }

    /// The waypoint that is nearest by walking, and of equals the first. A big agent need only cover it.
    pub(crate) fn nearest_waypoint(&mut self, cell: Cell, profile: Profile) -> Option<WaypointId> {
        let (graph, width) =
            (self.navigator.graph(), profile.size.min(Profile::MAX_COVERED) as i32);
        if width == 1 && !graph.at(cell).is_empty() {
            return Some(graph.at(cell)[0]);
        }
        let covered = |corner| graph.first_in_square(corner, width).map(|id| id.0);
        self.nearest(NearestTarget::WaypointToGoTo, cell, profile, covered).map(WaypointId)
    }

    /// The waypoint from which a cell is nearest, for an agent of one cell.
    pub(super) fn nearest_waypoint_before(
        &mut self,
        cell: Cell,
        profile: Profile,
    ) -> Option<WaypointId> {
        if !self.finder(profile).grid().is_directed() {
            return self.nearest_waypoint(cell, profile);
        }
        let graph = self.navigator.graph();
        let on = |cell| graph.first_in_square(cell, 1).map(|id| id.0);
        self.nearest(NearestTarget::WaypointToComeFrom, cell, profile, on).map(WaypointId)
    }

    /// A position from which an agent covers `cell`, and that it can get to from `from`. For an
    /// agent of one cell this is `cell` itself, with no search.
    pub(crate) fn standing_within_reach(
        &mut self,
        from: Cell,
        cell: Cell,
        profile: Profile,
    ) -> Option<Cell> {
        let is_small = profile.size == 1;
        let options = Routing::default().profile(profile);
        // If the search hits its limit, keep the position, so that the route to it reports the limit.
        let mut may_reach = |stand| {
            self.cheapest_path(from, &[], stand, options).outcome().is_reachable() != Some(false)
        };
        profile.covering(cell).find(|&stand| is_small || may_reach(stand))
    }
}

/// The length of a step when steering, in cells.
pub(crate) const STEERING_STEP: f64 = 0.5;

impl Router<'_> {
    /// The route for a trip through the `via` cells, by the mode in `options`.
    pub(crate) fn plan(&mut self, trip: Trip, via: &[Cell], options: Routing) -> Itinerary {
        let finder = self.finder(options.profile);
        let is_lookup = options.mode == Mode::Table && via.is_empty();
        let route = if let Some(route) = is_lookup.then(|| self.by_entry(trip, options)).flatten() {
            route
        } else if self.has_legs(via, options) {
            self.by_legs(trip, via, options)
        } else {
            self.plan_leg(trip, options)
        };
        if options.partial && matches!(route.outcome, Outcome::Unreachable | Outcome::GoalBlocked) {
            let near = self.as_near_as_can_be(trip, via, options.partial(false));
            if near.outcome == Outcome::OverLimit {
                return near;
            }
            return Itinerary { outcome: Outcome::Partial, reason: route.reason, ..near };
        }
        route.noting_keys(finder.grid())
    }

    /// The route to the cell nearest to an unreachable goal, which is where the grid's partial path
    /// ends.
    fn as_near_as_can_be(&mut self, trip: Trip, via: &[Cell], options: Routing) -> Itinerary {
        let goal = Goal::at(trip.to).via(via.iter().copied()).partial(true);
        let path =
            self.query(options.profile, |query| query.answer(trip.from, &goal, options.turn));
        if path.outcome() == Outcome::OverLimit {
            return Itinerary::failed(Outcome::OverLimit, Reason::OverLimit);
        }
        // If the grid has a whole path, only the mode has failed, and the route stays at its start.
        let end = path.cells().last().filter(|_| !path.is_found());
        let via = &via[..places_passed(path.cells(), via).count()];
        let near = end.map(|&to| self.plan(Trip { to, room: None, ..trip }, via, options));
        near.filter(|near| !near.path.is_empty() || near.outcome == Outcome::OverLimit)
            .unwrap_or_else(|| Itinerary::starting(trip.from))
    }

    /// A route on which no key is fetched.
    pub(super) fn plan_leg(&mut self, trip: Trip, options: Routing) -> Itinerary {
        let Trip { from, to, .. } = trip;
        let blocked = Outcome::of_blocked_end(self.finder(options.profile).grid(), from, to);
        match (blocked, options.mode) {
            (Some(outcome), _) => {
                Itinerary::failed(outcome, self.explain_grid(from, to, options.profile))
            }
            (None, Mode::Table) => self.by_table(trip, options.profile),
            (None, Mode::Walk) => self.by_walk(trip, options),
            (None, Mode::Linear | Mode::Potential) => self.by_steering(trip, options),
            (None, _) => self.by_search(trip, options),
        }
    }

    fn by_search(&mut self, Trip { from, to, .. }: Trip, options: Routing) -> Itinerary {
        let finder = self.finder(options.profile);
        let found = self.find(from, to, options.profile);
        let expanded = found.expanded();
        if !found.is_found() {
            return Itinerary {
                expanded,
                ..Itinerary::failed(found.outcome(), self.explain_grid(from, to, options.profile))
            };
        }
        let grid = finder.grid();
        if options.smooth {
            return Itinerary::through_cells(grid, smooth(grid, found.cells()), expanded);
        }
        // A path's own cost is in fixed point, and differs in the tenth digit from that of its legs.
        let cost = if found.portals().is_empty() && !grid.geometry().costs_legs_by_steps() {
            grid.cost_of_steps(found.cells())
        } else {
            found.cost()
        };
        Itinerary { cost, ..Itinerary::of_path(found) }
    }

    fn by_steering(&mut self, Trip { from, to, .. }: Trip, options: Routing) -> Itinerary {
        let finder = self.finder(options.profile);
        let grid = finder.grid();
        let (mut body, goal) = (Body::new(grid.centre(from), Shape::point()), grid.centre(to));
        body.heading = (goal - body.position).angle();
        let attempt = match options.mode {
            Mode::Linear => linear_path(&body, goal, STEERING_STEP, &Obstacles::of_grid(grid)),
            _ => Potential::default().path(&body, goal, STEERING_STEP, &Obstacles::of_grid(grid)),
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
        let end = path.last().and_then(|&end| grid.standing_cell(end)).unwrap_or(from);
        let path: Vec<_> = path.into_iter().map(|point| grid.geometry().to_cells(point)).collect();
        let route = Itinerary { cost: grid.path_cost(&path), path, ..Itinerary::starting(from) };
        if attempt.reached {
            route
        } else {
            Itinerary { outcome: Outcome::Partial, reason: Some(Reason::Stuck(end)), ..route }
        }
    }

    /// The links that a walker draws from at waypoint `at`, or the reason that it can take none. A
    /// big walker only gets those whose far end it can reach from `here`.
    pub(crate) fn links_for_walker(
        &mut self,
        at: WaypointId,
        here: Cell,
        profile: Profile,
    ) -> Result<Arc<[Link]>, Reason> {
        let all = self.graph(profile).links(at);
        let Some(first) = all.iter().find(|link| link.is_for_walkers()) else {
            return Err(self.graph(profile).explain_dead_end(at));
        };
        if profile.size == 1 {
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
        let room = (mode == Mode::Table || profile.size > 1)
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
