//! Queries, and the choice of engine for each.
//!
//! Whoever asks starts with plain A*. Once their queries have done about as much work as preparing
//! takes, they get jump points if the grid suits those and has not changed meanwhile, and else the
//! hierarchy. So a single query does not pay for what it would not use.

use super::best_first::Order;
use super::ground::{Current, Ground};
use super::prepared::Prepared;
use super::scratch::{CLOSE, Space};
use super::{DistanceField, Engine, Experience, Outcome, Path, Scratch};
use crate::grid::{Cell, Cost, Grid};

/// The cells that A* may expand for ends that are close, before the hierarchy is repaired for them.
const PATIENCE: usize = 2000;

/// A grid, and the asker's memory.
pub(crate) struct Query<'a> {
    pub(super) ground: &'a Ground,
    pub(super) scratch: &'a mut Scratch,
    pub(super) experience: &'a mut Experience,
}

impl<'a> Query<'a> {
    /// What this query may use, after as much work on it as has been earned.
    fn prepared(&self) -> Option<&'a Prepared> {
        self.experience.prepared(self.ground)
    }

    /// The same for the hierarchy. It waits while anything else is being prepared, which may make it
    /// needless.
    fn hierarchy(&mut self, prepared: Option<&Prepared>) -> Option<Current<'a>> {
        let is_waiting = prepared.is_none()
            && self.experience.has_earned(self.ground.grid.size())
            && !self.experience.has_hierarchy(self.ground);
        let is_wanted = self.ground.engine == Engine::Auto && !is_waiting;
        is_wanted.then(|| self.experience.afford(self.ground))?
    }

    /// The outcome of a query that is known to have no path.
    #[inline]
    fn known_outcome(&self, prepared: Option<&Prepared>, from: Cell, to: Cell) -> Option<Outcome> {
        let regions = prepared.map_or(&self.experience.regions, |prepared| &prepared.regions);
        regions.known_outcome(&self.ground.grid, from, to)
    }

    /// Whether a query would be answered without going from cell to cell.
    pub(crate) fn is_quick(&mut self, from: Cell, to: Cell) -> bool {
        let prepared = self.prepared();
        prepared.is_some_and(|prepared| prepared.jumps.is_some())
            || self.known_outcome(prepared, from, to).is_some()
            || self.hierarchy(prepared).is_some()
    }

    /// Counts cells that A* has expanded, here or in a search of the asker's own.
    pub(crate) fn add_work(&mut self, cells: usize) {
        self.experience.note_search(cells);
    }

    pub(crate) fn find(&mut self, from: Cell, to: Cell) -> Path {
        let (grid, prepared) = (&self.ground.grid, self.prepared());
        if let Some(outcome) = self.known_outcome(prepared, from, to) {
            return Path::none(outcome, 0);
        }
        if let Some(jumps) = prepared.and_then(|prepared| prepared.jumps.as_ref()) {
            return self.scratch.find(grid, Space::Jumps(jumps), from, to);
        }
        // A trip that A* makes short work of is no reason to repair anything.
        let is_begun = from.steps_to(to) <= CLOSE && !self.experience.has_hierarchy(self.ground);
        if is_begun {
            self.scratch.begin(grid, Space::Cells, from, to);
            if let Some(path) = self.go_on_by_cells(to, PATIENCE) {
                return path;
            }
        }
        self.find_by_hierarchy(prepared, from, to).unwrap_or_else(|| {
            if !is_begun {
                self.scratch.begin(grid, Space::Cells, from, to);
            }
            self.go_on_by_cells(to, usize::MAX).unwrap_or(Path::none(Outcome::Unreachable, 0))
        })
    }

    fn find_by_hierarchy(
        &mut self,
        prepared: Option<&Prepared>,
        from: Cell,
        to: Cell,
    ) -> Option<Path> {
        let (grid, hierarchy) = (&self.ground.grid, self.hierarchy(prepared)?);
        let Some(path) = self.scratch.find_by_hierarchy(grid, &hierarchy, from, to) else {
            drop(hierarchy);
            self.experience.widen(self.ground);
            return None;
        };
        self.experience.note_lookup(path.expanded, saving(grid, &path));
        Some(path)
    }

    /// Expands at most so many more cells, and gives the answer if there is one by then.
    fn go_on_by_cells(&mut self, to: Cell, cells: usize) -> Option<Path> {
        let grid = &self.ground.grid;
        let path = self.scratch.advance(grid, Space::Cells, to, cells)?;
        self.add_work(path.expanded);
        if path.outcome == Outcome::Unreachable {
            self.experience.regions.isolate(grid, self.scratch.cells.seen());
        }
        Some(path)
    }

    /// The paths from each cell to the next, joined.
    #[inline]
    pub(crate) fn find_via(&mut self, from: Cell, via: &[Cell], to: Cell) -> Path {
        let first = self.find(from, via.first().copied().unwrap_or(to));
        let ends = via.iter().skip(1).chain([&to]);
        via.iter().zip(ends).fold(first, |path, (&from, &to)| {
            if path.is_found() { path.then(self.find(from, to)) } else { path }
        })
    }

    pub(crate) fn find_partial(&mut self, from: Cell, to: Cell) -> Path {
        let whole = self.find(from, to);
        if matches!(whole.outcome, Outcome::Found | Outcome::StartBlocked) {
            return whole;
        }
        if self.ground.grid.is_directed() {
            let grid = &self.ground.grid;
            let reached = DistanceField::away(grid, [from]);
            let ends = grid.size().nearest(to, |cell| reached.distance(cell).is_some());
            let end =
                ends.into_iter().min_by_key(|&end| reached.fixed_distance(end)).unwrap_or(from);
            return Path { outcome: Outcome::Partial, ..self.find(from, end) };
        }
        let mut expanded = whole.expanded;
        // A round that fails has flooded the start's region, so the next knows just what is in it.
        loop {
            let prepared = self.prepared();
            let may_be_reached = |cell| self.known_outcome(prepared, from, cell).is_none();
            let nearest = self.ground.grid.size().nearest(to, may_be_reached);
            let paths: Vec<_> = nearest.iter().map(|&end| self.find(from, end)).collect();
            expanded += paths.iter().map(Path::expanded).sum::<usize>();
            let found = paths.into_iter().filter(Path::is_found);
            if let Some(best) = found.min_by(|a, b| a.cost.total_cmp(&b.cost)) {
                return Path { outcome: Outcome::Partial, expanded, ..best };
            }
            // The hierarchy tells that there is no way without a flood.
            if self.known_outcome(self.prepared(), from, nearest[0]).is_none() {
                self.scratch.begin(&self.ground.grid, Space::Cells, from, nearest[0]);
                expanded += self.go_on_by_cells(nearest[0], usize::MAX).map_or(0, |it| it.expanded);
            }
        }
    }

    pub(crate) fn find_nearest(&mut self, from: Cell, is_goal: impl FnMut(Cell) -> bool) -> Path {
        let grid = &self.ground.grid;
        if !grid.is_walkable(from) {
            return Path::none(Outcome::StartBlocked, 0);
        }
        self.scratch.cells.begin(grid, [from], Order::Cost);
        let path = self.scratch.advance_until(grid, usize::MAX, is_goal);
        path.unwrap_or_else(|| Path::none(Outcome::Unreachable, 0))
    }
}

/// A cautious guess at how many more cells A* would have expanded for a path. It expands those that
/// could be on a cheaper one if the rest were open ground, and they fill about an ellipse.
fn saving(grid: &Grid, path: &Path) -> usize {
    let most = grid.size().area() / 8;
    let (Some(from), Some(&to)) = (path.cells.first(), path.cells.last()) else { return most };
    let rates = Cost::rates(grid.least_cost(), grid.diagonals());
    let direct = Cost::to_f64(Cost::open_ground(*from, to, rates));
    let across = (path.cost * path.cost - direct * direct).max(0.0).sqrt();
    let ellipse = path.cost * across / (grid.least_rate() * grid.least_rate());
    most.min((ellipse / 8.0) as usize).saturating_sub(path.expanded)
}
