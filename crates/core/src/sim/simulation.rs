//! A level in motion, and its tick.

use std::sync::OnceLock;

use super::actor::Actor;
use super::behaviours::{Observation, sway};
use super::context::{Context, cell_under};
use super::crowding::Group;
use super::neighbours::Neighbours;
use super::roster::Roster;
use super::sensing::{Blockers, Vicinity};
use super::shared::Shared;
use super::trail::Trail;
use super::{Agent, Ending, Event, EventKind, time};
use crate::cache::Transient;
use crate::grid::{Cell, Point};
use crate::level::{AgentSpec, Edit, LevelError, Mode};
use crate::navigator::{Change, Navigator, RouteOptions};
use crate::version::Version;
use crate::waypoints::WaypointId;

/// Where a hidden agent is taken to be.
const FAR_AWAY: Point = Point::new(-10_000.0, -10_000.0);

/// A level's agents as time goes by. A level that has no agent gets one.
#[derive(Clone, Debug)]
pub struct Sim {
    pub(super) navigator: Navigator,
    /// The version of the level that the agents were last updated for.
    pub(super) known_version: Version,
    /// The hash of the level at that version, which a saved run holds.
    pub(super) fingerprint: OnceLock<u64>,
    pub(super) agents: Vec<Agent>,
    pub(super) roster: Roster,
    pub(super) crowd: Group,
    pub(super) shared: Shared,
    /// An agent that the others treat as far away. The playtest hides the player, to record the
    /// guards' rounds undisturbed.
    hidden: Option<usize>,
    /// Each agent's way in the last tick, if any agent hunts.
    trails: Transient<Vec<Trail>>,
    vicinities: Transient<Vec<Vicinity>>,
}

impl Sim {
    /// How many ticks make a second.
    pub const TICKS_PER_SECOND: u32 = time::TICKS_PER_SECOND;

    /// How many seconds so many ticks last.
    pub fn seconds(ticks: u64) -> f64 {
        time::seconds(ticks)
    }

    /// Starts a run, with every agent where it was written.
    pub fn new(navigator: Navigator, seed: u64) -> Self {
        let mut sim = Self {
            navigator,
            known_version: Version::default(),
            fingerprint: OnceLock::new(),
            agents: Vec::new(),
            roster: Roster::default(),
            crowd: Group::default(),
            shared: Shared { seed, ..Shared::default() },
            hidden: None,
            trails: Transient::default(),
            vicinities: Transient::default(),
        };
        sim.restart();
        sim
    }

    /// Starts again, with the level as it is now.
    pub fn restart(&mut self) {
        (self.agents, self.roster) = Default::default();
        self.shared = Shared { seed: self.shared.seed, tick: 1, ..Shared::default() };
        self.apply_change(&Change::EVERYTHING);
        self.crowd.form(&self.navigator, &mut self.agents, &mut self.shared);
    }

    /// Borrows an agent's actor together with the context that its behaviours need.
    pub(super) fn actor_and_context(&mut self, index: usize) -> (&mut Actor, Context<'_>) {
        self.shared.actor_and_context(&self.navigator, &mut self.agents, index)
    }

    /// Runs one tick, and returns what happened in it.
    pub fn tick(&mut self) -> Vec<Event> {
        self.begin();
        let was_still = self.are_all_still();
        self.decide();
        self.plan();
        self.advance();
        self.look_in_passing();
        self.shared.is_settled = was_still && self.are_all_still();
        (self.shared.tick, self.shared.recorded) = (self.shared.tick + 1, 0);
        let events = std::mem::take(&mut self.shared.events);
        for event in &events {
            self.shared.score.count(event, &self.agents);
        }
        events
    }

    /// Each hunter looks for its quarry, updates its alert, and may fire.
    fn decide(&mut self) {
        let (grid, mut blockers) = (self.navigator.grid(), None);
        for index in 0..self.agents.len() {
            let Some((quarry, _)) = self.agents[index].sighting() else { continue };
            let blockers = blockers.get_or_insert_with(|| Blockers::of(&self.agents, grid));
            let observation = if self.hidden == Some(quarry) {
                Observation::NOTHING
            } else {
                blockers.look(&self.agents[index], &self.agents[quarry], self.shared.tick - 1)
            };
            let (actor, mut cx) =
                self.shared.actor_and_context(&self.navigator, &mut self.agents, index);
            if let Some((off, fire)) = actor.decide(&mut cx, observation).zip(cx.spec.fire) {
                cx.report(EventKind::Fired(quarry));
                let from = actor.mover.position();
                let angle = (observation.aim - from).angle() + off;
                let velocity = Point::from_angle(angle) * (fire.speed * time::seconds(1));
                self.shared.projectiles.fire(index, quarry, from, velocity);
            }
        }
    }

    /// Each hunter reacts to what it saw or caught while it and its quarry were moving in this tick.
    fn look_in_passing(&mut self) {
        let (grid, mut blockers) = (self.navigator.grid(), None);
        // A game that is won in this tick was won before anyone moved.
        let arrivals = self.shared.events.iter().filter(|event| event.kind == EventKind::Arrived);
        let winners =
            arrivals.map(|it| it.agent).filter(|&it| self.agents[it].mode() == Mode::Player);
        let out_of_play: Vec<_> = winners.chain(self.hidden).collect();
        for (index, vicinity) in self.vicinities.0.iter().enumerate() {
            let quarry = vicinity.quarry_near(&self.vicinities.0);
            let Some(quarry) = quarry.filter(|it| !out_of_play.contains(it)) else { continue };
            let blockers = blockers.get_or_insert_with(|| Blockers::of(&self.agents, grid));
            let pair = [index, quarry].map(|agent| (&self.agents[agent], &self.trails.0[agent]));
            if let Some(observation) = blockers.look_in_passing(pair, self.shared.tick) {
                let (actor, mut cx) =
                    self.shared.actor_and_context(&self.navigator, &mut self.agents, index);
                actor.notice_in_passing(&mut cx, observation);
            }
        }
    }

    fn plan(&mut self) {
        let count = self.agents.len();
        let mut others = self.neighbours();
        self.shared.planner.refill_allowance(count);
        let long_search_agent = self.shared.planner.long_search_agent();
        let first = long_search_agent.unwrap_or(self.shared.first_in_line).min(count);
        self.crowd.plan(&self.navigator, &mut self.agents, &mut self.shared);
        for index in (first..count).chain(0..first) {
            let had_budget = self.shared.planner.budget() > 0;
            if !self.agents[index].is_in_crowd() {
                let (actor, mut cx) = self.actor_and_context(index);
                actor.plan(&mut cx, &mut others);
            }
            let has_budget = self.shared.planner.budget() > 0;
            if had_budget && !has_budget {
                self.shared.first_in_line = index + 1;
            }
            // A search that was first in line and has budget left over is no longer wanted.
            if long_search_agent == Some(index) && has_budget {
                self.shared.planner.drop_search();
            }
        }
    }

    /// Every agent as an obstacle. It is empty if no moving agent avoids the others.
    fn neighbours(&self) -> Neighbours {
        let mut others = Neighbours::default();
        let minds = |agent: &Agent| {
            (agent.mode() == Mode::Potential || agent.spec().avoid) && !agent.is_still()
        };
        if self.agents.iter().any(minds) {
            for (index, agent) in self.agents.iter().enumerate() {
                let point = if self.hidden == Some(index) { FAR_AWAY } else { agent.point() };
                let size = agent.spec.size;
                others.add(point, self.navigator.grid().cell_at(point), size, agent.is_still());
                agent.actor.claim().inspect(|&cell| others.claim(cell, size, index));
            }
        }
        others
    }

    fn advance(&mut self) {
        let (trails, mut spare) = (&mut self.trails.0, Trail::default());
        let has_hunters = self.agents.iter().any(|agent| agent.sighting().is_some());
        trails.resize_with(if has_hunters { self.agents.len() } else { 0 }, Trail::default);
        self.vicinities.0.clear();
        for index in 0..self.agents.len() {
            let (agent, tick) = (&self.agents[index], self.shared.tick);
            let stride = if agent.is_in_crowd() { self.crowd.stride } else { agent.stride(tick) };
            let (actor, mut cx) =
                self.shared.actor_and_context(&self.navigator, &mut self.agents, index);
            actor.advance(&mut cx, stride, trails.get_mut(index).unwrap_or(&mut spare));
            let agent = &mut self.agents[index];
            agent.sweep_to(tick);
            self.vicinities.0.extend(trails.get(index).map(|trail| Vicinity::of(agent, trail)));
        }
        let Shared { projectiles, tick, events, .. } = &mut self.shared;
        projectiles.fly(self.navigator.grid(), &self.agents, *tick, events);
    }

    /// Renews the planning budget and applies any new edits. Every tick, command and edit starts
    /// with this.
    pub(super) fn begin(&mut self) {
        self.shared.is_settled = false;
        self.shared.planner.renew_budget();
        if let Some(change) = self.navigator.journal().since(&self.known_version) {
            self.apply_change(&change);
        }
    }

    fn apply_change(&mut self, change: &Change) {
        (self.known_version, self.fingerprint) =
            (self.navigator.journal().now().clone(), OnceLock::new());
        if change.rewrites_agents {
            let numbers = self.roster.apply_change(
                &mut self.agents,
                &self.navigator,
                change,
                self.shared.seed,
            );
            self.shared.renumber(|old| numbers.get(old).copied().flatten());
            self.shared.planner.forget_agents();
        }
        self.shared.planner.apply_change(&self.navigator, change);
        if !change.terrain.is_empty() {
            self.shared.projectiles.leave_walls(self.navigator.grid());
        }
        if change.rewrites_agents || change.moves_found_places || !change.terrain.is_empty() {
            self.crowd.disband();
        }
        let names = self.navigator.level().settings().legend.all_keys();
        let old_names = (change.rewrites_agents || names != self.shared.key_names)
            .then(|| std::mem::replace(&mut self.shared.key_names, names.to_vec()));
        for index in 0..self.agents.len() {
            let (actor, mut cx) = self.actor_and_context(index);
            actor.set_geometry(cx.navigator.grid().geometry());
            if let Some(old) = &old_names {
                actor.rename_keys(&mut cx, old);
            }
            if change.rewrites_agents {
                actor.leave_wall(&cx);
            }
            actor.notice(&cx, change);
            self.agents[index].sweep_to(self.shared.tick - 1);
        }
    }

    /// Plans for an agent between ticks, so that its route can be shown at once. A hunter, a member
    /// of a crowd or an agent in mode `potential` depends on the others, and so waits for the tick.
    pub(super) fn plan_at_once(&mut self, index: usize) {
        let agent = &self.agents[index];
        if agent.mode() != Mode::Potential && agent.sighting().is_none() && !agent.is_in_crowd() {
            let (actor, mut cx) = self.actor_and_context(index);
            actor.plan(&mut cx, &mut Neighbours::default());
        }
    }

    /// Edits the level under the agents' feet, and returns the edit that undoes it.
    ///
    /// An agent that is walled in moves to the nearest floor. An agent plans again if its way is
    /// cut, if it was stuck, or if there is now a cheaper way; the others are unaffected. When
    /// edits come faster than agents can replan, each keeps its course until there is time or it
    /// has to stop.
    ///
    /// # Errors
    /// As [`Navigator::apply`] does. The level and the run are then as they were.
    pub fn apply(&mut self, edit: Edit) -> Result<Edit, LevelError> {
        let undo = self.navigator.apply(edit)?;
        self.begin();
        for index in 0..self.agents.len() {
            if self.agents[index].actor.needs_plan(self.shared.planner.has_allowance()) {
                self.plan_at_once(index);
            }
        }
        Ok(undo)
    }

    /// The level and all that is derived from it.
    pub const fn navigator(&self) -> &Navigator {
        &self.navigator
    }

    /// The navigator, to change. An edit made through it is taken in at the next tick.
    pub const fn navigator_mut(&mut self) -> &mut Navigator {
        &mut self.navigator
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
        let player = || self.agents.iter().position(|agent| agent.mode() == Mode::Player);
        self.agent_named(AgentSpec::YOU).or_else(player).unwrap_or(0)
    }

    /// The options for an A* route of an agent as it moves now, with the keys that it has taken. Only
    /// what is unusual about it is set.
    pub fn route_options(&self, agent: &Agent) -> RouteOptions {
        let (spec, legend) = (agent.spec(), &self.navigator.level().settings().legend);
        let mut options = RouteOptions::default();
        if !spec.costs.is_empty() {
            options = options.agent(&spec.name);
        }
        options.size = Some(spec.size).filter(|&size| size > 1);
        options.turn_cost = Some(spec.turn_cost).filter(|&cost| cost > 0.0);
        if agent.keys().is_empty() { options } else { options.keys(legend.key_names(agent.keys())) }
    }

    /// The cell that an agent stands on and sees from.
    pub fn cell_of(&self, agent: &Agent) -> Cell {
        cell_under(self.navigator.grid(), agent.point())
    }

    /// Has the others go on as if an agent were far away.
    pub(crate) const fn hide(&mut self, agent: usize) {
        self.hidden = Some(agent);
    }

    /// The way that an agent went in the last tick, from time 0 to 1, if any agent hunts.
    pub(crate) fn trail(&self, agent: usize) -> Option<&Trail> {
        self.trails.0.get(agent)
    }

    pub(crate) const fn seed(&self) -> u64 {
        self.shared.seed
    }

    /// How many ticks have been run.
    pub const fn ticks(&self) -> u64 {
        self.shared.tick - 1
    }

    /// Where a waypoint is now, which differs from its cell if it sways. `None` if the level has no
    /// waypoint of that id.
    pub fn waypoint_position(&self, id: WaypointId) -> Option<Point> {
        match self.navigator.written_waypoint(id) {
            Some(written) if written.sways() => {
                let grid = self.navigator.grid();
                Some(grid.geometry().to_cells(sway::position(grid, written, self.ticks())))
            }
            Some(written) => Some(written.at.into()),
            None => Some(self.navigator.waypoint(id)?.cell.into()),
        }
    }

    /// Where the shots in flight are.
    pub fn shots(&self) -> impl Iterator<Item = Point> {
        let geometry = self.navigator.grid().geometry();
        self.shared.projectiles.shots().map(move |point| geometry.to_cells(point))
    }

    /// Where the balls are.
    pub fn balls(&self) -> impl Iterator<Item = Point> {
        let geometry = self.navigator.grid().geometry();
        self.shared.projectiles.balls().map(move |point| geometry.to_cells(point))
    }

    /// How the game has ended, if it has: the first win or loss of an agent in mode `player`. The run
    /// goes on all the same, and [`Command::PlayOn`](super::Command::PlayOn) waits for another.
    pub const fn ending(&self) -> Option<Ending> {
        self.shared.score.ending
    }

    /// How often an agent has been hit while in mode `player`.
    pub fn hits(&self, agent: usize) -> u32 {
        self.shared.score.hits(agent)
    }

    /// Whether no agent, gaze, shot or ball will move until the next command or edit.
    pub fn is_still(&self) -> bool {
        self.is_settled() && self.agents.iter().all(|agent| agent.swept().is_none())
    }

    /// Whether nothing but a gaze will move until the next command or edit.
    pub(crate) const fn is_settled(&self) -> bool {
        self.shared.is_settled
    }

    fn are_all_still(&self) -> bool {
        self.shared.projectiles.are_still() && self.agents.iter().all(Agent::is_still)
    }
}
