//! All input to a run, as values.

use std::collections::HashSet;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use super::agent::Progress;
use super::course::Stop;
use super::world::World;
use super::{Agent, Sim};
use crate::grid::{Cell, Point};
use crate::level::{AgentSpec, Mode, Place, Settings};
use crate::navigator::{PlaceError, RouteOptions, Trip};

/// Something to do in a run. It takes effect at once, in mid-stride, and moves nobody by a jump.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Command {
    /// Sends an agent somewhere. A walker or a patrol goes by its last routing mode and then
    /// carries on; the player just walks there.
    Send {
        /// The agent's number.
        agent: usize,
        /// Where to.
        goal: Place,
    },
    /// Changes how an agent gets about.
    SetMode {
        /// The agent's number.
        agent: usize,
        /// Its new mode.
        mode: Mode,
    },
    /// Has the player take one step, if that is legal, or for `0, 0` wait as long as a step takes.
    /// At most one step is kept in hand, so the player stops when a held key is let go.
    Step {
        /// The agent's number.
        agent: usize,
        /// To the right: -1, 0 or 1.
        dx: i32,
        /// Downwards: -1, 0 or 1.
        dy: i32,
    },
    /// Lifts an agent to the floor nearest to a cell, where it stands until it is given a goal or a mode.
    Put {
        /// The agent's number.
        agent: usize,
        /// Where to.
        cell: Cell,
    },
    /// Adds this many agents in mode `crowd` to the run, on free floor, as far as there is any.
    AddCrowd(usize),
    /// Sends every agent in mode `crowd` somewhere.
    SendCrowd(Place),
    /// Throws a ball, which slides and bounces.
    Throw {
        /// Where from.
        from: Cell,
        /// In cells a second.
        velocity: Point,
    },
}

/// A command that can't be carried out. It has changed nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CommandError {
    /// No agent has this number.
    #[error("there is no agent {0}")]
    NoAgent(usize),
    /// The place is not in the level.
    #[error(transparent)]
    Place(#[from] PlaceError),
    /// Only an agent in mode `player` takes steps.
    #[error("only the player takes steps")]
    NotPlayer,
    /// Nothing can be put or thrown from there.
    #[error("there is no free floor for that")]
    NoRoom,
}

impl Sim {
    /// Carries out a command.
    ///
    /// # Errors
    /// If it names an agent or a place that there isn't, or asks what can't be.
    pub fn command(&mut self, command: Command) -> Result<(), CommandError> {
        self.catch_up();
        match command {
            Command::Send { agent, goal } => {
                let cell = self.world.navigator.locate(&goal)?;
                self.order(agent, |agent, world| {
                    if agent.mode == Mode::Player {
                        agent.stroll(world, cell);
                    } else {
                        agent.send(Some(goal));
                    }
                })
            }
            Command::SetMode { agent, mode } => self.order(agent, |agent, _| agent.set_mode(mode)),
            Command::Step { agent, .. }
                if self.agents.get(agent).is_some_and(|agent| agent.mode != Mode::Player) =>
            {
                Err(CommandError::NotPlayer)
            }
            Command::Step { agent, dx, dy } => {
                self.order(agent, |agent, world| agent.step(world, dx.signum(), dy.signum()))
            }
            Command::Put { agent, cell } => self.order(agent, |agent, world| {
                agent.send(None);
                agent.put(world.navigator.grid().size().clamp(cell));
                agent.is_standing = true;
                agent.find_feet(world);
            }),
            Command::AddCrowd(count) => self.add_crowd(count),
            Command::SendCrowd(goal) => {
                self.world.navigator.locate(&goal)?;
                self.agents
                    .iter_mut()
                    .filter(|agent| agent.mode == Mode::Crowd)
                    .for_each(|agent| agent.send(Some(goal.clone())));
                self.throng.disband();
                Ok(())
            }
            Command::Throw { from, velocity }
                if self.world.navigator.grid().is_walkable(from)
                    && velocity.length().is_finite() =>
            {
                self.missiles.throw(from.into(), velocity);
                Ok(())
            }
            Command::Throw { .. } => Err(CommandError::NoRoom),
        }
    }

    /// Changes an agent, and plans for it at once so that its route can be shown before a tick.
    fn order(
        &mut self,
        agent: usize,
        change: impl FnOnce(&mut Agent, &mut World),
    ) -> Result<(), CommandError> {
        let agent = self.agents.get_mut(agent).ok_or(CommandError::NoAgent(agent))?;
        let was_in_crowd = agent.is_in_crowd();
        change(agent, &mut self.world);
        if was_in_crowd || agent.is_in_crowd() {
            self.throng.disband();
        }
        self.world.budget = World::BUDGET;
        if agent.mode != Mode::Potential && agent.hunt.is_none() {
            agent.plan(&mut self.world);
        }
        Ok(())
    }

    fn add_crowd(&mut self, count: usize) -> Result<(), CommandError> {
        let grid = self.world.navigator.grid();
        let taken: HashSet<_> = self
            .agents
            .iter()
            .flat_map(|agent| [agent.position.cell(), agent.course_end().cell()])
            .collect();
        let mut free: Vec<_> = grid
            .size()
            .cells()
            .filter(|cell| grid.is_walkable(*cell) && !taken.contains(cell))
            .collect();
        let count = count.min(Settings::MOST_AGENTS.saturating_sub(self.agents.len()));
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(self.seed ^ self.agents.len() as u64);
        let (cells, _) = free.partial_shuffle(&mut rng, count);
        if cells.is_empty() {
            return Err(CommandError::NoRoom);
        }
        let names: HashSet<_> = self.agents.iter().map(|agent| agent.spec.name.clone()).collect();
        let new_names =
            (1..usize::MAX).map(|number| format!("c{number}")).filter(|name| !names.contains(name));
        for (&mut cell, name) in cells.iter_mut().zip(new_names) {
            let spec = AgentSpec { mode: Mode::Crowd, ..AgentSpec::new(name, cell) };
            self.agents.push(Agent {
                is_written: false,
                ..Agent::new(spec, cell, self.agents.len(), self.seed)
            });
        }
        self.throng.disband();
        Ok(())
    }
}

impl Agent {
    pub(super) fn send(&mut self, goal: Option<Place>) {
        (self.goal, self.is_standing) = (goal, false);
        self.think_again();
    }

    pub(super) fn set_mode(&mut self, mode: Mode) {
        let is_done = self.progress == Progress::Arrived;
        // A walk is begun at once, and a goal that has been reached is not one to go back to.
        if mode == Mode::Walk || is_done && mode != self.mode {
            self.goal = None;
        }
        if mode == Mode::Player {
            self.goal.clone_from(&self.spec.goal);
        }
        if matches!(mode, Mode::Table | Mode::AStar) {
            self.routing = mode;
        }
        (self.mode, self.is_dropped, self.is_standing) = (mode, false, false);
        self.think_again();
    }

    pub(super) fn put(&mut self, cell: Cell) {
        (self.position, self.is_dropped) = (cell.into(), true);
        self.think_again();
    }

    fn step(&mut self, world: &mut World, dx: i32, dy: i32) {
        // What is further than the next cell was a stroll, or a step in hand.
        let (grid, near) = (world.navigator.finder(self.spec.size).grid(), self.position);
        let next = self.course.stops.front().map_or(near, |stop| near.towards(stop.point, 0.5));
        let kept = self
            .course
            .stops
            .front()
            .filter(|stop| stop.point.distance(near) < 1.5)
            .map(|stop| stop.point.cell());
        let from = kept.or_else(|| grid.footing(next)).unwrap_or(near.cell());
        self.course.clear();
        self.course.stops.extend((near != from.into()).then(|| Stop::at(from)));
        if grid.can_step(from, from.offset(dx, dy)) {
            self.course.stops.push_back(Stop::at(from.offset(dx, dy)));
        } else if (dx, dy) == (0, 0) {
            self.course.pause = (1.0 / self.stride(world.tick).max(0.01)).ceil() as u32;
        } else {
            self.heading = Point::new(dx.into(), dy.into());
        }
    }

    fn stroll(&mut self, world: &mut World, to: Cell) {
        let trip = Trip { from: self.footing(world), to, room: None };
        let route =
            world.navigator.plan(trip, RouteOptions::default().size(self.spec.size).partial(true));
        self.course.clear();
        self.follow(world, &route);
    }
}
