//! A grid with what has been learned about it, and the choice of engine for each query.

use super::best_first::{BestFirst, Order, Progress};
use super::jump::{JumpGraph, JumpSearch};
use super::partition::Partition;
use super::{Outcome, Path};
use crate::grid::{Cell, Cost, Grid, Tile};

/// Which method a [`Pathfinder`] uses. Both always give a cheapest path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// Jump points where all floor costs the same under `strict` diagonals, once preparing them
    /// has been earned; otherwise A*.
    #[default]
    Auto,
    /// Plain A*, always.
    AStar,
}

/// The working memory of a query. Each thread needs its own, and any one serves any grid. It grows
/// to what its queries need; from then on a query allocates nothing but its path.
#[derive(Clone, Debug, Default)]
pub struct Scratch {
    pub(super) cells: BestFirst,
    pub(super) jumps: JumpSearch,
}

/// Finds cheapest paths on a grid that may change.
///
/// It starts with plain A*, and prepares a faster method by itself once its queries have done
/// about as much work as preparing takes. An edit goes back to A* until the same holds again. So
/// neither a single query nor a map that is edited all the time pays for what it would not use.
/// Where several paths are equally cheap, the two methods may choose differently.
///
/// To share one between threads, [`prepare`](Self::prepare) it and use
/// [`find_with`](Self::find_with).
#[derive(Clone, Debug)]
pub struct Pathfinder {
    grid: Grid,
    engine: Engine,
    regions: Partition,
    jumps: Option<JumpGraph>,
    /// The cells that A* has expanded since the last edit, or `None` once prepared.
    work: Option<usize>,
    /// Counts the changes that a search in progress can't survive.
    revision: u64,
    /// Boxed so that it can be lent out cheaply.
    scratch: Option<Box<Scratch>>,
}

impl Pathfinder {
    /// Preparing takes about as long as A* takes to expand every cell this many times.
    const PREPARING: usize = 4;

    /// Takes over a grid. This costs nothing.
    pub fn new(grid: Grid) -> Self {
        let regions = Partition::default();
        Self {
            grid,
            engine: Engine::Auto,
            regions,
            jumps: None,
            work: Some(0),
            revision: 0,
            scratch: None,
        }
    }

    /// The same, with a choice of engine.
    #[must_use]
    pub fn with_engine(self, engine: Engine) -> Self {
        Self { engine, revision: self.revision + 1, ..Self::new(self.grid) }
    }

    /// The grid.
    pub const fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Changes a tile, and returns the one that was there. The next query is right.
    pub fn set(&mut self, cell: Cell, tile: Tile) -> Tile {
        let old = self.grid.set(cell, tile);
        let to_walkers = |tile: Tile| tile.is_walkable().then(|| tile.raw_cost());
        if to_walkers(old) != to_walkers(self.grid.tile(cell)) {
            self.unprepare();
            if !old.is_walkable() {
                self.regions.open(&self.grid, cell);
            }
        }
        old
    }

    /// Goes back to A*, with nothing earned.
    pub(crate) fn unprepare(&mut self) {
        (self.jumps, self.work) = (None, Some(0));
        self.revision += 1;
    }

    /// Takes another grid, keeping only its memory. Searches in progress start again.
    pub(crate) fn replace(&mut self, grid: Grid) {
        let (engine, scratch) = (self.engine, self.scratch.take());
        *self = Self { engine, scratch, revision: self.revision + 1, ..Self::new(grid) };
    }

    /// Prepares now rather than when it has been earned, as a loading screen would.
    pub fn prepare(&mut self) {
        if self.work.take().is_some() {
            self.regions = Partition::of(&self.grid);
            if self.engine == Engine::Auto {
                self.jumps = JumpGraph::new(&self.grid);
            }
        }
    }

    /// The bytes that preparing has taken, beyond the grid's own five or so for each cell.
    pub fn prepared_bytes(&self) -> usize {
        self.regions.bytes() + self.jumps.as_ref().map_or(0, JumpGraph::bytes)
    }

    /// A cheapest path. A goal found to be unreachable is known to be from then on, with no search.
    pub fn find(&mut self, from: Cell, to: Cell) -> Path {
        if self.work.is_some_and(|work| work > Self::PREPARING * self.grid.size().area()) {
            self.prepare();
        }
        let mut scratch = self.scratch.take().unwrap_or_default();
        let path = self.find_with(&mut scratch, from, to);
        if self.jumps.is_none() {
            self.learn(&scratch.cells, &path);
        }
        self.scratch = Some(scratch);
        path
    }

    /// A cheapest path, using the caller's memory and changing nothing here.
    pub fn find_with(&self, scratch: &mut Scratch, from: Cell, to: Cell) -> Path {
        if let Some(outcome) = self.outcome_without_search(from, to) {
            return Path::none(outcome, 0);
        }
        if let Some(graph) = &self.jumps {
            scratch.jumps.begin(&self.grid, graph, from, to);
            return match scratch.jumps.advance(graph, usize::MAX) {
                Progress::Reached(_) => scratch.jumps.path(&self.grid, graph),
                _ => Path::none(Outcome::Unreachable, scratch.jumps.expanded()),
            };
        }
        scratch.cells.begin(&self.grid, [from], Order::Total(to));
        let progress = scratch.cells.advance(&self.grid, usize::MAX, |cell| cell == to);
        conclude(&mut scratch.cells, &self.grid, progress)
    }

    /// A cheapest path to the goal, or else a [`Partial`](Outcome::Partial) one to the reachable
    /// cell that is nearest to it in a straight line; of equals, the cheapest to reach.
    pub fn find_partial(&mut self, from: Cell, to: Cell) -> Path {
        let whole = self.find(from, to);
        if matches!(whole.outcome, Outcome::Found | Outcome::StartBlocked) {
            return whole;
        }
        let mut expanded = whole.expanded;
        // A round that fails has flooded the start's region, so the next knows just what is in it.
        loop {
            let may_be_reached = |cell| self.outcome_without_search(from, cell).is_none();
            let nearest = self.grid.size().nearest(to, may_be_reached);
            let paths: Vec<_> = nearest.into_iter().map(|end| self.find(from, end)).collect();
            expanded += paths.iter().map(Path::expanded).sum::<usize>();
            let found = paths.into_iter().filter(Path::is_found);
            if let Some(best) = found.min_by(|a, b| a.cost.total_cmp(&b.cost)) {
                return Path { outcome: Outcome::Partial, expanded, ..best };
            }
        }
    }

    /// A cheapest path to whichever goal is cheapest to reach.
    pub fn find_nearest(&mut self, from: Cell, is_goal: impl FnMut(Cell) -> bool) -> Path {
        if !self.grid.is_walkable(from) {
            return Path::none(Outcome::StartBlocked, 0);
        }
        let search = &mut self.scratch.get_or_insert_default().cells;
        search.begin(&self.grid, [from], Order::Cost);
        let progress = search.advance(&self.grid, usize::MAX, is_goal);
        conclude(search, &self.grid, progress)
    }

    /// The outcome of a query that is known to have no path.
    #[inline]
    pub(super) fn outcome_without_search(&self, from: Cell, to: Cell) -> Option<Outcome> {
        Outcome::of_blocked_end(&self.grid, from, to).or_else(|| {
            self.regions.are_apart(&self.grid, from, to).then_some(Outcome::Unreachable)
        })
    }

    pub(super) const fn revision(&self) -> u64 {
        self.revision
    }

    pub(super) const fn jumps(&self) -> Option<&JumpGraph> {
        self.jumps.as_ref()
    }

    /// Takes in what an A* query has shown.
    fn learn(&mut self, search: &BestFirst, path: &Path) {
        if let Some(work) = &mut self.work {
            *work += path.expanded;
        }
        if path.outcome == Outcome::Unreachable && path.expanded > 0 {
            self.regions.isolate(&self.grid, search.seen());
        }
    }
}

/// The answer of a search that has ended.
pub(super) fn conclude(search: &mut BestFirst, grid: &Grid, progress: Progress) -> Path {
    match progress {
        Progress::Reached(end) => {
            let cost = search.node(end).map_or(0, |(cost, _)| cost);
            Path::found(search.path_to(grid, end), Cost::to_f64(cost), search.expanded())
        }
        _ => Path::none(Outcome::Unreachable, search.expanded()),
    }
}
