//! What the checks and reports share about an undisturbed agent: the keys that a walker picks up,
//! and the order of a beat.

use crate::grid::{Cell, Grid, Keys};
use crate::level::{AgentSpec, Repeat};
use crate::navigator::{AgentGraph, Navigator, Profile, Router};
use crate::waypoints::WaypointId;

/// The cells that an agent stands on along a straight leg: not those that it only passes at a corner.
pub(super) fn cells_entered(grid: &Grid, from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    grid.geometry().trace(grid.centre(from), grid.centre(to)).entered()
}

/// The keys that open something and lie on a leg, which is straight or through a portal.
pub(super) fn keys_on_leg(grid: &Grid, from: Cell, to: Cell) -> Keys {
    match grid.portal_cost(from, to) {
        _ if grid.keys_to_fetch().is_empty() => Keys::NONE,
        Some(_) => keys_on(grid, [from, to]),
        None => keys_on(grid, cells_entered(grid, from, to)),
    }
}

/// The keys that open something and lie on some cells.
pub(super) fn keys_on(grid: &Grid, cells: impl IntoIterator<Item = Cell>) -> Keys {
    cells.into_iter().map(|cell| grid.gives().get(cell)).collect::<Keys>() & grid.keys_to_fetch()
}

/// The waypoint that a walker goes to first, and its profile when it gets there.
pub(super) fn first_stop(
    router: &mut Router<'_>,
    start: Cell,
    profile: Profile,
) -> Option<(WaypointId, Profile)> {
    let finder = router.finder(profile);
    let grid = finder.grid();
    let profile = profile.gaining(keys_on(grid, [start]));
    let first = router.nearest_waypoint(start, profile)?;
    if grid.keys_to_fetch().is_empty() {
        return Some((first, profile));
    }
    let way = router.find(start, router.navigator.graph().cell(first), profile);
    Some((first, profile.gaining(keys_on(grid, way.cells().iter().copied()))))
}

/// A walker's profile once it has every key that lies on a link that it can come to take.
pub(super) fn in_the_long_run(navigator: &Navigator, first: WaypointId, start: Profile) -> Profile {
    let cell = |id| navigator.graph().cell(id);
    let mut profile = start;
    loop {
        let finder = navigator.finder(profile);
        if finder.grid().keys_to_fetch().is_empty() {
            return profile;
        }
        let legs = AgentGraph::new(navigator, profile).links_reachable_from(first).into_iter();
        let found: Keys = legs.map(|(a, b)| keys_on_leg(finder.grid(), cell(a), cell(b))).collect();
        let found = found | keys_on(finder.grid(), [cell(first)]);
        if found.is_empty() {
            return profile;
        }
        profile = profile.gaining(found);
    }
}

/// The numbers of the places of a beat as they are visited, for two laps: the first may fetch keys,
/// and the second shows whether there is a way round again.
pub(super) fn two_laps(agent: &AgentSpec) -> Vec<usize> {
    let lap = 0..agent.patrol.len();
    match agent.repeat {
        Repeat::Loop => lap.clone().chain(lap.clone()).chain(lap.take(1)).collect(),
        Repeat::Back => lap.clone().chain(lap.rev()).collect::<Vec<_>>().repeat(2),
        Repeat::Once => lap.collect(),
    }
}
