//! Waypoints that move, and how an agent meets one.
//!
//! Running straight at a point that circles faster than one can run never gets there. So an agent
//! makes for where the waypoint will be at the first tick by which it can be there too.

use crate::grid::{Grid, Point};
use crate::level::WaypointSpec;
use crate::motion::{Obstacles, Shape};
use crate::sim::context::Context;
use crate::sim::course::{Intent, Intercept, Stop};
use crate::sim::mover::Mover;
use crate::sim::time::seconds;

/// How many ticks ahead an agent looks for a meeting. If there is none, it comes nearer first.
const LOOKAHEAD_TICKS: u64 = 3000;

/// How far a waypoint keeps from a wall.
const CLEARANCE: f64 = 0.25;

/// Where a waypoint is on the plane in a tick. It stops short of whatever is between it and its middle.
pub(in crate::sim) fn position(grid: &Grid, waypoint: &WaypointSpec, tick: u64) -> Point {
    let [x, y] = [waypoint.sway_x, waypoint.sway_y]
        .map(|wave| wave.map_or(0.0, |wave| wave.at(seconds(tick))));
    let (middle, offset) = (grid.centre(waypoint.at), Point::new(x, y));
    let hit = Obstacles::of_grid(grid).sweep(&Shape::circle(CLEARANCE), middle, offset);
    let point = middle + offset * hit.map_or(1.0, |hit| hit.share);
    // A waypoint does not sway past a ledge, since an agent that met it there could not get back.
    if grid.has_barred_sides() && grid.obstacle_between(point, middle).is_some() {
        middle
    } else {
        point
    }
}

/// Whether an edit has left an agent that has met a waypoint with no way on to its next stop,
/// neither straight nor by that waypoint's middle.
pub(in crate::sim) fn is_cut_off(mover: &Mover, cx: &Context<'_>, next: Stop) -> bool {
    let Some(middle) = mover.sway_middle else { return false };
    let finder = cx.finder();
    let is_barred = |to| finder.grid().obstacle_between(mover.position(), to).is_some();
    let onward = next.portal.map_or(next.point, |portal| cx.centre(portal.from));
    is_barred(onward)
        && (is_barred(cx.centre(middle)) || !finder.grid().can_walk(middle, cx.cell_at(onward)))
}

/// The detour, if one is needed, by which an agent meets a swaying waypoint at `next`, or gets back
/// to its route after meeting one.
pub(in crate::sim) fn meet(mover: &Mover, cx: &Context<'_>, next: Stop) -> Intent {
    let (from, finder) = (mover.position(), cx.finder());
    let grid = finder.grid();
    if next.portal.is_some() {
        return Intent::Wait;
    }
    if let Some(sway_middle) = mover.sway_middle
        && grid.obstacle_between(from, next.point).is_some()
    {
        return Intent::Detour(0, vec![Stop::at(cx.centre(sway_middle))]);
    }
    if next.intercept != Intercept::Open {
        return Intent::Wait;
    }
    let id = next.mark.and_then(|mark| mark.current_id(cx.navigator));
    let Some(waypoint) = id.and_then(|id| cx.navigator.written_waypoint(id)) else {
        return Intent::Detour(1, vec![Stop { intercept: Intercept::None, ..next }]);
    };
    let middle = Stop { is_mandatory: next.is_mandatory, ..Stop::at(next.point) };
    let mut reach = 0.0;
    for tick in cx.tick..cx.tick + LOOKAHEAD_TICKS {
        reach += mover.stride(cx.spec, tick);
        let point = position(grid, waypoint, tick);
        if from.distance(point) > reach {
            continue;
        }
        let intercept = Stop { point, intercept: Intercept::At(tick, waypoint.at), ..next };
        if grid.obstacle_between(from, point).is_none() {
            // A key lies still, wherever the waypoint over it is met.
            let middle = next.is_mandatory.then_some(middle);
            return Intent::Detour(1, [intercept].into_iter().chain(middle).collect());
        }
        if from.distance(next.point) + next.point.distance(point) <= reach {
            return Intent::Detour(1, vec![middle, intercept]);
        }
    }
    // A sine passes its middle, so from there the two are sure to meet in the end.
    let nearer = if from == next.point {
        position(grid, waypoint, cx.tick + LOOKAHEAD_TICKS)
    } else {
        next.point
    };
    let step = from.towards(nearer, reach / 2.0);
    Intent::Detour(
        0,
        vec![Stop::at(if grid.standing_cell(step).is_some() { step } else { nearer })],
    )
}
