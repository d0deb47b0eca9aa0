//! The table `next`: from each waypoint, the next on the way to a room.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::errands::Errand;
use super::step::Zones;
use super::stops::Stops;
use super::work::{PastLimit, Work};
use bungalow_core::grid::{Cell, Cost};
use bungalow_core::search::smooth;

/// The cheapest way from each stop to one goal. Both are by stop.
pub(super) struct Column {
    pub(super) costs: Vec<u64>,
    pub(super) next: Vec<Option<usize>>,
}

impl Column {
    /// Dijkstra's search, backwards from the goal and from the keys that have an errand to it.
    pub(super) fn to(stops: &Stops<'_>, goal: usize, errands: &[Errand]) -> Self {
        let count = stops.all.len();
        let (mut costs, mut next) = (vec![u64::MAX; count], vec![None; count]);
        let mut queue = BinaryHeap::from([Reverse((0, goal))]);
        costs[goal] = 0;
        for errand in errands {
            // An errand that meets an earlier one goes on as that does, so none leads in a circle.
            for &[from, to] in errand.stops.array_windows() {
                if next[from].is_some() {
                    break;
                }
                next[from] = Some(to);
            }
            costs[errand.stops[0]] = Cost::from_f64(errand.cost);
            queue.push(Reverse((costs[errand.stops[0]], errand.stops[0])));
        }
        while let Some(Reverse((so_far, to))) = queue.pop() {
            if so_far > costs[to] {
                continue;
            }
            for &(from, leg) in &stops.all[to].legs_in {
                // With a millionth for each leg, the fewest waypoints win a tie.
                let cost = so_far + Cost::from_f64(leg + 1e-6);
                if cost < costs[from] {
                    (costs[from], next[from]) = (cost, Some(to));
                    queue.push(Reverse((cost, from)));
                }
            }
        }
        Self { costs, next }
    }
}

/// The most cells that are searched only to see whether a way by the stops is too long.
const MOST_FOR_DETOURS: usize = 10_000_000;

/// Whether a way by the stops is too long, beside the cheapest over the grid.
fn is_detour(cost: u64, least: f64) -> bool {
    Cost::to_f64(cost) > 1.3 * least + 2.0
}

/// Adds stops until legs lead to each goal from every stop that has a way there over the grid. Where
/// that is quick, it also adds them to cut a detour short.
pub(super) fn connect(
    stops: &mut Stops<'_>,
    goals: &[usize],
    zones: &Zones,
    work: &mut Work,
) -> Result<(), PastLimit> {
    let mut done = 0;
    let is_small = goals.len().saturating_mul(stops.grid.size().area()) <= MOST_FOR_DETOURS;
    // A stop that is added for one goal needs a way to the others too.
    while done < stops.all.len() {
        let cuts_detours = is_small && done == 0;
        done = stops.all.len();
        for &goal in goals {
            stops.join_new();
            connect_to(stops, goal, zones, cuts_detours, work)?;
        }
    }
    Ok(())
}

fn connect_to(
    stops: &mut Stops<'_>,
    goal: usize,
    zones: &Zones,
    cuts_detours: bool,
    work: &mut Work,
) -> Result<(), PastLimit> {
    let (grid, end) = (stops.grid, stops.all[goal].cell);
    work.spend(stops.all.iter().map(|stop| 1 + stop.legs_in.len() / 16).sum())?;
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
        costs[stop] == u64::MAX || cuts_detours && is_detour(costs[stop], least)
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
