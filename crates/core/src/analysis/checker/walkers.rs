//! Where the links lead, and checks of where a weighted walk gets to and gets stuck.

use std::borrow::Cow;

use pathfinding::prelude::bfs_reach;

use super::finding::{Code, Findings};
use super::reachable::Reachable;
use crate::analysis::rounds::{first_stop, in_the_long_run, with_every_key};
use crate::level::{Mode, listing};
use crate::navigator::{Navigator, Profile};
use crate::search::DistanceField;
use crate::waypoints::{Link, WaypointId};

pub(super) fn check(
    navigator: &Navigator,
    reachable: &Reachable,
    links: &[Link],
    findings: &mut Findings<'_>,
) {
    let walker = navigator.level().settings().agents.iter().find(|agent| agent.mode == Mode::Walk);
    let has_walker = walker.is_some();
    let start = walker.map_or(reachable.home, |walker| navigator.start_of(walker.at.as_ref()));
    let profile = walker.map_or_else(
        || with_every_key(navigator, Profile::PLAIN),
        |walker| navigator.profile_of(walker).with_size(1),
    );
    let Some((first, profile)) = navigator.with_router(|it| first_stop(it, start, profile)) else {
        return;
    };
    let profile = in_the_long_run(navigator, first, profile);
    let mut successors =
        Successors::for_walkers(navigator.waypoints().len(), &as_met(navigator, links, profile));
    let reached = successors.reach(first);
    // What is closed to this walker by design, or runs one way with no walker about, is no fault.
    let within = (!reachable.is_plain())
        .then(|| DistanceField::away(navigator.finder(profile).grid(), [start]));
    if within.is_some() {
        successors.0.iter_mut().zip(&reached).filter(|it| !*it.1).for_each(|it| it.0.clear());
    }
    if has_walker || !navigator.grid().is_directed() {
        traps(navigator, &successors, has_walker.then_some(first), profile, findings);
    }

    let mut is_visited = vec![false; navigator.rooms().len()];
    for waypoint in navigator.waypoints().iter().filter(|waypoint| reached[waypoint.id.index()]) {
        if let Some(room) = navigator.room_at(waypoint.cell) {
            is_visited[room] = true;
        }
    }
    for (room, is_visited) in navigator.rooms().iter().zip(is_visited) {
        let cell = room.cell;
        if !is_visited
            && !reached[room.waypoint.index()]
            && within.as_ref().map_or(reachable.has(cell), |it| it.distance(cell).is_some())
            && findings.wants(Code::RoomUnvisited)
        {
            let reason =
                navigator.explain_graph(first, room.waypoint, profile, Link::is_for_walkers);
            let message = format!(
                "a walker from waypoint {} never visits {}: {reason}",
                navigator.graph().waypoint(first).name,
                room.name
            );
            findings.add(Code::RoomUnvisited, cell, message, reason.remedy());
        }
    }
}

/// A trap is a group of waypoints that all lead to each other, that has a way in and no way out.
fn traps(
    navigator: &Navigator,
    successors: &Successors,
    start: Option<WaypointId>,
    profile: Profile,
    findings: &mut Findings<'_>,
) {
    let groups = groups(successors);
    let legs = || {
        successors
            .0
            .iter()
            .enumerate()
            .flat_map(|(from, all)| all.iter().map(move |&to| (from, to)))
    };
    let (mut has_exit, mut entrances) = (vec![false; groups.len()], vec![None; groups.len()]);
    for (from, to) in legs().filter(|&(from, to)| groups[from] != groups[to]) {
        has_exit[groups[from]] = true;
        entrances[groups[to]].get_or_insert((WaypointId::new(from), WaypointId::new(to)));
    }
    if let Some(start) = start.filter(|start| successors.0[start.index()].is_empty()) {
        entrances[groups[start.index()]].get_or_insert((start, start));
    }
    let closed = entrances
        .iter()
        .zip(has_exit)
        .filter_map(|(entrance, has_exit)| entrance.filter(|_| !has_exit));
    for (outside, inside) in closed {
        let code =
            if successors.0[inside.index()].is_empty() { Code::DeadEnd } else { Code::WalkerTrap };
        if !findings.wants(code) {
            continue;
        }
        let waypoint = navigator.graph().waypoint(inside);
        let reason = if outside == inside {
            navigator.explain_rest(inside, profile)
        } else {
            navigator.explain_graph(inside, outside, profile, Link::is_for_walkers)
        };
        let members = navigator
            .waypoints()
            .iter()
            .filter(|other| groups[other.id.index()] == groups[inside.index()]);
        let message = match code {
            Code::DeadEnd => {
                format!("a walker comes to rest at waypoint {}: {reason}", waypoint.name)
            }
            _ => format!(
                "a walker never leaves waypoints {}: {reason}",
                listing(members.map(|member| member.name.as_str()))
            ),
        };
        findings.add(code, waypoint.cell, message, reason.remedy());
    }
}

/// For each waypoint, a number that it shares with just those that it leads to and from. This is
/// Kosaraju's method with a stack of its own, since a corridor of waypoints can be very long.
fn groups(successors: &Successors) -> Vec<usize> {
    let count = successors.0.len();
    let (mut finished, mut is_seen, mut back) =
        (Vec::new(), vec![false; count], vec![Vec::new(); count]);
    for root in 0..count {
        let mut stack = Vec::from_iter(
            (!std::mem::replace(&mut is_seen[root], true))
                .then(|| (root, successors.0[root].iter())),
        );
        while let Some((at, onward)) = stack.last_mut() {
            let Some(&next) = onward.next() else {
                finished.push(*at);
                stack.pop();
                continue;
            };
            back[next].push(*at);
            if !std::mem::replace(&mut is_seen[next], true) {
                stack.push((next, successors.0[next].iter()));
            }
        }
    }
    let mut groups = vec![usize::MAX; count];
    for &root in finished.iter().rev() {
        let mut stack = vec![root];
        while let Some(at) = stack.pop() {
            if groups[at] == usize::MAX {
                groups[at] = root;
                stack.append(&mut back[at]);
            }
        }
    }
    groups
}

/// Some links, each with what is in the way of an agent.
pub(super) fn as_met<'a>(
    navigator: &Navigator,
    links: &'a [Link],
    profile: Profile,
) -> Cow<'a, [Link]> {
    navigator.with_links(profile, |tracks| match tracks.own {
        Some(_) => links.iter().map(|link| tracks.retrace(link)).collect(),
        None => links.into(),
    })
}

/// For each waypoint, those that it leads to.
pub(super) struct Successors(pub(super) Vec<Vec<usize>>);

impl Successors {
    pub(super) fn new(count: usize, pairs: impl Iterator<Item = (WaypointId, WaypointId)>) -> Self {
        let mut successors = vec![Vec::new(); count];
        pairs.for_each(|(from, to)| successors[from.index()].push(to.index()));
        Self(successors)
    }

    pub(super) fn for_walkers(count: usize, links: &[Link]) -> Self {
        Self::new(
            count,
            links.iter().filter(|link| link.is_for_walkers()).map(|link| (link.from, link.to)),
        )
    }

    /// Whether each waypoint can be got to from one.
    pub(super) fn reach(&self, from: WaypointId) -> Vec<bool> {
        let mut reached = vec![false; self.0.len()];
        bfs_reach(from.index(), |&at| self.0[at].iter().copied()).for_each(|at| reached[at] = true);
        reached
    }
}
