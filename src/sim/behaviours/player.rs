//! The player, who moves by commands alone.

use crate::grid::Cell;
use crate::navigator::{RouteOptions, Trip};
use crate::sim::context::Context;
use crate::sim::course::{Stop, along_route};
use crate::sim::mover::Mover;

/// The course for a step, after what is left of the one being taken, and whether the step is legal.
pub(in crate::sim) fn step(mover: &Mover, cx: &Context<'_>, dx: i32, dy: i32) -> (Vec<Stop>, bool) {
    // What is further than the next cell was a stroll, or a step in hand.
    let (finder, near, front) = (cx.finder(), mover.position(), mover.stops().front());
    let next = front.map_or(near, |stop| near.towards(stop.point, 0.5));
    let kept = front.filter(|stop| stop.point.distance(near) < 1.5).map(|stop| stop.point.cell());
    let from = kept.or_else(|| finder.grid().footing(next)).unwrap_or(near.cell());
    let to = Some(from.offset(dx, dy)).filter(|&to| finder.grid().can_step(from, to));
    let cells = (near != from.into()).then_some(from).into_iter().chain(to);
    (cells.map(Stop::at).collect(), to.is_some())
}

/// The course to a cell, or to as near it as can be.
pub(in crate::sim) fn stroll(mover: &Mover, cx: &mut Context<'_>, to: Cell) -> Vec<Stop> {
    let trip = Trip { from: cx.footing(mover.position()), to, room: None };
    let options = RouteOptions::default().profile(cx.profile()).partial(true);
    let route = cx.router().plan(trip, options);
    along_route(cx, mover.position(), &route)
}

/// The course as far as it is clear.
pub(in crate::sim) fn stop_short(mover: &Mover, cx: &Context<'_>) -> Vec<Stop> {
    let (finder, mut from) = (cx.finder(), mover.position());
    let is_clear = |stop: &Stop| {
        finder
            .grid()
            .obstacle_between(std::mem::replace(&mut from, stop.point), stop.point)
            .is_none()
    };
    mover.stops().iter().copied().take_while(is_clear).collect()
}
