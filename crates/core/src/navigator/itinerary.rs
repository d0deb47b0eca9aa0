//! A question and its answer as the navigator works with them: by cells and ids, and not by names.

use super::{Profile, Reason};
use crate::grid::{Cell, Grid, Keys, Point, TurnCost};
use crate::level::Mode;
use crate::search::{Outcome, Path, turns};
use crate::waypoints::{Graph, WaypointId};

/// A trip with its ends worked out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Trip {
    pub(crate) from: Cell,
    pub(crate) to: Cell,
    /// The room that is the goal, where that matters to the mode.
    pub(crate) room: Option<usize>,
}

/// How to find a route: [`RouteOptions`](super::RouteOptions) with their names looked up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Routing {
    pub(crate) mode: Mode,
    pub(crate) profile: Profile,
    /// What a turn costs, in fixed point.
    pub(crate) turn: TurnCost,
    pub(crate) partial: bool,
    pub(crate) smooth: bool,
    pub(crate) seed: u64,
}

impl Default for Routing {
    fn default() -> Self {
        Self::by(Mode::AStar)
    }
}

impl Routing {
    pub(crate) const fn by(mode: Mode) -> Self {
        Self {
            mode,
            profile: Profile::PLAIN,
            turn: TurnCost::FREE,
            partial: false,
            smooth: false,
            seed: 0,
        }
    }

    pub(crate) const fn turn_cost(self, cost: f64) -> Self {
        Self { turn: TurnCost::new(cost), ..self }
    }

    pub(crate) const fn partial(self, partial: bool) -> Self {
        Self { partial, ..self }
    }

    pub(crate) const fn profile(self, profile: Profile) -> Self {
        Self { profile, ..self }
    }
}

/// A way from one place to another, or the reason that there is none.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Itinerary {
    pub(crate) outcome: Outcome,
    /// Every cell for unsmoothed A*, and else the corners of the line walked. Empty where there is no route.
    pub(crate) path: Vec<Point>,
    /// Each waypoint on the way, with its index in `path`.
    pub(crate) stops: Vec<(usize, WaypointId)>,
    /// The indices in `path` of the keys and `via` places, which the agent must not skip by cutting
    /// a corner.
    pub(crate) milestones: Vec<usize>,
    /// The indices in `path` of the points that are left through a portal.
    pub(crate) portals: Vec<usize>,
    /// The keys that it takes, each with the index in `path` at which they are first held.
    pub(crate) keys: Vec<(usize, Keys)>,
    /// The numbers of the two rooms whose entry in the table it follows, if it follows one.
    pub(crate) table_entry: Option<(usize, usize)>,
    /// The cost, including that of turns. Infinite where there is no route.
    pub(crate) cost: f64,
    /// How many nodes of the grid were expanded to find it.
    pub(crate) expanded: usize,
    /// Why it does not end at the goal.
    pub(crate) reason: Option<Reason>,
}

impl Itinerary {
    /// A route that has not left its start yet.
    pub(super) fn starting(at: impl Into<Point>) -> Self {
        Self {
            outcome: Outcome::Found,
            path: vec![at.into()],
            stops: Vec::new(),
            milestones: Vec::new(),
            portals: Vec::new(),
            keys: Vec::new(),
            table_entry: None,
            cost: 0.0,
            expanded: 0,
            reason: None,
        }
    }

    /// The route of a path that has been found.
    pub(crate) fn of_path(path: Path) -> Self {
        let (cost, expanded, portals) = (path.cost(), path.expanded(), path.portals().to_vec());
        let path = path.into_cells().into_iter().map(Point::from).collect();
        Self { path, portals, cost, expanded, ..Self::starting(Point::ZERO) }
    }

    /// A route by legs from each cell to the next.
    pub(super) fn through_cells(grid: &Grid, cells: Vec<Cell>, expanded: usize) -> Self {
        let path = cells.into_iter().map(Point::from).collect();
        Self { path, expanded, ..Self::starting(Point::ZERO) }.measured(grid)
    }

    /// This route with the cost and the portals of its legs.
    pub(super) fn measured(self, grid: &Grid) -> Self {
        let legs = self.path.array_windows().enumerate().filter(|_| !grid.hops().is_empty());
        let portals = legs.filter(|&(_, &[from, to])| grid.portal_cost(from, to).is_some());
        Self {
            cost: grid.path_cost(&self.path),
            portals: portals.map(|leg| leg.0).collect(),
            ..self
        }
    }

    /// A route by open links from each waypoint to the next.
    pub(super) fn by_links(
        grid: &Grid,
        waypoints: impl ExactSizeIterator<Item = (WaypointId, Cell)>,
    ) -> Self {
        let (mut path, mut stops) =
            (Vec::with_capacity(waypoints.len()), Vec::with_capacity(waypoints.len()));
        for (id, cell) in waypoints {
            if path.last() != Some(&Point::from(cell)) {
                path.push(cell.into());
            }
            stops.push((path.len() - 1, id));
        }
        Self { path, stops, ..Self::starting(Point::ZERO) }.measured(grid)
    }

    /// The total turn cost of the route's corners.
    pub(super) fn turn_costs(&self, grid: &Grid, options: Routing) -> f64 {
        let line: Vec<_> = self.path.iter().map(|&point| grid.geometry().to_plane(point)).collect();
        turns(&line, &self.portals) as f64 * options.turn.get()
    }

    /// All the route's corners, or `None` if it goes straight from waypoint to waypoint.
    pub(super) fn corners_off_links(&self, graph: &Graph) -> Option<Vec<Cell>> {
        let mut on_links = 0;
        let keeps_to_links = self.stops.iter().all(|&(index, id)| {
            let follows = index <= std::mem::replace(&mut on_links, index + 1);
            follows && self.path[index] == graph.cell(id).into()
        });
        (!keeps_to_links || on_links < self.path.len())
            .then(|| self.path.iter().map(|point| point.cell()).collect())
    }

    /// This route with `keys` filled in from the cells that it crosses.
    pub(super) fn noting_keys(mut self, grid: &Grid) -> Self {
        let mut held = grid.keys();
        for (index, &point) in self.path.iter().enumerate().filter(|_| !grid.gives().is_empty()) {
            let before =
                index.checked_sub(1).filter(|before| self.portals.binary_search(before).is_err());
            let ends = [before.map_or(point, |before| self.path[before]), point];
            let [from, to] = ends.map(|end| grid.geometry().to_plane(end));
            let stood_on = grid.geometry().trace(from, to).entered();
            let new = stood_on.map(|cell| grid.gives().get(cell)).collect::<Keys>() - held;
            held |= new;
            self.keys.extend((!new.is_empty()).then_some((index, new)));
        }
        self
    }

    /// This route followed by `next`, which starts where this one ends. The result keeps the
    /// `table_entry` of `next` only if this route has not left its start.
    pub(super) fn then(mut self, next: Self) -> Self {
        let (expanded, joint) = (self.expanded + next.expanded, self.path.len() - 1);
        if next.path.is_empty() {
            return Self { expanded, ..next };
        }
        self.path.extend(&next.path[1..]);
        let is_known = |stop: &(usize, _)| self.stops.last() == Some(stop);
        let stops: Vec<_> =
            next.stops.iter().map(|&(at, id)| (joint + at, id)).skip_while(is_known).collect();
        self.stops.extend(stops);
        self.portals.extend(next.portals.iter().map(|at| joint + at));
        self.milestones.push(self.path.len() - 1);
        let table_entry = next.table_entry.filter(|_| joint == 0);
        Self {
            cost: self.cost + next.cost,
            outcome: next.outcome,
            reason: next.reason,
            table_entry,
            expanded,
            ..self
        }
    }

    pub(crate) fn failed(outcome: Outcome, reason: Reason) -> Self {
        Self {
            outcome,
            path: Vec::new(),
            cost: f64::INFINITY,
            reason: Some(reason),
            ..Self::starting(Point::ZERO)
        }
    }

    /// Whether it ends at the goal. If not, there may still be a way: see [`is_reachable`](Self::is_reachable).
    pub(crate) fn is_found(&self) -> bool {
        self.outcome == Outcome::Found
    }

    /// Whether its mode gets to the goal, or `None` if the search or the walk stopped at a limit.
    pub(crate) fn is_reachable(&self) -> Option<bool> {
        self.outcome
            .is_reachable()
            .filter(|_| !self.reason.as_ref().is_some_and(Reason::is_undecided))
    }

    /// All the keys that it takes.
    pub(crate) fn keys_taken(&self) -> Keys {
        self.keys.iter().map(|&(_, keys)| keys).collect()
    }

    /// The waypoints that a table route or a walk goes by.
    pub(crate) fn waypoints(&self) -> impl ExactSizeIterator<Item = WaypointId> {
        self.stops.iter().map(|&(_, id)| id)
    }
}
