//! What happens along a path: keys are taken, places passed and corners turned.

use crate::grid::{Cell, Grid, Keys, Point};

/// The index of each of `cells` on which new keys are picked up, with those keys.
pub(crate) fn pickups(grid: &Grid, cells: impl IntoIterator<Item = Cell>) -> Vec<(usize, Keys)> {
    let mut held = grid.keys();
    let found = |(index, cell)| {
        let new = grid.gives().get(cell) - held;
        held |= new;
        (!new.is_empty()).then_some((index, new))
    };
    cells.into_iter().enumerate().filter_map(found).collect()
}

/// The index in `cells` at which each place of `via` is reached, in order. It ends at the first
/// place that is not reached.
pub(crate) fn places_passed(cells: &[Cell], via: &[Cell]) -> impl Iterator<Item = usize> {
    via.iter().scan(0, |index, place| {
        *index += cells[*index..].iter().position(|cell| cell == place)?;
        Some(*index)
    })
}

/// Where a path must not be cut short, in order: at each place on its way, and at each key that opens
/// something. With each index go the keys that are taken there.
pub(crate) fn milestones(grid: &Grid, cells: &[Cell], via: &[Cell]) -> Vec<(usize, Keys)> {
    let mut stops = pickups(grid, cells.iter().copied());
    stops.retain(|&(_, keys)| !(keys & grid.keys_to_fetch()).is_empty());
    stops.extend(places_passed(cells, via).map(|index| (index, Keys::NONE)));
    stops.sort_by_key(|stop| stop.0);
    stops
}

/// How often a line changes direction, given the indices of the points that it leaves through a
/// portal. It is no turn to go into one, or to come out.
pub(crate) fn turns(line: &[impl Into<Point> + Copy], portals: &[usize]) -> usize {
    let is_by_portal = |index| portals.binary_search(&index).is_ok();
    let corners = line.array_windows().map(|&[a, b, c]| !b.into().is_between(a.into(), c.into()));
    corners
        .zip(0..)
        .filter(|&(turns, at)| turns && !is_by_portal(at) && !is_by_portal(at + 1))
        .count()
}
