//! An agent's part in a tick: it asks the behaviour that is in charge, and has the mover do as that says.

use super::{Actor, Progress};
use crate::level::Mode;
use crate::sim::EventKind;
use crate::sim::behaviours::{Hunt, Observation, Pursuit, journey, sway};
use crate::sim::context::Context;
use crate::sim::course::{Finish, Intent, Intercept};
use crate::sim::neighbours::Neighbours;
use crate::sim::trail::Trail;

/// The most legs that one agent plans in a tick.
const MAX_LEGS: usize = 1024;
/// The most legs of no length that one agent plans in a tick.
const MAX_EMPTY_LEGS: usize = 8;
/// What a replan is charged on top of its search, in nodes.
const REPLAN_OVERHEAD: usize = 300;

impl Actor {
    /// Updates the hunt from a look at the quarry. If the agent fires, returns the shot's error in
    /// degrees.
    pub(in crate::sim) fn decide(
        &mut self,
        cx: &mut Context<'_>,
        quarry: Observation,
    ) -> Option<f64> {
        let hunt = self.hunt.as_mut()?;
        let (was_in_charge, chases) = (hunt.is_in_charge(), self.orders.chases(cx.spec));
        hunt.decide(&self.mover, cx, quarry, chases);
        let shot = hunt.aim(cx.spec, &mut self.rng);
        if was_in_charge && !chases {
            self.start_over();
        }
        shot
    }

    /// Updates the hunt from what the agent noticed while moving in this tick, and acts on it
    /// before the next look.
    pub(in crate::sim) fn notice_in_passing(&mut self, cx: &mut Context<'_>, quarry: Observation) {
        if let Some(hunt) = &mut self.hunt {
            hunt.decide(&self.mover, cx, quarry, self.orders.chases(cx.spec));
            self.pursue(cx);
        }
    }

    /// Makes sure that the agent's course lasts through this tick.
    #[inline]
    pub(in crate::sim) fn plan(&mut self, cx: &mut Context<'_>, others: &mut Neighbours) {
        let is_left_alone = !self.must_reconsider(cx)
            && self.progress == Progress::Underway
            && self.orders.mode != Mode::Player
            && !cx.spec.avoid
            && !self.hunt.as_ref().is_some_and(Hunt::is_alert);
        if !(is_left_alone && self.mover.is_far_from_stop(self.mover.stride(cx.spec, cx.tick))) {
            self.plan_afresh(cx, others);
        }
    }

    fn plan_afresh(&mut self, cx: &mut Context<'_>, others: &mut Neighbours) {
        let (budget, has_reconsidered) = (cx.planner.budget(), self.must_reconsider(cx));
        if self.inventory.can_collect(cx) {
            self.inventory.collect_at(cx, cx.standing_cell(self.mover.position()));
        }
        if has_reconsidered {
            self.reconsider(cx);
        }
        if !self.pursue(cx) {
            self.follow_orders(cx, others);
        }
        if has_reconsidered {
            cx.planner.spend_allowance(REPLAN_OVERHEAD + budget - cx.planner.budget());
        }
        if let Some(&next) = self.mover.stops().front().filter(|_| !self.mover.is_pausing())
            && (next.intercept == Intercept::Open || self.mover.sway_middle.is_some())
        {
            if sway::is_cut_off(&self.mover, cx, next) {
                return self.plan_again();
            }
            self.apply_intent(sway::meet(&self.mover, cx, next), cx);
            self.mover.sway_middle = None;
        }
        if cx.spec.avoid && self.orders.mode != Mode::Potential {
            let intent = self.avoiding.next(&self.mover, cx, others);
            self.apply_intent(intent, cx);
        }
    }

    /// Lets the hunt set the course. Returns false if the agent is to follow its orders instead.
    fn pursue(&mut self, cx: &mut Context<'_>) -> bool {
        let is_chasing = |hunt: &&mut Hunt| hunt.is_alert() && self.orders.chases(cx.spec);
        let Some(hunt) = self.hunt.as_mut().filter(is_chasing) else { return false };
        let has_orders = self.orders.goal.is_some()
            || self.orders.mode == Mode::Walk
            || self.orders.mode == Mode::Patrol && self.patrol.next_place(cx.spec).is_some();
        let was_in_charge = hunt.is_in_charge();
        match hunt.pursue(&self.mover, cx, has_orders) {
            Pursuit::None => return false,
            Pursuit::KeepOn => self.progress = Progress::Idle,
            Pursuit::Take(stops) => {
                if !was_in_charge {
                    self.suspend_orders();
                }
                self.take_course(cx, stops);
                self.progress = Progress::Idle;
            }
            Pursuit::Resume(heading) => {
                self.mover.heading = heading.unwrap_or(self.mover.heading);
                self.start_over();
            }
        }
        true
    }

    fn follow_orders(&mut self, cx: &mut Context<'_>, others: &Neighbours) {
        if self.orders.mode == Mode::Player {
            return self.update_player_progress(cx);
        }
        let stride = self.mover.stride(cx.spec, cx.tick);
        let most =
            if self.orders.mode == Mode::Patrol { cx.spec.patrol.len() + 1 } else { MAX_LEGS };
        let mut empty_legs = 0;
        for _ in 0..most.min(MAX_LEGS) {
            let end = self.mover.end();
            let is_unplanned = self.progress == Progress::Unplanned;
            if !(is_unplanned || self.progress == Progress::Underway)
                || !self.mover.runs_out(stride)
                || self.comes_to_key(cx, stride)
            {
                return;
            }
            let via = self.inventory.via(cx.spec);
            let intent = match (self.orders.mode, &self.orders.goal) {
                (mode @ (Mode::Linear | Mode::Potential), Some(goal)) => {
                    self.progress = Progress::Underway;
                    self.steering.next(&self.mover, cx, others, via, goal, mode)
                }
                (_, Some(goal)) => {
                    let intent;
                    (intent, self.journey) =
                        journey::set_off(&self.mover, cx, via, goal, self.orders.routing());
                    intent
                }
                _ if self.orders.is_standing => Intent::Idle,
                (Mode::Walk, None) => self.walk.next(&self.mover, cx, &mut self.rng),
                (Mode::Patrol, None) => match self.patrol.next(&self.mover, cx) {
                    Intent::Idle if !is_unplanned => Intent::finish(Finish::Arrival),
                    intent => intent,
                },
                (_, None) => Intent::Idle,
            };
            let has_more = self.apply_intent(intent, cx);
            empty_legs += usize::from(self.mover.end() == end);
            if !has_more || empty_legs == MAX_EMPTY_LEGS {
                return;
            }
        }
    }

    /// Whether a key that the agent lacks lies within `distance` along its course. The next leg
    /// can't be planned until the key is held.
    fn comes_to_key(&self, cx: &Context<'_>, distance: f64) -> bool {
        let is_new = |cell| !cx.keys.contains(cx.finder().grid().gives().get(cell));
        self.inventory.can_collect(cx)
            && self.mover.cells_ahead(cx.navigator.grid(), distance).any(is_new)
    }

    /// Sets the player's progress. It moves by commands alone, so its goal only decides when it has
    /// arrived.
    fn update_player_progress(&mut self, cx: &mut Context<'_>) {
        let goal = self.orders.goal.as_ref().and_then(|goal| cx.navigator.find_place(goal));
        let is_there = goal == Some(self.mover.cell()) && self.inventory.via(cx.spec).is_empty();
        if is_there && self.progress != Progress::Arrived {
            cx.report(EventKind::Arrived);
        }
        self.progress = match (is_there, self.mover.stops().is_empty()) {
            (true, _) => Progress::Arrived,
            (false, true) => Progress::Idle,
            (false, false) => Progress::Underway,
        };
    }

    /// Carries out an intent, and returns whether the behaviour may have more to add.
    pub(in crate::sim) fn apply_intent(&mut self, intent: Intent, cx: &mut Context<'_>) -> bool {
        match intent {
            Intent::Wait => {}
            Intent::Go(stops, finish) => {
                self.reported_reason.take_if(|_| !stops.is_empty() && !self.orders.mode.steers());
                self.mover.extend(cx.finder().grid(), stops, finish);
                self.progress = Progress::Underway;
                return true;
            }
            Intent::Detour(count, stops) => self.mover.detour(cx.finder().grid(), count, stops),
            Intent::Idle => self.progress = Progress::Idle,
            Intent::GiveUp(reason) => self.finish(Finish::Stuck(reason), cx),
        }
        false
    }

    /// Moves the agent by `stride` along its course, and records its movement in `trail`.
    pub(in crate::sim) fn advance(&mut self, cx: &mut Context<'_>, stride: f64, trail: &mut Trail) {
        trail.restart(self.mover.position());
        let finish = self.mover.advance(cx, stride, trail);
        trail.push(1.0, self.mover.position());
        if self.inventory.can_collect(cx) {
            for (cell, _) in trail.entered(self.mover.geometry) {
                self.inventory.collect_at(cx, cell);
            }
            self.inventory.collect_at(cx, self.mover.cell());
        }
        if let Some(finish) = finish {
            self.finish(finish, cx);
        }
    }

    fn finish(&mut self, finish: Finish, cx: &mut Context<'_>) {
        let is_on_beat = self.orders.mode == Mode::Patrol && self.orders.goal.is_none();
        let has_reported = is_on_beat && self.patrol.has_reported(cx.spec);
        let reported_reason = self.reported_reason.take();
        let event;
        (event, self.progress) = match finish {
            Finish::Stuck(reason) => (EventKind::Stuck(reason.clone()), Progress::Stuck(reason)),
            Finish::Rest(reason) => (EventKind::Resting(reason.clone()), Progress::Resting(reason)),
            Finish::Arrival if self.orders.goes_round() && self.orders.goal.take().is_some() => {
                (EventKind::Arrived, Progress::Underway)
            }
            Finish::Arrival => {
                self.mover.pause = 0;
                (EventKind::Arrived, Progress::Arrived)
            }
        };
        if event
            .reason()
            .is_none_or(|reason| !has_reported && reported_reason.as_ref() != Some(reason))
        {
            cx.report(event);
        }
    }
}
