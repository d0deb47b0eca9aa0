//! A question for the navigator, and its answer.

use super::{Profile, Reason};
use crate::grid::{Cell, Point};
use crate::level::Mode;
use crate::search::Outcome;
use crate::waypoints::WaypointId;

/// A trip with its ends worked out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Trip {
    pub(crate) from: Cell,
    pub(crate) to: Cell,
    /// The room that is the goal, where that matters to the mode.
    pub(crate) room: Option<usize>,
}

/// How to find a route. By default: A*, for an agent of one cell, every cell given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct RouteOptions {
    pub(super) mode: Mode,
    pub(super) profile: Profile,
    pub(super) partial: bool,
    pub(super) smooth: bool,
    pub(super) seed: u64,
}

impl Default for RouteOptions {
    fn default() -> Self {
        Self::by(Mode::AStar)
    }
}

impl RouteOptions {
    /// By a mode. Those that are not among [`Mode::ROUTING`] route by A*.
    pub const fn by(mode: Mode) -> Self {
        Self { mode, profile: Profile::PLAIN, partial: false, smooth: false, seed: 0 }
    }

    /// For an agent of `size` by `size` cells, whose position is its top left cell.
    pub const fn size(self, size: usize) -> Self {
        self.profile(Profile::of_size(size))
    }

    pub(crate) const fn profile(self, profile: Profile) -> Self {
        Self { profile, ..self }
    }

    /// Whether to go as near as can be to a goal that can't be reached.
    pub const fn partial(self, partial: bool) -> Self {
        Self { partial, ..self }
    }

    /// Whether A*'s steps give way to straight legs where those are clear and no dearer.
    pub const fn smooth(self, smooth: bool) -> Self {
        Self { smooth, ..self }
    }

    /// The seed of a walk.
    pub const fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }
}

/// A way from one place to another, or the reason that there is none.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    pub(super) outcome: Outcome,
    pub(super) path: Vec<Point>,
    /// Each waypoint on the way, with its place in `path`.
    pub(crate) stops: Vec<(usize, WaypointId)>,
    pub(super) rooms: Option<(usize, usize)>,
    pub(super) cost: f64,
    pub(super) expanded: usize,
    pub(super) reason: Option<Reason>,
}

impl Route {
    /// A route that has not left its start yet.
    pub(super) fn starting(at: impl Into<Point>) -> Self {
        Self {
            outcome: Outcome::Found,
            path: vec![at.into()],
            stops: Vec::new(),
            rooms: None,
            cost: 0.0,
            expanded: 0,
            reason: None,
        }
    }

    /// A route over the cells of a path.
    pub(crate) fn over(cells: Vec<Cell>, cost: f64, expanded: usize) -> Self {
        Self {
            path: cells.into_iter().map(Point::from).collect(),
            cost,
            expanded,
            ..Self::starting(Point::ZERO)
        }
    }

    pub(crate) fn none(outcome: Outcome, reason: Reason) -> Self {
        Self {
            outcome,
            path: Vec::new(),
            cost: f64::INFINITY,
            reason: Some(reason),
            ..Self::starting(Point::ZERO)
        }
    }

    /// How the search for it ended.
    pub const fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// Whether it ends at the goal.
    pub fn is_found(&self) -> bool {
        self.outcome == Outcome::Found
    }

    /// Its points from the start on: every cell for unsmoothed A*, and else the corners of the
    /// line walked. Empty where there is no route.
    pub fn path(&self) -> &[Point] {
        &self.path
    }

    /// The waypoints that a table route or a walk goes by.
    pub fn waypoints(&self) -> impl ExactSizeIterator<Item = WaypointId> {
        self.stops.iter().map(|&(_, id)| id)
    }

    /// The numbers of the two rooms whose entry in the table it follows, if it follows one.
    pub const fn table_entry(&self) -> Option<(usize, usize)> {
        self.rooms
    }

    /// What walking it costs. Infinite where there is no route.
    pub const fn cost(&self) -> f64 {
        self.cost
    }

    /// How many nodes of the grid were expanded to find it.
    pub const fn expanded(&self) -> usize {
        self.expanded
    }

    /// Why it does not end at the goal.
    pub const fn reason(&self) -> Option<&Reason> {
        self.reason.as_ref()
    }
}
