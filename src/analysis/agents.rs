//! Checks of whether each agent gets where it is going. They ask what a run asks, so the two agree.

use std::collections::HashSet;

use super::Code;
use super::finding::Findings;
use crate::grid::{Cell, Diagonals, Regions};
use crate::level::{AgentSpec, Mode, Place};
use crate::navigator::{Navigator, Profile, Reason, RouteOptions, Router};
use crate::sim::{Sim, State};
use crate::waypoints::WaypointId;

/// The most ticks, times the number of agents, to run in seeing whether those that steer arrive.
const MOST_STEERING: usize = 2_000_000;

pub(super) fn check(router: &mut Router<'_>, findings: &mut Findings) {
    let navigator = router.navigator;
    let mut checker = Checker {
        navigator,
        router,
        findings,
        asked: HashSet::new(),
        walked: HashSet::new(),
        four_way: None,
    };
    let mut steering = Vec::new();
    for (index, agent) in navigator.level().settings().agents.iter().enumerate() {
        let start = checker.start(agent);
        let has_way = checker.goals(agent, start);
        checker.crowd(agent, start);
        checker.walk(agent, start);
        checker.beat(agent, start);
        let steers = matches!(agent.mode, Mode::Linear | Mode::Potential) && agent.goal.is_some();
        steering.extend((steers && has_way).then_some(index));
    }
    if !steering.is_empty() {
        steer(navigator, steering, findings);
    }
}

struct Checker<'a, 'n> {
    navigator: &'n Navigator,
    router: &'a mut Router<'n>,
    findings: &'a mut Findings,
    /// The trips that have been found to be possible.
    asked: HashSet<(Cell, Place, Mode, Profile)>,
    /// The waypoints that a walker of a size has been followed to.
    walked: HashSet<(WaypointId, Profile)>,
    four_way: Option<Regions>,
}

impl Checker<'_, '_> {
    /// The cell that a run puts an agent on.
    fn start(&mut self, agent: &AgentSpec) -> Cell {
        let start = self.navigator.start_of(agent.at.as_ref());
        let finder = self.navigator.finder(self.navigator.profile_of(agent));
        let grid = finder.grid();
        if grid.is_walkable(start) {
            return start;
        }
        let message =
            format!("{}, of size {}, does not fit where it starts", agent.name, agent.size);
        let remedy = "give `at` the top left cell of enough floor";
        self.findings.add(Code::StartBlocked, start, message, remedy);
        grid.nearest_walkable(start).unwrap_or(start)
    }

    fn report(&mut self, agent: &AgentSpec, what: &str, cell: Cell, reason: &Reason) {
        let message = format!("{} can't get to {what}: {reason}", agent.name);
        self.findings.add(
            Code::GoalUnreachable,
            reason.cell().unwrap_or(cell),
            message,
            reason.remedy(),
        );
    }

    /// Returns whether it can get to all of them.
    fn goals(&mut self, agent: &AgentSpec, start: Cell) -> bool {
        let by =
            if matches!(agent.mode, Mode::Table | Mode::Walk) { Mode::Table } else { Mode::AStar };
        let beat = agent.patrol.iter().filter(|_| agent.mode == Mode::Patrol);
        let beat = beat.map(|place| ("a place of its beat", place, Mode::AStar));
        let mut has_way = true;
        for (what, place, mode) in agent.goal.iter().map(|goal| ("its goal", goal, by)).chain(beat)
        {
            let question = (start, place.clone(), mode, self.navigator.profile_of(agent));
            if self.asked.contains(&question) || !self.findings.wants(Code::GoalUnreachable) {
                continue;
            }
            let Some(trip) = self.router.trip(start, place, mode, self.navigator.profile_of(agent))
            else {
                continue;
            };
            let route = self.router.plan(
                trip,
                &[],
                RouteOptions::by(mode).profile(self.navigator.profile_of(agent)),
            );
            if let Some(reason) = route.reason() {
                let how = if mode == Mode::Table { " by table" } else { "" };
                self.report(agent, &format!("{what}, {place}{how}"), trip.to, reason);
                has_way = false;
            } else {
                self.asked.insert(question);
            }
        }
        has_way
    }

    /// Only under `any` does a diagonal step join what straight ones don't.
    fn crowd(&mut self, agent: &AgentSpec, start: Cell) {
        let navigator = self.navigator;
        if let Some(goal) = agent.goal.as_ref().and_then(|goal| navigator.find_place(goal))
            && agent.mode == Mode::Crowd
            && navigator.grid().diagonals() == Diagonals::Any
            && self.router.find(start, goal, Profile::PLAIN).is_found()
            && let regions =
                self.four_way.get_or_insert_with(|| Regions::four_way(navigator.grid()))
            && regions.at(start) != regions.at(goal)
        {
            let message =
                format!("{} can't get to its goal: a crowd takes no diagonal steps", agent.name);
            self.findings.add(
                Code::GoalUnreachable,
                goal,
                message,
                "draw a door or a gap in the wall",
            );
        }
    }

    /// Finds where this walker in particular comes to rest: where it starts, or for its size.
    fn walk(&mut self, agent: &AgentSpec, start: Cell) {
        let wanted = [Code::GoalUnreachable, Code::DeadEnd].map(|code| self.findings.wants(code));
        if agent.mode != Mode::Walk || wanted == [false; 2] {
            return;
        }
        let Some(first) = self.router.nearest_waypoint(start, self.navigator.profile_of(agent))
        else {
            return self.report(agent, "any waypoint", start, &Reason::NoWaypoint(start));
        };
        let mut waiting = vec![first];
        while let Some(at) = waiting.pop() {
            if !self.walked.insert((at, self.navigator.profile_of(agent))) {
                continue;
            }
            match self.router.links_for_walker(at, start, self.navigator.profile_of(agent)) {
                Ok(links) if agent.size > 1 => {
                    waiting.extend(links.iter().filter(|it| it.is_for_walkers()).map(|it| it.to));
                }
                Ok(_) => {}
                Err(reason) => {
                    let waypoint = self.navigator.waypoint(at);
                    if !self.findings.has(Code::DeadEnd, waypoint.cell) {
                        let (name, place) = (&agent.name, &waypoint.name);
                        let message = format!("{name} comes to rest at waypoint {place}: {reason}");
                        self.findings.add(Code::DeadEnd, waypoint.cell, message, reason.remedy());
                    }
                }
            }
        }
    }

    fn beat(&mut self, agent: &AgentSpec, start: Cell) {
        let (name, mode) = (&agent.name, agent.mode.name());
        let (message, remedy) = match (agent.mode == Mode::Patrol, agent.patrol.is_empty()) {
            (true, true) => {
                (format!("{name} is on patrol, but has no beat"), "list its places under `patrol`")
            }
            (false, false) => {
                (format!("{name} has a beat, but its mode is {mode}"), "set its `mode` to patrol")
            }
            _ => return,
        };
        self.findings.add(Code::UnusedPatrol, start, message, remedy);
    }
}

/// Where steering ends depends on the other agents too, so only a run can tell.
fn steer(navigator: &Navigator, mut waiting: Vec<usize>, findings: &mut Findings) {
    let mut sim = Sim::new(navigator.clone(), 0);
    for _ in 0..(MOST_STEERING / sim.agents().len()).min(60_000) {
        sim.tick();
        waiting.retain(|&index| {
            let agent = &sim.agents()[index];
            if let Some(reason) = agent.reason() {
                let message =
                    format!("{} steers, and does not get to its goal: {reason}", agent.name());
                findings.add(Code::SteeringStuck, sim.cell_of(agent), message, reason.remedy());
            }
            !agent.is_still() && agent.reason().is_none() && agent.state() != State::Chasing
        });
        if waiting.is_empty() {
            return;
        }
    }
    let agent = &sim.agents()[waiting[0]];
    findings.skip(
        &format!("whether {} arrives", agent.name()),
        "it takes too long",
        sim.cell_of(agent),
    );
}
