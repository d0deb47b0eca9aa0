//! How an agent responds to an edit: it notes a [`PendingReplan`], and plans again when there is time.

use super::{Actor, Progress};
use crate::grid::Cell;
use crate::level::{Mode, Place};
use crate::navigator::Change;
use crate::sim::behaviours::{Hunt, journey, player};
use crate::sim::context::Context;
use crate::sim::course::Finish;
use crate::sim::mover::Mover;
use crate::sim::replan::{PendingReplan, obstacle};
use crate::waypoints::WaypointId;

impl Actor {
    /// Responds to a change: leaves a new wall, forgets stale waypoints and rooms, and notes
    /// whether to plan again.
    pub(in crate::sim) fn notice(&mut self, cx: &Context<'_>, change: &Change) {
        let settings = cx.navigator.level().settings();
        let (here, width) = (self.mover.position(), 2.0 * cx.spec.size as f64);
        let is_near =
            |cell: Cell| (here - cx.centre(cell)).dot(here - cx.centre(cell)) <= width * width;
        // An agent that was left in a wall for want of floor moves to the first that appears,
        // however far.
        if change.terrain.may_have(is_near) || change.may_shorten && self.mover.stops().is_empty() {
            self.leave_wall(cx);
        }
        let is_lasting = |id: WaypointId| {
            id.index() < settings.waypoints.len()
                || !change.moves_found_places
                    && id.index() < cx.navigator.layout().graph.waypoints().len()
        };
        if change.rewrites_graph
            || !self.waypoints().all(is_lasting)
            || change.moves_found_places && self.rooms().any(|room| room >= settings.rooms.len())
        {
            (self.journey, self.walk.last_draw) = (None, None);
        }
        if let Some(hunt) = self.hunt.as_mut().filter(|_| change.may_shorten) {
            hunt.try_again();
        }
        let may_go_on = self.is_stopping() && (change.may_shorten || change.moves_found_places);
        match PendingReplan::of(&self.mover, cx, change) {
            cut @ Some(PendingReplan::Cut(_)) => self.replan = cut,
            None if !may_go_on => {}
            _ => self.replan = self.replan.or(Some(PendingReplan::Better)),
        }
        if change.rewrites_graph && self.goes_by_names(cx) {
            self.plan_again();
        }
    }

    /// Whether the agent's course depends on a waypoint, a link or a room that an edit may have
    /// changed.
    fn goes_by_names(&self, cx: &Context<'_>) -> bool {
        let is_named = |place: &Place| place.name().is_some();
        let mut marks = self.mover.stops().iter().filter_map(|stop| stop.mark);
        match (&self.orders.goal, &self.progress) {
            _ if self.orders.mode == Mode::Player || self.orders.is_in_crowd(cx.spec) => false,
            (Some(goal), Progress::Arrived) => {
                let is_elsewhere = |cell| !cx.profile().covers(self.mover.cell(), cell);
                is_named(goal) && cx.navigator.find_place(goal).is_some_and(is_elsewhere)
            }
            (Some(goal), Progress::Underway) => {
                is_named(goal)
                    || self.inventory.via(cx.spec).iter().any(is_named)
                    || self.orders.routing() == Mode::Table
            }
            (None, Progress::Underway) => marks.any(|mark| mark.current_id(cx.navigator).is_none()),
            _ => false,
        }
    }

    /// Whether the agent is stuck or resting, or will be at the end of its course.
    fn is_stopping(&self) -> bool {
        self.reason().is_some()
            || matches!(self.mover.finish, Some(Finish::Stuck(_) | Finish::Rest(_)))
    }

    /// Whether a pending replan is to be done now, because there is allowance for it or it is urgent.
    pub(super) fn must_reconsider(&self, cx: &Context<'_>) -> bool {
        self.replan
            .is_some_and(|replan| cx.planner.has_allowance() || replan.is_urgent(&self.mover, cx))
    }

    /// A copy of the player's mover whose course ends before any new obstacle. A command builds on
    /// this, since it can't wait for a pending replan.
    pub(in crate::sim) fn mover_before_obstacle(&self, cx: &Context<'_>) -> Mover {
        let mut mover = self.mover.clone();
        if matches!(self.replan, Some(PendingReplan::Cut(_))) {
            mover.drop_course();
            mover.extend(cx.finder().grid(), player::stop_short(&self.mover, cx), None);
        }
        mover
    }

    /// Resolves a pending replan: drops the course if it is blocked or there is a cheaper way, and
    /// otherwise keeps it. The replan stays pending if there is no time to tell.
    pub(super) fn reconsider(&mut self, cx: &mut Context<'_>) {
        let mover = &self.mover;
        let was_cut = matches!(self.replan, Some(PendingReplan::Cut(_)));
        let obstacle = if was_cut { obstacle(mover, cx) } else { None };
        // What was in the way may have gone again.
        self.replan = Some(obstacle.map_or(PendingReplan::Better, PendingReplan::Cut));
        if !self.must_reconsider(cx) {
            return;
        }
        let is_blocked = obstacle.is_some();
        let is_hunting = self.hunt.as_ref().is_some_and(Hunt::is_in_charge);
        let must_plan = match (self.orders.mode, &self.orders.goal) {
            (Mode::Player, _) => {
                if is_blocked {
                    self.take_course(cx, player::stop_short(mover, cx));
                }
                Some(false)
            }
            _ if is_blocked || self.is_stopping() || is_hunting => Some(true),
            _ if self.orders.mode.steers() || mover.stops().is_empty() => Some(false),
            (_, Some(goal)) => {
                let via = self.inventory.via(cx.spec);
                journey::has_shortcut(mover, cx, via, goal, self.orders.routing())
            }
            (Mode::Patrol, None) => {
                let end = Place::Cell(cx.standing_cell(mover.end()));
                journey::has_shortcut(mover, cx, &[], &end, Mode::AStar)
            }
            (_, None) => Some(false),
        };
        match must_plan {
            Some(true) => self.plan_again(),
            Some(false) => self.replan = None,
            None => {}
        }
    }
}
