//! Places that an agent can get into, and from which it can no longer reach its goal.

use std::collections::{HashMap, HashSet};

use super::finding::{Code, Findings};
use super::states::{Arrival, States};
use crate::grid::{Cell, Grid};
use crate::level::{AgentSpec, Mode, Place};
use crate::navigator::{Navigator, Profile, Router, Routing, Trip};

/// The steps between states that may be tried, and the cells that may be gone over, for all agents.
const MAX_STEPS: usize = 2_000_000;
const MAX_CELLS: usize = 1 << 24;
/// About how many searches of the grid it takes to say why there is no way on.
const SEARCHES_FOR_WHY: usize = 8;
/// The most keys, places and one-way steps that are named on the way.
const MAX_CLAUSES: usize = 12;

/// What is left of [`MAX_STEPS`] and [`MAX_CELLS`].
struct Work {
    steps: usize,
    cells: usize,
}

/// Agents that move alike and have the same places to go to, with where each starts.
struct Group<'a> {
    profile: Profile,
    stops: Vec<Vec<Cell>>,
    members: Vec<(&'a AgentSpec, Cell)>,
}

pub(super) fn check(router: &mut Router<'_>, findings: &mut Findings<'_>) {
    let navigator = router.navigator;
    // Keys and passed places are never lost, so a soft lock needs a step that can't be taken back.
    if !navigator.grid().has_one_way_steps() {
        return;
    }
    let mut work = Work { steps: MAX_STEPS, cells: MAX_CELLS };
    for group in groups(navigator) {
        if !findings.wants(Code::SoftLock) {
            return;
        }
        if work.cells == 0 || !group.check(router, &mut work, findings) {
            let (agent, start) = group.members[0];
            let what = format!("whether {}, or an agent after it, can be soft-locked", agent.name);
            return findings.skip(&what, "there are too many keys, one-way steps or goals", start);
        }
    }
}

/// The agents that have a goal, in groups. Players come first, since the work may run out. Crowds
/// are left out, as their members never take a step that cuts them off from their goals.
fn groups(navigator: &Navigator) -> Vec<Group<'_>> {
    let (mut groups, mut numbers) = (Vec::new(), HashMap::new());
    let agents = navigator.level().settings().agents.iter().filter(|agent| agent.goal.is_some());
    let players = agents.clone().filter(|agent| agent.mode == Mode::Player);
    let others = agents.filter(|agent| !matches!(agent.mode, Mode::Player | Mode::Crowd));
    for agent in players.chain(others) {
        let profile = navigator.profile_of(agent);
        // In a room, a big agent need only cover the waypoint.
        let stop = |place: &Place| {
            let is_room = agent.size > 1 && navigator.room_meant(place).is_some();
            let cell = navigator.find_place(place)?;
            Some(if is_room { profile.covering(cell).collect() } else { vec![cell] })
        };
        let stops: Option<Vec<_>> = agent.via.iter().chain(&agent.goal).map(stop).collect();
        let Some(stops) = stops else { continue };
        let number = *numbers.entry((profile, stops.clone())).or_insert_with(|| {
            groups.push(Group { profile, stops, members: Vec::new() });
            groups.len() - 1
        });
        groups[number].members.push((agent, navigator.start_of(agent)));
    }
    groups
}

impl Group<'_> {
    /// Reports the group's soft locks. Returns false if the work ran out before every state was
    /// visited.
    fn check(&self, router: &mut Router<'_>, work: &mut Work, findings: &mut Findings<'_>) -> bool {
        let finder = router.finder(self.profile);
        let (grid, area) = (finder.grid(), finder.grid().size().area());
        let start = |&(_, cell): &(_, Cell)| grid.nearest_walkable(cell).unwrap_or(cell);
        let starts: Vec<_> = self.members.iter().map(start).collect();
        let states = States::new(grid, &starts, &self.stops, &mut work.steps);
        work.cells = work.cells.saturating_sub(area);
        let (is_open, mut reported) = (states.leads_to_goal(), HashSet::new());
        for (node, _) in states.nodes.iter().zip(&is_open).filter(|(_, is_open)| !**is_open) {
            let Some(&last) = node.arrivals.iter().find(|it| is_open[it.before]) else { continue };
            if !reported.insert(node.state.zone) || findings.has(Code::SoftLock, last.to) {
                continue;
            }
            if !findings.wants(Code::SoftLock) {
                break;
            }
            let way = [states.way_to(last.before), vec![last]].concat();
            let first = states.nodes[way[0].before].cell;
            let agent = self.members[starts.iter().position(|&it| it == first).unwrap_or(0)].0;
            work.cells = work.cells.saturating_sub(SEARCHES_FOR_WHY * area);
            let (keys, rest) = (node.state.keys, &self.stops[node.state.passed..]);
            let profile = self.profile.with_keys(keys);
            let why = if work.cells > 0 { why(router, last.to, rest, profile) } else { None };
            let message = format!(
                "{} can get to {}, and from there not to its goal{}; the way there: {}",
                agent.name,
                router.navigator.level().spot(last.to),
                why.unwrap_or_default(),
                describe(router.navigator, grid, &states, &way),
            );
            let remedy = "draw a way back, or put what is needed on this side";
            findings.add(Code::SoftLock, last.to, message, remedy);
        }
        states.is_complete
    }
}

/// Why there is no way from a cell by some stops, in words to end a sentence with.
fn why(
    router: &mut Router<'_>,
    from: Cell,
    stops: &[Vec<Cell>],
    profile: Profile,
) -> Option<String> {
    let cells: Vec<_> = stops.iter().map(|stop| stop[0]).collect();
    let (&to, via) = cells.split_last()?;
    let options = Routing::default().profile(profile);
    let route = router.plan(Trip { from, to, room: None }, via, options);
    route.reason.as_ref().map(|reason| format!(": {}", reason.in_level(router.navigator.level())))
}

/// A way in words: its start, and each step that gains a key, passes a place or can't be taken back.
fn describe(navigator: &Navigator, grid: &Grid, states: &States, way: &[Arrival]) -> String {
    let legend = &navigator.level().settings().legend;
    let at = |cell| navigator.level().spot(cell);
    let is_blocked = |cell| !grid.is_walkable(cell);
    let mut clauses = Vec::new();
    for (index, &Arrival { before, from, to }) in way.iter().enumerate() {
        let next = way.get(index + 1).map(|next| states.nodes[next.before].state);
        let old = states.nodes[before].state;
        let is_one_way = !is_blocked(from) && !is_blocked(to) && !grid.can_step(to, from);
        if is_one_way && grid.can_step(from, to) || next.is_none() {
            let is_step = grid.geometry().neighbours(from).any(|near| near == to);
            let how = if is_step { "step" } else { "take the portal" };
            clauses.push(format!("{how} from {} to {}", at(from), at(to)));
        }
        let Some(new) = next else { break };
        clauses.extend(
            legend.key_names(new.keys - old.keys).map(|key| format!("take {key} at {}", at(to))),
        );
        if new.passed > old.passed {
            clauses.push(format!("pass {}", at(to)));
        }
    }
    if clauses.len() > MAX_CLAUSES {
        let left_out = MAX_CLAUSES / 2..clauses.len() - MAX_CLAUSES / 2;
        clauses.splice(left_out.clone(), [format!("{} more", left_out.len())]);
    }
    format!("start at {}, {}", at(states.nodes[way[0].before].cell), clauses.join(", "))
}
