//! The working memory of a search, and the one interface to the engines that use it.

use std::sync::Arc;

use super::best_first::{BestFirst, IsGoal, Progress};
use super::hierarchy::{Hierarchy, HierarchySearch};
use super::jump::{JumpGraph, JumpSearch};
use super::straighten::PathWriter;
use super::{Outcome, Path};
use crate::grid::{Cell, Grid};

/// A trip is short if its ends are no more steps apart than this. A* is then often the quickest.
pub(super) const SHORT_TRIP: usize = 32;

/// The working memory of a query. Each thread needs its own, and any one serves any grid. It grows
/// to what its queries need; from then on a query allocates nothing but its path.
#[derive(Clone, Debug, Default)]
pub struct Scratch {
    pub(super) cells: BestFirst,
    pub(super) jumps: JumpSearch,
    hierarchy: HierarchySearch,
    writer: PathWriter,
}

/// The engine that answers a query.
pub(super) enum Engine {
    AStar,
    JumpPoints(Arc<JumpGraph>),
    Hierarchy(Arc<Hierarchy>),
}

/// What a search runs over.
#[derive(Clone, Copy, Debug)]
pub(super) enum Space<'a> {
    Cells,
    Jumps(&'a JumpGraph),
}

impl Scratch {
    /// Expands at most `nodes` more, and gives the answer if there is one by then.
    pub(super) fn advance(
        &mut self,
        grid: &Grid,
        space: Space<'_>,
        to: Cell,
        nodes: usize,
    ) -> Option<Path> {
        let Space::Jumps(graph) = space else {
            return self.advance_until(grid, nodes, &mut |cell| cell == to);
        };
        match self.jumps.advance(graph, nodes) {
            Progress::Paused => None,
            Progress::Reached(_) => {
                let path = self.jumps.path(grid, graph);
                Some(Path { cells: self.writer.without_swerves(grid, path.cells), ..path })
            }
            Progress::Exhausted => Some(Path::none(Outcome::Unreachable, self.jumps.expanded())),
        }
    }

    /// Goes on with a search over cells, which ends at the first that is a goal.
    pub(super) fn advance_until(
        &mut self,
        grid: &Grid,
        nodes: usize,
        is_goal: IsGoal<'_>,
    ) -> Option<Path> {
        let search = &mut self.cells;
        match search.advance(grid, nodes, is_goal) {
            Progress::Paused => None,
            Progress::Reached(end) => {
                let cost = grid.fixed_point().to_f64(search.node(end).map_or(0, |(cost, _)| cost));
                let cells = self.writer.without_swerves(grid, search.path_to(grid, end));
                Some(Path::found(cells, cost, search.expanded()).noting_portals(grid))
            }
            Progress::Exhausted => Some(Path::none(Outcome::Unreachable, search.expanded())),
        }
    }

    /// A whole search between two walkable cells. `None` if the hierarchy needs more bits to tell.
    #[inline]
    pub(super) fn find(
        &mut self,
        grid: &Grid,
        engine: &Engine,
        from: Cell,
        to: Cell,
    ) -> Option<Path> {
        match engine {
            Engine::AStar => {
                self.cells.begin_from(grid, from, to);
                self.advance(grid, Space::Cells, to, usize::MAX)
            }
            Engine::JumpPoints(graph) => {
                self.jumps.begin(grid, graph, from, to);
                self.advance(grid, Space::Jumps(graph), to, usize::MAX)
            }
            Engine::Hierarchy(hierarchy) => self.find_by_hierarchy(grid, hierarchy, from, to),
        }
    }

    fn find_by_hierarchy(
        &mut self,
        grid: &Grid,
        hierarchy: &Hierarchy,
        from: Cell,
        to: Cell,
    ) -> Option<Path> {
        let head_start = head_start(grid, hierarchy, from, to);
        if head_start > 0 {
            self.cells.begin_from(grid, from, to);
            if let Some(path) = self.advance(grid, Space::Cells, to, head_start) {
                return Some(path);
            }
        }
        let path = self.hierarchy.find(grid, hierarchy, from, to)?;
        Some(Path { expanded: path.expanded + head_start, ..path })
    }
}

/// How many cells A* may expand before the hierarchy takes over. A query by the hierarchy has a
/// least cost, and A* beats that on a short trip, or where nothing lies between the ends.
fn head_start(grid: &Grid, hierarchy: &Hierarchy, from: Cell, to: Cell) -> usize {
    /// On a short trip, A* takes as long as expanding about this many cells for each step.
    const BAND: usize = 8;
    /// A straight run is tried if failing would add at most one part in so many to the query.
    const WASTE: usize = 8;
    let (steps, is_open) = (grid.geometry().steps_between(from, to), grid.is_mostly_cheapest());
    if steps > SHORT_TRIP && !is_open {
        return 0;
    }
    // On uneven ground it spreads out, over about half of the square between the ends.
    let spread = if is_open || grid.uniform_cost().is_some() { 0 } else { steps * steps / 2 };
    match hierarchy.effort(from, to) {
        effort if steps <= SHORT_TRIP && BAND * steps + spread < effort => effort,
        effort if WASTE * steps < effort => steps + WASTE,
        _ => 0,
    }
}
