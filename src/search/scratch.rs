//! The working memory of a search, and the one interface to the engines that use it.

use super::best_first::{BestFirst, Progress};
use super::jump::{JumpGraph, JumpSearch};
use super::{Outcome, Path};
use crate::grid::{Cell, Cost, Grid};

/// The working memory of a query. Each thread needs its own, and any one serves any grid. It grows
/// to what its queries need; from then on a query allocates nothing but its path.
#[derive(Clone, Debug, Default)]
pub struct Scratch {
    pub(super) cells: BestFirst,
    pub(super) jumps: JumpSearch,
}

/// What a search runs over.
#[derive(Clone, Copy, Debug)]
pub(super) enum Space<'a> {
    Cells,
    Jumps(&'a JumpGraph),
}

impl Scratch {
    /// Starts a search for a cheapest path between two walkable cells.
    pub(super) fn begin(&mut self, grid: &Grid, space: Space<'_>, from: Cell, to: Cell) {
        match space {
            Space::Cells => self.cells.begin_from(grid, from, to),
            Space::Jumps(graph) => self.jumps.begin(grid, graph, from, to),
        }
    }

    /// Expands at most `nodes` more, and gives the answer if there is one by then.
    pub(super) fn advance(
        &mut self,
        grid: &Grid,
        space: Space<'_>,
        to: Cell,
        nodes: usize,
    ) -> Option<Path> {
        let Space::Jumps(graph) = space else {
            return self.advance_until(grid, nodes, |cell| cell == to);
        };
        match self.jumps.advance(graph, nodes) {
            Progress::Paused => None,
            Progress::Reached(_) => Some(self.jumps.path(grid, graph)),
            Progress::Exhausted => Some(Path::none(Outcome::Unreachable, self.jumps.expanded())),
        }
    }

    /// The same for a search over cells, which ends at the first that is a goal.
    pub(super) fn advance_until(
        &mut self,
        grid: &Grid,
        nodes: usize,
        is_goal: impl FnMut(Cell) -> bool,
    ) -> Option<Path> {
        let search = &mut self.cells;
        match search.advance(grid, nodes, is_goal) {
            Progress::Paused => None,
            Progress::Reached(end) => {
                let cost = Cost::to_f64(search.node(end).map_or(0, |(cost, _)| cost));
                Some(
                    Path::found(search.path_to(grid, end), cost, search.expanded())
                        .noting_portals(grid),
                )
            }
            Progress::Exhausted => Some(Path::none(Outcome::Unreachable, search.expanded())),
        }
    }

    /// A whole search.
    pub(super) fn find(&mut self, grid: &Grid, space: Space<'_>, from: Cell, to: Cell) -> Path {
        self.begin(grid, space, from, to);
        let path = self.advance(grid, space, to, usize::MAX);
        path.unwrap_or_else(|| Path::none(Outcome::Unreachable, 0))
    }
}
