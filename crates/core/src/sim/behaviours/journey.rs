//! Going to a goal by a route.

use crate::grid::{Cell, Keys};
use crate::level::{Mode, Place};
use crate::sim::context::Context;
use crate::sim::course::{Finish, Intent, along_route, mark_end};
use crate::sim::mover::{Mover, leg_cost};
use crate::sim::schema::stored;
use crate::waypoints::WaypointId;

/// A way must save more than this to count as cheaper, so that rounding causes no replan.
const MIN_SAVING: f64 = 1e-6;

/// The route that an agent was last given for its goal.
#[derive(Clone, Debug, PartialEq)]
pub struct Journey {
    /// The mode that found it.
    pub mode: Mode,
    /// The cell that it starts on.
    pub from: Cell,
    /// The cell that it ends on.
    pub to: Cell,
    /// The cells that it had to go by.
    pub via: Vec<Cell>,
    /// The keys that were held at its start.
    pub keys: Keys,
    /// What walking it costs.
    pub cost: f64,
    /// The waypoints that it goes by.
    pub waypoints: Vec<WaypointId>,
    /// The numbers of the two rooms whose entry in the table it follows.
    pub table_entry: Option<(usize, usize)>,
}

stored! { struct Journey { mode, from, to, via, keys, cost, waypoints, table_entry } }

/// Plans the route to a goal. Returns the intent to follow it, and a record of the route if there
/// is one.
pub(in crate::sim) fn set_off(
    mover: &Mover,
    cx: &mut Context<'_>,
    via: &[Place],
    goal: &Place,
    mode: Mode,
) -> (Intent, Option<Journey>) {
    if cx.planner.budget() == 0 {
        return (Intent::Wait, None);
    }
    let (trip, via) = match cx.trip_via(mover.position(), via, goal, mode) {
        Ok(trip) => trip,
        Err(reason) => return (Intent::GiveUp(reason), None),
    };
    let Some(route) = cx.route(trip, &via, mode) else { return (Intent::Wait, None) };
    if let Some(reason) = route.reason.as_ref() {
        return (Intent::GiveUp(reason.clone()), None);
    }
    let mut stops = along_route(cx, mover.end(), &route);
    mark_end(cx, &mut stops, goal, trip.to);
    let journey = Journey {
        mode,
        from: trip.from,
        to: trip.to,
        via,
        keys: cx.keys,
        cost: route.cost,
        waypoints: route.waypoints().collect(),
        table_entry: route.table_entry,
    };
    (Intent::Go(stops, Some(Finish::Arrival)), Some(journey))
}

/// Whether there is now a cheaper way to a goal than the rest of the course. `None` if there is no
/// time to tell yet.
pub(in crate::sim) fn has_shortcut(
    mover: &Mover,
    cx: &mut Context<'_>,
    via: &[Place],
    goal: &Place,
    mode: Mode,
) -> Option<bool> {
    let Ok((trip, via)) = cx.trip_via(mover.position(), via, goal, mode) else { return Some(true) };
    let (route, finder) = (cx.route(trip, &via, mode)?, cx.finder());
    let cost = leg_cost(finder.grid(), mover.position(), cx.centre(trip.from)) + route.cost;
    let turns = cx.spec.turn_cost * mover.stops().len().saturating_sub(1) as f64;
    Some(cost < mover.cost(finder.grid()) + turns - MIN_SAVING)
}
