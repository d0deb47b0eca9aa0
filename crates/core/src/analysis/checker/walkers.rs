//! Checks of where a weighted walk gets to, and where it gets stuck.

use super::digraph::Digraph;
use super::finding::{Code, Findings};
use super::reachable::Reachable;
use crate::analysis::rounds::{first_stop, in_the_long_run};
use crate::level::{Mode, listing};
use crate::navigator::{AgentGraph, Navigator, Profile};
use crate::search::DistanceField;
use crate::waypoints::{Link, WaypointId};

pub(super) fn check(
    navigator: &Navigator,
    reachable: &Reachable,
    links: &[Link],
    findings: &mut Findings<'_>,
) {
    let walker = navigator.level().settings().agents.iter().find(|agent| agent.mode == Mode::Walk);
    let start = walker.map_or(reachable.home, |walker| navigator.start_of(walker));
    let profile = walker.map_or_else(
        || navigator.with_every_key(Profile::PLAIN),
        |walker| navigator.profile_of(walker).with_size(1),
    );
    let Some((first, profile)) = navigator.with_router(|it| first_stop(it, start, profile)) else {
        return;
    };
    let profile = in_the_long_run(navigator, first, profile);
    let mut graph = usable(navigator, links, profile, Link::is_for_walkers);
    let reached = graph.reach([first.index()]);
    // Ignore floor that this walker can't reach by design. One-way steps are no fault either, if
    // the level has no walker.
    let within = (!reachable.is_plain())
        .then(|| DistanceField::away(navigator.finder(profile).grid(), [start]));
    if within.is_some() {
        graph = Digraph::new(reached.len(), graph.edges().filter(|&(from, _)| reached[from]));
    }
    if walker.is_some() || !navigator.grid().has_one_way_steps() {
        traps(navigator, &graph, walker.map(|_| first.index()), profile, findings);
    }

    let mut is_visited = vec![false; navigator.rooms().len()];
    let visited = navigator.waypoints().iter().filter(|waypoint| reached[waypoint.id.index()]);
    visited.filter_map(|it| navigator.room_at(it.cell)).for_each(|room| is_visited[room] = true);
    for (room, is_visited) in navigator.rooms().iter().zip(is_visited) {
        let cell = room.cell;
        if !is_visited
            && !reached[room.waypoint.index()]
            && within.as_ref().map_or(reachable.has(cell), |it| it.distance(cell).is_some())
            && findings.wants(Code::RoomUnvisited)
        {
            let reason = AgentGraph::new(navigator, profile).explain(
                first,
                room.waypoint,
                Link::is_for_walkers,
            );
            let from = &navigator.graph().waypoint(first).name;
            let what = format!("a walker from waypoint {from} never visits {}", room.name);
            findings.explain(Code::RoomUnvisited, cell, &what, &reason);
        }
    }
}

/// Reports each trap: a strongly connected group of waypoints with a way in and no way out.
fn traps(
    navigator: &Navigator,
    graph: &Digraph,
    start: Option<usize>,
    profile: Profile,
    findings: &mut Findings<'_>,
) {
    let groups = graph.components();
    let (mut has_exit, mut entrances) = (vec![false; groups.len()], vec![None; groups.len()]);
    for (from, to) in graph.edges().filter(|&(from, to)| groups[from] != groups[to]) {
        has_exit[groups[from]] = true;
        entrances[groups[to]].get_or_insert([from, to]);
    }
    if let Some(start) = start.filter(|&start| graph.is_dead_end(start)) {
        entrances[groups[start]].get_or_insert([start, start]);
    }
    let closed = entrances.into_iter().zip(has_exit).filter(|(_, has_exit)| !has_exit);
    for entrance in closed.filter_map(|(entrance, _)| entrance) {
        let [outside, inside] = entrance.map(WaypointId::new);
        let code = if graph.is_dead_end(inside.index()) { Code::DeadEnd } else { Code::WalkerTrap };
        if !findings.wants(code) {
            continue;
        }
        let waypoint = navigator.graph().waypoint(inside);
        let reason = if outside == inside {
            AgentGraph::new(navigator, profile).explain_dead_end(inside)
        } else {
            AgentGraph::new(navigator, profile).explain(inside, outside, Link::is_for_walkers)
        };
        let all = navigator.waypoints().iter();
        let members = all.filter(|other| groups[other.id.index()] == groups[inside.index()]);
        let what = if code == Code::DeadEnd {
            format!("a walker comes to rest at waypoint {}", waypoint.name)
        } else {
            format!("a walker never leaves waypoints {}", listing(members.map(|it| &*it.name)))
        };
        findings.explain(code, waypoint.cell, &what, &reason);
    }
}

/// The graph of the links that are usable, given what is in an agent's way on each.
pub(super) fn usable(
    navigator: &Navigator,
    links: &[Link],
    profile: Profile,
    is_usable: impl Fn(&Link) -> bool,
) -> Digraph {
    let count = navigator.waypoints().len();
    AgentGraph::new(navigator, profile).with_links(|met| {
        let links = links.iter().map(|it| if met.own.is_some() { met.retrace(it) } else { *it });
        Digraph::new(count, links.filter(&is_usable).map(|it| (it.from.index(), it.to.index())))
    })
}
