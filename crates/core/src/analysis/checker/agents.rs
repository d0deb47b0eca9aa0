//! Checks of whether each agent gets where it is going. They ask what a run asks, so the two agree.

use std::collections::{HashMap, HashSet};

use pathfinding::prelude::bfs_reach;

use super::finding::{Code, Findings};
use crate::analysis::rounds::{first_stop, keys_on_leg, two_laps};
use crate::grid::{Cell, Diagonals, Regions};
use crate::level::{AgentSpec, Mode, Place};
use crate::navigator::{Navigator, Profile, Reason, Router, Routing};
use crate::sim::{Sim, State};
use crate::waypoints::WaypointId;

/// The most ticks of a run that shows whether agents arrive.
const MAX_TICKS: usize = 60_000;
/// The most ticks times agents in such a check.
const MAX_AGENT_TICKS: usize = 2_000_000;
/// How many seeds a crowd is run with on a grid with one-way steps, where chance decides whether it
/// jams.
const CROWD_SEEDS: u64 = 8;
/// The most sets of keys that a walker is followed with. Each takes a grid of its own.
const MAX_KEY_SETS: usize = 64;

pub(super) fn check(router: &mut Router<'_>, findings: &mut Findings<'_>) {
    let navigator = router.navigator;
    let mut checker = Checker {
        navigator,
        router,
        findings,
        possible_trips: HashMap::new(),
        walked: HashSet::new(),
        four_way: None,
    };
    let mut steering = Vec::new();
    for (index, agent) in navigator.level().settings().agents.iter().enumerate() {
        let start = checker.start(agent);
        let first = (start, navigator.profile_of(agent));
        let end = checker.goal(agent, first);
        if end.is_some() {
            checker.crowd(agent, start);
        }
        // A walk or a beat begins at the goal, with the keys that it has brought.
        checker.walk(agent, end.unwrap_or(first));
        checker.patrol(agent, end.unwrap_or(first));
        checker.unused_settings(agent, start);
        if agent.mode.steers() && agent.goal.is_some() && end.is_some() {
            steering.push(index);
        }
    }
    if !steering.is_empty() {
        steer(navigator, steering, findings);
    }
    jams(navigator, findings);
}

/// A cell that an agent is on, and its profile with the keys that it holds there.
type AgentState = (Cell, Profile);

/// A trip's start, the places that it goes to in order, and how it is made.
type TripRequest = (Cell, Vec<Place>, Mode, Profile);

struct Checker<'a, 'n, 'f> {
    navigator: &'n Navigator,
    router: &'a mut Router<'n>,
    findings: &'a mut Findings<'f>,
    /// The trips that have been found to be possible, with where each ends.
    possible_trips: HashMap<TripRequest, AgentState>,
    /// Where walkers have been followed to, and from which cell if that matters.
    walked: HashSet<(WaypointId, Profile, Option<Cell>)>,
    /// The floor as a crowd's steps join it, once that is needed.
    four_way: Option<Regions>,
}

impl Checker<'_, '_, '_> {
    /// The cell that a run puts an agent on.
    fn start(&mut self, agent: &AgentSpec) -> Cell {
        let start = self.navigator.start_of(agent);
        let profile = self.navigator.profile_of(agent);
        let finder = self.navigator.finder(profile);
        let grid = finder.grid();
        if grid.is_walkable(start) {
            return start;
        }
        let (name, legend) = (&agent.name, &self.navigator.level().settings().legend);
        let lacking = legend.key_names(grid.tile(start).needs() - grid.keys()).next();
        let small = self.navigator.finder(profile.with_size(1));
        let (what, remedy) = if let Some(key) = lacking {
            let remedy = "start it elsewhere, or list that key in its `keys`";
            (format!("{name} starts where the key {key} is needed"), remedy)
        } else if self.navigator.grid().is_walkable(start) && !small.grid().is_walkable(start) {
            let remedy = "start it elsewhere, or change its `costs`";
            (format!("{name} starts where its own costs keep it off"), remedy)
        } else {
            let remedy = "give `at` the top left cell of enough floor";
            (format!("{name}, of size {}, does not fit where it starts", agent.size), remedy)
        };
        self.findings.add(Code::StartBlocked, start, what, remedy);
        grid.nearest_walkable(start).unwrap_or(start)
    }

    fn report(&mut self, agent: &AgentSpec, what: &str, cell: Cell, reason: &Reason) {
        let what = format!("{} can't get to {what}", agent.name);
        self.findings.explain(Code::GoalUnreachable, reason.cell().unwrap_or(cell), &what, reason);
    }

    /// Where an agent is once it has been to its goal, if it has one. `None` if it can't get there.
    fn goal(&mut self, agent: &AgentSpec, start: AgentState) -> Option<AgentState> {
        let Some(goal) = &agent.goal else { return Some(start) };
        let by = if agent.mode.goes_by_graph() { Mode::Table } else { Mode::AStar };
        self.go(agent, "its goal", start, agent.via.iter().chain([goal]).cloned().collect(), by)
    }

    fn patrol(&mut self, agent: &AgentSpec, first: AgentState) {
        if agent.mode != Mode::Patrol {
            return;
        }
        let grid = self.navigator.grid();
        let has_order = grid.has_one_way_steps() || !grid.keys_to_fetch().is_empty();
        let visits = if has_order { two_laps(agent) } else { (0..agent.patrol.len()).collect() };
        let (mut at, mut reported) = (first, HashSet::new());
        for next in visits {
            if reported.contains(&next) {
                continue;
            }
            let place = vec![agent.patrol[next].clone()];
            match self.go(agent, "a place of its beat", at, place, Mode::AStar) {
                Some(end) if has_order => at = end,
                Some(_) => {}
                None => _ = reported.insert(next),
            }
        }
    }

    /// Where a trip through `places` ends, and with which keys. If it can't be made, reports why
    /// and returns `None`.
    fn go(
        &mut self,
        agent: &AgentSpec,
        what: &str,
        (from, profile): AgentState,
        places: Vec<Place>,
        mode: Mode,
    ) -> Option<AgentState> {
        let request = (from, places, mode, profile);
        if let Some(&end) = self.possible_trips.get(&request) {
            return Some(end);
        }
        let (goal, via) = request.1.split_last()?;
        if !self.findings.wants(Code::GoalUnreachable) {
            return Some((from, profile));
        }
        let Some(trip) = self.router.trip(from, goal, mode, profile) else {
            return Some((from, profile));
        };
        let stop = |place| Some(self.router.trip(from, place, Mode::AStar, profile)?.to);
        let cells: Vec<_> = via.iter().filter_map(stop).collect();
        let options = Routing::by(mode).profile(profile).turn_cost(agent.turn_cost);
        let route = self.router.plan(trip, &cells, options);
        if let Some(reason) = route.reason.as_ref().filter(|reason| reason.is_undecided()) {
            let what = format!("whether {} can get to {what}", agent.name);
            self.findings.skip(&what, &reason.to_string(), trip.to);
            return None;
        }
        if let Some(reason) = route.reason.as_ref() {
            let how = if mode == Mode::Table { " by table" } else { "" };
            let by_way = if via.is_empty() { "" } else { ", by way of its `via`" };
            self.report(agent, &format!("{what}, {goal}{how}{by_way}"), trip.to, reason);
            return None;
        }
        let useful = route.keys_taken() & self.navigator.grid().needs().all();
        let end = (trip.to, profile.gaining(useful));
        self.possible_trips.insert(request, end);
        Some(end)
    }

    /// Reports a crowd member whose goal needs a key or a diagonal step, since a crowd uses
    /// neither. Diagonals only join more than straight steps do under the rule `any`.
    fn crowd(&mut self, agent: &AgentSpec, start: Cell) {
        let (navigator, grid) = (self.navigator, self.navigator.grid());
        let goal = agent.goal.as_ref().filter(|_| agent.mode == Mode::Crowd);
        let Some(goal) = goal.and_then(|goal| navigator.find_place(goal)) else { return };
        let squeezes = grid.diagonals() == Diagonals::Any;
        if !squeezes && grid.keys_to_fetch().is_empty()
            || !self.findings.wants(Code::GoalUnreachable)
        {
            return;
        }
        let straight =
            |&from: &Cell| grid.neighbours(from).filter(move |&to| grid.is_four_way(from, to));
        let mut is_joined = || {
            let regions = self.four_way.get_or_insert_with(|| Regions::four_way(grid));
            regions.at(start) == regions.at(goal)
                && (!grid.has_one_way_steps()
                    || bfs_reach(start, straight).any(|cell| cell == goal))
        };
        let (why, remedy) = if !self.router.find(start, goal, Profile::PLAIN).is_found() {
            ("fetches no keys", "give it another `mode`, such as astar")
        } else if squeezes && !is_joined() {
            ("takes no diagonal steps", "draw a door or a gap in the wall")
        } else {
            return;
        };
        let message = format!("{} can't get to its goal: a crowd {why}", agent.name);
        self.findings.add(Code::GoalUnreachable, goal, message, remedy);
    }

    /// Reports where this walker has no link to take: at its first waypoint, because of its size or
    /// costs, or for want of a key that it has not yet picked up.
    fn walk(&mut self, agent: &AgentSpec, (start, own): AgentState) {
        let is_wanted =
            self.findings.wants(Code::GoalUnreachable) || self.findings.wants(Code::DeadEnd);
        if agent.mode != Mode::Walk || !is_wanted {
            return;
        }
        let navigator = self.navigator;
        let Some(first) = first_stop(self.router, start, own) else {
            return self.report(agent, "any waypoint", start, &Reason::NoWaypoint(start));
        };
        let grid = navigator.grid();
        let cell = |id| navigator.graph().cell(id);
        // Along links that all run both ways, it can always go back.
        let has_one_way = grid.has_one_way_steps();
        let differs = own != Profile::PLAIN || !grid.needs().is_empty();
        let has_written_links = !navigator.level().settings().links.is_empty();
        let goes_on = agent.size > 1 || has_one_way || has_written_links && differs;
        // Past a one-way step, it matters from which side a big walker has come to cover a waypoint.
        let stand = |router: &mut Router<'_>, from, (at, profile)| {
            let here = || router.standing_within_reach(from, cell(at), profile).unwrap_or(cell(at));
            (at, profile, has_one_way.then(here))
        };
        let (mut waiting, mut key_sets) = (vec![stand(self.router, start, first)], HashSet::new());
        while let Some((at, profile, here)) = waiting.pop() {
            if !self.walked.insert((at, profile, here)) {
                continue;
            }
            if key_sets.insert(profile) && key_sets.len() > MAX_KEY_SETS {
                let what = format!("whether {} comes to rest", agent.name);
                return self.findings.skip(&what, "it can come by too many sets of keys", start);
            }
            let here = here.unwrap_or(start);
            match self.router.links_for_walker(at, here, profile) {
                Ok(links) if goes_on => {
                    let finder = navigator.finder(profile);
                    for link in links.iter().filter(|link| link.is_for_walkers()) {
                        let found = keys_on_leg(finder.grid(), cell(at), cell(link.to));
                        waiting.push(stand(self.router, here, (link.to, profile.gaining(found))));
                    }
                }
                Err(reason) if !self.findings.has(Code::DeadEnd, cell(at)) => {
                    let (name, place) = (&agent.name, &navigator.graph().waypoint(at).name);
                    let what = format!("{name} comes to rest at waypoint {place}");
                    self.findings.explain(Code::DeadEnd, cell(at), &what, &reason);
                }
                _ => {}
            }
        }
    }

    fn unused_settings(&mut self, agent: &AgentSpec, start: Cell) {
        let name = &agent.name;
        if agent.mode == Mode::Patrol && agent.patrol.is_empty() {
            let message = format!("{name} is on patrol, but has no beat");
            self.findings.add(Code::UnusedPatrol, start, message, "list its places under `patrol`");
        }
        if agent.mode != Mode::Patrol && !agent.patrol.is_empty() {
            let message = format!("{name} has a beat, but its mode is {}", agent.mode.name());
            self.findings.add(Code::UnusedPatrol, start, message, "set its `mode` to patrol");
        }
        if agent.goal.is_none() && !agent.via.is_empty() {
            let message = format!("{name} has places to go by, but no goal");
            let remedy = "make the last place of `via` its `goal`";
            self.findings.add(Code::UnusedVia, start, message, remedy);
        }
    }
}

/// Reports the steering agents that get stuck. That depends on the other agents too, so only a run
/// can tell.
fn steer(navigator: &Navigator, mut waiting: Vec<usize>, findings: &mut Findings<'_>) {
    let mut sim = Sim::new(navigator.clone(), 0);
    for _ in 0..(MAX_AGENT_TICKS / sim.agents().len()).min(MAX_TICKS) {
        sim.tick();
        waiting.retain(|&index| {
            let agent = &sim.agents()[index];
            if let Some(reason) = agent.reason() {
                let what = format!("{} steers, and does not get to its goal", agent.name());
                findings.explain(Code::SteeringStuck, sim.cell_of(agent), &what, reason);
            }
            !agent.is_still() && agent.reason().is_none() && agent.state() != State::Chasing
        });
        if waiting.is_empty() {
            return;
        }
    }
    let agent = &sim.agents()[waiting[0]];
    let what = format!("whether {} arrives", agent.name());
    findings.skip(&what, "it takes too long", sim.cell_of(agent));
}

/// Reports a crowd that jams. A crowd plans only some steps ahead, so only a run can tell.
fn jams(navigator: &Navigator, findings: &mut Findings<'_>) {
    let agents = &navigator.level().settings().agents;
    let members: Vec<_> = (0..agents.len()).filter(|&it| agents[it].mode == Mode::Crowd).collect();
    if members.len() < 2 || members.iter().all(|&it| agents[it].goal.is_none()) {
        return;
    }
    let mut work = MAX_AGENT_TICKS / agents.len();
    for seed in 0..if navigator.grid().has_one_way_steps() { CROWD_SEEDS } else { 1 } {
        let mut sim = Sim::new(navigator.clone(), seed);
        let ticks = (1..=work.min(MAX_TICKS)).find(|_| {
            sim.tick();
            members.iter().all(|&it| sim.agents()[it].is_still())
        });
        let mut crowd = members.iter().map(|&it| &sim.agents()[it]);
        if let Some(agent) = crowd.find(|it| matches!(it.reason(), Some(Reason::Jammed(_)))) {
            let (name, at) = (agent.name(), sim.cell_of(agent));
            let spot = navigator.level().spot(at);
            let message = format!("with seed {seed} the crowd jams, and {name} is left at {spot}");
            let remedy = "draw room to pass, or a way back out of a one-way dead end";
            return findings.add(Code::CrowdJam, at, message, remedy);
        }
        let Some(ticks) = ticks else {
            let what = format!("whether the crowd jams with seed {seed}");
            return findings.skip(
                &what,
                "it takes too long",
                sim.cell_of(&sim.agents()[members[0]]),
            );
        };
        work -= ticks;
    }
}
