//! The ways on from a key to the rooms that it opens.
//!
//! A lookup table can't know what an agent carries. So from the key on, the way goes through copies
//! of the stops, such as `hall+brass`, which only that key leads to.

use super::stops::Stops;
use super::work::Work;
use crate::grid::{Cell, Keys};
use crate::navigator::{Profile, Reason, Routing, TooMany, Trip};

/// The way from a key to a room.
pub(super) struct WayFromKey {
    pub(super) cost: f64,
    /// From the key's stop to the room's.
    pub(super) stops: Vec<usize>,
}

/// Adds a stop on each key that can be stood on and opens something.
pub(super) fn add_stops(stops: &mut Stops<'_>) -> Vec<usize> {
    let grid = stops.grid;
    let is_of_use = |&(cell, keys): &(Cell, Keys)| {
        grid.is_walkable(cell) && !(keys & grid.keys_to_fetch()).is_empty()
    };
    grid.gives().iter().filter(is_of_use).map(|(cell, _)| stops.add(cell)).collect()
}

/// The cheapest way from each key to a goal, leaving out those that could be walked with no key
/// fetched.
pub(super) fn ways_on(
    stops: &mut Stops<'_>,
    profile: Profile,
    keys: &[usize],
    goal: usize,
    work: &mut Work,
) -> Result<Vec<WayFromKey>, TooMany> {
    let (navigator, grid, mut ways) = (stops.navigator, stops.grid, Vec::new());
    for &key in keys {
        let options = Routing { profile, smooth: true, ..Routing::default() };
        let trip = Trip { from: stops.all[key].cell, to: stops.all[goal].cell, room: None };
        let route = navigator.with_router(|router| router.plan(trip, &[], options));
        if route.reason.as_ref() == Some(&Reason::OverLimit) {
            return Err(TooMany::KeySets);
        }
        work.spend(route.expanded)?;
        let cells: Vec<_> = route.path.iter().map(|point| point.cell()).collect();
        if !route.is_found() || cells.array_windows().all(|&[from, to]| grid.can_walk(from, to)) {
            continue;
        }
        let mut way = vec![key];
        for (index, &cell) in cells[..cells.len() - 1].iter().enumerate().skip(1) {
            let held: Keys =
                route.keys.iter().filter(|key| key.0 <= index).map(|key| key.1).collect();
            way.push(stops.add_with_keys(cell, held & grid.keys_to_fetch()));
        }
        way.push(goal);
        ways.push(WayFromKey { cost: route.cost, stops: way });
    }
    Ok(ways)
}
