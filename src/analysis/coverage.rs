//! The floor that guards see on their rounds.

use std::collections::HashSet;

use crate::grid::{BitRows, Cell, Point, line};
use crate::level::{AgentSpec, Mode, Repeat};
use crate::navigator::{Navigator, Router};
use crate::search::corners;
use crate::sight::{FieldOfView, Vision};

/// The cells that some guard sees at some time, while none is disturbed. A guard is an agent that
/// hunts, or one other than the player that has a range or a cone of sight.
#[derive(Clone, Debug)]
pub struct Coverage(BitRows);

impl Coverage {
    /// Follows each guard along its beat or the links that it can take, facing the way that it goes.
    pub fn new(navigator: &mut Navigator) -> Self {
        let mut seen = BitRows::from_fn(navigator.grid().size(), |_| false);
        let (mut view, mut done) = (FieldOfView::default(), HashSet::new());
        let is_guard = |agent: &&AgentSpec| {
            agent.hunts.is_some()
                || agent.mode != Mode::Player && (agent.sight.is_some() || agent.cone < 360.0)
        };
        for guard in navigator.level().settings().agents.iter().filter(is_guard) {
            let start = navigator.start_of(guard.at.as_ref());
            let legs = navigator.with_router(|router| legs(router, guard, start));
            let walked = legs.iter().flat_map(|&(from, to)| {
                line(from, to).map(move |cell| (cell, (Point::from(to) - from.into()).angle()))
            });
            for (cell, facing) in walked.chain([(start, guard.facing)]) {
                let facing = if guard.cone < 360.0 { facing } else { 0.0 };
                if done.insert((
                    cell,
                    [facing, guard.cone, guard.sight.unwrap_or(-1.0)].map(f64::to_bits),
                )) {
                    view.update(
                        navigator.grid(),
                        cell,
                        guard
                            .sight
                            .map_or_else(Vision::default, Vision::within)
                            .in_cone(facing, guard.cone),
                    );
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

/// Every straight leg that an agent may walk by itself.
fn legs(router: &mut Router<'_>, agent: &AgentSpec, start: Cell) -> Vec<(Cell, Cell)> {
    let (navigator, profile) = (router.navigator, router.navigator.profile_of(agent));
    let (mut stops, mut legs) = (vec![start], Vec::new());
    stops.extend(agent.goal.as_ref().and_then(|goal| navigator.find_place(goal)));
    if agent.mode == Mode::Patrol {
        let beat: Vec<_> =
            agent.patrol.iter().filter_map(|place| navigator.find_place(place)).collect();
        stops.extend(&beat);
        match agent.repeat {
            Repeat::Loop => stops.extend(beat.first()),
            Repeat::Back => stops.extend(beat.iter().rev()),
            Repeat::Once => {}
        }
    } else if let Some(first) =
        (agent.mode == Mode::Walk).then(|| router.nearest_waypoint(start, profile)).flatten()
    {
        let cell = |id| navigator.waypoint(id).cell;
        stops.push(cell(first));
        legs.extend(
            navigator
                .legs_walked_from(first, profile)
                .into_iter()
                .map(|(from, to)| (cell(from), cell(to))),
        );
    }
    for &[from, to] in stops.array_windows() {
        let finder = navigator.finder(profile);
        let path = router.find(from, to, profile);
        legs.extend(
            corners(finder.grid(), path.cells()).array_windows().map(|&[from, to]| (from, to)),
        );
    }
    legs
}
