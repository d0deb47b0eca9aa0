//! An agent's course: the stops that it goes straight to in turn. A behaviour changes it by
//! returning an [`Intent`].

use std::ops::Range;

use super::context::Context;
use super::schema::{Stored, stored};
use super::time::ticks;
use crate::grid::{Cell, Grid, Point};
use crate::level::{Mode, Place};
use crate::navigator::{Itinerary, Navigator, Reason, Trip};
use crate::search::corners;
use crate::waypoints::WaypointId;

/// What a behaviour wants done.
#[derive(Debug)]
pub(super) enum Intent {
    /// Nothing, for now.
    Wait,
    /// Append these stops to the course. With a finish, the course is complete.
    Go(Vec<Stop>, Option<Finish>),
    /// Replace the next so many stops with these.
    Detour(usize, Vec<Stop>),
    /// There is nothing left to do.
    Idle,
    GiveUp(Reason),
}

impl Intent {
    pub(super) const fn finish(finish: Finish) -> Self {
        Self::Go(Vec::new(), Some(finish))
    }
}

/// What comes of getting to the end of a course.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Finish {
    Arrival,
    Stuck(Reason),
    Rest(Reason),
}

stored! { enum Finish { Arrival, Stuck(reason), Rest(reason) } }

/// A point on a course, and what happens there.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Stop {
    pub(super) point: Point,
    /// The waypoint that is reached here, if any.
    pub(super) mark: Option<WaypointRef>,
    /// The ticks to wait there.
    pub(super) pause: u32,
    pub(super) intercept: Intercept,
    /// The portal that leads to this stop. Such a stop has no waypoint, pause or intercept.
    pub(super) portal: Option<Passage>,
    /// Whether the agent must not skip this stop: it is a key, a `via` place, or an end of a portal.
    pub(super) is_mandatory: bool,
}

stored! { struct Stop { point, mark, pause, intercept, portal, is_mandatory } }

/// A trip through a portal: where it is entered, and the distance that takes as long to walk.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Passage {
    pub(super) from: Cell,
    pub(super) length: f64,
}

stored! { struct Passage { from, length } }

/// A waypoint, remembered with its cell since an edit elsewhere may give it another id.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct WaypointRef {
    /// The id when this was made. [`current_id`](Self::current_id) allows for later edits.
    pub(super) id: WaypointId,
    pub(super) cell: Cell,
}

impl Stored for WaypointRef {
    type Schema = (WaypointId, Cell);

    fn save(&self) -> Self::Schema {
        (self.id, self.cell)
    }

    fn load(&(id, cell): &Self::Schema) -> Self {
        Self { id, cell }
    }
}

impl WaypointRef {
    /// The waypoint's current id, unless it has gone.
    pub(super) fn current_id(self, navigator: &Navigator) -> Option<WaypointId> {
        navigator.waypoint_again(self.id, self.cell)
    }
}

/// Whether a stop is a swaying waypoint, and when the agent will meet it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Intercept {
    /// The stop is not a swaying waypoint.
    #[default]
    None,
    /// The point is the middle of its sway; where to meet it is still to be worked out.
    Open,
    /// The waypoint will be at the stop's point in this tick. The cell is the middle of its sway.
    At(u64, Cell),
}

stored! { enum Intercept { None, Open, At(tick, middle) } }

impl Stop {
    /// A plain stop at a point of the plane.
    pub(super) fn at(point: Point) -> Self {
        Self { point, ..Self::default() }
    }

    /// The far end of a portal.
    pub(super) fn through(grid: &Grid, from: Cell, to: Cell) -> Self {
        let hop = grid.hops().iter().find(|hop| (hop.from, hop.to) == (from, to));
        let length = hop.map_or(0.0, |hop| grid.fixed_point().to_f64(hop.cost));
        Self {
            portal: Some(Passage { from, length }),
            is_mandatory: true,
            ..Self::at(grid.centre(to))
        }
    }

    /// A stop for a waypoint, with its pause and its sway.
    pub(super) fn for_waypoint(cx: &Context<'_>, point: Point, mark: WaypointRef) -> Self {
        let written = cx.navigator.written_waypoint(mark.id);
        let pause = ticks(written.map_or(0.0, |waypoint| waypoint.pause).max(cx.spec.pause));
        let sways =
            written.is_some_and(|waypoint| waypoint.sways() && point == cx.centre(waypoint.at));
        let intercept = if sways { Intercept::Open } else { Intercept::None };
        Self { point, mark: Some(mark), pause, intercept, ..Self::default() }
    }

    /// Whether the stop is more than a corner: it is a waypoint, has a pause, or must not be skipped.
    pub(super) const fn is_significant(&self) -> bool {
        self.mark.is_some() || self.pause > 0 || self.is_mandatory
    }
}

/// The stops of a route that starts on the cell of `from`.
pub(super) fn along_route(cx: &Context<'_>, from: Point, route: &Itinerary) -> Vec<Stop> {
    let (finder, path) = (cx.finder(), &route.path);
    let grid = finder.grid();
    let portals = route.portals.iter().map(|&index| (index, true));
    let mut breaks: Vec<_> =
        route.milestones.iter().map(|&index| (index, false)).chain(portals).collect();
    breaks.retain(|&(index, _)| index + 1 < path.len());
    breaks.sort_unstable();
    let stretch = |range: Range<usize>| -> Vec<Stop> {
        if route.stops.is_empty() {
            let cells: Vec<_> = path[range].iter().map(|point| point.cell()).collect();
            let centres = corners(grid, &cells).into_iter().map(|cell| grid.centre(cell));
            return centres.map(Stop::at).collect();
        }
        let points = path[range.clone()].iter().map(|&point| grid.geometry().to_plane(point));
        let mut stops: Vec<_> = points.map(Stop::at).collect();
        for &(index, id) in route.stops.iter().filter(|stop| range.contains(&stop.0)) {
            let mark = WaypointRef { id, cell: cx.navigator.graph().cell(id) };
            let stop = &mut stops[index - range.start];
            *stop = Stop::for_waypoint(cx, stop.point, mark);
        }
        stops
    };
    let (mut stops, mut start) = (Vec::new(), 0);
    for (end, is_portal) in breaks {
        stops.extend(stretch(start..end + 1));
        if let Some(last) = stops.last_mut() {
            last.is_mandatory = true;
        }
        if is_portal {
            stops.push(Stop::through(grid, path[end].cell(), path[end + 1].cell()));
        }
        start = end + 1;
    }
    stops.extend(stretch(start..path.len()));
    without_turning_back(grid, from, stops)
}

/// The stops of a path that starts on the cell of `from`.
pub(super) fn along_cells(grid: &Grid, from: Point, cells: &[Cell]) -> Vec<Stop> {
    let mut stops: Vec<Stop> = Vec::new();
    for cell in corners(grid, cells) {
        if let Some(last) = stops.last_mut()
            && let entry = grid.cell_at(last.point)
            && grid.portal_cost(entry, cell).is_some()
        {
            last.is_mandatory = true;
            stops.push(Stop::through(grid, entry, cell));
        }
        stops.push(Stop::at(grid.centre(cell)));
    }
    without_turning_back(grid, from, stops)
}

/// Drops the first stop, the centre of the agent's own cell, if the agent is on it, or is already
/// past it with a clear line to the second.
fn without_turning_back(grid: &Grid, from: Point, mut stops: Vec<Stop>) -> Vec<Stop> {
    if let [Stop { point: first, .. }, Stop { point: next, .. }, ..] = stops[..]
        && (first == from
            || (first - from).dot(next - first) <= 0.0
                && grid.obstacle_between(from, next).is_none())
    {
        stops.remove(0);
    }
    stops
}

/// The stops of a cheapest way to a cell, or why there is none. `None` if there is no time for it yet.
pub(super) fn leg(
    cx: &mut Context<'_>,
    from: Point,
    to: Cell,
) -> Option<Result<Vec<Stop>, Reason>> {
    let route =
        cx.route(Trip { from: cx.standing_cell(from), to, room: None }, &[], Mode::AStar)?;
    Some(route.reason.clone().map_or_else(|| Ok(along_route(cx, from, &route)), Err))
}

/// If `place` is a name and its cell has a waypoint, makes the last stop that waypoint's, with its
/// pause and sway.
pub(super) fn mark_end(cx: &Context<'_>, stops: &mut [Stop], place: &Place, cell: Cell) {
    if let Some(last) = stops.last_mut().filter(|last| last.mark.is_none()) {
        let id = place.name().and_then(|_| cx.navigator.waypoint_id_at(cell));
        let centre = cx.centre(cell);
        *last = id.map_or(Stop::at(centre), |id| {
            Stop::for_waypoint(cx, centre, WaypointRef { id, cell })
        });
    }
}
