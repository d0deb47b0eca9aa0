//! A grid that may change, with the engines that search it.

use super::{Engines, Goal, KeySearch, Path, Query, Reach, Scratch};
use crate::cache::Cache;
use crate::grid::{Cell, CellCost, CostArrayError, Grid, Tile, TurnCost};
use crate::parallel;
use crate::version::Version;

/// Finds cheapest paths on a grid that may change.
///
/// It starts with plain A*, and prepares a faster engine by itself once its queries have done as
/// much work as that takes, a slice with each query so that none is held up. After an edit, the next
/// query repairs what was touched, unless repairs have come to cost more than they save. Where several
/// paths are equally cheap, the engines may choose differently.
///
/// A path takes portals and fetches keys wherever that is cheapest. Such a query allocates as it
/// goes, as does one that counts turns.
#[derive(Clone, Debug)]
#[doc(alias = "A*", alias = "astar", alias = "JPS", alias = "HPA*", alias = "CCH")]
pub struct Pathfinder {
    grid: Grid,
    pub(super) engines: Cache<Engines>,
    /// Changes with every edit that invalidates a [`Search`](super::Search) in progress.
    version: Version,
    turn: TurnCost,
    /// The working memory of [`find`](Self::find), which the first query allocates.
    scratch: Option<Box<Scratch>>,
}

impl Pathfinder {
    /// The bytes that the faster engines may take, unless a game says otherwise.
    pub(crate) const MEMORY_BUDGET: usize = 512 << 20;

    /// Takes over a grid. This costs nothing.
    pub fn new(grid: Grid) -> Self {
        let engines = Engines::new(&grid, Self::MEMORY_BUDGET).into();
        Self { grid, engines, version: Version::default(), turn: TurnCost::FREE, scratch: None }
    }

    /// Limits the bytes that the faster engines may take, which are 512 MiB by default. Where none
    /// fits, as with a budget of 0, A* answers. The record of which cells are cut off from each
    /// other takes four bytes a cell on top of this budget.
    #[must_use]
    pub fn with_memory_budget(mut self, bytes: usize) -> Self {
        let mut engines = Engines::new(&self.grid, bytes);
        engines.work_per_query = self.engines.get_mut().work_per_query;
        Self { engines: engines.into(), ..self }
    }

    /// Adds a cost from 0 to 1,000 for each change of direction, which makes for paths with few
    /// turns. A cost outside that range counts as its nearer end. The first step, and the first after
    /// a portal, are free.
    #[must_use]
    pub fn with_turn_cost(self, cost: f64) -> Self {
        Self { turn: TurnCost::new(cost), version: Version::default(), ..self }
    }

    /// The grid.
    pub const fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Changes a tile, and returns the one that was there. The next query takes the change into
    /// account.
    pub fn set(&mut self, cell: Cell, tile: Tile) -> Tile {
        let (old, engines) = (self.grid.set(cell, tile), self.engines.get_mut());
        if !old.walks_like(self.grid.tile(cell)) {
            engines.charge_edit(&self.grid, cell);
            if old.barred() != tile.barred() {
                engines.forget_regions();
            } else if !old.is_walkable() || !old.needs().is_empty() {
                engines.regions.open(&self.grid, cell);
            }
            self.version.renew();
        }
        old
    }

    /// Gives every cell its cost in an array, as for [`Grid::from_costs`], and returns how many have
    /// changed. Only those are edited, so what is prepared is kept.
    ///
    /// # Errors
    /// If there is not one cost for each cell. Nothing changes then.
    pub fn update<T: CellCost>(&mut self, costs: &[T]) -> Result<usize, CostArrayError> {
        let changes = self.grid.differences(costs)?;
        for &(cell, tile) in &changes {
            self.set(cell, tile);
        }
        Ok(changes.len())
    }

    /// A cheapest path to a cell, or to any other [`Goal`].
    pub fn find(&mut self, from: Cell, goal: impl Into<Goal>) -> Path {
        let scratch = self.scratch.get_or_insert_default();
        Query { grid: &self.grid, engines: &self.engines, scratch }.answer(
            from,
            &goal.into(),
            self.turn,
        )
    }

    /// Does [`find`](Self::find) in the caller's working memory, so that many threads can ask at once.
    pub fn find_with(&self, scratch: &mut Scratch, from: Cell, goal: impl Into<Goal>) -> Path {
        self.query(scratch).answer(from, &goal.into(), self.turn)
    }

    /// A cheapest path for each start and goal. With the feature `parallel` they are found on every
    /// core, and are the same as without.
    pub fn find_all(&self, trips: &[(Cell, Cell)]) -> Vec<Path> {
        if self.key_search(Cell::default()).is_plain() {
            self.query(&mut Scratch::default()).find_all(trips)
        } else {
            parallel::map(trips, |scratch, &(from, to)| self.find_with(scratch, from, to))
        }
    }

    /// Every cell that can be reached for at most a cost, which may be infinite.
    #[doc(alias = "movement range", alias = "Dijkstra map")]
    pub fn reach(&self, from: Cell, cost: f64) -> Reach {
        self.key_search(from).reach(cost)
    }

    /// Prepares the faster engines now, as a loading screen would, and not when queries have paid for
    /// them. That includes the hierarchy, which is repaired after edits.
    pub fn prepare(&mut self) {
        let engines = self.engines.get_mut();
        engines.forget_edits();
        engines.prepare(&self.grid, usize::MAX);
    }

    /// Does a slice of [`prepare`](Self::prepare), or of the repairs after edits, and returns whether
    /// nothing is left. `work` is in cells that A* would expand in the same time: 20,000 to 40,000
    /// take a millisecond.
    ///
    /// A* answers meanwhile. From now on a query does about `work` of this at most for each of its
    /// legs, so every frame stays short. Only one slice is longer, by a quick pass over the grid.
    /// Edits are repaired in the hierarchy; only `prepare` makes jump points anew.
    ///
    /// ```
    /// use bungalow::grid::{Cell, Grid, Size, Tile};
    /// use bungalow::search::Pathfinder;
    ///
    /// let mut finder = Pathfinder::new(Grid::new(Size::new(64, 64)?));
    /// finder.set(Cell::new(5, 5), Tile::WALL);
    /// while !finder.prepare_some(1000) {
    ///     assert_eq!(finder.find(Cell::new(0, 0), Cell::new(63, 0)).cost(), 63.0);
    /// }
    /// # Ok::<(), bungalow::grid::SizeError>(())
    /// ```
    pub fn prepare_some(&mut self, work: usize) -> bool {
        self.set_work_per_query(work);
        self.engines.get_mut().prepare(&self.grid, work)
    }

    /// Sets the most work on preparing that a query may do.
    pub(crate) fn set_work_per_query(&mut self, work: usize) {
        self.engines.get_mut().work_per_query = work;
    }

    /// The bytes that preparing has taken, beyond the grid's own five or so for each cell.
    pub fn prepared_bytes(&self) -> usize {
        self.engines.lock().bytes()
    }

    pub(crate) const fn query<'a>(&'a self, scratch: &'a mut Scratch) -> Query<'a> {
        Query { grid: &self.grid, engines: &self.engines, scratch }
    }

    pub(super) const fn key_search(&self, from: Cell) -> KeySearch<'_> {
        KeySearch { grid: &self.grid, from, turn: self.turn }
    }

    pub(super) const fn version(&self) -> &Version {
        &self.version
    }
}
