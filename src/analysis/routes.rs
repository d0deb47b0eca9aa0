//! Checks of the links and the table.

use std::collections::HashSet;

use super::Code;
use super::finding::Findings;
use super::survey::{Arrows, Survey};
use crate::grid::Cell;
use crate::level::{AgentSpec, Mode};
use crate::navigator::{Navigator, Profile, Reason};
use crate::waypoints::{Link, Waypoint, is_found_waypoint_name};

/// A table route is far longer than A*'s if it costs this many times as much, and this much more.
const DETOUR_RATIO: f64 = 1.5;
const DETOUR_EXTRA: f64 = 8.0;
/// The cells that A* may expand in looking for detours. A larger table is sampled.
const DETOUR_WORK: usize = 4_000_000;

pub(super) fn links(navigator: &Navigator, findings: &mut Findings) {
    let (settings, open) = (navigator.level().settings(), navigator.grid().unlocked());
    let cell = |name: &str| Some(navigator.waypoint_named(name)?.cell);
    let mut seen = HashSet::new();
    for (from, to) in
        settings.links.iter().flat_map(|line| line.to.iter().map(|link| (&line.from, &link.0)))
    {
        let obstacle = cell(from).zip(cell(to)).and_then(|(from, to)| open.obstacle(from, to));
        if let Some(at) = obstacle.filter(|_| seen.insert((from.min(to), from.max(to)))) {
            let what = navigator.level().tile_name(at).unwrap_or(open.tile(at).kind().name());
            let remedy = Reason::LinkBlocked(from.clone(), to.clone(), at).remedy();
            findings.add(
                Code::LinkBlocked,
                at,
                format!("the link from {from} to {to} runs through the {what} at {at}"),
                remedy,
            );
        }
    }
}

/// Every room has a route to every other just if each has one to and from any one of them.
pub(super) fn table(
    navigator: &Navigator,
    survey: &Survey,
    links: &[Link],
    findings: &mut Findings,
) {
    let is_open = |link: &Link| link.blocked_at.is_none();
    let rooms = || {
        navigator
            .rooms()
            .iter()
            .filter(|room| survey.can_reach(navigator.waypoint(room.waypoint).cell))
    };
    let Some(hub) = rooms().next() else { return };
    let (count, open) = (navigator.waypoints().len(), || links.iter().filter(|link| is_open(link)));
    let outward = Arrows::new(count, open().map(|link| (link.from, link.to))).reach(hub.waypoint);
    let inward = Arrows::new(count, open().map(|link| (link.to, link.from))).reach(hub.waypoint);
    for room in rooms() {
        let (from, to, way) = match (outward[room.waypoint.index()], inward[room.waypoint.index()])
        {
            (true, true) => continue,
            (false, false) => (hub, room, " or back"),
            (false, true) => (hub, room, ""),
            (true, false) => (room, hub, ""),
        };
        if findings.wants(Code::NoTableRoute) {
            let reason =
                navigator.explain_graph(from.waypoint, to.waypoint, Profile::PLAIN, is_open);
            let cell = reason.cell().unwrap_or(navigator.waypoint(room.waypoint).cell);
            findings.add(
                Code::NoTableRoute,
                cell,
                format!("the table has no route from {} to {}{way}: {reason}", from.name, to.name),
                reason.remedy(),
            );
        }
    }
}

pub(super) fn detours(navigator: &Navigator, findings: &mut Findings) {
    let (rooms, mut work, mut reported) = (navigator.rooms().to_vec(), 0, HashSet::new());
    // Rooms near each other in the list come first, so that a sample covers every room.
    for (a, b) in (1..rooms.len())
        .flat_map(|gap| (0..rooms.len()).map(move |a| (a, a + gap)))
        .map(|(a, b)| (a, b % rooms.len()))
    {
        if work > DETOUR_WORK {
            return;
        }
        let (from, to) = (&rooms[a], &rooms[b]);
        let (start, end) =
            (navigator.waypoint(from.waypoint).cell, navigator.waypoint(to.waypoint).cell);
        work += 20 * navigator.waypoints().len().min(1000);
        let Some(cost) = navigator.entry(from, to).cost.filter(|&cost| {
            cost > DETOUR_RATIO * start.distance(end) * navigator.grid().least_rate()
        }) else {
            continue;
        };
        let best = navigator.with_router(|router| router.find(start, end, Profile::PLAIN));
        work += best.expanded();
        if cost > DETOUR_RATIO * best.cost()
            && cost > best.cost() + DETOUR_EXTRA
            && reported.insert((a.min(b), a.max(b)))
        {
            let message = format!(
                "the table's route from {} to {} costs {cost:.1}, and A*'s {:.1}",
                from.name,
                to.name,
                best.cost()
            );
            findings.add(
                Code::LongRoute,
                best.cells()[best.cells().len() / 2],
                message,
                "add waypoints and links along the shorter way",
            );
        }
    }
}

/// A waypoint of the author's is needed by the table, by a walker or by an agent that names it.
/// One that is called as a found one is has been written out by `convert`, and is not asked about.
pub(super) fn unused(
    navigator: &Navigator,
    survey: &Survey,
    links: &[Link],
    findings: &mut Findings,
) {
    let is_own = |waypoint: &&Waypoint| !waypoint.found && !is_found_waypoint_name(&waypoint.name);
    let (count, agents) =
        (navigator.waypoints().len(), navigator.level().settings().agents.clone());
    let arrows = Arrows::for_walkers(count, links);
    let starts: HashSet<Cell> = agents
        .iter()
        .filter(|agent| agent.mode == Mode::Walk)
        .map(|agent| navigator.start_of(agent.at.as_ref()))
        .collect();
    let mut is_needed = vec![false; count];
    for start in starts {
        if let Some(first) = navigator
            .with_router(|router| router.nearest_waypoint(start, Profile::PLAIN))
            .filter(|first| !is_needed[first.index()])
        {
            is_needed
                .iter_mut()
                .zip(arrows.reach(first))
                .for_each(|(is_needed, is_reached)| *is_needed |= is_reached);
        }
    }
    let named = agents
        .iter()
        .flat_map(AgentSpec::places)
        .filter_map(|(_, place)| Some(navigator.waypoint_named(place.name()?)?.id));
    let hubs = navigator.rooms().iter().map(|room| room.waypoint);
    named.chain(hubs).for_each(|id| is_needed[id.index()] = true);
    let own = || navigator.waypoints().iter().filter(is_own);
    if own().all(|waypoint| is_needed[waypoint.id.index()]) {
        return;
    }
    let Ok(table) = navigator.table() else {
        let why = "the table has more than 1,000,000 rows";
        return findings.skip("whether a waypoint is unused", why, survey.home);
    };
    table
        .flat_map(|entry| entry.waypoints.unwrap_or_default())
        .for_each(|id| is_needed[id.index()] = true);
    for waypoint in own().filter(|waypoint| !is_needed[waypoint.id.index()]) {
        findings.add(
            Code::UnusedWaypoint,
            waypoint.cell,
            format!("no route needs waypoint {}", waypoint.name),
            "remove it, or make it a room's or part of a beat",
        );
    }
}
