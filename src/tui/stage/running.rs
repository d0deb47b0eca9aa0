//! Commands and ticks, and the work that is too slow for one frame: finding rooms, checking, and
//! long plans. Such work runs on another thread, and an action that needs it is deferred until it
//! is done.

use std::time::{Duration, Instant};

use bungalow::analysis;
use bungalow::level::{Mode, WaypointSpec};
use bungalow::navigator::Navigator;
use bungalow::sim::{Agent, Command, CommandError, Event, Recording, Sim};

use super::insights::{BRIEF_WAIT, Job};
use super::survey::{Fairness, Survey};
use super::timeline::Timeline;
use super::{Continuation, Focus, Layer, SMALL_LEVEL_CELLS, Stage, TRAIL_LENGTH, Tone};
use crate::tui::action::{Action, Context};

/// The most cells of a level whose rooms are found within a frame, and not on another thread.
const MAX_CELLS_FOR_ROOMS_IN_FRAME: usize = 128 * 128;
/// The most cells of a level whose rooms are found just to be shown, before anything needs them.
const MAX_CELLS_FOR_AUTO_ROOMS: usize = 1200 * 1200;
/// With more keys than this, trying the orders to fetch them in may outlast a frame.
const MAX_KEYS_IN_FRAME: usize = 4;
/// The most that running ticks may hold up a frame.
const TICKING_TIME: Duration = Duration::from_millis(40);

const fn goes_by_waypoints(mode: Mode) -> bool {
    matches!(mode, Mode::Table | Mode::Walk)
}

impl Stage {
    /// Gives a command, and says why if it is refused.
    pub(crate) fn command(&mut self, command: Command) -> bool {
        self.finish_planning();
        self.timeline.command(&mut self.sim, command).map_err(|error| self.refuse(&error)).is_ok()
    }

    fn refuse(&mut self, error: &CommandError) {
        self.warn(format!("That can't be done: {error}."));
    }

    pub(crate) fn restart(&mut self) {
        (self.planning, self.last_trip) = (None, None);
        self.remember_run();
        self.sim.restart();
        self.timeline = Timeline::new(&self.sim, self.seed());
        self.chosen = self.chosen.min(self.sim.agents().len() - 1);
        self.trail.clear();
        self.play.restart();
        self.focus = Focus::Agent;
    }

    pub(crate) fn is_moving(&self) -> bool {
        let sways = || self.settings().waypoints.iter().any(WaypointSpec::sways);
        let waits_for_player =
            self.agent().mode() == Mode::Player && self.play.is_waiting(&self.sim, self.agent());
        !self.clock.is_paused
            && !waits_for_player
            && (!self.sim.is_still() || self.play.dash.is_some() || sways())
    }

    /// Runs the ticks that are due. If they take too long, the rest are dropped, so the simulation
    /// slows down and input stays responsive.
    pub(crate) fn run_due_ticks(&mut self, elapsed: Duration) {
        if self.is_blocked() {
            return;
        }
        let (due, began) = (self.clock.due(elapsed, Sim::TICKS_PER_SECOND.into()), Instant::now());
        for _ in 0..due {
            if !self.is_moving() || began.elapsed() > TICKING_TIME || self.starts_on_thread() {
                break;
            }
            self.tick();
        }
    }

    pub(crate) fn tick(&mut self) {
        self.finish_planning();
        if let Some(step) = self.play.next_step(&self.sim, self.chosen)
            && self.timeline.command(&mut self.sim, step).is_err()
        {
            self.play.dash = None;
        }
        let events = self.timeline.tick(&mut self.sim);
        self.after_tick(&events);
    }

    fn after_tick(&mut self, events: &[Event]) {
        for event in events {
            self.narrate(event);
        }
        match self.sim.ending() {
            Some(ending) if ending.player == self.chosen => self.play.dash = None,
            Some(_) => _ = self.command(Command::PlayOn),
            None => {}
        }
        self.play.update_fog(&self.sim, self.chosen);
        self.extend_trail();
    }

    pub(super) fn extend_trail(&mut self) {
        let cell = self.agent_cell();
        if self.trail.front() != Some(&cell) {
            self.trail.truncate(TRAIL_LENGTH - 1);
            self.trail.push_front(cell);
        }
    }

    /// The navigator, for reading rooms and waypoints. `None` if they are not to be shown, or are
    /// not found yet and finding them would hold up a frame.
    pub(crate) fn graph(&self) -> Option<&Navigator> {
        let is_shown = !self.has_places() || self.asks_for_graph();
        (is_shown && self.are_rooms_ready()).then(|| self.navigator())
    }

    fn asks_for_graph(&self) -> bool {
        let is_overlaid =
            [Layer::Table, Layer::Links, Layer::Traffic].iter().any(|&it| self.layers.has(it));
        is_overlaid || self.needs.graph || self.agent().mode() == Mode::Walk
    }

    fn is_large(&self) -> bool {
        self.level().size().area() > MAX_CELLS_FOR_ROOMS_IN_FRAME
    }

    fn are_rooms_ready(&self) -> bool {
        let has_links = || self.game().is_none() || self.insights.rooms.get().is_some();
        !self.is_large() || self.navigator().has_rooms_ready() && has_links()
    }

    fn run_needs_rooms(&self) -> bool {
        self.sim.agents().iter().any(|agent| goes_by_waypoints(agent.mode()) && !agent.is_still())
    }

    fn action_needs_rooms(&self, action: Action) -> bool {
        let names_a_room = matches!(action, Action::Room(_) | Action::Rooms | Action::SendCrowd);
        action == Action::NameRoom || names_a_room && !self.has_places()
    }

    /// Whether the run stands still until something has been worked out.
    fn is_blocked(&self) -> bool {
        self.planning.is_some()
            || self.is_rereading()
            || !self.are_rooms_ready() && self.run_needs_rooms()
    }

    /// Whether something that the user has asked for is still to come.
    pub(crate) fn is_waiting(&self) -> bool {
        self.planning.is_some() || !self.deferred.is_empty()
    }

    /// What an action would have to wait for, in words.
    fn must_wait_for(&self, action: Action, context: Context) -> Option<&'static str> {
        use Action::{Choose, Cycle, GoTo, Mode, Room, Send};
        let is_order = context.is_home()
            && matches!(action, Room(_) | GoTo(_) | Send(_) | Mode(_) | Cycle | Choose(_));
        Some(match action {
            _ if is_order && self.planning.is_some() => "Planning…",
            _ if self.action_needs_rooms(action) && !self.are_rooms_ready() => "Finding the rooms…",
            Action::Findings if self.insights.findings.get().is_none() => "Checking…",
            Action::ExpectRoute if self.insights.expected_route.get().is_none() => "Searching…",
            Action::Ghost if self.is_winnable() && self.fairness.current().is_none() => {
                "Working out the ghost's run…"
            }
            _ => return None,
        })
    }

    /// Keeps an action for later if it would have to wait, and returns whether it has.
    pub(crate) fn defer_if_waiting(&mut self, action: Action, context: Context) -> bool {
        let Some(why) = self.must_wait_for(action, context) else { return false };
        self.say(why);
        // While planning, every action is queued, since each order has an effect. Otherwise a
        // repeated action is queued only once.
        if self.planning.is_some() || !self.deferred.contains(&action) {
            self.deferred.push_back(action);
        }
        true
    }

    /// The first action that was put off, once it can be done.
    pub(crate) fn take_ready_action(&mut self, context: Context) -> Option<Action> {
        match self.must_wait_for(*self.deferred.front()?, context) {
            Some(_) => None,
            None => self.deferred.pop_front(),
        }
    }

    /// Asks for the rooms, the findings and the survey, as far as this frame has a use for them.
    pub(crate) fn want_insights(&mut self) {
        let (area, navigator) = (self.level().size().area(), self.sim.navigator());
        let wants_rooms = self.asks_for_graph()
            || self.run_needs_rooms()
            || self.deferred.iter().any(|&action| self.action_needs_rooms(action))
            || !self.has_places() && area <= MAX_CELLS_FOR_AUTO_ROOMS;
        if wants_rooms && !self.are_rooms_ready() {
            // A route across a game looks at most of its links, which are traced when first asked for.
            self.insights.rooms.want(navigator, self.game().is_some(), |shared, is_game| {
                if is_game { shared.links_or_skeleton().len() } else { shared.waypoints().len() }
            });
        }
        let is_asked =
            self.layers.has(Layer::Findings) || self.deferred.contains(&Action::Findings);
        if area <= SMALL_LEVEL_CELLS || self.has_places() || is_asked {
            self.insights.findings.want(navigator, (), |it, ()| analysis::check(it));
        }
        if self.fairness.current().is_none() && self.past.is_none() {
            self.want_survey(area <= SMALL_LEVEL_CELLS);
        }
    }

    /// Requests a survey of the level. Once it is ready, adds what has changed since the last one
    /// to the message.
    fn want_survey(&mut self, is_small: bool) {
        let is_asked = self.deferred.contains(&Action::Ghost) || self.layers.has(Layer::Exposure);
        if !(is_small || is_asked && self.is_winnable()) {
            self.fairness = Fairness::default();
            return;
        }
        let (seed, includes_rooms) = (self.seed(), is_small && self.game().is_none());
        self.insights.survey.want_within(Duration::ZERO, self.sim.navigator(), seed, || {
            let navigator = self.sim.navigator().clone();
            move || Survey::new(&navigator, seed, includes_rooms)
        });
        let Some(new) = self.insights.survey.take() else { return };
        if let Some(old) = self.fairness.latest.take() {
            self.add_remark(&new.changes_since(&old));
            let is_spoilt = old.unseen() == Some(true) && new.unseen() != Some(true);
            if let Some(message) = self.message.as_mut().filter(|_| is_spoilt) {
                message.tone = Tone::Bad;
            }
        }
        (self.fairness.latest, self.fairness.is_current) = (Some(new), true);
    }

    /// Whether planning a route in `mode` could outlast a frame. A* without keys can't, since a run
    /// spreads it over ticks.
    fn may_plan_long(&self, mode: Mode) -> bool {
        let keys = self.key_names().count();
        keys > MAX_KEYS_IN_FRAME || self.is_large() && (keys > 0 || mode != Mode::AStar)
    }

    /// Gives the chosen agent a command that needs a route, and then calls `report`. A plan that
    /// may be slow is made on another thread.
    pub(crate) fn order(&mut self, command: Command, report: fn(&mut Self)) {
        let mode =
            if let Command::SetMode { mode, .. } = command { mode } else { self.agent().mode() };
        if !self.may_plan_long(mode) {
            if self.command(command) {
                report(self);
            }
            return;
        }
        self.say("Planning…");
        self.plan_on_thread(
            |recording, sim| recording.command(sim, command),
            move |stage, outcome| match outcome {
                Ok(()) => report(stage),
                Err(error) => stage.refuse(&error),
            },
        );
    }

    /// Everyone plans in the first tick. If that could be long, runs it on another thread, and
    /// returns true.
    fn starts_on_thread(&mut self) -> bool {
        let is_slow = |agent: &Agent| !agent.is_still() && self.may_plan_long(agent.mode());
        let is_long = self.sim.ticks() == 0 && self.sim.agents().iter().any(is_slow);
        if is_long {
            self.plan_on_thread(Recording::tick, |stage, events| {
                stage.timeline.note_tick(&events, &stage.sim);
                stage.after_tick(&events);
            });
        }
        is_long
    }

    /// Runs `change` on a fork of the run, on another thread. When it is done, the fork replaces
    /// the run, and `then` gets the result.
    fn plan_on_thread<T: Send + 'static>(
        &mut self,
        change: impl FnOnce(&mut Recording, &mut Sim) -> T + Send + 'static,
        then: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        self.finish_planning();
        let mut fork = self.timeline.fork(&self.sim);
        self.planning = Some(Job::start(move || -> Continuation {
            let outcome = fork.change(change);
            Box::new(move |stage| {
                stage.timeline.adopt(&mut stage.sim, fork);
                then(stage, outcome);
            })
        }));
        self.poll_planning(BRIEF_WAIT);
    }

    /// Applies the plan from the other thread, if it is ready within `timeout`.
    pub(crate) fn poll_planning(&mut self, timeout: Duration) {
        if let Some(continuation) = self.planning.as_ref().and_then(|job| job.poll(timeout)) {
            self.planning = None;
            continuation(self);
        }
    }

    /// Waits for any plan from the other thread, and applies it. Call this before any other change
    /// to the run, or the plan's fork would overwrite that change.
    pub(super) fn finish_planning(&mut self) {
        self.poll_planning(Duration::MAX);
    }
}
