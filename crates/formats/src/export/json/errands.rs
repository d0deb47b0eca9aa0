//! The ways on from a key to the rooms that it opens.
//!
//! A lookup can't know what an agent carries. So from the key on, the way goes by twins of the
//! waypoints, which nothing else leads to.

use super::stops::Stops;
use super::work::{PastLimit, Work};
use bungalow_core::grid::{Cell, Keys};
use bungalow_core::navigator::{Navigator, Profile, Reason, RouteOptions};

/// The way from a key to a room.
pub(super) struct Errand {
    pub(super) cost: f64,
    /// From the key's stop to the room's.
    pub(super) stops: Vec<usize>,
}

/// Adds a stop on each key that can be stood on and opens something.
pub(super) fn add_keys(stops: &mut Stops<'_>) -> Vec<usize> {
    let grid = stops.grid;
    let is_of_use = |&(cell, keys): &(Cell, Keys)| {
        grid.is_walkable(cell) && !(keys & grid.keys_to_fetch()).is_empty()
    };
    grid.gives().iter().filter(is_of_use).map(|(cell, _)| stops.add(cell)).collect()
}

/// The cheapest way from each key to a goal, where that makes use of a key.
pub(super) fn to_goal(
    (navigator, profile): (&Navigator, Profile),
    stops: &mut Stops<'_>,
    (keys, goal): (&[usize], usize),
    work: &mut Work,
) -> Result<Vec<Errand>, PastLimit> {
    let (grid, mut errands) = (stops.grid, Vec::new());
    for &key in keys {
        let options = RouteOptions::default().profile(profile).smooth(true);
        let found = navigator.find_route(stops.all[key].cell, stops.all[goal].cell, options);
        let Ok(route) = found else { continue };
        if route.reason() == Some(&Reason::OverLimit) {
            return Err(PastLimit(
                "a route that fetches its keys is over the limit for one search",
            ));
        }
        work.spend(route.expanded().max(grid.size().area()))?;
        let cells: Vec<_> = route.path().iter().map(|point| point.cell()).collect();
        if !route.is_found() || cells.array_windows().all(|&[from, to]| grid.can_walk(from, to)) {
            continue;
        }
        let mut way = vec![key];
        for (index, &cell) in cells[..cells.len() - 1].iter().enumerate().skip(1) {
            let held: Keys =
                route.keys().iter().filter(|key| key.0 <= index).map(|key| key.1).collect();
            way.push(stops.add_with_keys(cell, held & grid.keys_to_fetch()));
        }
        way.push(goal);
        errands.push(Errand { cost: route.cost(), stops: way });
    }
    Ok(errands)
}
