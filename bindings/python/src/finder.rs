//! `bungalow.Pathfinder`. It has no class in Python round it, which would double the time of a short query.

use std::sync::{PoisonError, RwLock};

use bungalow_bindings::{Finder, Options, PathOptions, Result, Way};
use bungalow_core::grid::{Cell, Size};
use bungalow_core::search::FieldOptions;
use numpy::prelude::*;
use numpy::{PyArray1, PyArray2};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyMapping};

use crate::convert::{
    Any, cell, cell_array, cells, cost_array, each, grid_array, index, portal, raised, record,
    shape, with_costs,
};

/// On a grid of up to so many cells, one call takes a millisecond or so at worst. It keeps the GIL,
/// since getting that back from a busy thread takes five.
const SMALL: usize = 128 * 128;

fn run<T: Send>(
    py: Python<'_>,
    is_long: bool,
    call: impl FnOnce() -> Result<T> + Send,
) -> PyResult<T> {
    if is_long { py.detach(call) } else { call() }.map_err(raised)
}

/// Finds cheapest paths on a 2D array of costs, from 0.01 to 1000; 0 or inf blocks.
///
/// The array is copied, and a cell is an index into it. `cells` is "square", or "hex-odd-rows"
/// and the like. `diagonals` is "none", "strict" (no corner is cut), "loose" or "any", and such a step
/// counts for `diagonal_cost`. A step pays for "crossing" its two cells, or for "entering" the second.
/// An agent covers `size` by `size` cells from its own, and pays `turn_cost` to change direction.
#[pyclass(frozen, module = "bungalow")]
pub(crate) struct Pathfinder {
    /// Whoever holds this lock never waits for the GIL, so the two can't deadlock.
    finder: RwLock<Finder>,
    size: Size,
}

impl Pathfinder {
    const fn is_large(&self) -> bool {
        self.size.area() > SMALL
    }

    pub(crate) fn read<T: Send>(
        &self,
        py: Python<'_>,
        is_long: bool,
        call: impl FnOnce(&Finder) -> Result<T> + Send,
    ) -> PyResult<T> {
        run(py, is_long, || call(&self.finder.read().unwrap_or_else(PoisonError::into_inner)))
    }

    fn write<T: Send>(
        &self,
        py: Python<'_>,
        is_long: bool,
        call: impl FnOnce(&mut Finder) -> Result<T> + Send,
    ) -> PyResult<T> {
        run(py, is_long, || call(&mut self.finder.write().unwrap_or_else(PoisonError::into_inner)))
    }

    fn way(&self, start: &Any<'_>, goal: &Any<'_>, options: PathOptions) -> PyResult<Way> {
        let from = cell(start)?;
        let find = |goals: &[Cell]| {
            self.read(start.py(), self.is_large(), |finder| finder.find(from, goals, options))
        };
        // One goal in a tuple is the usual case, and needs no list.
        match goal.extract() {
            Ok((y, x)) => find(&[Cell::new(x, y)]),
            Err(_) => find(&cells(goal)?),
        }
    }
}

#[pymethods]
impl Pathfinder {
    #[new]
    #[pyo3(signature = (
        cost, *, cells=None, diagonals=None, diagonal_cost=None, pay=None, size=1, turn_cost=0.0, portals=None
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords")]
    fn new(
        cost: &Any<'_>,
        cells: Option<String>,
        diagonals: Option<String>,
        diagonal_cost: Option<f64>,
        pay: Option<String>,
        size: isize,
        turn_cost: f64,
        portals: Option<&Any<'_>>,
    ) -> PyResult<Self> {
        let portals = portals.map_or(Ok(Vec::new()), |portals| each(portals, portal))?;
        let size = size.max(0) as usize;
        let options = Options { cells, diagonals, diagonal_cost, pay, size, turn_cost, portals };
        let (py, (array, size)) = (cost.py(), cost_array(cost)?);
        let is_long = size.area() > SMALL;
        let finder =
            with_costs!(array, costs => run(py, is_long, || Finder::new(size, costs, options)));
        Ok(Self { finder: finder?.into(), size })
    }

    /// The shape of the array.
    #[getter]
    const fn shape(&self) -> (usize, usize) {
        shape(self.size)
    }

    /// A copy of the costs as they are now, with 0 for a wall.
    fn costs<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<f64>>> {
        grid_array(py, self.size, self.read(py, self.is_large(), |finder| Ok(finder.costs()))?)
    }

    fn __getitem__(&self, key: &Any<'_>) -> PyResult<f64> {
        let cell = cell(key)?;
        self.read(key.py(), false, |finder| finder.cost(cell))
    }

    fn __setitem__(&self, key: &Any<'_>, value: f64) -> PyResult<()> {
        let cell = cell(key)?;
        self.write(key.py(), false, |finder| finder.set(cell, value))
    }

    /// Takes all the costs anew, edits only those that differ, and returns how many did.
    fn update(&self, cost: &Any<'_>) -> PyResult<usize> {
        let (py, (array, size)) = (cost.py(), cost_array(cost)?);
        if size != self.size {
            let (new, own) = (shape(size), self.shape());
            return Err(PyValueError::new_err(format!(
                "the shape {new:?} is not the grid's, {own:?}"
            )));
        }
        with_costs!(array, costs => self.write(py, self.is_large(), |finder| finder.update(costs)))
    }

    /// Prepares the faster engines now, as a loading screen would, and not bit by bit with each query.
    fn prepare(&self, py: Python<'_>) -> PyResult<()> {
        self.write(py, true, |finder| {
            finder.prepare();
            Ok(())
        })
    }

    /// A cheapest path to a cell, or to the nearest of several, as an (n, 2) array with both ends.
    ///
    /// It is empty if there is none. `partial` then goes as near as can be. `smooth` gives only the
    /// corners of straight legs. `leaving_blocked` lets it start on a blocked cell.
    #[pyo3(signature = (start, goal, *, partial=false, smooth=false, leaving_blocked=false))]
    fn path<'py>(
        &self,
        start: &Any<'py>,
        goal: &Any<'py>,
        partial: bool,
        smooth: bool,
        leaving_blocked: bool,
    ) -> PyResult<Bound<'py, PyArray2<i32>>> {
        let way = self.way(start, goal, PathOptions { partial, smooth, leaving_blocked })?;
        Ok(cell_array(start.py(), &way.cells))
    }

    /// Finds what `path` does, with its cost and how the search ended.
    #[pyo3(signature = (start, goal, *, partial=false, smooth=false, leaving_blocked=false))]
    fn find<'py>(
        &self,
        start: &Any<'py>,
        goal: &Any<'py>,
        partial: bool,
        smooth: bool,
        leaving_blocked: bool,
    ) -> PyResult<Any<'py>> {
        let way = self.way(start, goal, PathOptions { partial, smooth, leaving_blocked })?;
        let py = start.py();
        record(py, "Path")?.call1((cell_array(py, &way.cells), way.cost, way.outcome.name()))
    }

    /// A cheapest path for each pair of a start and a goal.
    fn paths<'py>(&self, trips: &Any<'py>) -> PyResult<Vec<Bound<'py, PyArray2<i32>>>> {
        let py = trips.py();
        let trips = each(trips, |trip| {
            let [from, to]: [Any<'_>; 2] = trip.extract()?;
            Ok((cell(&from)?, cell(&to)?))
        })?;
        let ways = self.read(py, true, |finder| finder.find_all(&trips))?;
        Ok(ways.iter().map(|way| cell_array(py, &way.cells)).collect())
    }

    /// A movement range: the cells that can be reached for at most `limit`, cheapest first.
    fn reach<'py>(&self, start: &Any<'py>, limit: f64) -> PyResult<Any<'py>> {
        let (py, from) = (start.py(), cell(start)?);
        let reach = self.read(py, self.is_large(), |finder| finder.reach(from, limit))?;
        let (cells, costs): (Vec<_>, Vec<_>) = reach.into_iter().unzip();
        record(py, "Reach")?.call1((cell_array(py, &cells), PyArray1::from_vec(py, costs)))
    }

    /// The cost from every cell to the nearest source, and the step that leads there: a Dijkstra map.
    ///
    /// `sources` are cells, or a mapping of cells to the values that they start from. Values above
    /// `limit` are left out. With `away` the costs are from the sources. With `flee`, for which
    /// 1.2 is usual, the steps lead to safety; the higher it is, the more a far refuge is worth.
    #[pyo3(signature = (sources, *, limit=None, away=false, flee=None))]
    fn field<'py>(
        &self,
        sources: &Any<'py>,
        limit: Option<f64>,
        away: bool,
        flee: Option<f64>,
    ) -> PyResult<Any<'py>> {
        let py = sources.py();
        let sources = match sources.cast::<PyMapping>() {
            Ok(values) => each(sources, |key| Ok((cell(key)?, values.get_item(key)?.extract()?)))?,
            Err(_) => cells(sources)?.into_iter().map(|cell| (cell, 0.0)).collect(),
        };
        let options = FieldOptions { sources, limit, away };
        let field = self.read(py, self.is_large(), |finder| finder.field(&options, flee))?;
        let (rows, columns) = self.shape();
        let steps = cell_array(py, &field.steps).reshape([rows, columns, 2])?;
        record(py, "Field")?.call1((grid_array(py, self.size, field.distances)?, steps))
    }

    /// An array that is true for each cell seen from `origin`. Blocked cells stop sight, and are seen.
    #[pyo3(signature = (origin, radius=None))]
    fn field_of_view<'py>(
        &self,
        origin: &Any<'py>,
        radius: Option<f64>,
    ) -> PyResult<Bound<'py, PyArray2<bool>>> {
        let (py, from, radius) = (origin.py(), cell(origin)?, radius.unwrap_or(f64::INFINITY));
        let seen = self.read(py, self.is_large(), |finder| finder.field_of_view(from, radius))?;
        grid_array(py, self.size, seen)
    }

    /// A pickle holds only the constructor's arguments, so that later releases can open it.
    fn __getnewargs_ex__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<((Any<'py>,), Bound<'py, PyDict>)> {
        let Options { cells, diagonals, diagonal_cost, pay, size, turn_cost, portals } =
            self.read(py, false, |finder| Ok(finder.options().clone()))?;
        let portals = portals.into_iter().map(|it| (index(it.0), index(it.1), it.2, it.3));
        let keywords = PyDict::new(py);
        keywords.set_item("cells", cells)?;
        keywords.set_item("diagonals", diagonals)?;
        keywords.set_item("diagonal_cost", diagonal_cost)?;
        keywords.set_item("pay", pay)?;
        keywords.set_item("size", size)?;
        keywords.set_item("turn_cost", turn_cost)?;
        keywords.set_item("portals", portals.collect::<Vec<_>>())?;
        Ok(((self.costs(py)?.into_any(),), keywords))
    }

    fn __repr__(&self) -> String {
        format!("<bungalow.Pathfinder of shape {:?}>", self.shape())
    }
}
