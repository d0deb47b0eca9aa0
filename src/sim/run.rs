//! A run, and its tick.

use super::missiles::Missiles;
use super::throng::Throng;
use super::world::World;
use super::{Agent, Event, hunt, steering, sway};
use crate::grid::{Cell, Point};
use crate::level::{AgentSpec, Edit, LevelError, Mode};
use crate::navigator::Navigator;
use crate::waypoints::WaypointId;

/// A level's agents as time goes by. A level that has no agent gets one.
#[derive(Clone, Debug)]
pub struct Sim {
    pub(super) world: World,
    pub(super) agents: Vec<Agent>,
    pub(super) throng: Throng,
    pub(super) missiles: Missiles,
    pub(super) seed: u64,
    /// The navigator's revision that the agents agree with.
    pub(super) revision: u64,
    /// Who plans first, so that a short budget starves nobody.
    first_in_line: usize,
    /// Whether the last tick changed nothing, and nothing has happened since.
    is_settled: bool,
}

impl Sim {
    /// How many ticks make a second.
    pub const TICKS_PER_SECOND: u32 = 50;

    /// Starts a run, with every agent where it was written.
    pub fn new(navigator: Navigator, seed: u64) -> Self {
        let mut sim = Self {
            world: World::new(navigator),
            agents: Vec::new(),
            throng: Throng::default(),
            missiles: Missiles::default(),
            seed,
            revision: 0,
            first_in_line: 0,
            is_settled: false,
        };
        sim.begin();
        sim
    }

    /// Starts again, with the level as it is now.
    pub fn restart(&mut self) {
        self.agents.clear();
        (self.missiles, self.world.tick, self.first_in_line) = (Missiles::default(), 1, 0);
        self.world.navigator.forget_searches();
        self.begin();
    }

    fn begin(&mut self) {
        self.follow_level();
        self.throng.form(&mut self.agents, &mut self.world, self.seed);
        self.agents.iter_mut().for_each(Agent::settle);
        self.is_settled = false;
    }

    /// Runs one tick, and returns what happened in it.
    pub fn tick(&mut self) -> Vec<Event> {
        self.catch_up();
        let was_still = self.are_all_still();
        hunt::sense(&mut self.agents, self.world.navigator.grid());
        self.decide();
        self.plan();
        self.advance();
        self.is_settled = was_still && self.are_all_still();
        self.report()
    }

    fn decide(&mut self) {
        for agent in self.agents.iter_mut().filter(|agent| agent.hunt.is_some()) {
            agent.decide(&mut self.world);
            self.missiles.aim(agent, &mut self.world);
        }
    }

    fn plan(&mut self) {
        let world = &mut self.world;
        world.budget = World::BUDGET;
        steering::file_bodies(&mut self.agents, world);
        self.throng.plan(&mut self.agents, world, self.seed);
        let searcher = world.long_search.as_ref().map(|&(agent, ..)| agent);
        let first = searcher.unwrap_or(self.first_in_line).min(self.agents.len());
        let (later, sooner) = self.agents.split_at_mut(first);
        for agent in sooner.iter_mut().chain(later) {
            let had_budget = world.budget > 0;
            agent.plan(world);
            if had_budget && world.budget == 0 {
                self.first_in_line = agent.index + 1;
            }
            // A search that was first in line and has budget left over is no longer wanted.
            if searcher == Some(agent.index) && world.budget > 0 {
                world.long_search = None;
            }
        }
    }

    fn advance(&mut self) {
        for agent in &mut self.agents {
            let stride = if agent.is_in_crowd() {
                self.throng.stride
            } else {
                agent.stride(self.world.tick)
            };
            agent.advance(&mut self.world, stride);
        }
        self.missiles.fly(&self.agents, &mut self.world);
    }

    fn report(&mut self) -> Vec<Event> {
        self.world.tick += 1;
        std::mem::take(&mut self.world.events)
    }

    /// Takes in any edit made through [`navigator_mut`](Self::navigator_mut).
    pub(super) fn catch_up(&mut self) {
        self.is_settled = false;
        if self.revision != self.world.navigator.revision() {
            self.follow_level();
        }
    }

    /// Edits the level under the agents' feet, and returns the edit that undoes it. Agents stay
    /// where they are if they can, and otherwise move to the nearest floor; all plan anew.
    ///
    /// # Errors
    /// If the level would not be valid. It is then as it was.
    pub fn apply(&mut self, edit: Edit) -> Result<Edit, LevelError> {
        let undo = self.world.navigator.apply(edit);
        self.catch_up();
        self.world.budget = World::BUDGET;
        for agent in self
            .agents
            .iter_mut()
            .filter(|agent| agent.mode != Mode::Potential && agent.hunt.is_none())
        {
            agent.plan(&mut self.world);
        }
        undo
    }

    /// The level and all that is derived from it.
    pub const fn navigator(&self) -> &Navigator {
        &self.world.navigator
    }

    /// The same, to ask for routes. An edit made through it is taken in at the next tick.
    pub const fn navigator_mut(&mut self) -> &mut Navigator {
        &mut self.world.navigator
    }

    /// The agents: the level's in their order, and then any that were added to the run.
    pub fn agents(&self) -> &[Agent] {
        &self.agents
    }

    /// The number of the agent of a name.
    pub fn agent_named(&self, name: &str) -> Option<usize> {
        self.agents.iter().position(|agent| agent.name() == name)
    }

    /// The number of the agent that a user would expect to steer: `you`, else the first player,
    /// else the first.
    pub fn lead(&self) -> usize {
        let player = || self.agents.iter().position(|agent| agent.mode == Mode::Player);
        self.agent_named(AgentSpec::YOU).or_else(player).unwrap_or(0)
    }

    /// The cell that an agent stands on and sees from.
    pub fn cell_of(&self, agent: &Agent) -> Cell {
        hunt::eye(self.navigator().grid(), agent.position)
    }

    /// How many ticks have been run.
    pub const fn ticks(&self) -> u64 {
        self.world.tick - 1
    }

    /// Where a waypoint is now, which differs from its cell if it sways.
    pub fn waypoint_position(&self, id: WaypointId) -> Point {
        match self.navigator().level().settings().waypoints.get(id.index()) {
            Some(written) if written.sways() => {
                sway::position(self.navigator().grid(), written, self.ticks())
            }
            Some(written) => written.at.into(),
            None => self.navigator().waypoint(id).cell.into(),
        }
    }

    /// Where the shots in flight are.
    pub fn shots(&self) -> impl Iterator<Item = Point> {
        self.missiles.shots.iter().map(|shot| shot.body.position)
    }

    /// Where the balls are.
    pub fn balls(&self) -> impl Iterator<Item = Point> {
        self.missiles.balls.iter().map(|ball| ball.position)
    }

    /// Whether no agent or missile will move until the next command or edit.
    pub const fn is_still(&self) -> bool {
        self.is_settled
    }

    fn are_all_still(&self) -> bool {
        self.missiles.are_still() && self.agents.iter().all(Agent::is_still)
    }
}
