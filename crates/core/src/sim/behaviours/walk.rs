//! The weighted walk: from waypoint to waypoint, drawing each link by its weight.

use rand::Rng;

use crate::navigator::Reason;
use crate::sim::context::Context;
use crate::sim::course::{Finish, Intent, Stop, WaypointRef, leg};
use crate::sim::mover::Mover;
use crate::sim::schema::stored;
use crate::waypoints::{WaypointId, draw};

#[derive(Clone, Debug, Default)]
pub(in crate::sim) struct Walk {
    /// The waypoint that the course ends at.
    at: Option<WaypointRef>,
    pub(in crate::sim) last_draw: Option<Draw>,
}

stored! { struct Walk { at, last_draw } }

/// The link that a walker has drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Draw {
    /// The waypoint that it leaves.
    pub from: WaypointId,
    /// The waypoint that it leads to.
    pub to: WaypointId,
}

stored! { struct Draw { from, to } }

impl Walk {
    /// The way to the next waypoint.
    pub(in crate::sim) fn next(
        &mut self,
        mover: &Mover,
        cx: &mut Context<'_>,
        rng: &mut impl Rng,
    ) -> Intent {
        let (here, profile) = (cx.standing_cell(mover.end()), cx.profile());
        let Some(at) = self.at.and_then(|mark| mark.current_id(cx.navigator)) else {
            if cx.planner.budget() == 0 {
                return Intent::Wait;
            }
            return match cx.router().nearest_waypoint(here, profile) {
                Some(id) if mover.end() == cx.centre(cx.navigator.graph().cell(id)) => {
                    self.at = Some(WaypointRef { id, cell: here });
                    Intent::Go(Vec::new(), None)
                }
                Some(id) => self.go_to(mover, cx, id, None),
                None => Intent::GiveUp(Reason::NoWaypoint(here)),
            };
        };
        match cx.router().links_for_walker(at, here, profile) {
            Ok(links) => draw(&links, rng).map_or(Intent::Wait, |&link| {
                self.go_to(mover, cx, link.to, Some(Draw { from: at, to: link.to }))
            }),
            Err(reason) => Intent::finish(Finish::Rest(reason)),
        }
    }

    /// The course to a waypoint: straight if it follows a link that the agent fits along, and
    /// otherwise by A*.
    fn go_to(
        &mut self,
        mover: &Mover,
        cx: &mut Context<'_>,
        id: WaypointId,
        link: Option<Draw>,
    ) -> Intent {
        let (cell, profile) = (cx.navigator.graph().cell(id), cx.profile());
        let end = cx.standing_cell(mover.end());
        let to = cx.router().standing_within_reach(end, cell, profile).unwrap_or(cell);
        let from = mover.sway_middle.filter(|_| mover.stops().is_empty()).unwrap_or(end);
        let mut stops = Vec::new();
        if link.is_none() || !cx.finder().grid().can_walk(from, to) {
            match leg(cx, mover.end(), to) {
                Some(Ok(way)) => stops = way,
                Some(Err(reason)) => return Intent::finish(Finish::Stuck(reason)),
                None => return Intent::Wait,
            }
            stops.pop();
        } else if cx.finder().grid().portal_cost(from, to).is_some() {
            stops.push(Stop::through(cx.finder().grid(), from, to));
        }
        let mark = WaypointRef { id, cell };
        stops.push(Stop::for_waypoint(cx, cx.centre(to), mark));
        (self.at, self.last_draw) = (Some(mark), link.or(self.last_draw));
        Intent::Go(stops, None)
    }
}
