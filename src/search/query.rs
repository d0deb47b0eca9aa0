//! Queries, and the choice of engine for each.
//!
//! Whoever asks starts with plain A*, and has the grid prepared once their queries have done about
//! as much work as that takes. So neither a single query nor a grid that is edited all the time
//! pays for what it would not use.

use serde::{Deserialize, Serialize};

use super::best_first::Order;
use super::partition::Partition;
use super::prepared::{Ground, Prepared};
use super::scratch::Space;
use super::{DistanceField, Outcome, Path, Scratch};
use crate::grid::{Cell, Size};

/// Preparing takes about as long as A* takes to expand every cell this many times.
const PREPARING: usize = 4;
/// On a grid with no more cells A* is always quick, so a repeatable asker keeps to it. An edit then
/// never changes its choice among equally cheap paths elsewhere.
const SMALL_GRID: usize = 64 * 64;

/// What one asker has done on a grid since that last changed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Experience {
    /// The cells that A* has expanded.
    work: usize,
    /// Whether the answers, down to ties and effort, must follow from this value alone. If so, what
    /// others have had prepared is not used before it has been earned.
    is_repeatable: bool,
    #[serde(skip)]
    pub(super) regions: Partition,
}

impl Experience {
    pub(crate) fn new(is_repeatable: bool) -> Self {
        Self { is_repeatable, ..Self::default() }
    }

    pub(crate) const fn work(&self) -> usize {
        self.work
    }

    /// Counts cells that A* has expanded.
    pub(crate) const fn add_work(&mut self, cells: usize) {
        self.work = self.work.saturating_add(cells);
    }

    /// Whether that is enough to have a grid of this size prepared.
    pub(crate) const fn has_earned(&self, size: Size) -> bool {
        self.work > PREPARING * size.area() && !(self.is_repeatable && size.area() <= SMALL_GRID)
    }

    /// What saving it and reading it back would give.
    pub(crate) fn as_saved(&self) -> Self {
        Self { regions: Partition::default(), ..*self }
    }

    /// Forgets all that is not saved.
    pub(crate) fn forget_regions(&mut self) {
        self.regions = Partition::default();
    }

    pub(super) const fn forget_work(&mut self) {
        self.work = 0;
    }
}

/// A grid, and the asker's memory.
pub(crate) struct Query<'a> {
    pub(super) ground: &'a Ground,
    pub(super) scratch: &'a mut Scratch,
    pub(super) experience: &'a mut Experience,
}

impl<'a> Query<'a> {
    /// What this query may use, which is made now if it has been earned.
    fn prepared(&self) -> Option<&'a Prepared> {
        if self.experience.has_earned(self.ground.grid.size()) {
            return Some(self.ground.prepare());
        }
        self.ground.prepared().filter(|_| !self.experience.is_repeatable)
    }

    /// The outcome of a query that is known to have no path.
    #[inline]
    fn known_outcome(&self, prepared: Option<&Prepared>, from: Cell, to: Cell) -> Option<Outcome> {
        let regions = prepared.map_or(&self.experience.regions, |prepared| &prepared.regions);
        regions.known_outcome(&self.ground.grid, from, to)
    }

    /// Whether a query would be answered without going from cell to cell.
    pub(crate) fn is_quick(&self, from: Cell, to: Cell) -> bool {
        let prepared = self.prepared();
        prepared.is_some_and(|prepared| prepared.jumps.is_some())
            || self.known_outcome(prepared, from, to).is_some()
    }

    /// Counts cells that A* has expanded, here or in a search of the asker's own.
    pub(crate) const fn add_work(&mut self, cells: usize) {
        self.experience.add_work(cells);
    }

    pub(crate) fn find(&mut self, from: Cell, to: Cell) -> Path {
        let (grid, prepared) = (&self.ground.grid, self.prepared());
        if let Some(outcome) = self.known_outcome(prepared, from, to) {
            return Path::none(outcome, 0);
        }
        let path =
            self.scratch.find(grid, prepared.map_or(Space::Cells, Prepared::space), from, to);
        if prepared.is_none() {
            self.add_work(path.expanded);
            if path.outcome == Outcome::Unreachable {
                self.experience.regions.isolate(grid, self.scratch.cells.seen());
            }
        }
        path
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
            let paths: Vec<_> = nearest.into_iter().map(|end| self.find(from, end)).collect();
            expanded += paths.iter().map(Path::expanded).sum::<usize>();
            let found = paths.into_iter().filter(Path::is_found);
            if let Some(best) = found.min_by(|a, b| a.cost.total_cmp(&b.cost)) {
                return Path { outcome: Outcome::Partial, expanded, ..best };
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
