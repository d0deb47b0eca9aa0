//! The table `next`: from each waypoint, the next on the way to a room.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::keys::WayFromKey;
use super::step::{Steps, Zones};
use super::stops::Stops;
use super::work::Work;
use crate::grid::Cell;
use crate::navigator::TooMany;
use crate::search::smooth;

/// A way by the stops is a detour if it costs this many times the cheapest.
const DETOUR: f64 = 1.3;
/// A way may cost this much more on top of [`DETOUR`], so that a short way gets no stop of its own.
const DETOUR_SLACK: f64 = 2.0;
/// The most cells that are searched only to see whether ways from the stops are detours.
const MAX_FOR_DETOURS: usize = 30_000_000;
/// Trips are only shortened if the targets times the cells is at most this, since every trip is
/// measured again for each stop that is added.
const MAX_TRIPS: usize = 250_000;
/// The most stops that [`shorten_trips`] adds.
const MAX_ROUNDS: usize = 32;
/// What each leg counts for beyond its cost, so that the fewest waypoints win a tie.
const PER_LEG: f64 = 1e-6;
/// How many legs can be followed in the time that searching one cell takes.
const LEGS_PER_CELL: usize = 16;

/// From each stop, the cost of the cheapest way to one goal, and the next stop on it.
pub(super) struct Column {
    pub(super) costs: Vec<u64>,
    pub(super) next: Vec<Option<usize>>,
}

impl Column {
    /// Dijkstra's search, backwards from the goal and from the keys that have a way to it.
    pub(super) fn to(stops: &Stops<'_>, goal: usize, from_keys: &[WayFromKey]) -> Self {
        let count = stops.all.len();
        let (mut costs, mut next) = (vec![u64::MAX; count], vec![None; count]);
        let mut queue = BinaryHeap::from([Reverse((0, goal))]);
        costs[goal] = 0;
        for way in from_keys {
            // Where a way meets an earlier one it follows that from then on, so `next` has no cycles.
            for &[from, to] in way.stops.array_windows() {
                if next[from].is_some() {
                    break;
                }
                next[from] = Some(to);
            }
            costs[way.stops[0]] = stops.grid.fixed_point().nearest(way.cost);
            queue.push(Reverse((costs[way.stops[0]], way.stops[0])));
        }
        while let Some(Reverse((so_far, to))) = queue.pop() {
            if so_far > costs[to] {
                continue;
            }
            for &(from, leg) in &stops.all[to].legs_in {
                let cost = so_far + stops.grid.fixed_point().nearest(leg + PER_LEG);
                if cost < costs[from] {
                    (costs[from], next[from]) = (cost, Some(to));
                    queue.push(Reverse((cost, from)));
                }
            }
        }
        Self { costs, next }
    }
}

/// Adds stops until legs lead to each goal from every stop that has a path there over the grid. For
/// as many goals as the work limit allows, it also adds stops to shorten detours.
pub(super) fn connect(
    stops: &mut Stops<'_>,
    goals: &[usize],
    zones: &Zones,
    work: &mut Work,
) -> Result<(), TooMany> {
    let cells = goals.len().saturating_mul(stops.grid.size().area());
    // Shortening detours is optional, so half of the work is kept for connecting.
    let for_detours = (work.left() / 2).clamp(1, MAX_FOR_DETOURS);
    let (stride, mut is_first_pass) = (cells.div_ceil(for_detours), true);
    let mut has_new = stops.join_new();
    // A stop that is added for one goal needs a way to the others too.
    while std::mem::take(&mut has_new) {
        for (number, &goal) in goals.iter().enumerate() {
            connect_to(stops, goal, zones, is_first_pass && number % stride == 0, work)?;
            has_new |= stops.join_new();
        }
        is_first_pass = false;
    }
    Ok(())
}

fn connect_to(
    stops: &mut Stops<'_>,
    goal: usize,
    zones: &Zones,
    cuts_detours: bool,
    work: &mut Work,
) -> Result<(), TooMany> {
    let (grid, end) = (stops.grid, stops.all[goal].cell);
    work.spend(stops.all.iter().map(|stop| 1 + stop.legs_in.len() / LEGS_PER_CELL).sum())?;
    let (costs, is_directed) = (Column::to(stops, goal, &[]).costs, grid.is_directed());
    let may_reach = |cell| is_directed || zones.of(grid, cell) == zones.of(grid, end);
    let starts = || (0..costs.len()).filter(|&stop| stops.is_start(stop));
    let may_be_lost = |stop: usize| costs[stop] == u64::MAX && may_reach(stops.all[stop].cell);
    if !grid.is_walkable(end) || !cuts_detours && !starts().any(may_be_lost) {
        return Ok(());
    }
    let field = work.field(grid, end)?;
    let distance = |stop: usize| Some((field.distance(stops.all[stop].cell)?, stop));
    let is_lost = |&(least, stop): &(f64, usize)| {
        costs[stop] == u64::MAX
            || cuts_detours
                && stops.grid.fixed_point().to_f64(costs[stop]) > DETOUR * least + DETOUR_SLACK
    };
    let mut lost: Vec<_> = starts().filter_map(distance).filter(is_lost).collect();
    lost.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut is_led: Vec<_> = costs.iter().map(|&cost| cost != u64::MAX).collect();
    for &(_, stop) in &lost {
        is_led[stop] = false;
    }
    for (_, start) in lost {
        let mut cells = Vec::<Cell>::new();
        for cell in std::iter::successors(Some(stops.all[start].cell), |&at| field.downhill(at)) {
            cells.push(cell);
            if stops.on(cell).is_some_and(|stop| is_led[stop]) {
                break;
            }
        }
        // Smoothing makes use of a key that lies on the way, which these legs must not.
        let corners = smooth(grid, &cells);
        let is_clear = corners.array_windows().all(|&[from, to]| grid.can_walk(from, to));
        let mut way = vec![start];
        way.extend(if is_clear { corners } else { cells }.into_iter().map(|cell| stops.add(cell)));
        // The goal may share its cell with another stop.
        way.extend(way.last().is_some_and(|&last| stops.all[last].cell == end).then_some(goal));
        is_led.resize(stops.all.len(), false);
        for &[from, to] in way.array_windows() {
            stops.join(from, to);
            is_led[from] = true;
        }
    }
    Ok(())
}

/// Repeatedly adds a stop on the cell whose trips exceed their cheapest cost by most, until trips
/// are no detour on average.
pub(super) fn shorten_trips(
    stops: &mut Stops<'_>,
    goals: &[usize],
    targets: &[usize],
    zones: &Zones,
    work: &mut Work,
) -> Result<(), TooMany> {
    if targets.len().saturating_mul(stops.grid.size().area()) > MAX_TRIPS {
        return Ok(());
    }
    for _ in 0..MAX_ROUNDS {
        let Some(cell) = worst_cell(stops, goals, zones, work)? else { break };
        stops.add(cell);
        connect(stops, targets, zones, work)?;
    }
    Ok(())
}

/// The cell with no stop whose trips exceed their cheapest cost by most. `None` if the trips that
/// fetch no key are within [`DETOUR`], both by their mean ratio and by their total cost.
fn worst_cell(
    stops: &Stops<'_>,
    goals: &[usize],
    zones: &Zones,
    work: &mut Work,
) -> Result<Option<Cell>, TooMany> {
    let (size, to_stop) = (stops.grid.size(), Steps::to(stops, zones));
    let end = |cell| std::iter::successors(Some(cell), |&at| to_stop.next[size.at(at)]).last();
    let firsts: Vec<_> = size.cells().map(|cell| stops.on(end(cell)?)).collect();
    let (mut losses, mut excess_in_all, mut excess_by_trip) = (vec![0.0; size.area()], 0.0, 0.0);
    for &goal in goals {
        let onward = Column::to(stops, goal, &[]).costs;
        let field = work.field(stops.grid, stops.all[goal].cell)?;
        for (index, cell) in size.cells().enumerate() {
            let (Some(least), Some(first)) = (field.distance(cell), firsts[index]) else {
                continue;
            };
            if least > 0.0 && onward[first] != u64::MAX {
                let walked = stops.grid.fixed_point().to_f64(to_stop.costs[index] + onward[first]);
                losses[index] += walked - least;
                excess_in_all += walked - DETOUR * least;
                excess_by_trip += walked / least - DETOUR;
            }
        }
    }
    let free =
        size.cells().zip(losses).filter(|&(cell, loss)| loss > 0.0 && stops.on(cell).is_none());
    let worst = free.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(cell, _)| cell);
    Ok(worst.filter(|_| excess_in_all > 0.0 || excess_by_trip > 0.0))
}
