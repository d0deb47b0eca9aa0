//! A pathfinder over a game's own array of costs.

use std::cell::RefCell;

use bungalow_core::grid::{Cell, CellCost, CostArrayError, Geometry, Grid, Portal, Size, Tile};
use bungalow_core::search::{
    DistanceField, FieldOptions, Goal, Outcome, Path, Pathfinder, Scratch, smooth,
};
use bungalow_core::sight::{FieldOfView, Vision};
use serde::de::{DeserializeOwned, IntoDeserializer, value};

use crate::error::{Error, Result, amount, check_mover, inside};

thread_local! {
    /// All finders share it, so one that is made for a single query need not allocate its own.
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

/// The rules of the board, by their names in map files, and how the agent moves.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "the manuals describe each")]
pub struct Options {
    pub cells: Option<String>,
    pub diagonals: Option<String>,
    pub diagonal_cost: Option<f64>,
    pub pay: Option<String>,
    pub size: usize,
    pub turn_cost: f64,
    pub portals: Vec<PortalSpec>,
}

/// A portal's two ends, its cost, and whether it is one-way.
pub type PortalSpec = (Cell, Cell, f64, bool);

impl Options {
    fn geometry(&self) -> Result<Geometry> {
        let cells = named("cells", self.cells.as_deref())?.unwrap_or_default();
        let diagonals = named("diagonals", self.diagonals.as_deref())?;
        let pay = named("pay", self.pay.as_deref())?.unwrap_or_default();
        Geometry::new(cells, diagonals, self.diagonal_cost, pay).map_err(Error::invalid)
    }

    fn portals(&self, size: Size) -> Result<Vec<Portal>> {
        let portal = |&(from, to, cost, is_one_way): &PortalSpec| {
            let portal = Portal::new(inside(size, from)?, inside(size, to)?).with_cost(cost);
            let refuse = |error| Error::At(from, format!("for a portal, {error}"));
            Ok(portal.map_err(refuse)?.with_one_way(is_one_way))
        };
        self.portals.iter().map(portal).collect()
    }
}

fn named<T: DeserializeOwned>(option: &str, name: Option<&str>) -> Result<Option<T>> {
    let choice = name.map(|name| T::deserialize(name.into_deserializer())).transpose();
    choice.map_err(|error: value::Error| Error::Invalid(format!("{option}: {error}")))
}

/// What a path is to be like.
#[derive(Clone, Copy, Debug, Default)]
#[expect(missing_docs, reason = "the manuals describe each")]
pub struct PathOptions {
    pub partial: bool,
    pub smooth: bool,
    pub leaving_blocked: bool,
}

/// A path, or the reason that there is none. Its outcome is never `OverLimit`, which is an error.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "they are those of a `Path`")]
pub struct Way {
    pub outcome: Outcome,
    pub cost: f64,
    pub cells: Vec<Cell>,
}

impl Way {
    fn of(path: Path) -> Result<Self> {
        Ok(Self { outcome: decided(path.outcome())?, cost: path.cost(), cells: path.into_cells() })
    }
}

/// An empty answer would be taken for "no way".
fn decided(outcome: Outcome) -> Result<Outcome> {
    let cause = "there is too much floor to count turns on; leave out the turn cost";
    outcome.is_reachable().map(|_| outcome).ok_or_else(|| Error::invalid(cause))
}

/// A distance field as plain arrays, row by row.
#[derive(Clone, Debug)]
pub struct Field {
    /// Infinite where no source is reached.
    pub distances: Vec<f64>,
    /// The next cell downhill, or the cell itself where there is none.
    pub steps: Vec<Cell>,
}

/// A pathfinder that refuses what is out of range.
#[derive(Clone, Debug)]
pub struct Finder {
    /// Has the costs as they were given.
    plain: Pathfinder,
    /// Has the grid as an agent of several cells meets it.
    big: Option<Box<Pathfinder>>,
    options: Options,
}

impl Finder {
    /// From a cost for each cell, row by row.
    pub fn new<T: CellCost>(size: Size, costs: &[T], options: Options) -> Result<Self> {
        check_mover(options.size, options.turn_cost)?;
        let geometry = options.geometry()?;
        if options.size > 1 && geometry.cells().is_hex() {
            return Err(Error::invalid("on hexagons, size must be 1"));
        }
        let grid = Grid::from_costs(size, costs, geometry)?.with_portals(options.portals(size)?);
        let finder = |grid| Pathfinder::new(grid).with_turn_cost(options.turn_cost);
        let big = (options.size > 1).then(|| Box::new(finder(grid.for_size(options.size))));
        Ok(Self { plain: finder(grid), big, options })
    }

    fn searched(&self) -> &Pathfinder {
        self.big.as_deref().unwrap_or(&self.plain)
    }

    fn inside(&self, cell: Cell) -> Result<Cell> {
        inside(self.grid().size(), cell)
    }

    /// The tiles as they were given.
    pub const fn grid(&self) -> &Grid {
        self.plain.grid()
    }

    /// What it was made with.
    pub const fn options(&self) -> &Options {
        &self.options
    }

    /// A cell's cost, which is 0 for a wall.
    pub fn cost(&self, cell: Cell) -> Result<f64> {
        Ok(cost_of(self.grid().tile(self.inside(cell)?)))
    }

    /// Every cell's cost, row by row.
    pub fn costs(&self) -> Vec<f64> {
        costs_of(self.grid())
    }

    /// Changes a cell's cost.
    pub fn set(&mut self, cell: Cell, cost: f64) -> Result<()> {
        let tile = Tile::of_cost(cost).map_err(|error| CostArrayError::Cost { cell, error })?;
        self.plain.set(self.inside(cell)?, tile);
        let (grid, side) = (self.plain.grid(), self.options.size);
        match &mut self.big {
            // Each of so many places has so many cells under it, which is more than the whole grid.
            Some(_) if side * side > grid.size().area().isqrt() => return self.update_big(),
            Some(big) => grid.for_size_about(side, cell).for_each(|(at, it)| _ = big.set(at, it)),
            None => {}
        }
        Ok(())
    }

    /// Takes all the costs anew, and returns how many have changed.
    pub fn update<T: CellCost>(&mut self, costs: &[T]) -> Result<usize> {
        let changed = self.plain.update(costs)?;
        if changed > 0 {
            self.update_big()?;
        }
        Ok(changed)
    }

    fn update_big(&mut self) -> Result<()> {
        if let Some(big) = &mut self.big {
            big.update(&costs_of(&self.plain.grid().for_size(self.options.size)))?;
        }
        Ok(())
    }

    /// Prepares the faster engines now.
    pub fn prepare(&mut self) {
        self.big.as_deref_mut().unwrap_or(&mut self.plain).prepare();
    }

    /// A cheapest path to whichever of the goals is nearest.
    pub fn find(&self, from: Cell, goals: &[Cell], options: PathOptions) -> Result<Way> {
        goals.iter().chain([&from]).try_for_each(|&cell| self.inside(cell).map(drop))?;
        let Some((&first, others)) = goals.split_first() else {
            return Ok(Way { outcome: Outcome::Unreachable, cost: f64::INFINITY, cells: vec![] });
        };
        let goal = Goal::at(first).or(others.iter().copied());
        let goal = goal.partial(options.partial).leaving_blocked(options.leaving_blocked);
        let finder = self.searched();
        let mut way = Way::of(SCRATCH.with_borrow_mut(|it| finder.find_with(it, from, goal)))?;
        if options.smooth {
            way.cells = smooth(finder.grid(), &way.cells);
        }
        Ok(way)
    }

    /// A cheapest path for each start and goal.
    pub fn find_all(&self, trips: &[(Cell, Cell)]) -> Result<Vec<Way>> {
        trips
            .iter()
            .try_for_each(|&(from, to)| self.inside(from).and(self.inside(to)).map(drop))?;
        self.searched().find_all(trips).into_iter().map(Way::of).collect()
    }

    /// Each cell that can be reached for at most `limit`, with its cost, cheapest first.
    pub fn reach(&self, from: Cell, limit: f64) -> Result<Vec<(Cell, f64)>> {
        let limit = amount("the limit", limit, f64::INFINITY)?;
        let reach = self.searched().reach(self.inside(from)?, limit);
        decided(reach.outcome()).map(|_| reach.cells().to_vec())
    }

    /// The field that leads to some sources, or with a factor for fleeing, away from them.
    pub fn field(&self, options: &FieldOptions, flee: Option<f64>) -> Result<Field> {
        options.sources.iter().try_for_each(|&(cell, _)| self.inside(cell).map(drop))?;
        let grid = self.searched().grid();
        let mut field = DistanceField::with(grid, options).map_err(Error::invalid)?;
        if let Some(factor) = flee {
            field = field.fleeing(grid, amount("flee", factor, 1000.0)?).map_err(Error::invalid)?;
        }
        let steps = grid.size().cells().map(|cell| field.downhill(cell).unwrap_or(cell)).collect();
        Ok(Field { distances: field.distances(), steps })
    }

    /// For each cell, row by row, whether it is seen from one.
    pub fn field_of_view(&self, from: Cell, radius: f64) -> Result<Vec<bool>> {
        let vision = Vision::within(amount("the radius", radius, f64::INFINITY)?);
        let view = FieldOfView::new(self.grid(), self.inside(from)?, vision);
        let size = self.grid().size();
        let mut seen = vec![false; size.area()];
        view.cells().filter_map(|cell| size.index(cell)).for_each(|index| seen[index] = true);
        Ok(seen)
    }
}

fn cost_of(tile: Tile) -> f64 {
    if tile.is_walkable() { tile.cost() } else { 0.0 }
}

fn costs_of(grid: &Grid) -> Vec<f64> {
    grid.size().cells().map(|cell| cost_of(grid.tile(cell))).collect()
}
