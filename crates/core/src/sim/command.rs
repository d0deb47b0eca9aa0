//! All input to a run, as values.

use std::collections::HashSet;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::Sim;
use super::actor::Actor;
use super::behaviours::player;
use super::context::Context;
use super::roster::Extra;
use crate::grid::{Cell, Point};
use crate::level::{Mode, Place, Settings};
use crate::navigator::PlaceError;

/// Something to do in a run. It takes effect at once, in mid-stride, and moves nobody by a jump.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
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
    /// `dx` and `dy` are the change in its cell; see [`Sim::step_towards`] for a key on hexagons.
    Step {
        /// The agent's number.
        agent: usize,
        /// To the right: -1, 0 or 1.
        dx: i32,
        /// Downwards: -1, 0 or 1.
        dy: i32,
    },
    /// Has the player take the portal that it stands on, or is stepping onto. A step off the edge of
    /// the floor, into void, does the same.
    TakePortal {
        /// The agent's number.
        agent: usize,
        /// Where to, if several lead from there.
        to: Option<Cell>,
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
    /// Puts the game's [ending](Sim::ending) aside, so that it can end again.
    PlayOn,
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
    /// The player stands on no portal that it can take.
    #[error("no portal leads on from here")]
    NoPortal,
    /// Nothing can be put or thrown from there.
    #[error("there is no free floor for that")]
    NoRoom,
}

impl Sim {
    /// Carries out a command.
    ///
    /// # Errors
    /// If it names an agent or a place that does not exist, or asks for something impossible.
    pub fn command(&mut self, command: Command) -> Result<(), CommandError> {
        self.begin();
        match command {
            Command::Send { agent, goal } => {
                let (goal, cell) = self.resolve_goal(goal)?;
                self.order(agent, |actor, cx| {
                    if actor.orders.mode == Mode::Player {
                        let stops = player::walk_to(&actor.mover, cx, cell);
                        actor.take_course(cx, stops);
                    } else {
                        actor.send(Some(goal), cx.spec);
                    }
                })
            }
            Command::SetMode { agent, mode } => {
                self.order(agent, |actor, cx| actor.set_mode(mode, cx.spec))
            }
            Command::Step { agent, .. } | Command::TakePortal { agent, .. }
                if self.agents.get(agent).is_some_and(|it| it.mode() != Mode::Player) =>
            {
                Err(CommandError::NotPlayer)
            }
            Command::Step { agent, dx, dy } => {
                self.order(agent, |actor, cx| actor.step(cx, dx.signum(), dy.signum()))
            }
            Command::TakePortal { agent, to } => {
                self.agents.get(agent).ok_or(CommandError::NoAgent(agent))?;
                let (actor, cx) = self.actor_and_context(agent);
                let stops = player::take_portal(&actor.mover_before_obstacle(&cx), &cx, to);
                let stops = stops.ok_or(CommandError::NoPortal)?;
                self.order(agent, |actor, cx| actor.take_course(cx, stops))
            }
            Command::Put { agent, cell } => self.order(agent, |actor, cx| {
                actor.send(None, cx.spec);
                actor.orders.is_standing = true;
                actor.put(cx.navigator.grid().size().clamp(cell));
                actor.leave_wall(cx);
            }),
            Command::AddCrowd(count) => self.add_crowd(count),
            Command::SendCrowd(goal) => {
                let (goal, _) = self.resolve_goal(goal)?;
                for agent in self.agents.iter_mut().filter(|agent| agent.mode() == Mode::Crowd) {
                    agent.actor.send(Some(goal.clone()), &agent.spec);
                }
                self.crowd.disband();
                Ok(())
            }
            Command::Throw { from, velocity }
                if self.navigator.grid().is_walkable(from) && velocity.length().is_finite() =>
            {
                self.shared.projectiles.throw(self.navigator.grid().centre(from), velocity);
                Ok(())
            }
            Command::Throw { .. } => Err(CommandError::NoRoom),
            Command::PlayOn => {
                self.shared.score.ending = None;
                Ok(())
            }
        }
    }

    /// The command for a key that points some way on the screen, where `dx` and `dy` are each -1, 0 or 1.
    /// On hexagons, the step that this means depends on the cell that it begins on.
    pub fn step_towards(&self, agent: usize, dx: i32, dy: i32) -> Command {
        let grid = self.navigator.grid();
        let from = self.agents.get(agent).map(|it| player::next_cell(&it.actor.mover, grid).1);
        let from = from.unwrap_or_default();
        let to = grid.geometry().towards(from, dx, dy);
        Command::Step { agent, dx: to.x - from.x, dy: to.y - from.y }
    }

    /// The goal to store in an agent's orders, and its cell. An agent's name is replaced by the
    /// cell that it starts on.
    fn resolve_goal(&self, goal: Place) -> Result<(Place, Cell), PlaceError> {
        let cell = self.navigator.locate(&goal)?;
        Ok((self.navigator.find_place(&goal).map_or(cell.into(), |_| goal), cell))
    }

    /// Applies `change` to an agent, and has it plan at once.
    fn order(
        &mut self,
        index: usize,
        change: impl FnOnce(&mut Actor, &mut Context<'_>),
    ) -> Result<(), CommandError> {
        let was_in_crowd =
            self.agents.get(index).ok_or(CommandError::NoAgent(index))?.is_in_crowd();
        let (actor, mut cx) = self.actor_and_context(index);
        change(actor, &mut cx);
        if was_in_crowd || self.agents[index].is_in_crowd() {
            self.crowd.disband();
        }
        self.plan_at_once(index);
        Ok(())
    }

    fn add_crowd(&mut self, count: usize) -> Result<(), CommandError> {
        let (grid, seed) = (self.navigator.grid(), self.shared.seed);
        let movers = self.agents.iter().map(|agent| &agent.actor.mover);
        let taken: HashSet<_> = movers.flat_map(|it| [it.cell(), grid.cell_at(it.end())]).collect();
        let is_free = |cell: &Cell| grid.is_walkable(*cell) && !taken.contains(cell);
        let mut free: Vec<_> = grid.size().cells().filter(is_free).collect();
        let count = count.min(Settings::MAX_AGENTS.saturating_sub(self.agents.len()));
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed ^ self.agents.len() as u64);
        let (cells, _) = free.partial_shuffle(&mut rng, count);
        if cells.is_empty() {
            return Err(CommandError::NoRoom);
        }
        let names: HashSet<_> = self.agents.iter().map(|agent| agent.name().to_owned()).collect();
        let new_names =
            (1..usize::MAX).map(|number| format!("c{number}")).filter(|name| !names.contains(name));
        for (&mut cell, name) in cells.iter_mut().zip(new_names) {
            self.roster.add(&mut self.agents, &self.navigator, Extra::InCrowd(name, cell), seed);
        }
        self.crowd.disband();
        Ok(())
    }
}
