//! A grid that may change, with what has been learned about it.

use std::sync::{Arc, OnceLock};

use super::jump::JumpGraph;
use super::partition::Partition;
use super::prepared::{Ground, Prepared};
use super::scratch::Space;
use super::{Engine, Errand, Experience, Path, Query, Scratch};
use crate::grid::{Cell, Cost, Grid, Tile};
use crate::version::Version;

/// Finds cheapest paths on a grid that may change.
///
/// It starts with plain A*, and prepares a faster method by itself once its queries have done
/// about as much work as preparing takes. An edit goes back to A* until the same holds again. So
/// neither a single query nor a map that is edited all the time pays for what it would not use.
/// Where several paths are equally cheap, the two methods may choose differently.
///
/// A path takes portals and fetches keys wherever that is cheapest. A query with keys to fetch or
/// turns to count is searched afresh, and allocates as it goes.
///
/// To share one between threads, [`prepare`](Self::prepare) it and use
/// [`find_with`](Self::find_with).
#[derive(Clone, Debug)]
#[doc(alias = "A*", alias = "astar")]
pub struct Pathfinder {
    ground: Ground,
    /// It changes with whatever a search in progress can't survive.
    version: Version,
    /// What a change of direction costs, in fixed point.
    turn: u64,
    experience: Experience,
    /// Made by the first query.
    scratch: Option<Box<Scratch>>,
}

impl Pathfinder {
    /// Takes over a grid. This costs nothing.
    pub fn new(grid: Grid) -> Self {
        Self {
            ground: Ground { grid, engine: Engine::Auto, prepared: OnceLock::new() },
            version: Version::default(),
            turn: 0,
            experience: Experience::default(),
            scratch: None,
        }
    }

    /// The same, with a choice of engine.
    #[must_use]
    pub fn with_engine(self, engine: Engine) -> Self {
        let mut finder = Self::new(self.ground.grid);
        (finder.ground.engine, finder.turn) = (engine, self.turn);
        finder
    }

    /// The same, with a cost from 0 to 1,000 for each change of direction, which makes for paths with
    /// few turns. The first step, and the first after a portal, are free.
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
        let Ground { grid, prepared, .. } = &mut self.ground;
        let old = grid.set(cell, tile);
        if !old.walks_like(grid.tile(cell)) {
            if let Some(prepared) = prepared.take().and_then(Arc::into_inner) {
                self.experience.regions = prepared.regions;
            }
            if old.barred() != tile.barred() {
                self.experience.forget_regions();
            } else if !old.is_walkable() || !old.needs().is_empty() {
                self.experience.regions.open(grid, cell);
            }
            self.experience.forget_work();
            self.version = Version::default();
        }
        old
    }

    /// Prepares now rather than when it has been earned, as a loading screen would.
    pub fn prepare(&mut self) {
        self.ground.prepare();
        self.experience.forget_regions();
    }

    /// The bytes that preparing has taken, beyond the grid's own five or so for each cell.
    pub fn prepared_bytes(&self) -> usize {
        self.ground.prepared().map_or(0, Prepared::bytes) + self.experience.regions.bytes()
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

    /// Every cell that can be reached for at most a cost, with the cost of each, cheapest first.
    /// `None` if that is [over the limit](super::Outcome::OverLimit).
    #[doc(alias = "movement range", alias = "Dijkstra map")]
    pub fn reach(&self, from: Cell, cost: f64) -> Option<Vec<(Cell, f64)>> {
        self.errand(from).reach(cost)
    }

    #[inline]
    pub(super) const fn errand(&self, from: Cell) -> Errand<'_> {
        Errand { grid: self.grid(), from, turn: self.turn }
    }

    /// A cheapest path, using the caller's memory and changing nothing here.
    pub fn find_with(&self, scratch: &mut Scratch, from: Cell, to: Cell) -> Path {
        if !self.errand(from).is_plain() {
            return self.errand(from).find(&[], to);
        }
        let (regions, space): (&Partition, _) = match self.ground.prepared() {
            Some(prepared) => (&prepared.regions, prepared.space()),
            None => (&self.experience.regions, Space::Cells),
        };
        match regions.known_outcome(self.grid(), from, to) {
            Some(outcome) => Path::none(outcome, 0),
            None => scratch.find(self.grid(), space, from, to),
        }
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

    pub(super) fn jumps(&self) -> Option<&JumpGraph> {
        self.ground.prepared()?.jumps.as_ref()
    }
}
