//! An agent in a run: where it is, and what it is doing.

use std::fmt;

use super::actor::{Actor, Progress};
use super::behaviours::journey::Journey;
use super::behaviours::{Alert, Draw};
use super::context::cell_under;
use super::time;
use crate::grid::{Area, Grid, Keys, Point};
use crate::level::{AgentSpec, Mode, Place};
use crate::navigator::Reason;
use crate::sight::{Sighting, Vision};

/// What an agent is doing. One that hunts is always calm, chasing, searching or watching.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum State {
    /// It has nowhere to go.
    Idle,
    /// Its route is being worked out.
    Planning,
    /// It is on its way.
    Moving,
    /// It is pausing at a waypoint or a place of its beat.
    Waiting,
    /// It is at its goal.
    Arrived,
    /// It is a walker with no link to take.
    Resting,
    /// It can't get to its goal.
    Stuck,
    /// It does not see its quarry, and goes about its business.
    Calm,
    /// It sees its quarry, and runs after it.
    Chasing,
    /// It goes to where it last saw its quarry, and looks about.
    Searching,
    /// It sees its quarry and turns to it, but keeps its route: it does not chase, or has no way there.
    Watching,
}

impl State {
    /// The state's name in JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Idle => "idle",
            Self::Planning => "planning",
            Self::Moving => "moving",
            Self::Waiting => "waiting",
            Self::Arrived => "arrived",
            Self::Resting => "resting",
            Self::Stuck => "stuck",
            Self::Calm => "calm",
            Self::Chasing => "chasing",
            Self::Searching => "searching",
            Self::Watching => "watching",
        }
    }
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// An agent in a run.
#[derive(Clone, Debug)]
pub struct Agent {
    pub(super) spec: AgentSpec,
    pub(super) actor: Actor,
    /// How far its sweep has turned, as a direction. It follows from the time, and is not saved.
    swept: Option<Point>,
}

impl Agent {
    pub(super) const fn new(spec: AgentSpec, actor: Actor) -> Self {
        Self { spec, actor, swept: None }
    }

    /// Whether it runs after its quarry, and catches that when it is within reach.
    pub(crate) fn chases(&self) -> bool {
        self.actor.orders.chases(&self.spec)
    }

    /// How many ticks it takes for its sweep to repeat: 1 if it has none.
    pub(crate) fn sweep_ticks(&self) -> u32 {
        self.spec.sweep.filter(|it| it.angle > 0.0).map_or(1, |it| time::ticks(it.period))
    }

    /// Sets the sweep's angle for the time when `ticks` ticks have been run.
    pub(super) fn sweep_to(&mut self, ticks: u64) {
        let Some(sweep) = self.spec.sweep.filter(|it| it.angle > 0.0) else { return };
        let period = u64::from(self.sweep_ticks());
        let cycles = (ticks % period) as f64 / period as f64 + sweep.phase;
        // A triangle wave from -0.5 to 0.5, which rises through 0 as a sine does.
        let share = 2.0 * ((cycles - 0.25).rem_euclid(1.0) - 0.5).abs() - 0.5;
        self.swept = Some(Point::from_angle(sweep.angle * share));
    }

    /// How far its gaze is turned aside, if it is sweeping now.
    pub(super) fn swept(&self) -> Option<Point> {
        self.swept.filter(|_| self.actor.hunt.is_none() || self.state() == State::Calm)
    }

    /// The direction that the agent looks in, not normalised. With `heading`, it is the direction
    /// while moving that way, and otherwise the current one.
    pub(crate) fn gaze(&self, heading: Option<Point>) -> Point {
        let heading = heading.or_else(|| self.actor.hunt.as_ref()?.gaze);
        let ahead @ Point { x, y } = heading.unwrap_or(self.actor.mover.heading);
        self.swept().map_or(ahead, |by| ahead * by.x + Point::new(-y, x) * by.y)
    }

    /// The cells under it.
    pub(crate) fn footprint(&self, grid: &Grid) -> Area {
        let (first, extent) = (cell_under(grid, self.point()), self.spec.size as i32 - 1);
        Area { first, last: first.offset(extent, extent) }
    }

    pub(super) fn is_in_crowd(&self) -> bool {
        self.actor.orders.is_in_crowd(&self.spec)
    }

    /// How many places of its beat the agent has set off for or skipped, and how many make one lap.
    pub(crate) fn patrol_visits(&self) -> (usize, usize) {
        self.actor.patrol.visits(&self.spec)
    }

    /// How far it goes in a tick, if it does not stop.
    pub(crate) fn stride(&self, tick: u64) -> f64 {
        self.actor.mover.stride(&self.spec, tick)
    }

    /// How many ticks the agent, as a player, waits if it passes a turn at `tick`.
    pub(crate) fn turn_ticks(&self, tick: u64) -> u32 {
        self.actor.mover.turn_ticks(&self.spec, tick)
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.spec.name
    }

    /// Its settings, as written.
    pub const fn spec(&self) -> &AgentSpec {
        &self.spec
    }

    /// How it gets about now.
    pub const fn mode(&self) -> Mode {
        self.actor.orders.mode
    }

    /// Where it is, in cells. For a big agent, that is its top left cell.
    pub fn position(&self) -> Point {
        self.actor.mover.geometry.to_cells(self.point())
    }

    /// Where it is on the [plane](crate::grid::Geometry::centre), which is where to draw it on hexagons.
    pub const fn point(&self) -> Point {
        self.actor.mover.position()
    }

    /// The angle that it last moved in.
    pub fn heading(&self) -> f64 {
        self.actor.mover.heading.angle()
    }

    /// The angle that it looks in.
    pub fn facing(&self) -> f64 {
        self.gaze(None).angle()
    }

    /// How far and how widely it sees, as it faces now.
    pub fn vision(&self) -> Vision {
        self.vision_along(None)
    }

    /// The agent's vision while it moves along `heading`, or as it faces now if that is `None`.
    pub(crate) fn vision_along(&self, heading: Option<Point>) -> Vision {
        let all_round = self.spec.sight.map_or_else(Vision::default, Vision::within);
        if self.spec.cone < 360.0 {
            all_round.in_cone(self.gaze(heading).angle(), self.spec.cone)
        } else {
            all_round
        }
    }

    /// The number of the agent that it hunts, and what came of its last look at it.
    pub fn sighting(&self) -> Option<(usize, Sighting)> {
        self.actor.hunt.as_ref().map(|hunt| (hunt.quarry, hunt.sighting))
    }

    /// Where it has been sent.
    pub const fn goal(&self) -> Option<&Place> {
        self.actor.orders.goal.as_ref()
    }

    /// The places that it must still go by before its goal.
    pub fn via(&self) -> &[Place] {
        self.actor.inventory.via(&self.spec)
    }

    /// The keys that it holds, whose names the level's [`Legend`](crate::level::Legend) has.
    pub const fn keys(&self) -> Keys {
        self.actor.inventory.keys()
    }

    /// How many hits end the game for it in mode `player`: three.
    pub const fn lives(&self) -> u32 {
        3
    }

    /// The route that it was last given for its goal.
    pub const fn journey(&self) -> Option<&Journey> {
        self.actor.journey.as_ref()
    }

    /// The corners of its way ahead.
    pub fn ahead(&self) -> impl Iterator<Item = Point> {
        self.legs_ahead().map(|(point, _)| point)
    }

    /// The corners of its way ahead, each with whether it is come to through a portal.
    pub fn legs_ahead(&self) -> impl Iterator<Item = (Point, bool)> {
        let mover = &self.actor.mover;
        mover
            .stops()
            .iter()
            .map(|stop| (mover.geometry.to_cells(stop.point), stop.portal.is_some()))
    }

    /// The link that it last drew as a walker.
    pub const fn last_draw(&self) -> Option<Draw> {
        self.actor.walk.last_draw
    }

    /// What it is doing.
    pub fn state(&self) -> State {
        match (self.actor.hunt.as_ref().map(|hunt| hunt.alert), &self.actor.progress) {
            (Some(Alert::Calm | Alert::Returning), _) => State::Calm,
            (Some(Alert::Chasing), _) => State::Chasing,
            (Some(Alert::Searching(_)), _) => State::Searching,
            (Some(Alert::Watching), _) => State::Watching,
            (None, _) if self.actor.mover.is_pausing() => State::Waiting,
            (None, Progress::Idle) => State::Idle,
            (None, Progress::Unplanned) => State::Planning,
            (None, Progress::Underway) => State::Moving,
            (None, Progress::Arrived) => State::Arrived,
            (None, Progress::Resting(_)) => State::Resting,
            (None, Progress::Stuck(_)) => State::Stuck,
        }
    }

    /// Why it has stopped, if it is stuck or resting.
    pub const fn reason(&self) -> Option<&Reason> {
        self.actor.reason()
    }

    /// Whether it will do nothing but look about until something else happens.
    pub fn is_still(&self) -> bool {
        self.actor.is_still(&self.spec)
    }
}
