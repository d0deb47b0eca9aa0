//! Which keys a route by the links fetches, and in what order.
//!
//! Each key is tried as the first, and the cheapest result wins. The way on from a key is the same
//! for every start, so it is cached. It is found by the same method if few keys are left, and
//! otherwise takes the keys in the order of the grid's cheapest path.

use super::AgentGraph;
use super::graph_cache::KeyTour;
use crate::grid::TurnCost;
use crate::search::{KeySearch, milestones};
use crate::waypoints::WaypointId;

/// Sequences whose costs differ by less are as cheap as each other.
const TIE: f64 = 1e-9;
/// With keys to fetch on at most this many cells, every order of them is tried on the links.
const FEW_KEYS: usize = 4;

/// The waypoints of the keys that are needed on the way to a waypoint, or that make it cheaper.
pub(super) fn keys_to_go_by(
    graph: AgentGraph<'_>,
    from: WaypointId,
    to: WaypointId,
) -> Vec<WaypointId> {
    if graph.finder().grid().keys_to_fetch().is_empty() || graph.pinned(from, to).is_some() {
        return Vec::new();
    }
    best_tour(graph, from, to).map_or_else(Vec::new, |tour| tour.keys)
}

/// The cheapest tour: either the direct way, or one that starts by fetching some key.
fn best_tour(graph: AgentGraph<'_>, from: WaypointId, to: WaypointId) -> Option<KeyTour> {
    let finder = graph.finder();
    let with_every_key = graph.with_more_keys(finder.grid().keys_to_fetch());
    let with_costs = |cell| {
        let key = graph.navigator.waypoint_at(cell)?.id;
        let to_key = graph.cost(from, key)?;
        Some((to_key + with_every_key.least_cost(key, to)?, to_key, key))
    };
    let mut first_keys: Vec<_> = finder.grid().cells_to_fetch().filter_map(with_costs).collect();
    first_keys.sort_by(|a, b| a.0.total_cmp(&b.0));

    let cache = graph.cache();
    let mut best =
        KeyTour { keys: Vec::new(), cost: graph.cost(from, to).unwrap_or(f64::INFINITY) };
    for (at_least, to_key, key) in first_keys {
        if at_least > best.cost - TIE {
            break;
        }
        let mut tours = cache.key_tours.lock();
        let make = || tour_from_key(graph.after_visiting(key), key, to, at_least - to_key);
        if let Some(tour) = tours.entry((key, to)).or_insert_with(make)
            && to_key + tour.cost < best.cost - TIE
        {
            best = KeyTour { keys: tour.keys.clone(), cost: to_key + tour.cost };
        }
    }
    best.cost.is_finite().then_some(best)
}

/// The way on from a key that has just been taken. No way can cost less than `least`.
fn tour_from_key(
    graph: AgentGraph<'_>,
    key: WaypointId,
    to: WaypointId,
    least: f64,
) -> Option<KeyTour> {
    let direct = graph.cost(key, to).map(|cost| KeyTour { keys: vec![key], cost });
    if direct.as_ref().is_some_and(|tour| tour.cost < least + TIE) {
        return direct;
    }
    if graph.finder().grid().cells_to_fetch().nth(FEW_KEYS).is_none() {
        let mut tour = best_tour(graph, key, to)?;
        tour.keys.insert(0, key);
        return Some(tour);
    }
    direct
        .into_iter()
        .chain(tour_as_on_grid(graph, key, to))
        .min_by(|a, b| a.cost.total_cmp(&b.cost))
}

/// The way on from a key, fetching further keys in the order that the grid's cheapest path does.
fn tour_as_on_grid(
    mut graph: AgentGraph<'_>,
    mut at: WaypointId,
    to: WaypointId,
) -> Option<KeyTour> {
    let finder = graph.finder();
    let search = KeySearch { grid: finder.grid(), from: graph.cell(at), turn: TurnCost::FREE };
    let path = search.find(&[], graph.cell(to));
    let mut tour = KeyTour { keys: vec![at], cost: 0.0 };
    for (index, _) in milestones(finder.grid(), path.cells(), &[]) {
        let next = graph.navigator.waypoint_at(path.cells()[index])?.id;
        tour.cost += graph.cost(at, next)?;
        tour.keys.push(next);
        (at, graph) = (next, graph.after_visiting(next));
    }
    tour.cost += graph.cost(at, to)?;
    Some(tour)
}
