//! Each hunter's look at its quarry.

use rustc_hash::FxHashSet;

use super::Agent;
use super::behaviours::Glimpse;
use super::context::cell_under;
use crate::grid::{Cell, Grid};
use crate::navigator::Profile;
use crate::sight::Sighting;

/// The agents that block sight.
#[derive(Default)]
pub(super) struct Blockers {
    /// The cells of the small ones.
    cells: FxHashSet<Cell>,
    large: Vec<(Cell, Profile)>,
}

impl Blockers {
    /// The widest that is kept cell by cell.
    const SMALL: usize = 4;

    pub(super) fn of(agents: &[Agent], grid: &Grid) -> Self {
        let mut blockers = Self::default();
        for agent in agents.iter().filter(|agent| agent.spec().blocks_sight) {
            let (corner, size) = (cell_under(grid, agent.position()), agent.spec().size);
            if size > Self::SMALL {
                blockers.large.push((corner, body(agent)));
            } else {
                blockers.cells.extend(corner.square(size));
            }
        }
        blockers
    }

    fn are_on(&self, cell: Cell) -> bool {
        !self.cells.is_empty() && self.cells.contains(&cell)
            || self.large.iter().any(|&(corner, profile)| profile.covers(corner, cell))
    }

    pub(super) fn look(&self, grid: &Grid, hunter: &Agent, quarry: &Agent, tick: u64) -> Glimpse {
        let exit = quarry.actor().mover().exit_in(tick - 1);
        let (position, size) = (quarry.position(), quarry.spec().size);
        if hunter
            .spec()
            .sight
            .is_some_and(|range| hunter.position().distance(position) > range + 2.0)
        {
            return Glimpse { sighting: Sighting::OutOfRange, position, size, exit };
        }
        let (from, to) = (cell_under(grid, hunter.position()), cell_under(grid, position));
        let has_body = |cell| {
            self.are_on(cell) && !body(hunter).covers(from, cell) && !body(quarry).covers(to, cell)
        };
        Glimpse {
            sighting: hunter.vision().look_past(grid, from, to, has_body),
            position,
            size,
            exit,
        }
    }
}

const fn body(agent: &Agent) -> Profile {
    Profile::PLAIN.with_size(agent.spec().size)
}
