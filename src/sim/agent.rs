//! An agent in a run: where it is, what it is about, and what can be asked of it.

use std::fmt;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::course::Course;
use super::hunt::{Alert, Hunt};
use super::rounds::Rounds;
use super::steering::Helm;
use super::world::{World, seconds};
use super::{EventKind, Sim};
use crate::grid::{Cell, Point};
use crate::level::{AgentSpec, Mode, Place};
use crate::navigator::Reason;
use crate::sight::{Sighting, Vision};
use crate::waypoints::{Link, WaypointId};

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
    /// It sees its quarry and turns to it, but keeps its route.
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

/// The route that an agent was last given for its goal.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Journey {
    /// The mode that found it.
    pub mode: Mode,
    /// The cell that it starts on.
    pub from: Cell,
    /// The cell that it ends on.
    pub to: Cell,
    /// What walking it costs.
    pub cost: f64,
    /// The waypoints that it goes by.
    pub waypoints: Vec<WaypointId>,
    /// The numbers of the two rooms whose entry in the table it follows.
    pub table_entry: Option<(usize, usize)>,
}

/// How far an agent has got with its own business, hunting apart.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Progress {
    Idle,
    /// It needs a course.
    Unplanned,
    Underway,
    Arrived,
    Resting(Reason),
    Stuck(Reason),
}

/// An agent in a run.
#[derive(Clone, Debug)]
pub struct Agent {
    pub(super) index: usize,
    pub(super) spec: AgentSpec,
    /// Whether it is in the level, and was not just added to the run.
    pub(super) is_written: bool,
    /// The cell that it was written to start on.
    pub(super) start: Cell,
    pub(super) mode: Mode,
    /// Table or A*: how a walker or a patrol goes to a goal.
    pub(super) routing: Mode,
    pub(super) position: Point,
    /// The way that it last moved, at any length.
    pub(super) heading: Point,
    /// The way that it looks, where that is not its heading.
    pub(super) gaze: Option<Point>,
    pub(super) goal: Option<Place>,
    pub(super) progress: Progress,
    pub(super) course: Course,
    pub(super) journey: Option<Journey>,
    pub(super) rounds: Rounds,
    pub(super) helm: Helm,
    pub(super) hunt: Option<Hunt>,
    /// Whether it has just been put down, and so may as well be put on a free cell beside.
    pub(super) is_dropped: bool,
    /// Whether it has been put somewhere by a command, and waits there for orders.
    pub(super) is_standing: bool,
    /// How far into the swing of its speed it starts.
    pub(super) phase: f64,
    /// Its own, so that what one agent does changes no other's luck.
    pub(super) rng: Xoshiro256PlusPlus,
}

impl Agent {
    pub(super) fn new(spec: AgentSpec, start: Cell, index: usize, seed: u64) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed.rotate_left(32) ^ index as u64);
        Self {
            index,
            is_written: true,
            start,
            mode: spec.mode,
            routing: if matches!(spec.mode, Mode::Table | Mode::Walk) {
                Mode::Table
            } else {
                Mode::AStar
            },
            position: start.into(),
            heading: Point::from_angle(spec.facing),
            gaze: None,
            goal: spec.goal.clone(),
            progress: Progress::Unplanned,
            course: Course::default(),
            journey: None,
            rounds: Rounds::default(),
            helm: Helm::default(),
            hunt: None,
            is_dropped: true,
            is_standing: false,
            phase: rng.random(),
            rng,
            spec,
        }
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
        self.mode
    }

    /// Where it is. For a big agent, that is its top left cell.
    pub const fn position(&self) -> Point {
        self.position
    }

    /// The angle that it last moved in.
    pub fn heading(&self) -> f64 {
        self.heading.angle()
    }

    /// The angle that it looks in.
    pub fn facing(&self) -> f64 {
        self.gaze.unwrap_or(self.heading).angle()
    }

    /// How far and how widely it sees, as it faces now.
    pub fn vision(&self) -> Vision {
        let all_round = self.spec.sight.map_or_else(Vision::default, Vision::within);
        if self.spec.cone < 360.0 {
            all_round.in_cone(self.facing(), self.spec.cone)
        } else {
            all_round
        }
    }

    /// The number of the agent that it hunts, and what came of its last look at it.
    pub fn sighting(&self) -> Option<(usize, Sighting)> {
        self.hunt.as_ref().map(|hunt| (hunt.quarry, hunt.sighting))
    }

    /// Where it has been sent.
    pub const fn goal(&self) -> Option<&Place> {
        self.goal.as_ref()
    }

    /// The route that it was last given for its goal.
    pub const fn journey(&self) -> Option<&Journey> {
        self.journey.as_ref()
    }

    /// The corners of its way ahead.
    pub fn ahead(&self) -> impl Iterator<Item = Point> {
        self.course.stops.iter().map(|stop| stop.point)
    }

    /// The link that it last drew as a walker.
    pub const fn last_draw(&self) -> Option<&Link> {
        self.rounds.last_draw.as_ref()
    }

    /// What it is doing.
    pub fn state(&self) -> State {
        match (self.hunt.as_ref().map(|hunt| hunt.alert), &self.progress) {
            (Some(Alert::Calm | Alert::Returning), _) => State::Calm,
            (Some(Alert::Chasing), _) => State::Chasing,
            (Some(Alert::Searching(_)), _) => State::Searching,
            (Some(Alert::Watching), _) => State::Watching,
            (None, _) if self.course.pause > 0 => State::Waiting,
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
        if let Progress::Stuck(reason) | Progress::Resting(reason) = &self.progress {
            Some(reason)
        } else {
            None
        }
    }

    /// Whether it will do nothing until something else happens.
    pub fn is_still(&self) -> bool {
        self.course.is_done()
            && !matches!(self.progress, Progress::Unplanned | Progress::Underway)
            && self.hunt.as_ref().is_none_or(|hunt| hunt.is_still(&self.spec))
    }

    /// A crowd gives each of its agents one cell, so a bigger one goes by A*.
    pub(super) fn is_in_crowd(&self) -> bool {
        self.mode == Mode::Crowd && self.spec.size == 1
    }

    /// How far it goes in a tick.
    pub(super) fn stride(&self, tick: u64) -> f64 {
        let swing = self.spec.swing;
        let turn = || 360.0 * (seconds(tick) / swing.period + self.phase).fract();
        let extra =
            if swing.amount > 0.0 { swing.amount * Point::from_angle(turn()).y } else { 0.0 };
        (self.spec.speed + extra) / f64::from(Sim::TICKS_PER_SECOND)
    }

    /// The cell that it stands on.
    pub(super) fn footing(&self, world: &mut World) -> Cell {
        world.grid(self.spec.size).footing(self.position).unwrap_or_else(|| self.position.cell())
    }

    /// Drops its course, to be given another.
    pub(super) fn think_again(&mut self) {
        self.course.clear();
        (self.progress, self.journey, self.helm) = (Progress::Unplanned, None, Helm::default());
        self.rounds.leave();
        if let Some(hunt) = &mut self.hunt {
            hunt.making_for = None;
        }
    }

    pub(super) fn give_up(&mut self, world: &mut World, reason: Reason) {
        world.report(self.index, EventKind::Stuck(reason.clone()));
        self.progress = Progress::Stuck(reason);
    }
}
