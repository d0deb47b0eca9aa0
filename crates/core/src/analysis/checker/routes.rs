//! Checks of the links and the table.

use std::collections::HashSet;

use super::finding::{Code, Findings};
use super::reachable::{Reachable, what_is_at};
use super::walkers::usable;
use crate::analysis::rounds::{first_stop, in_the_long_run};
use crate::level::{AgentSpec, Mode};
use crate::navigator::{AgentGraph, Navigator, Profile, Reason, Routing, Trip};
use crate::waypoints::{Link, Waypoint, is_found_waypoint_name};

/// A table route is far longer than A*'s if it costs this many times as much, and this much more.
const DETOUR_RATIO: f64 = 1.5;
const DETOUR_EXTRA: f64 = 8.0;
/// The cells that A* may expand in looking for detours. A larger table is sampled.
const DETOUR_WORK: usize = 4_000_000;
/// The work charged for a row of the table, for each of the level's waypoints.
const LOOKUP_WORK: usize = 20;
/// The most waypoints that [`LOOKUP_WORK`] is charged for.
const MAX_LOOKED_UP: usize = 1000;
/// The cells that may be gone over in asking for routes that fetch keys or run one way.
const KEY_WORK: usize = 1 << 25;

/// About how many cells a route between two rooms may have to go over. It is capped, so that sums of it
/// fit in 32 bits.
fn key_work(navigator: &Navigator) -> usize {
    let grid = navigator.grid();
    let floods = 1 + grid.keys_to_fetch().numbers().count().pow(2);
    grid.size().area().saturating_mul(floods).min(2 * KEY_WORK)
}

/// Reports each written link that no agent could take, even with every door open.
pub(super) fn links(navigator: &Navigator, reachable: &Reachable, findings: &mut Findings<'_>) {
    let settings = navigator.level().settings();
    if settings.links.is_empty() {
        return;
    }
    let open_to = |profile: Profile| {
        navigator.finder(navigator.with_every_key(profile).with_size(1).past_locks())
    };
    let plain = navigator.finder(navigator.with_every_key(Profile::PLAIN));
    let open = plain.grid().unlocked();
    let suits_some = |from, to| {
        let mut profiles = reachable.own_costs.iter().map(|agent| navigator.profile_of(agent));
        profiles.any(|profile| open_to(profile).grid().can_walk(from, to))
    };
    let cell = |name: &str| Some(navigator.waypoint_named(name)?.cell);
    let mut seen = HashSet::new();
    let written = settings.links.iter();
    for (from, to) in written.flat_map(|line| line.to.iter().map(|link| (&line.from, &link.0))) {
        let Some((start, end)) = cell(from).zip(cell(to)) else { continue };
        let obstacle = open.obstacle(start, end).filter(|_| !suits_some(start, end));
        if let Some(at) = obstacle.filter(|_| seen.insert((from.min(to), from.max(to)))) {
            let what = if open.is_walkable(at) { "barred side" } else { what_is_at(navigator, at) };
            let remedy = Reason::LinkBlocked(from.clone(), to.clone(), at).remedy();
            let spot = settings.spot(at);
            let message = format!("the link from {from} to {to} runs through the {what} at {spot}");
            findings.add(Code::LinkBlocked, at, message, remedy);
        }
    }
}

/// Reports the rooms that the table does not connect. It is enough to check each room's routes to
/// and from one hub room. With keys or one-way steps, a missing route is only reported if the grid
/// has a way.
pub(super) fn table(
    navigator: &Navigator,
    reachable: &Reachable,
    links: &[Link],
    findings: &mut Findings<'_>,
) {
    let is_open = |link: &Link| link.is_open();
    let rooms = || navigator.rooms().iter().filter(|room| reachable.has(room.cell));
    let Some(hub) = rooms().next() else { return };
    let (profile, mut work) = (navigator.with_every_key(Profile::PLAIN), 0);
    let graph = usable(navigator, links, profile, is_open);
    let [outward, inward] = [&graph, &graph.reversed()].map(|it| it.reach([hub.waypoint.index()]));
    let unchecked = "whether the table has every route";
    for room in rooms() {
        let mut has_route = [outward[room.waypoint.index()], inward[room.waypoint.index()]];
        for (has_route, (from, to)) in has_route.iter_mut().zip([(hub, room), (room, hub)]) {
            if *has_route || reachable.is_plain() {
                continue;
            }
            if work > KEY_WORK {
                let why = "too many rooms are reached one way";
                return findings.skip(unchecked, why, reachable.home);
            }
            work += key_work(navigator);
            let trip = Trip { from: from.cell, to: to.cell, room: None };
            let is_reachable = |mode| {
                navigator.with_router(|it| it.plan(trip, &[], Routing::by(mode))).is_reachable()
            };
            let is_right = match is_reachable(Mode::AStar) {
                Some(true) => is_reachable(Mode::Table),
                Some(false) => Some(true),
                None => None,
            };
            let Some(is_right) = is_right else {
                return findings.skip(unchecked, &Reason::OverLimit.to_string(), to.cell);
            };
            *has_route = is_right;
        }
        let (from, to, way) = match has_route {
            [true, true] => continue,
            [false, false] => (hub, room, " or back"),
            [false, true] => (hub, room, ""),
            [true, false] => (room, hub, ""),
        };
        if findings.wants(Code::NoTableRoute) {
            let reason =
                AgentGraph::new(navigator, profile).explain(from.waypoint, to.waypoint, is_open);
            let what = format!("the table has no route from {} to {}{way}", from.name, to.name);
            let at = reason.cell().unwrap_or(room.cell);
            findings.explain(Code::NoTableRoute, at, &what, &reason);
        }
    }
}

/// Reports table routes that cost far more than A*'s.
pub(super) fn detours(navigator: &Navigator, findings: &mut Findings<'_>) {
    let (grid, rooms) = (navigator.grid(), navigator.rooms());
    let count = rooms.len();
    let (mut work, mut reported) = (0, HashSet::new());
    let has_keys = !grid.keys_to_fetch().is_empty();
    // Rooms near each other in the list come first, so that a sample covers every room.
    for (a, b) in (1..count).flat_map(|gap| (0..count).map(move |a| (a, (a + gap) % count))) {
        if work > DETOUR_WORK {
            return;
        }
        let (from, to) = (&rooms[a], &rooms[b]);
        work += LOOKUP_WORK * navigator.waypoints().len().min(MAX_LOOKED_UP);
        work += if has_keys { key_work(navigator) / 4 } else { 0 };
        let least = grid.geometry().leg_length(from.cell, to.cell) * grid.least_rate_between();
        let cost = navigator.entry(from, to).ok().and_then(|entry| entry.cost);
        let Some(cost) = cost.filter(|&cost| cost > DETOUR_RATIO * least) else { continue };
        let path = navigator.with_router(|router| {
            if has_keys {
                router.cheapest_path(from.cell, &[], to.cell, Routing::default())
            } else {
                router.find(from.cell, to.cell, Profile::PLAIN)
            }
        });
        work += path.expanded();
        let (from, to, best) = (&from.name, &to.name, path.cost());
        let is_long = path.is_found() && cost > (DETOUR_RATIO * best).max(best + DETOUR_EXTRA);
        if is_long && reported.insert((a.min(b), a.max(b))) {
            let message = format!(
                "the table's route from {from} to {to} costs {cost:.1}, and A*'s {best:.1}"
            );
            let remedy = "add waypoints and links along the shorter way";
            findings.add(Code::LongRoute, path.cells()[path.cells().len() / 2], message, remedy);
        }
    }
}

/// Reports the author's waypoints that no table route, walker, agent, key or portal needs. A
/// waypoint with a found name was written out by `convert`, and is not checked.
pub(super) fn unused(navigator: &Navigator, reachable: &Reachable, findings: &mut Findings<'_>) {
    let grid = navigator.grid();
    let mut is_needed = walked(navigator);
    let ends = grid.hops().iter().flat_map(|hop| [hop.from, hop.to]);
    let cells = ends.chain(grid.gives().iter().map(|(cell, _)| cell));
    let places = navigator.level().settings().agents.iter().flat_map(AgentSpec::places);
    let named = places.filter_map(|(_, place)| navigator.waypoint_named(place.name()?));
    let used = cells.filter_map(|cell| navigator.waypoint_at(cell)).chain(named).map(|it| it.id);
    let hubs = navigator.rooms().iter().map(|room| room.waypoint);
    used.chain(hubs).for_each(|id| is_needed[id.index()] = true);

    let is_own = |waypoint: &&Waypoint| !waypoint.found && !is_found_waypoint_name(&waypoint.name);
    let own = || navigator.waypoints().iter().filter(is_own);
    if own().all(|waypoint| is_needed[waypoint.id.index()]) {
        return;
    }
    if let Err(why) = mark_table(navigator, &mut is_needed) {
        return findings.skip("whether a waypoint is unused", why, reachable.home);
    }
    for waypoint in own().filter(|waypoint| !is_needed[waypoint.id.index()]) {
        let message = format!("no route needs waypoint {}", waypoint.name);
        let remedy = "remove it, or make it a room's or part of a beat";
        findings.add(Code::UnusedWaypoint, waypoint.cell, message, remedy);
    }
}

/// For each waypoint, whether some walker comes to it.
fn walked(navigator: &Navigator) -> Vec<bool> {
    let agents = navigator.level().settings().agents.iter();
    let starts: HashSet<_> = agents
        .filter(|agent| agent.mode == Mode::Walk)
        .map(|it| (navigator.start_of(it), navigator.profile_of(it).with_size(1)))
        .collect();
    let mut is_walked = vec![false; navigator.waypoints().len()];
    let mut done = HashSet::new();
    for (start, own) in starts {
        if let Some((first, profile)) = navigator.with_router(|it| first_stop(it, start, own))
            && !done.contains(&(own, first))
        {
            let legs = AgentGraph::new(navigator, in_the_long_run(navigator, first, profile))
                .links_reachable_from(first);
            for at in legs.into_iter().map(|(_, to)| to).chain([first]) {
                is_walked[at.index()] = true;
                done.insert((own, at));
            }
        }
    }
    is_walked
}

/// Marks the waypoints of the table's routes, or says why that is too much work.
fn mark_table(navigator: &Navigator, is_needed: &mut [bool]) -> Result<(), &'static str> {
    let work = navigator.rooms().len().saturating_pow(2).saturating_mul(key_work(navigator));
    if !navigator.grid().keys_to_fetch().is_empty() && work > KEY_WORK {
        return Err("too many of the table's routes fetch keys");
    }
    let table = navigator.table().map_err(|_| "the table has more than 1,000,000 rows")?;
    for entry in table.entries() {
        let names = entry.map_err(|_| "a search over keys is past its limit")?.waypoints;
        let stops = names.into_iter().flatten().filter_map(|name| navigator.waypoint_named(name));
        stops.for_each(|stop| is_needed[stop.id.index()] = true);
    }
    Ok(())
}
