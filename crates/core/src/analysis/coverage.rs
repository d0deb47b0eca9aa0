//! The floor that guards see on their rounds.

use std::collections::{HashMap, HashSet};

use super::rounds::{cells_entered, first_stop, in_the_long_run, keys_on, two_laps};
use crate::grid::{BitRows, Cell};
use crate::level::{AgentSpec, Mode};
use crate::navigator::{AgentGraph, Navigator, Profile, Router, Routing};
use crate::search::corners;
use crate::sight::{FieldOfView, Vision};

/// The cells that some guard sees at some time, while none is disturbed. A guard is an agent that
/// hunts, or one other than the player that has a range or a cone of sight.
#[derive(Clone, Debug)]
pub struct Coverage(BitRows);

impl Coverage {
    /// Follows each guard along its beat or the links that it can take, facing the way that it goes.
    /// It sees all that its sweep can turn to, and nothing on its way through a portal.
    pub fn new(navigator: &Navigator) -> Self {
        let (grid, geometry) = (navigator.grid(), navigator.grid().geometry());
        let mut seen = BitRows::from_fn(grid.size(), |_| false);
        let (mut view, mut done) = (FieldOfView::default(), HashSet::new());
        let is_guard = |agent: &&AgentSpec| {
            agent.hunts.is_some()
                || agent.mode != Mode::Player && (agent.sight.is_some() || agent.cone < 360.0)
        };
        for guard in navigator.level().settings().agents.iter().filter(is_guard) {
            let start = navigator.start_of(guard);
            let legs = navigator.with_router(|router| legs(router, guard, start));
            let walked = legs.iter().flat_map(|&(from, to)| {
                let facing = geometry.between(from, to).angle();
                cells_entered(grid, from, to).map(move |cell| (cell, facing))
            });
            let range = guard.sight.unwrap_or(f64::INFINITY);
            let cone = guard.cone + guard.sweep.map_or(0.0, |sweep| sweep.angle);
            for (cell, facing) in walked.chain([(start, guard.facing)]) {
                let facing = if cone < 360.0 { facing } else { 0.0 };
                if done.insert((cell, [facing, cone, range].map(f64::to_bits))) {
                    view.update(grid, cell, Vision::within(range).in_cone(facing, cone));
                    view.cells().for_each(|cell| seen.set(cell, true));
                }
            }
        }
        Self(seen)
    }

    /// Whether a guard ever sees a cell of the grid.
    pub fn is_watched(&self, cell: Cell) -> bool {
        self.0.get(cell)
    }
}

/// Every straight leg that an undisturbed agent may walk. An agent that sees all round also gets a
/// leg of no length at its start and at each portal's exit, where it may have no direction.
fn legs(router: &mut Router<'_>, agent: &AgentSpec, start: Cell) -> Vec<(Cell, Cell)> {
    let navigator = router.navigator;
    let mut at = (start, navigator.profile_of(agent));
    let open = navigator.finder(navigator.with_every_key(at.1));
    let (mut legs, mut done) = (Vec::new(), HashMap::new());
    // Notes the legs of a trip by some places, and gives where it ends and with what keys.
    let mut go = |router: &mut Router<'_>, (from, profile): (Cell, Profile), places: &[Cell]| {
        let Some((&to, via)) = places.split_last() else { return (from, profile) };
        *done.entry((from, to, profile, via.len())).or_insert_with(|| {
            let options = Routing::default().profile(profile).turn_cost(agent.turn_cost);
            let path = router.cheapest_path(from, via, to, options);
            if !path.is_found() {
                return (from, profile);
            }
            let (cells, mut first) = (path.cells(), 0);
            for &last in path.portals().iter().chain([&(cells.len() - 1)]) {
                let turns = corners(open.grid(), &cells[first..=last]);
                legs.extend(turns.array_windows().map(|&[from, to]| (from, to)));
                legs.push((cells[first], cells[first]));
                first = last + 1;
            }
            let found = keys_on(navigator.grid(), cells.iter().copied());
            (to, profile.gaining(found))
        })
    };
    let find = |place| navigator.find_place(place);
    if agent.goal.is_some() {
        let places: Vec<_> = agent.via.iter().chain(&agent.goal).filter_map(find).collect();
        at = go(router, at, &places);
    }
    if agent.mode == Mode::Patrol {
        for place in two_laps(agent).into_iter().filter_map(|next| find(&agent.patrol[next])) {
            at = go(router, at, &[place]);
        }
    } else if agent.mode == Mode::Walk
        && let Some((first, profile)) = first_stop(router, at.0, at.1)
    {
        let cell = |id| navigator.graph().cell(id);
        go(router, at, &[cell(first)]);
        let profile = in_the_long_run(navigator, first, profile);
        for (from, to) in AgentGraph::new(navigator, profile).links_reachable_from(first) {
            let (from, to) = (cell(from), cell(to));
            legs.push((if open.grid().portal_cost(from, to).is_some() { to } else { from }, to));
        }
    }
    legs.retain(|(from, to)| from != to || agent.cone >= 360.0);
    legs
}
