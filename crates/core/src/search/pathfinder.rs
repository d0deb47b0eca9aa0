//! A grid that may change, with what has been learned about it.

use super::ground::{Current, Ground};
use super::jump::JumpGraph;
use super::scratch::Space;
use super::{Engine, Errand, Experience, Path, Query, Reach, Scratch};
use crate::grid::{Cell, Cost, Grid, Tile};
use crate::version::Version;

/// Finds cheapest paths on a grid that may change.
///
/// It starts with plain A*, and prepares a faster method by itself once its queries have done
/// about as much work as preparing takes. After an edit, the next query repairs what that touched,
/// unless repairs have come to cost more than they save. So neither a single query nor a map that is
/// edited all the time pays for what it would not use. Where several paths are equally cheap, the
/// methods may choose differently.
///
/// A path takes portals and fetches keys wherever that is cheapest. A query with keys to fetch or
/// turns to count is searched afresh, and allocates as it goes.
///
/// To share one between threads, [`prepare`](Self::prepare) it and use
/// [`find_with`](Self::find_with).
#[derive(Clone, Debug)]
#[doc(alias = "A*", alias = "astar")]
pub struct Pathfinder {
    pub(super) ground: Ground,
    /// It changes with whatever a search in progress can't survive.
    version: Version,
    /// What a change of direction costs, in fixed point.
    turn: u64,
    experience: Experience,
    /// Made by the first query.
    scratch: Option<Box<Scratch>>,
}

impl Pathfinder {
    /// The bytes that a faster method may take, unless a game says otherwise.
    pub(crate) const MEMORY_BUDGET: usize = 512 << 20;

    /// Takes over a grid. This costs nothing.
    pub fn new(grid: Grid) -> Self {
        Self {
            ground: Ground::new(grid, Engine::Auto, Self::MEMORY_BUDGET),
            version: Version::default(),
            turn: 0,
            experience: Experience::default(),
            scratch: None,
        }
    }

    /// The same, with a choice of engine.
    #[must_use]
    pub fn with_engine(self, engine: Engine) -> Self {
        let budget = self.ground.budget;
        self.with_settings(engine, budget)
    }

    /// The same, with a limit to the bytes that a faster method may take. At first it is 512 MiB.
    /// Where none fits, A* answers. Knowing what is cut off takes four bytes a cell besides.
    #[must_use]
    pub fn with_memory_budget(self, bytes: usize) -> Self {
        let engine = self.ground.engine;
        self.with_settings(engine, bytes)
    }

    fn with_settings(self, engine: Engine, budget: usize) -> Self {
        let (version, experience) = Default::default();
        let mut ground = Ground::new(self.ground.grid, engine, budget);
        ground.slice = self.ground.slice;
        Self { ground, version, experience, ..self }
    }

    /// The same, with a cost from 0 to 1,000 for each change of direction, which makes for paths with
    /// few turns. A cost outside that range counts as its nearer end. The first step, and the first
    /// after a portal, are free.
    #[must_use]
    pub fn with_turn_cost(self, cost: f64) -> Self {
        Self { turn: Cost::of_turn(cost), version: Version::default(), ..self }
    }

    /// The grid.
    pub const fn grid(&self) -> &Grid {
        &self.ground.grid
    }

    /// Changes a tile, and returns the one that was there. The next query is right.
    pub fn set(&mut self, cell: Cell, tile: Tile) -> Tile {
        let old = self.ground.grid.set(cell, tile);
        if !old.walks_like(self.grid().tile(cell)) {
            if let Some(regions) = self.ground.note_edit(cell) {
                self.experience.regions = regions;
            }
            if old.barred() != tile.barred() {
                self.experience.forget_regions();
            } else if !old.is_walkable() || !old.needs().is_empty() {
                self.experience.regions.open(&self.ground.grid, cell);
            }
            self.experience.note_edits(1);
            self.version.renew();
        }
        old
    }

    /// Prepares now rather than when it has been earned, as a loading screen would.
    pub fn prepare(&mut self) {
        if self.ground.prepare(|_| usize::MAX).is_none_or(|prepared| prepared.jumps.is_none()) {
            self.advance(usize::MAX);
        }
        self.experience.forget_regions();
    }

    /// Does some of the preparing, or of the repairs after edits, and returns whether none is left.
    /// `work` is in cells that A* would expand in the same time: 20,000 to 40,000 take a millisecond.
    ///
    /// A* answers meanwhile. From now on a query does about `work` of this at most for each of its
    /// legs, so every frame stays short. Only the first slice is longer, by one quick pass over the grid.
    ///
    /// What is prepared lasts through edits. With `usize::MAX`, it therefore suits the loading screen
    /// of a level where doors will open and walls fall.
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
        self.set_slice(work);
        self.advance(work)
    }

    /// Sets the most work on preparing that a query may do.
    pub(crate) const fn set_slice(&mut self, work: usize) {
        self.ground.slice = work;
    }

    fn advance(&self, work: usize) -> bool {
        let ground = &self.ground;
        ground.engine == Engine::AStar
            || ground.is_over_budget()
            || ground.advance(None, work).1.is_some()
    }

    /// The bytes that preparing has taken, beyond the grid's own five or so for each cell.
    pub fn prepared_bytes(&self) -> usize {
        self.ground.bytes() + self.experience.regions.bytes()
    }

    /// A cheapest path. A goal found to be unreachable is known to be from then on, with no search.
    pub fn find(&mut self, from: Cell, to: Cell) -> Path {
        self.find_via(from, &[], to)
    }

    /// A cheapest path that goes by some cells in order.
    #[inline]
    pub fn find_via(&mut self, from: Cell, via: &[Cell], to: Cell) -> Path {
        match self.errand(from) {
            errand if errand.is_plain() => self.own_query().find_via(from, via, to),
            errand => errand.find(via, to),
        }
    }

    /// Every cell that can be reached for at most a cost, which may be infinite.
    #[doc(alias = "movement range", alias = "Dijkstra map")]
    pub fn reach(&self, from: Cell, cost: f64) -> Reach {
        self.errand(from).reach(cost)
    }

    #[inline]
    pub(super) const fn errand(&self, from: Cell) -> Errand<'_> {
        Errand { grid: self.grid(), from, turn: self.turn }
    }

    /// A cheapest path, using the caller's memory and changing nothing here. It prepares and repairs
    /// nothing either.
    pub fn find_with(&self, scratch: &mut Scratch, from: Cell, to: Cell) -> Path {
        if !self.errand(from).is_plain() {
            return self.errand(from).find(&[], to);
        }
        let (grid, prepared) = (self.grid(), self.ground.prepared());
        let regions = prepared.map_or(&self.experience.regions, |prepared| &prepared.regions);
        if let Some(outcome) = regions.known_outcome(grid, from, to) {
            return Path::none(outcome, 0);
        }
        if let Some(jumps) = self.jumps() {
            return scratch.find(grid, Space::Jumps(jumps), from, to);
        }
        let path = self.hierarchy().and_then(|it| scratch.find_by_hierarchy(grid, &it, from, to));
        path.unwrap_or_else(|| scratch.find(grid, Space::Cells, from, to))
    }

    /// A cheapest path to the goal, or else a [`Partial`](super::Outcome::Partial) one to the
    /// reachable cell that is nearest to it in a straight line; of equals, the cheapest to reach.
    pub fn find_partial(&mut self, from: Cell, to: Cell) -> Path {
        match self.errand(from) {
            errand if errand.is_plain() => self.own_query().find_partial(from, to),
            errand => errand.find_partial(to),
        }
    }

    /// A cheapest path to whichever goal is cheapest to reach.
    pub fn find_nearest(&mut self, from: Cell, is_goal: impl FnMut(Cell) -> bool) -> Path {
        match self.errand(from) {
            errand if errand.is_plain() => self.own_query().find_nearest(from, is_goal),
            errand => errand.find_nearest(is_goal),
        }
    }

    fn own_query(&mut self) -> Query<'_> {
        let scratch = self.scratch.get_or_insert_default();
        Query { ground: &self.ground, scratch, experience: &mut self.experience }
    }

    /// Queries for an asker that has memory of its own. The experience must be of this grid.
    pub(crate) const fn query<'a>(
        &'a self,
        scratch: &'a mut Scratch,
        experience: &'a mut Experience,
    ) -> Query<'a> {
        Query { ground: &self.ground, scratch, experience }
    }

    pub(super) const fn version(&self) -> &Version {
        &self.version
    }

    pub(super) fn hierarchy(&self) -> Option<Current<'_>> {
        self.ground.current(None)
    }

    pub(super) fn jumps(&self) -> Option<&JumpGraph> {
        self.ground.prepared()?.jumps.as_ref()
    }
}
