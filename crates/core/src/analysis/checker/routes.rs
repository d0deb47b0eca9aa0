//! Checks of the links and the table.

use std::collections::{HashMap, HashSet};

use super::finding::{Code, Findings};
use super::reachable::{Reachable, what_is_at};
use super::walkers::{Successors, as_met};
use crate::analysis::rounds::{first_stop, in_the_long_run, with_every_key};
use crate::grid::Cell;
use crate::level::{AgentSpec, Mode};
use crate::navigator::{Navigator, Profile, Reason, Routing, Trip};
use crate::waypoints::{Link, Waypoint, is_found_waypoint_name};

/// A table route is far longer than A*'s if it costs this many times as much, and this much more.
const DETOUR_RATIO: f64 = 1.5;
const DETOUR_EXTRA: f64 = 8.0;
/// The cells that A* may expand in looking for detours. A larger table is sampled.
const DETOUR_WORK: usize = 4_000_000;
/// A row of the table counts as so many of those cells for each waypoint, up to so many waypoints.
const LOOKUP_WORK: usize = 20;
const MOST_LOOKED_UP: usize = 1000;
/// The cells that may be gone over in asking for routes that fetch keys or run one way.
const KEY_WORK: usize = 1 << 25;

/// About how many cells a route between two rooms may have to go over. It is capped, so that sums of it
/// fit in 32 bits.
fn key_work(navigator: &Navigator) -> usize {
    let grid = navigator.grid();
    let floods = 1 + grid.keys_to_fetch().numbers().count().pow(2);
    grid.size().area().saturating_mul(floods).min(2 * KEY_WORK)
}

/// A link is sound if some agent could take it, with every door open.
pub(super) fn links(navigator: &Navigator, reachable: &Reachable, findings: &mut Findings<'_>) {
    let settings = navigator.level().settings();
    if settings.links.is_empty() {
        return;
    }
    let open_to = |profile: Profile| {
        navigator.finder(with_every_key(navigator, profile).with_size(1).past_locks())
    };
    let plain = navigator.finder(with_every_key(navigator, Profile::PLAIN));
    let open = plain.grid().unlocked();
    let suits_some = |from, to| {
        let mut profiles = reachable.own_costs.iter().map(|agent| navigator.profile_of(agent));
        profiles.any(|profile| open_to(profile).grid().can_walk(from, to))
    };
    let cell = |name: &str| Some(navigator.waypoint_named(name)?.cell);
    let mut seen = HashSet::new();
    for (from, to) in
        settings.links.iter().flat_map(|line| line.to.iter().map(|link| (&line.from, &link.0)))
    {
        let obstacle = cell(from)
            .zip(cell(to))
            .and_then(|(from, to)| open.obstacle(from, to).filter(|_| !suits_some(from, to)));
        if let Some(at) = obstacle.filter(|_| seen.insert((from.min(to), from.max(to)))) {
            let what = if open.is_walkable(at) { "barred side" } else { what_is_at(navigator, at) };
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

/// Every room has a route to every other just if each has one to and from any one of them. With
/// keys or one-way steps, a route is missed only where the grid has a way.
pub(super) fn table(
    navigator: &Navigator,
    reachable: &Reachable,
    links: &[Link],
    findings: &mut Findings<'_>,
) {
    let is_open = |link: &Link| link.blocked_at.is_none();
    let rooms = || navigator.rooms().iter().filter(|room| reachable.has(room.cell));
    let Some(hub) = rooms().next() else { return };
    let links = as_met(navigator, links, with_every_key(navigator, Profile::PLAIN));
    let mut work = 0;
    let (count, open) = (navigator.waypoints().len(), || links.iter().filter(|link| is_open(link)));
    let outward =
        Successors::new(count, open().map(|link| (link.from, link.to))).reach(hub.waypoint);
    let inward =
        Successors::new(count, open().map(|link| (link.to, link.from))).reach(hub.waypoint);
    for room in rooms() {
        let mut has_route = [outward[room.waypoint.index()], inward[room.waypoint.index()]];
        let ways = has_route.iter_mut().zip([(hub, room), (room, hub)]);
        for (has_route, (from, to)) in ways.filter(|way| !reachable.is_plain() && !*way.0) {
            if work > KEY_WORK {
                let what = "whether the table has every route";
                return findings.skip(what, "too many rooms are reached one way", reachable.home);
            }
            work += key_work(navigator);
            let [from, to] = [from, to].map(|room| room.cell);
            let is_reachable = |mode| {
                let trip = Trip { from, to, room: None };
                navigator.with_router(|it| it.plan(trip, &[], Routing::by(mode))).is_reachable()
            };
            let is_right =
                |by_grid: bool| if by_grid { is_reachable(Mode::Table) } else { Some(true) };
            let Some(is_right) = is_reachable(Mode::AStar).and_then(is_right) else {
                let what = "whether the table has every route";
                return findings.skip(what, &Reason::OverLimit.to_string(), to);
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
            let reason = navigator.explain_graph(
                from.waypoint,
                to.waypoint,
                with_every_key(navigator, Profile::PLAIN),
                is_open,
            );
            let cell = reason.cell().unwrap_or(room.cell);
            findings.add(
                Code::NoTableRoute,
                cell,
                format!("the table has no route from {} to {}{way}: {reason}", from.name, to.name),
                reason.remedy(),
            );
        }
    }
}

pub(super) fn detours(navigator: &Navigator, findings: &mut Findings<'_>) {
    let (rooms, mut work, mut reported) = (navigator.rooms().to_vec(), 0, HashSet::new());
    let (grid, has_keys) = (navigator.grid(), !navigator.grid().keys_to_fetch().is_empty());
    // A portal can make a route cheaper than the straight line.
    let least_rate = if grid.hops().is_empty() { grid.least_rate() } else { 0.0 };
    // Rooms near each other in the list come first, so that a sample covers every room.
    for (a, b) in (1..rooms.len())
        .flat_map(|gap| (0..rooms.len()).map(move |a| (a, a + gap)))
        .map(|(a, b)| (a, b % rooms.len()))
    {
        if work > DETOUR_WORK {
            return;
        }
        let (from, to) = (&rooms[a], &rooms[b]);
        let (start, end) = (from.cell, to.cell);
        work += LOOKUP_WORK * navigator.waypoints().len().min(MOST_LOOKED_UP);
        work += if has_keys { key_work(navigator) / 4 } else { 0 };
        let Some(cost) =
            navigator.entry(from, to).ok().and_then(|entry| entry.cost).filter(|&cost| {
                cost > DETOUR_RATIO
                    * navigator.grid().geometry().leg_length(start, end)
                    * least_rate
            })
        else {
            continue;
        };
        let best = navigator.with_router(|router| {
            if has_keys {
                router.cheapest_path(start, &[], end, Routing::default())
            } else {
                router.find(start, end, Profile::PLAIN)
            }
        });
        work += best.expanded();
        if best.is_found()
            && cost > DETOUR_RATIO * best.cost()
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

/// A waypoint of the author's is needed by the table, by a walker, or by an agent or portal on it.
/// One that is called as a found one is has been written out by `convert`, and is not asked about.
pub(super) fn unused(
    navigator: &Navigator,
    reachable: &Reachable,
    links: &[Link],
    findings: &mut Findings<'_>,
) {
    let is_own = |waypoint: &&Waypoint| !waypoint.found && !is_found_waypoint_name(&waypoint.name);
    let (count, agents) =
        (navigator.waypoints().len(), navigator.level().settings().agents.clone());
    let walkers = agents.iter().filter(|agent| agent.mode == Mode::Walk);
    let starts: HashSet<(Cell, Profile)> = walkers
        .map(|it| (navigator.start_of(it.at.as_ref()), navigator.profile_of(it).with_size(1)))
        .collect();
    let (mut is_needed, mut known, mut done) = (vec![false; count], HashMap::new(), HashMap::new());
    for (start, profile) in starts {
        let done = done.entry(profile).or_insert_with(|| vec![false; count]);
        if let Some((first, profile)) = navigator
            .with_router(|router| first_stop(router, start, profile))
            .filter(|(first, _)| !done[first.index()])
        {
            let profile = in_the_long_run(navigator, first, profile);
            let successors = known.entry(profile).or_insert_with(|| {
                Successors::for_walkers(count, &as_met(navigator, links, profile))
            });
            for at in successors.reach(first).iter().enumerate().filter(|it| *it.1).map(|it| it.0) {
                (is_needed[at], done[at]) = (true, true);
            }
        }
    }
    let ends = navigator.grid().hops().iter().flat_map(|hop| [hop.from, hop.to]);
    let ends = ends.chain(navigator.grid().gives().iter().map(|(cell, _)| cell));
    for waypoint in ends.filter_map(|cell| navigator.waypoint_at(cell)) {
        is_needed[waypoint.id.index()] = true;
    }
    let written = agents
        .iter()
        .flat_map(AgentSpec::places)
        .filter_map(|(_, place)| Some(navigator.waypoint_named(place.name()?)?.id));
    let hubs = navigator.rooms().iter().map(|room| room.waypoint);
    written.chain(hubs).for_each(|id| is_needed[id.index()] = true);
    let own = || navigator.waypoints().iter().filter(is_own);
    if own().all(|waypoint| is_needed[waypoint.id.index()]) {
        return;
    }
    let has_keys = !navigator.grid().keys_to_fetch().is_empty();
    if has_keys
        && navigator.rooms().len().saturating_pow(2).saturating_mul(key_work(navigator)) > KEY_WORK
    {
        let why = "too many of the table's routes fetch keys";
        return findings.skip("whether a waypoint is unused", why, reachable.home);
    }
    let Ok(table) = navigator.table() else {
        let why = "the table has more than 1,000,000 rows";
        return findings.skip("whether a waypoint is unused", why, reachable.home);
    };
    for entry in table.entries() {
        let Ok(entry) = entry else {
            let why = "a search over keys is past its limit";
            return findings.skip("whether a waypoint is unused", why, reachable.home);
        };
        let names = entry.waypoints.into_iter().flatten();
        names
            .filter_map(|it| navigator.waypoint_named(it))
            .for_each(|it| is_needed[it.id.index()] = true);
    }
    for waypoint in own().filter(|waypoint| !is_needed[waypoint.id.index()]) {
        findings.add(
            Code::UnusedWaypoint,
            waypoint.cell,
            format!("no route needs waypoint {}", waypoint.name),
            "remove it, or make it a room's or part of a beat",
        );
    }
}
