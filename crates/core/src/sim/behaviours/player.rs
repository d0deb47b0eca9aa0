//! The player, who moves by commands alone.

use crate::grid::{Cell, Flow, Grid, Kind, Point};
use crate::level::Mode;
use crate::navigator::{Finder, Trip};
use crate::sim::context::Context;
use crate::sim::course::{Stop, along_route};
use crate::sim::mover::Mover;

/// The stop of the step being taken, if there is one, and the cell that the next step begins on.
pub(in crate::sim) fn next_cell<'a>(mover: &'a Mover, grid: &Grid) -> (Option<&'a Stop>, Cell) {
    /// A stop that is further off than a diagonal step belongs to a route, and is not the step
    /// being taken.
    const LONGEST_STEP: f64 = 1.5;

    let (near, front) = (mover.position(), mover.stops().front());
    let next = front.map_or(near, |stop| near.towards(stop.point, 0.5));
    let kept =
        front.filter(|stop| stop.point.distance(near) < LONGEST_STEP || stop.portal.is_some());
    let cell = kept.map(|stop| grid.cell_at(stop.point)).or_else(|| grid.standing_cell(next));
    (kept, cell.unwrap_or(mover.cell()))
}

/// What is left of the step being taken, the cell that it ends on, and the pathfinder for the keys
/// that the player will hold there.
fn next_stand<'a>(mover: &Mover, cx: &Context<'a>) -> (Vec<Stop>, Cell, Finder<'a>) {
    let finder = cx.finder();
    let (kept, cell) = next_cell(mover, finder.grid());
    let rest = Stop { portal: kept.and_then(|stop| stop.portal), ..Stop::at(cx.centre(cell)) };
    let profile = cx.profile().with_keys(cx.keys | finder.grid().gives().get(cell));
    let stops = if mover.is_on(cell) { Vec::new() } else { vec![rest] };
    (stops, cell, cx.navigator.finder(profile))
}

/// The course that finishes the current step and then takes a new one. If the new step is not
/// legal, it is left out, and its direction is returned for the player to face.
pub(in crate::sim) fn step(
    mover: &Mover,
    cx: &Context<'_>,
    dx: i32,
    dy: i32,
) -> (Vec<Stop>, Option<Point>) {
    let (mut stops, from, finder) = next_stand(mover, cx);
    let to = from.offset(dx, dy);
    if finder.grid().is_move(from, to) {
        stops.push(Stop::at(cx.centre(to)));
        return (stops, None);
    }
    let game = cx.navigator.level().game();
    if let Some(exit) = game.and_then(|game| game.exit_by_step(from, to))
        && let Some(stops) = take_portal(mover, cx, Some(exit))
    {
        return (stops, None);
    }
    // In a game, only the edges that are joined lead anywhere.
    if game.is_none_or(|game| game.portal_count() == 0)
        && cx.navigator.grid().tile(to).kind() == Kind::Void
        && let Some(stops) = take_portal(mover, cx, None)
    {
        return (stops, None);
    }
    (stops, Some(finder.grid().geometry().between(from, to)))
}

/// The course through the portal that leads to `to`, or through the cheapest if `to` is `None`.
/// `None` if the player's next cell has no such portal.
pub(in crate::sim) fn take_portal(
    mover: &Mover,
    cx: &Context<'_>,
    to: Option<Cell>,
) -> Option<Vec<Stop>> {
    let (mut stops, from, finder) = next_stand(mover, cx);
    let hops = finder.grid().hops_at(from, Flow::Away);
    let hop = hops.filter(|hop| to.is_none_or(|to| to == hop.to)).min_by_key(|hop| hop.cost)?;
    stops.push(Stop::through(finder.grid(), from, hop.to));
    Some(stops)
}

/// The course to a cell, or to as near it as can be.
pub(in crate::sim) fn walk_to(mover: &Mover, cx: &mut Context<'_>, to: Cell) -> Vec<Stop> {
    let trip = Trip { from: cx.standing_cell(mover.position()), to, room: None };
    let options = cx.options(Mode::AStar).partial(true);
    let route = cx.router().plan(trip, &[], options);
    along_route(cx, mover.position(), &route)
}

/// The course as far as it is clear.
pub(in crate::sim) fn stop_short(mover: &Mover, cx: &Context<'_>) -> Vec<Stop> {
    let clear = mover.obstacles(cx.finder().grid()).take_while(Option::is_none).count();
    mover.stops().iter().copied().take(clear).collect()
}
